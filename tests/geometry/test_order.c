// No bit of a tick depends on how its geometry was gathered.
#include "support/check.h"
#include "support/clutter.h"

enum {
    PIECES = 400
};

struct heap {
    amble_vec3 corners[PIECES][3];
    struct dice dice;
    bool shuffles, pads;
};

static void gather_heap(void *user, const amble_gather *gather, amble_collector *collector) {
    struct heap *heap = user;
    uint64_t start = heap->shuffles ? dice_bits(&heap->dice) % PIECES : 0;
    uint64_t stride = heap->shuffles ? 10 * (dice_bits(&heap->dice) % 40) + 3 : 1; // It has no factor of 400.
    for (uint64_t n = 0; n < PIECES; n++) {
        uint64_t i = (start + n * stride) % PIECES;
        const amble_vec3 *c = heap->corners[i];
        amble_body body = amble_default_body();
        body.id = 1 + i % 3;
        bool far = (double)min_f(c[0].x, min_f(c[1].x, c[2].x)) > gather->bounds.max.x;
        if ((heap->pads || !far) && amble_collect_body(collector, &body)) {
            amble_collect_triangles(collector, c, 1);
        }
    }
}

static uint64_t standing_revision(void *user) {
    (void)user;
    return 1;
}

static void fill_heap(struct heap *heap, uint64_t seed) {
    struct dice dice = dice_seeded(seed, 1);
    for (int i = 0; i < PIECES; i++) {
        amble_vec3 middle = random_vector(&dice, 9);
        middle.y *= 0.03f;
        for (int k = 0; k < 3; k++) {
            heap->corners[i][k] = v3_add(middle, random_vector(&dice, 0.7));
            heap->corners[i][k].y *= i % 5 == 0 ? 1.5f : 0.3f;
        }
    }
    memcpy(heap->corners[0], (const amble_vec3[]){{-900, 0, -900}, {0, 0, 900}, {900, 0, -900}},
           sizeof heap->corners[0]);
}

TABLE(shuffling_padding_keeping_and_lanes_change_no_bit, 6) {
    static struct heap heaps[4];
    amble_world *worlds[4];
    amble_character *heroes[4];
    for (int i = 0; i < 4; i++) {
        heaps[i] = (struct heap){.dice = {7}, .shuffles = i >= 1, .pads = i >= 2};
        fill_heap(&heaps[i], (uint64_t)row);
        amble_world_desc desc = amble_default_world();
        desc.scalar = i == 1;
        desc.kept_primitives = i == 2 ? 24 : desc.kept_primitives;
        worlds[i] = amble_world_create(&desc, NULL);
        amble_world_add_source(worlds[i],
                               &(amble_source){sizeof(amble_source), 0, &heaps[i], gather_heap, NULL,
                                               i >= 2 ? standing_revision : NULL, NULL, NULL},
                               NULL);
        heroes[i] = amble_character_create(worlds[i], NULL, (amble_point){0, 2, 0}, NULL);
    }
    double path = 0;
    for (int tick = 0; tick < 1500; tick++) {
        amble_intent intent = seeded_intent((uint64_t)row, tick);
        amble_point before = amble_character_view(heroes[0]).feet;
        for (int i = 0; i < 4; i++) {
            amble_character_steer(heroes[i], &intent, NULL);
            assert_ok(amble_world_step(worlds[i], 1.0f / 60, NULL));
            amble_state first = state_of(heroes[0]);
            assert_state(heroes[i], first);
        }
        path += xyz_distance(before, amble_character_view(heroes[0]).feet);
    }
    assert_within(path, 25, 200);
    for (int i = 0; i < 4; i++) {
        amble_world_destroy(worlds[i]);
    }
}

RUN(T(shuffling_padding_keeping_and_lanes_change_no_bit))
