#include "probe.h"

struct rig {
    amble_level *level;
    uint64_t last;
    bool lags; // A planted fault: bodies move after the characters.
};

static const amble_source *open_rig(void *user) {
    struct rig *rig = user;
    rig->level = amble_level_create(NULL, NULL);
    return amble_level_source(rig->level);
}

static void close_rig(void *user) {
    amble_level_destroy(((struct rig *)user)->level);
}

static bool add(void *user, const amble_specimen *specimen) {
    struct rig *rig = user;
    amble_body_desc desc = amble_default_body_desc();
    desc.kind = specimen->kind;
    desc.shape = specimen->shape;
    desc.pose = specimen->pose;
    desc.half = specimen->half;
    desc.radius = specimen->radius;
    desc.half_height = specimen->half_height;
    desc.velocity = specimen->velocity;
    desc.spin = specimen->spin;
    amble_mesh_desc mesh = amble_default_mesh();
    mesh.vertices = specimen->corners;
    mesh.triangle_count = specimen->triangle_count;
    mesh.vertex_count = 3 * mesh.triangle_count;
    if (specimen->shape == AMBLE_SHAPE_MESH) {
        desc.mesh = specimen->hull ? amble_mesh_create_hull(rig->level, specimen->corners, mesh.vertex_count, NULL)
                                   : amble_mesh_create(rig->level, &mesh, NULL);
    }
    rig->last = amble_level_add(rig->level, &desc, NULL);
    return rig->last != 0;
}

static void remove_last(void *user) {
    struct rig *rig = user;
    amble_level_remove(rig->level, rig->last, NULL);
}

static void before(void *user, float dt) {
    struct rig *rig = user;
    if (dt > 0 && !rig->lags) {
        amble_level_step(rig->level, dt, NULL);
    }
}

static void after(void *user, float dt) {
    struct rig *rig = user;
    if (rig->lags) {
        amble_level_step(rig->level, dt, NULL);
    }
}

static void the_level_conforms_and_a_lag_is_caught(void **unused) {
    (void)unused;
    struct rig rig = {0};
    amble_test_engine engine = {sizeof engine, false,  &rig,  open_rig, close_rig, add,
                                remove_last,   before, after, NULL,     NULL};
    assert_conforms(&engine, 2);
    engine.flat = true;
    assert_conforms(&engine, 2);
    rig.lags = true;
    assert_int_equal(amble_check_conformance(&engine, NULL, NULL), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_level_conforms_and_a_lag_is_caught)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
