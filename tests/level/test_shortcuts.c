// The library's own sources let it skip work. A game's source that only passes the questions on gets none of that, so
// the two must give the same bits.
#include "support/check.h"

#include "geometry/cache.h"
#include "world/world.h"

static void pass_on(void *user, const amble_gather *gather, amble_collector *collector) {
    amble_level_source(user)->gather(user, gather, collector);
}

static struct yard plain_twin(const struct yard *yard) {
    amble_world_desc desc = amble_default_world();
    desc.scalar = true;
    struct yard twin = {.world = amble_world_create(&desc, NULL), .desc = yard->desc, .dt = yard->dt};
    amble_source source = amble_default_source();
    memcpy(&source, amble_level_source(yard->level), amble_level_source(yard->level)->size);
    source.gather = pass_on;
    assert_ok(amble_world_add_source(twin.world, &source, NULL));
    return twin;
}

static amble_vec3 any_vector(struct dice *dice, double size) {
    amble_vec3 v;
    v.x = (float)dice_between(dice, -size, size);
    v.y = (float)dice_between(dice, -size, size);
    v.z = (float)dice_between(dice, -size, size);
    return v;
}

static amble_pose any_pose(struct dice *dice, double size, float tilt) {
    amble_vec3 at = any_vector(dice, size);
    amble_vec3 turn = any_vector(dice, (double)tilt);
    float length = sqrtf(1 + turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
    return (amble_pose){{(double)at.x, (double)at.y, (double)at.z},
                        {turn.x / length, turn.y / length, turn.z / length, 1 / length}};
}

static void scatter_bodies(struct yard *yard, struct dice *dice) {
    amble_vec3 corners[300];
    for (int i = 0; i < COUNT(corners); i++) {
        amble_vec3 step = any_vector(dice, i % 3 == 0 ? 8 : 2);
        corners[i] =
            i % 3 == 0 ? step
                       : (amble_vec3){corners[i - 1].x + step.x, corners[i - 1].y + step.y, corners[i - 1].z + step.z};
    }
    amble_mesh_desc desc = {sizeof desc, sizeof *corners, COUNT(corners), COUNT(corners) / 3, corners, NULL, NULL};
    amble_mesh *meshes[] = {amble_mesh_create(yard->level, &desc, NULL),
                            amble_mesh_create_hull(yard->level, corners, 9, NULL)};
    for (uint32_t i = 0; i < 40; i++) {
        amble_body_desc body = amble_default_body_desc();
        body.kind = i % 3 == 0 ? AMBLE_BODY_KINEMATIC : AMBLE_BODY_FIXED;
        body.shape = i % 2 == 0 ? AMBLE_SHAPE_MESH : i % 4 == 1 ? AMBLE_SHAPE_BOX : AMBLE_SHAPE_CYLINDER;
        body.mesh = meshes[i % 8 == 0];
        body.pose = any_pose(dice, 30, i % 5 == 0 ? 0.0f : 2.0f);
        body.offset = any_vector(dice, 2);
        body.scale = any_vector(dice, 2);
        body.half = (amble_vec3){4, 0.1f, 2};
        yard_add(yard, body);
    }
}

TEST(long_casts_skip_only_what_is_empty) {
    struct dice dice = dice_seeded(18, 0);
    struct yard yard = yard_open(60, NULL);
    scatter_bodies(&yard, &dice);
    struct yard twin = plain_twin(&yard);
    int hits = 0;
    for (int i = 0; i < 1500; i++) {
        amble_query query = amble_default_query(any_pose(&dice, 40, 0).position);
        amble_vec3 way = any_vector(&dice, 80);
        way = i % 7 == 0 ? (amble_vec3){0, way.y, 0} : way;
        amble_capsule capsule = {{0, 0.3f, 0}, {0.2f, 1.5f, 0}, 0.3f};
        amble_hit found[2];
        for (int k = 0; k < 2; k++) {
            amble_world *world = k == 0 ? yard.world : twin.world;
            assert_ok(i % 5 == 0 ? amble_cast_capsule(world, &query, capsule, way, &found[k], NULL)
                                 : amble_cast_sphere(world, &query, (float)(i % 3) * 0.7f, way, &found[k], NULL));
        }
        assert_memory_equal(&found[0].point, &found[1].point, sizeof(amble_vec3));
        assert_true(found[0].fraction == found[1].fraction && found[0].surface.body == found[1].surface.body);
        hits += found[0].fraction < 1;
    }
    assert_within(hits, 300, 1200);
    amble_world_destroy(twin.world);
    yard_close(&yard);
}

#define RIPPLE_CELLS 40

// Two metres square, in cells of 5 cm and stripes of three materials.
static amble_mesh *make_ripples(amble_level *level) {
    static const int quad[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    static amble_vec3 corners[6 * RIPPLE_CELLS * RIPPLE_CELLS];
    static uint32_t materials[COUNT(corners) / 3];
    for (int i = 0; i < COUNT(corners); i++) {
        int row = i / 6 / RIPPLE_CELLS;
        float x = 0.05f * (float)(i / 6 % RIPPLE_CELLS + quad[i % 6][0]) - 1;
        float z = 0.05f * (float)(row + quad[i % 6][1]) - 1;
        corners[i] = (amble_vec3){x, x < 0 ? 0 : 0.1f * sinf(7 * x) * cosf(5 * z), z};
        materials[i / 3] = (uint32_t)row % 3;
    }
    amble_mesh_desc desc = {sizeof desc, sizeof *corners, COUNT(corners), COUNT(materials), corners, NULL, materials};
    return amble_mesh_create(level, &desc, NULL);
}

static amble_mesh *make_boulder(amble_level *level, struct dice *dice) {
    amble_vec3 points[70];
    for (int i = 0; i < COUNT(points); i++) {
        points[i] = v3_unit(any_vector(dice, 1));
    }
    return amble_mesh_create_hull(level, points, COUNT(points), NULL);
}

static bool shuns_material_0(const void *user, const amble_surface *surface) {
    (void)user;
    return surface->material != 0;
}

struct question {
    int kind;
    struct box_query shape;
    float radius, window;
    int capacity;
    struct sieve sieve;
};

static int ask(amble_world *world, const struct question *it, struct contact *contacts) {
    struct neighbourhood *near = world->near;
    amb_neighbourhood_begin(near, &(struct visit){.sources = &world->sources, .layers.mask = UINT32_MAX});
    amb_neighbourhood_centre(near, (amble_point){0});
    const struct box_query *shape = &it->shape;
    struct sphere_sweep sweep = {shape->centre, it->radius, shape->direction, shape->length, it->window};
    switch (it->kind) {
    case 0:
        return amb_neighbourhood_touch(near, sweep.from, v3_along(sweep.from, sweep.direction, sweep.length),
                                       it->radius, &it->sieve, contacts, it->capacity);
    case 1:
        return amb_neighbourhood_sweep(near, &sweep, &it->sieve, contacts, it->capacity);
    case 2:
        return amb_neighbourhood_touch_box(near, shape, 0.001f, &it->sieve, contacts, it->capacity);
    default:
        return amb_neighbourhood_sweep_box(near, shape, it->window, &it->sieve, contacts, it->capacity);
    }
}

// Returns how many there were.
static int compare_answers(struct yard *yard, struct yard *twin, const struct question *question, int *inside) {
    struct contact found[2][24];
    int count = ask(yard->world, question, found[0]);
    assert_int_equal(count, ask(twin->world, question, found[1]));
    for (int i = 0; i < count; i++) {
        assert_false(amb_contact_before(&found[0][i], &found[1][i]) || amb_contact_before(&found[1][i], &found[0][i]));
        *inside += found[0][i].inside;
    }
    return count;
}

TABLE(lent_meshes_and_hulls_give_the_contacts_that_gathered_ones_do, 12) {
    struct dice dice = dice_seeded(18, 2 + (uint64_t)row);
    struct yard yard = yard_open(60, NULL);
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_MESH;
    body.material = 1;
    body.mesh = PICK(0, 1) == 0 ? make_ripples(yard.level) : make_boulder(yard.level, &dice);
    body.kind = (amble_body_kind)PICK(AMBLE_BODY_FIXED, AMBLE_BODY_KINEMATIC);
    body.scale.x = (float)PICK(1, -0.6, 1.3);
    body.pose = any_pose(&dice, 0.3, body.scale.x == 1 ? 0.0f : 1.0f);
    yard_add(&yard, body);
    struct yard twin = plain_twin(&yard);
    const struct lanes *lanes[] = {amb_widest_lanes(), amb_narrow_lanes(), amb_scalar_lanes()};
    int met = 0;
    int inside = 0;
    int lent = 0;
    for (int i = 0; i < 160; i++) {
        vec3 way = i % 3 == 0 ? v3(0, -1, 0) : v3_unit(any_vector(&dice, 1));
        struct question question = {i % 4, .radius = i % 7 == 0 ? 2e-4f : 0.3f, .window = i % 5 < 2 ? 1e-4f : FLT_MAX,
                                    .capacity = i % 11 < 3 ? 1 : 24,
                                    .sieve.accept = i % 13 < 3 ? shuns_material_0 : NULL};
        question.shape =
            (struct box_query){amb_box_along(way, v3(0.2f, 0.4f, 0.2f)), any_vector(&dice, 1.1), way, 0.8f};
        yard.world->near->lanes = lanes[i / 4 % COUNT(lanes)];
        met += compare_answers(&yard, &twin, &question, &inside) > 0;
        lent += yard.world->near->lasting->patch_count + yard.world->near->passing.patch_count > 0;
    }
    assert_within(met, 30, 150);
    assert_within(inside, 1, 999);
    assert_within(lent, 60, 160);
    amble_world_destroy(twin.world);
    yard_close(&yard);
}

TEST(only_an_edit_nearby_makes_it_gather_again) {
    struct yard yard = yard_open(60, NULL);
    uint64_t floor = yard_floor(&yard);
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 0.01, 0.2);
    yard_walk(&yard, 0, 0, 3);
    for (int i = 0; i < 200; i++) {
        assert_ok(amble_level_remove(yard.level, yard_box(&yard, 5, 0, 0, 6, 1, 1), NULL));
        yard.world->near->gathered = false;
        yard_walk(&yard, i * 30, i < 100 ? 0 : 0.01, (double)yard.dt);
        // While it rested, its kept geometry fell too far behind.
        assert_int_equal(yard.world->near->gathered, i == 100);
    }
    // The one that matters is no longer among those that the level remembers.
    yard_walk(&yard, 0, 0, 3);
    assert_ok(amble_level_remove(yard.level, floor, NULL));
    for (int i = 0; i < 200; i++) {
        yard_box(&yard, 5, 0, 0, 6, 1, 1);
    }
    assert_within(yard_play(&yard, 0.2).end.feet.y, -0.3, -0.1);
    uint64_t ledge = yard_box(&yard, -1, -2, -1, 1, -1, 1);
    assert_near(yard_play(&yard, 3).end.feet.y, -1, 1e-4);
    assert_ok(amble_level_teleport(yard.level, ledge, (amble_pose){{99, 0, 0}, {0, 0, 0, 1}}, NULL));
    assert_within(yard_play(&yard, 0.2).end.feet.y, -1.3, -1.1);
    yard_close(&yard);
}

TABLE(a_tile_is_missed_only_by_those_near_it, 2) {
    amble_tile cells[2][40];
    memset(cells[0], AMBLE_TILE_EMPTY, sizeof cells[0]);
    memset(cells[1], AMBLE_TILE_SOLID, sizeof cells[1]);
    amble_tiles_desc desc = amble_default_tiles();
    desc.tiles = cells[0];
    desc.columns = COUNT(cells[0]);
    desc.rows = COUNT(cells);
    desc.y_down = (amble_bool)row;
    amble_tiles *tiles = amble_tiles_create(&desc, NULL);
    struct yard yard = yard_open(60, NULL);
    assert_ok(amble_world_add_source(yard.world, amble_tiles_source(tiles), NULL));
    double top = desc.y_down ? 2 : -1;
    yard_enter(&yard, 30.5, top, 0);
    yard_play(&yard, 3);
    assert_ok(amble_tiles_set(tiles, 25, 1, AMBLE_TILE_EMPTY, NULL));
    yard.world->near->gathered = false;
    assert_near(yard_play(&yard, (double)yard.dt).end.feet.y, top, 1e-4);
    assert_false(yard.world->near->gathered);
    assert_ok(amble_tiles_set(tiles, 30, 1, AMBLE_TILE_EMPTY, NULL));
    assert_within(yard_play(&yard, 0.2).end.feet.y - top, -0.3, -0.1);
    yard_close(&yard);
    amble_tiles_destroy(tiles);
}

// Each zone is also tried alone, which is the plain scan that the tree stands for. In the first row most overlap.
TABLE(many_zones_add_up_in_the_order_of_their_list, 2) {
    struct dice dice = dice_seeded(18, 1);
    amble_world_desc desc = amble_default_world();
    desc.gravity.y = 0;
    amble_world *all = amble_world_create(&desc, NULL);
    amble_world *one = amble_world_create(&desc, NULL);
    amble_gravity zones[80];
    amble_water waters[COUNT(zones)];
    int wet = 0;
    for (int round = 0; round < 100; round++) {
        for (int i = round; i < COUNT(zones); i += round + 1) {
            waters[i] = (amble_water){any_pose(&dice, row == 0 ? 1 : 9, 2), {4, 2, 3}, {(float)i, 0, 0}};
            zones[i] = (amble_gravity){waters[i].pose, 3, (float)(i % 2 * 5), any_vector(&dice, 5), {1, 4, 3}};
        }
        amble_point at = any_pose(&dice, row == 0 ? 2 : 9, 0).position;
        assert_ok(amble_world_set_gravity_sources(all, NULL, 0, NULL));
        assert_ok(amble_world_set_gravity_sources(one, NULL, 0, NULL));
        assert_ok(amble_world_set_waters(all, waters, COUNT(waters), NULL));
        float deepest = 0;
        for (int i = 0; i < COUNT(zones); i++) {
            assert_ok(amble_world_set_waters(one, &waters[i], 1, NULL));
            deepest = fmaxf(deepest, amble_world_water_at(one, at, NULL));
        }
        assert_true(amble_world_water_at(all, at, NULL) == deepest);
        wet += deepest > 0;
        amble_vec3 sum = {0};
        for (int i = 0; i < COUNT(zones); i++) {
            assert_ok(amble_world_set_gravity(one, sum, NULL));
            assert_ok(amble_world_set_gravity_sources(one, &zones[i], 1, NULL));
            sum = amble_world_gravity_at(one, at);
        }
        assert_ok(amble_world_set_gravity(one, desc.gravity, NULL));
        assert_ok(amble_world_set_gravity_sources(all, zones, COUNT(zones), NULL));
        amble_vec3 found = amble_world_gravity_at(all, at);
        assert_memory_equal(&found, &sum, sizeof sum);
    }
    assert_within(wet, 50, 100);
    amble_world_destroy(all);
    amble_world_destroy(one);
}

// Three sizes, all walking to one point: stepped together, and then one by one.
TABLE(the_small_and_the_great_still_meet, 2) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    amble_character *all[30];
    for (int i = 0; i < COUNT(all); i++) {
        amble_character_desc desc = amble_default_character();
        desc.radius = i % 15 == 0 ? 3.0f : i % 5 == 1 ? 1.0f : 0.3f;
        desc.height = i % 5 < 2 ? 12 : 4;
        double angle = 6.283 * i / COUNT(all);
        all[i] = amble_character_create(yard.world, &desc, (amble_point){22 * cos(angle), 0, 22 * sin(angle)}, NULL);
        amble_intent intent = amble_default_intent();
        intent.move = (amble_vec3){(float)-cos(angle), 0, (float)-sin(angle)};
        assert_ok(amble_character_steer(all[i], &intent, NULL));
    }
    double least = 99;
    for (int tick = 0; tick < 300; tick++) {
        for (int i = 0; i < (row == 0 ? 1 : COUNT(all)); i++) {
            assert_ok(row == 0 ? amble_world_step(yard.world, yard.dt, NULL)
                               : amble_character_step(all[i], yard.dt, NULL));
        }
        for (int i = 0; i < COUNT(all); i++) {
            for (int k = 0; k < i; k++) {
                amble_view a = amble_character_view(all[i]);
                amble_point b = amble_character_feet(all[k]);
                double radii = (double)(a.radius + amble_character_view(all[k]).radius);
                least = fmin(least, hypot(a.feet.x - b.x, a.feet.z - b.z) - radii);
            }
        }
    }
    assert_within(least, 0.015, 0.025);
    yard_close(&yard);
}

RUN(T(long_casts_skip_only_what_is_empty), T(lent_meshes_and_hulls_give_the_contacts_that_gathered_ones_do),
    T(only_an_edit_nearby_makes_it_gather_again), T(a_tile_is_missed_only_by_those_near_it),
    T(many_zones_add_up_in_the_order_of_their_list), T(the_small_and_the_great_still_meet))
