#include "train.h"

static amble_query seeing_from(double x, double y, double z) {
    amble_query query = amble_default_query((amble_point){x, y, z});
    query.characters = true;
    return query;
}

static amble_hit ray_of(amble_world *world, amble_query query, amble_vec3 way) {
    amble_hit hit;
    assert_ok(amble_cast_ray(world, &query, way, &hit, NULL));
    return hit;
}

static bool turns_down(void *user, uint64_t tag, amble_surface surface) {
    (void)user, (void)tag;
    return surface.source != AMBLE_SOURCE_CHARACTERS;
}

TEST(a_ray_meets_a_chest_only_if_it_asks_and_nothing_is_before_it) {
    struct yard yard = yard_open(60, NULL);
    uint64_t wall = yard_box(&yard, 7, 0, -1, 8, 3, 1);
    yard.desc.layers.membership = 2;
    yard_enter(&yard, 5, 0, 0);
    const amble_vec3 way = {10, 0, 0};
    amble_hit hit = ray_of(yard.world, seeing_from(0, 1.3, 0), way);
    assert_true(hit.surface.source == AMBLE_SOURCE_CHARACTERS && hit.surface.body == 1);
    assert_near(hit.point.x, 4.7, 1e-5);
    assert_near(hit.fraction, 0.47, 1e-4);
    assert_near(hit.normal.x, -1, 1e-6);
    amble_query blind[] = {seeing_from(0, 1.3, 0),    seeing_from(0, 1.3, 0),  seeing_from(0, 1.3, 0),
                           seeing_from(0, 1.3, 0),    seeing_from(0, 1.83, 0), seeing_from(5, 1.3, 0),
                           seeing_from(0, 1.3, 0.301)};
    blind[0].characters = false;
    blind[1].tag = 1;
    blind[2].layers.mask = 1;
    blind[3].filter = turns_down;
    for (int i = 0; i < COUNT(blind); i++) {
        hit = ray_of(yard.world, blind[i], way);
        assert_true(hit.surface.source == 0 && hit.surface.body == wall);
    }
    assert_int_equal(ray_of(yard.world, seeing_from(10, 1.3, 0), (amble_vec3){-10, 0, 0}).surface.source, 0);
    yard_close(&yard);
}

TABLE(a_soft_character_gives_a_soft_plane_and_stops_no_capsule, 2) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard.desc.push_limit = row == 1 ? 3 : AMBLE_NONE;
    yard_enter(&yard, 5, 0, 0);
    const amble_capsule capsule = {{0, 0.55f, 0}, {0, 1.5f, 0}, 0.5f};
    amble_query query = seeing_from(0, 0, 0);
    amble_hit hit;
    assert_ok(amble_cast_capsule(yard.world, &query, capsule, (amble_vec3){10, 0, 0}, &hit, NULL));
    assert_near(hit.fraction, row == 1 ? 1 : 0.42, 1e-4);
    query.origin.x = 4.3;
    assert_ok(amble_cast_capsule(yard.world, &query, capsule, (amble_vec3){-1, 0, 1}, &hit, NULL));
    assert_int_equal(hit.surface.body, 0);
    amble_plane planes[4];
    uint32_t count;
    assert_ok(amble_collide(yard.world, &query, capsule, 0.1f, 0.5f, planes, 4, &count, NULL));
    assert_true(count == 2 && planes[0].surface.source == AMBLE_SOURCE_CHARACTERS && planes[1].surface.source == 0);
    assert_near(planes[0].depth, 0.1, 1e-5);
    assert_near(planes[0].point.x, 0.4, 1e-5);
    assert_near(planes[0].push_limit, row == 1 ? 1.5f : AMBLE_NONE, 0);
    yard_close(&yard);
}

static void move_somehow(amble_character *character, struct dice *dice, int way) {
    amble_vec3 to = random_vector(dice, 40);
    amble_posture posture = amble_default_posture();
    posture.feet = (amble_point){(double)to.x, 0, (double)to.z};
    amble_state state = state_of(character);
    if (way == 0) {
        assert_ok(amble_character_teleport(character, posture.feet, NULL));
    } else if (way == 1) {
        assert_ok(amble_character_shift(character, (amble_vec3){to.x / 4, 0, to.z / 4}, NULL));
    } else if (way == 2) {
        assert_ok(amble_character_pose(character, &posture, NULL, 0, NULL));
    } else if (way == 3) {
        assert_ok(amble_character_teleport(character, posture.feet, NULL));
        assert_ok(amble_character_restore(character, &state, NULL));
    } else if (way == 4) {
        amble_character_board(character);
        assert_ok(amble_character_carry(character, (amble_pose){posture.feet, {0, 0, 0, 1}}, NULL));
    } else {
        amble_character_launch(character, (amble_vec3){to.x, 0, to.z}, 0, 0, NULL);
        assert_ok(way == 5 ? amble_character_step(character, 0.1f, NULL)
                           : amble_world_step(amble_character_world(character), 0.01f, NULL));
    }
}

