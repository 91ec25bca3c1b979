// What a character remembers for the sake of speed alone. One that is made to forget must give the same bits.
#include "support/check.h"
#include "support/clutter.h"

#include "character/character.h"

#include <amble/tiles.h>

#define MEADOW_CELLS 24

enum ground {
    GROUND_CLUTTER,
    GROUND_MOVING_CLUTTER,
    GROUND_MEADOW,
    GROUND_FINE_MEADOW,
    GROUND_TRAVELLING_MEADOW,
    GROUND_VAST,
};

// Level on one side, where seams are flush, and rolling on the other, with crests and hollows up to the steepest.
static void add_meadow(struct yard *yard, float cell, float speed) {
    static const int quad[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    static amble_vec3 corners[6 * MEADOW_CELLS * MEADOW_CELLS];
    for (int i = 0; i < COUNT(corners); i++) {
        int column = i / 6 % MEADOW_CELLS + quad[i % 6][0] - MEADOW_CELLS / 2;
        int row = i / 6 / MEADOW_CELLS + quad[i % 6][1] - MEADOW_CELLS / 2;
        float rise = column < 0 ? 0 : 0.1f * (float)column * sinf((float)column) * cosf(0.7f * (float)row);
        corners[i] = v3_scale(v3((float)column, rise, (float)row), cell);
    }
    amble_mesh_desc desc = {sizeof desc, sizeof *corners, COUNT(corners), COUNT(corners) / 3, corners, NULL, NULL};
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_MESH;
    body.mesh = amble_mesh_create(yard->level, &desc, NULL);
    body.kind = speed != 0 ? AMBLE_BODY_KINEMATIC : AMBLE_BODY_FIXED;
    body.velocity.x = speed;
    yard_add(yard, body);
}

static void add_ground(struct yard *yard, enum ground ground, uint64_t seed) {
    if (ground == GROUND_CLUTTER || ground == GROUND_MOVING_CLUTTER) {
        add_clutter(yard, seed, ground == GROUND_MOVING_CLUTTER);
        return;
    }
    add_meadow(yard, ground == GROUND_FINE_MEADOW ? 0.1f : 0.8f, ground == GROUND_TRAVELLING_MEADOW ? 0.7f : 0);
    float depth = ground == GROUND_VAST ? 0 : -0.2f;
    yard_triangles(yard, (const amble_vec3[]){{-900, depth, -900}, {0, depth, 900}, {900, depth, -900}}, 1);
}

// The first is left alone. The second always tries the short ways, and the third never does, and keeps no geometry.
TABLE(no_hunch_changes_a_bit, 36) {
    uint64_t seed = (uint64_t)row;
    enum ground ground = (enum ground)PICK(0, 1, 2, 3, 4, 5);
    int build = (int)PICK(0, 1, 2);
    int rate = (int)PICK(60, 23);
    struct yard yards[3];
    for (int i = 0; i < COUNT(yards); i++) {
        amble_world_desc desc = amble_default_world();
        desc.scalar = i == 1 && seed % 4 == 0;
        desc.kept_primitives = i == 2 ? 0 : desc.kept_primitives;
        desc.gravity.x = build == 1 && ground == GROUND_MEADOW ? 2.0f : 0.0f;
        yards[i] = yard_open(rate, &desc);
        add_ground(&yards[i], ground, seed);
        yards[i].desc.kind = build == 2 ? AMBLE_KIND_2D : AMBLE_KIND_3D;
        yards[i].desc.radius = build == 1 ? 0.5f : yards[i].desc.radius;
        yards[i].desc.max_step = build == 1 ? 0.1f : yards[i].desc.max_step;
        yard_enter(&yards[i], 0.1, 3, 0.2);
    }
    int open = 0;
    double path = 0;
    for (int tick = 0; tick < 600; tick++) {
        yards[1].hero->hunches = (struct hunches){HUNCH_OPEN, HUNCH_OPEN, HUNCH_OPEN};
        yards[2].hero->hunches = (struct hunches){HUNCH_ROUGH, HUNCH_ROUGH, HUNCH_ROUGH};
        for (int i = 0; i < COUNT(yards); i++) {
            yards[i].intent = seeded_intent(seed, tick);
            struct outing outing = yard_play(&yards[i], (double)yards[i].dt);
            amble_state first = state_of(yards[0].hero);
            assert_state(yards[i].hero, first);
            assert_within(outing.lowest, -0.21, 9);
            path += i == 0 ? outing.path : 0;
        }
        open += yards[0].hero->hunches.first == HUNCH_OPEN;
    }
    assert_within(path, 5, 200);
    assert_within(open, 30, 600);
    for (int i = 0; i < COUNT(yards); i++) {
        assert_ok(yards[i].failure);
        yard_close(&yards[i]);
    }
}

// What is kept says which kinds of body may be near, and says so of more than what is gathered afresh does.
TABLE(a_kept_ladder_or_shelf_changes_no_bit, 2) {
    static const struct {
        amble_tile cells[8][8];
        double x, y;
        float skin, move;
    } cases[] = {
        {{[3][0] = AMBLE_TILE_RISES_LEFT, [4][0] = AMBLE_TILE_LADDER}, 1.6, 3.25, 0, -1},
        {{[2][7] = AMBLE_TILE_SOLID,
          [3][4] = AMBLE_TILE_SOLID,
          [5][6] = AMBLE_TILE_HIGH_RISES_RIGHT,
          [7][4] = AMBLE_TILE_ONE_WAY},
         2.8,
         2.25,
         0.02f,
         1},
    };
    amble_tiles_desc map = amble_default_tiles();
    map.tiles = cases[row].cells[0];
    map.rows = map.columns = 8;
    map.width = map.height = 0.5f;
    map.origin.y = 4;
    amble_tiles *tiles = amble_tiles_create(&map, NULL);
    struct yard yards[2];
    for (int i = 0; i < COUNT(yards); i++) {
        amble_world_desc desc = amble_default_world();
        desc.kept_primitives = i == 0 ? 0 : desc.kept_primitives;
        yards[i] = yard_open(60, &desc);
        assert_ok(amble_world_add_source(yards[i].world, amble_tiles_source(tiles), NULL));
        yards[i].desc.kind = AMBLE_KIND_2D;
        yards[i].desc.shape = AMBLE_SHAPE_BOX;
        yards[i].desc.radius = 0.5f;
        yards[i].desc.height = 1;
        yards[i].desc.skin = cases[row].skin;
        yards[i].intent.move.x = cases[row].move;
        yard_enter(&yards[i], cases[row].x, cases[row].y, 0);
    }
    int held = 0;
    for (int tick = 0; tick < 60; tick++) {
        for (int i = 0; i < COUNT(yards); i++) {
            held += yard_play(&yards[i], (double)yards[i].dt).end.mode != AMBLE_MODE_AIR;
        }
        amble_state first = state_of(yards[0].hero);
        assert_state(yards[1].hero, first);
    }
    assert_within(held, 2, 120);
    for (int i = 0; i < COUNT(yards); i++) {
        yard_close(&yards[i]);
    }
    amble_tiles_destroy(tiles);
}

// A source may announce a moving body that is not near, as a level does after a rollback.
TABLE(a_moving_body_that_it_does_not_touch_changes_no_bit, 2) {
    amble_body_desc deck = box_between(-8, -1, -8, 8, 0, 8);
    deck.kind = (amble_body_kind)PICK(AMBLE_BODY_FIXED, AMBLE_BODY_KINEMATIC);
    amble_state states[2];
    for (int i = 0; i < COUNT(states); i++) {
        struct yard yard = yard_open(60, NULL);
        amble_body_desc stranger = box_between(-1, 0, REACH + 0.01 + 9 * i, 1, 1, 12);
        stranger.kind = AMBLE_BODY_KINEMATIC;
        yard_add(&yard, deck);
        yard_add(&yard, stranger);
        yard_enter(&yard, 0, 0, 0);
        yard_play(&yard, 0.2);
        yard_box(&yard, REACH - 0.1, 0, -1, 1, 2, 1);
        assert_near(yard_play(&yard, (double)yard.dt).end.feet.x, -0.1, 1e-3);
        states[i] = state_of(yard.hero);
        yard_close(&yard);
    }
    assert_memory_equal(&states[0], &states[1], sizeof states[0]);
}

static void set_zone(struct yard *yard, int kind, double x) {
    amble_pose pose = {{x, 0, 0}, {0, 0, 0, 1}};
    amble_gravity zone = {.pose = pose, .vector = {0, 40, 0}, .half = {1, 1.5f, 1}};
    amble_water water = {.pose = pose, .half = {1, 0.2f, 1}};
    assert_ok(kind == 0   ? amble_world_set_waters(yard->world, &water, 1, NULL)
              : kind == 1 ? amble_world_set_gravity_sources(yard->world, &zone, 1, NULL)
                          : amble_world_set_gravity_overrides(yard->world, &zone, 1, NULL));
}

static bool feels_zone(struct yard *yard) {
    amble_view view = yard_play(yard, (double)yard->dt).end;
    return amble_character_gait(yard->hero).water_depth > 0 || view.up.y < 0;
}

TABLE(a_zone_is_felt_on_the_first_tick_within_it, 12) {
    int kind = (int)PICK(0, 1, 2);
    struct yard yard = yard_open((int)PICK(60, 10), NULL);
    bool comes = PICK(0, 1) != 0;
    yard_floor(&yard);
    set_zone(&yard, kind, comes ? 50 : 8);
    yard_enter(&yard, 0, 0, 0);
    yard.intent.move.x = 1;
    while (amble_character_feet(yard.hero).x < 7) {
        assert_false(feels_zone(&yard));
    }
    if (comes) {
        assert_false(feels_zone(&yard));
        set_zone(&yard, kind, 8);
    }
    assert_true(feels_zone(&yard));
    yard_close(&yard);
}

RUN(T(no_hunch_changes_a_bit), T(a_kept_ladder_or_shelf_changes_no_bit),
    T(a_moving_body_that_it_does_not_touch_changes_no_bit), T(a_zone_is_felt_on_the_first_tick_within_it))