// Level rays at the height of their chests, against circles.
TEST(the_grid_finds_what_a_search_of_all_finds_however_they_were_moved) {
    amble_world_desc desc = amble_default_world();
    desc.gravity.y = 0;
    desc.kept_primitives = 0;
    amble_world *world = amble_world_create(&desc, NULL);
    amble_character *crowd[300];
    struct dice dice = dice_seeded(2, 0);
    for (int i = 0; i < COUNT(crowd); i++) {
        crowd[i] = amble_character_create(world, NULL, (amble_point){i, 0, 0}, NULL);
        move_somehow(crowd[i], &dice, 0);
    }
    int hits = 0;
    for (int turn = 0; turn < 1500; turn++) {
        amble_character *moved = crowd[turn % COUNT(crowd)];
        move_somehow(moved, &dice, turn % 97 == 0 ? 6 : turn % 7 % 6);
        amble_vec3 way = random_vector(&dice, 30);
        way.y = 0;
        amble_point at = amble_character_view(moved).feet;
        amble_query query = seeing_from(at.x - 0.7 * (double)way.x + 0.1, 1, at.z - 0.7 * (double)way.z);
        double length = hypot((double)way.x, (double)way.z);
        double nearest = length;
        for (int i = 0; i < COUNT(crowd); i++) {
            amble_point feet = amble_character_view(crowd[i]).feet;
            double along =
                ((feet.x - query.origin.x) * (double)way.x + (feet.z - query.origin.z) * (double)way.z) / length;
            double inside =
                0.3001 * 0.3001 + along * along - pow(hypot(feet.x - query.origin.x, feet.z - query.origin.z), 2);
            nearest = inside > 0 && along > sqrt(inside) ? fmin(nearest, along - sqrt(inside)) : nearest;
        }
        assert_near((double)ray_of(world, query, way).fraction * length, nearest, 1e-3);
        hits += nearest < length;
    }
    assert_true(hits > 1400);
    amble_world_destroy(world);
}

TEST(a_shot_at_checkpoints_is_the_shot_at_their_postures_to_the_bit) {
    struct train server = train_open(NULL, false);
    struct train client = train_open(NULL, true);
    amble_checkpoint *moments[2];
    amble_posture postures[2][RIDERS];
    for (int k = 0; k < 2; k++) {
        train_play(&server, 40 * k, 40 + 3 * k, false);
        moments[k] = amble_checkpoint_create(server.yard.world, NULL);
        for (int i = 0; i < RIDERS; i++) {
            postures[k][i] = posture_sent_by(server.riders[i]);
        }
    }
    train_play(&server, 43, 60, false);
    train_play(&client, 900, 960, false);
    for (int i = 0; i < RIDERS; i++) {
        amble_character_desc desc = amble_default_character();
        desc.height += (50 - i) % 50 < 43 ? 0.01f : 0; // As it had grown by then.
        assert_ok(amble_character_pose(client.riders[i], &postures[0][i], &postures[1][i], 0.7f, NULL));
        assert_ok(amble_character_configure(client.riders[i], &desc, NULL));
    }
    struct dice dice = dice_seeded(9, 0);
    int hits = 0;
    for (int shot = 0; shot < 2000; shot++) {
        amble_point at = amble_character_view(client.riders[shot % RIDERS]).centre;
        amble_vec3 off = random_vector(&dice, 0.6);
        amble_query query = seeing_from(at.x + (double)off.x, at.y + (double)off.y, at.z - 9);
        amble_hit seen = ray_of(client.yard.world, query, (amble_vec3){0, 0, 20});
        query.from = moments[0];
        query.to = moments[1];
        query.share = 0.7f;
        amble_hit judged = ray_of(server.yard.world, query, (amble_vec3){0, 0, 20});
        assert_memory_equal(&judged, &seen, sizeof seen);
        hits += seen.surface.source == AMBLE_SOURCE_CHARACTERS;
    }
    assert_within(hits, 1000, 1950);
    amble_checkpoint_destroy(moments[0]);
    amble_checkpoint_destroy(moments[1]);
    yard_close(&server.yard);
    yard_close(&client.yard);
}

RUN(T(a_ray_meets_a_chest_only_if_it_asks_and_nothing_is_before_it),
    T(a_soft_character_gives_a_soft_plane_and_stops_no_capsule),
    T(the_grid_finds_what_a_search_of_all_finds_however_they_were_moved),
    T(a_shot_at_checkpoints_is_the_shot_at_their_postures_to_the_bit))
