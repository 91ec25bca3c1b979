#include "../shared.h"
#include "trial.h"

// Each shape is turned a quarter about Z, which lays its own X along the world's Y.
static void check_shape(struct trial *trial, amble_specimen specimen, double top, double x, double top_at_x) {
    specimen.pose = (amble_pose){{3, 1, 0}, {0, 0, 0.70710678f, 0.70710678f}};
    if (add(trial, specimen)) {
        expect(trial, "the height over its middle", height_at(trial, 3), 1 + top, CLOSE);
        expect(trial, "the height beside that", height_at(trial, 3 + x), 1 + top_at_x, CLOSE);
        expect(trial, "the height clear of it", height_at(trial, 6), -10, 0);
    }
}

static void reads_a_box(struct trial *trial) {
    check_shape(trial, (amble_specimen){.half = {0.25f, 2, 1}}, 0.25, 1.9, 0.25);
}

static void reads_a_sphere(struct trial *trial) {
    check_shape(trial, (amble_specimen){.shape = AMBLE_SHAPE_SPHERE, .radius = 1}, 1, 0.6, 0.8);
}

static void reads_a_capsule(struct trial *trial) {
    check_shape(trial, (amble_specimen){.shape = AMBLE_SHAPE_CAPSULE, .radius = 0.5f, .half_height = 1}, 0.5, 1.3, 0.4);
}

static void reads_a_cylinder(struct trial *trial) {
    check_shape(trial, (amble_specimen){.shape = AMBLE_SHAPE_CYLINDER, .radius = 0.5f, .half_height = 1}, 0.5, 0.95,
                0.5);
}

// A tetrahedron with a ridge from (1, 1, 0) to (0, -1, 0), whose section at Z = 0 is a triangle.
static const amble_vec3 tetrahedron[] = {{1, 1, 0}, {-1, 0, 1},  {0, -1, 0}, {1, 1, 0},  {0, -1, 0}, {-1, 0, -1},
                                         {1, 1, 0}, {-1, 0, -1}, {-1, 0, 1}, {0, -1, 0}, {-1, 0, 1}, {-1, 0, -1}};

static void reads_a_mesh(struct trial *trial) {
    check_shape(trial, (amble_specimen){.shape = AMBLE_SHAPE_MESH, .corners = tetrahedron, .triangle_count = 4}, 0.5,
                0.5, 0.25);
}

static void reads_a_hull_as_solid(struct trial *trial) {
    check_shape(trial,
                (amble_specimen){.shape = AMBLE_SHAPE_MESH, .hull = true, .corners = tetrahedron, .triangle_count = 4},
                0.5, 0.5, 0.25);
    amble_query query = amble_default_query((amble_point){3, 1, 0});
    amble_plane plane;
    uint32_t count = 0;
    amble_collide(trial->world, &query, (amble_capsule){.radius = 0.01f}, 0, 0, &plane, 1, &count, NULL);
    expect(trial, "the number of planes inside it", count, 1, 0);
}

static void gives_the_same_bits_for_any_bounds(struct trial *trial) {
    if (add(trial, (amble_specimen){.shape = AMBLE_SHAPE_MESH,
                                    .pose = {{0.1, 0.2, 0}, {0, 0, 0.6f, 0.8f}},
                                    .corners = tetrahedron,
                                    .triangle_count = 4})) {
        amble_hit first = ray(trial, (amble_point){0.3, 1.4, 0}, (amble_vec3){0, -1, 0});
        amble_hit second = ray(trial, (amble_point){0.3, 1.4, 0}, (amble_vec3){0, -2, 0});
        expect(trial, "the short ray's share", (double)first.fraction, 0.5, 0.49);
        expect(trial, "the difference between two gathers", (double)(first.point.y - second.point.y), 0, 0);
    }
}

static void names_each_body_for_good(struct trial *trial) {
    if (add_floor(trial) &&
        add(trial, (amble_specimen){.kind = AMBLE_BODY_KINEMATIC, .pose.position = {3, 1, 0}, .half = {1, 1, 1}})) {
        const amble_vec3 down = {0, -20, 0};
        uint64_t floor = ray(trial, (amble_point){0, 10, 0}, down).surface.body;
        uint64_t block = ray(trial, (amble_point){3, 10, 0}, down).surface.body;
        play(trial, (amble_point){0}, 0, 5);
        expect(trial, "whether two ids differ, and neither is 0", floor != block && floor != 0 && block != 0, 1, 0);
        expect(trial, "whether an id stays", ray(trial, (amble_point){3, 10, 0}, down).surface.body == block, 1, 0);
        trial->engine->remove_last(trial->engine->user);
        trial->engine->before(trial->engine->user, 0);
        amble_body body = amble_default_body();
        expect(trial, "whether a removed body is found",
               trial->source->find_body != NULL && trial->source->find_body(trial->source->user, block, 0, &body), 0,
               0);
    }
}

static void shows_changes_to_fixed_bodies(struct trial *trial) {
    if (add_floor(trial)) {
        expect(trial, "its height at rest", play(trial, (amble_point){0}, 0, 10).feet.y, 0, CLOSE);
    }
    if (add(trial, (amble_specimen){.pose.position = {1.5, 1, 0}, .half = {1, 1, 1}})) {
        expect(trial, "where a new wall stops it", play(trial, (amble_point){0}, 1, 30).feet.x, 0.18, CLOSE);
        trial->engine->remove_last(trial->engine->user);
        expect(trial, "where it gets once the wall has gone", play(trial, (amble_point){0}, 1, 60).feet.x, 2.15, 0.05);
    }
}

static void carries_a_rider_without_lag(struct trial *trial) {
    if (add(trial, (amble_specimen){.kind = AMBLE_BODY_KINEMATIC,
                                    .pose.position.y = -0.25,
                                    .half = {2, 0.25f, 2},
                                    .velocity = {3, -12, 0}})) {
        amble_view view = play(trial, (amble_point){0}, 0, 60);
        expect(trial, "the rider's x", view.feet.x, 3, CLOSE);
        expect(trial, "the rider's y", view.feet.y, -12, CLOSE);
    }
}

static void turns_a_rider(struct trial *trial) {
    amble_vec3 spin = trial->engine->flat ? (amble_vec3){0, 0, 0.3f} : (amble_vec3){0, 0.3f, 0};
    if (add(trial, (amble_specimen){
                       .kind = AMBLE_BODY_KINEMATIC, .pose.position.y = -0.25, .half = {3, 0.25f, 3}, .spin = spin})) {
        amble_view view = play(trial, (amble_point){2, 0, 0}, 0, 60);
        expect(trial, "the rider's x", view.feet.x, 2 * cos(0.3) - (trial->engine->flat ? 0.57 * sin(0.3) : 0), 0.005);
    }
}

static void announces_a_fast_wall_before_it_arrives(struct trial *trial) {
    if (add_floor(trial) && add(trial, (amble_specimen){.kind = AMBLE_BODY_KINEMATIC,
                                                        .pose.position = {-3.05, 1.5, 0},
                                                        .half = {0.05f, 1.4f, 3},
                                                        .velocity.x = 300})) {
        expect(trial, "where the wall has pushed it", play(trial, (amble_point){0}, 0, 2).feet.x, 7.32, CLOSE);
    }
}

static void describes_and_pushes_a_dynamic_body(struct trial *trial) {
    if (!add(trial, (amble_specimen){.kind = AMBLE_BODY_DYNAMIC,
                                     .pose.position.y = 3,
                                     .half = {0.5f, 0.5f, 0.5f},
                                     .mass = 12,
                                     .velocity.x = 1})) {
        return;
    }
    const amble_source *source = trial->source;
    uint64_t id = ray(trial, (amble_point){0, 10, 0}, (amble_vec3){0, -20, 0}).surface.body;
    amble_body body = amble_default_body();
    bool able =
        source->find_body != NULL && source->apply_impulse != NULL && source->find_body(source->user, id, 0, &body);
    expect(trial, "whether it has find_body and apply_impulse, and finds the body", able, 1, 0);
    if (able) {
        expect(trial, "inverse_mass", (double)body.inverse_mass, 1.0 / 12, 1e-4);
        expect(trial, "inverse_inertia about Z", (double)body.inverse_inertia[2].z, 0.5, 0.01);
        expect(trial, "centre_of_mass", body.centre_of_mass.y, 3, CLOSE);
        source->apply_impulse(source->user, id, (amble_point){0, 3.5, 0}, (amble_vec3){6, 0, 0});
        trial->engine->before(trial->engine->user, 0);
        source->find_body(source->user, id, 0, &body);
        expect(trial, "its velocity after an impulse", (double)body.velocity.x, 1.5, 0.001);
        expect(trial, "its spin after that", (double)body.spin.z, -1.5, 0.03);
    }
}

static void lets_a_character_push_a_crate(struct trial *trial) {
    if (add_floor(trial) &&
        add(trial,
            (amble_specimen){
                .kind = AMBLE_BODY_DYNAMIC, .pose.position = {1.5, 0.4, 0}, .half = {0.5f, 0.4f, 0.5f}, .mass = 10})) {
        amble_view view = play(trial, (amble_point){0}, 1, 120);
        expect(trial, "how far it got", view.feet.x, 3, 1);
        expect(trial, "the height of the crate ahead of it", height_at(trial, view.feet.x + 0.85), 0.8, 0.05);
    }
}

#define CHECK(name)                                                                                                    \
    { #name, name, false, false }

static const struct check checks[] = {CHECK(reads_a_box),
                                      CHECK(reads_a_sphere),
                                      CHECK(reads_a_capsule),
                                      CHECK(reads_a_cylinder),
                                      CHECK(reads_a_mesh),
                                      CHECK(reads_a_hull_as_solid),
                                      CHECK(gives_the_same_bits_for_any_bounds),
                                      CHECK(names_each_body_for_good),
                                      CHECK(shows_changes_to_fixed_bodies),
                                      CHECK(carries_a_rider_without_lag),
                                      CHECK(turns_a_rider),
                                      CHECK(announces_a_fast_wall_before_it_arrives),
                                      CHECK(describes_and_pushes_a_dynamic_body),
                                      CHECK(lets_a_character_push_a_crate),
                                      {0}};

static bool fails(const amble_test_engine *engine, const struct check *check, amble_check_report *report, void *user) {
    amble_error error = {AMBLE_INVALID, "the engine's size is wrong, or it gave no source"};
    struct trial trial = {.engine = engine, .source = engine->open != NULL ? engine->open(engine->user) : NULL};
    trial.world = trial.source != NULL ? amble_world_create(NULL, &error) : NULL;
    expect_ok(&trial, trial.world != NULL ? amble_world_add_source(trial.world, trial.source, &error) : error.status,
              &error);
    if (trial.result == AMBLE_CHECK_PASSED) {
        check->run(&trial);
    }
    // The engine may hold the character, so it goes first.
    if (trial.source != NULL) {
        engine->close(engine->user);
    }
    amble_world_destroy(trial.world);
    if (report != NULL) {
        report(user, check->name, trial.result, trial.why);
    }
    return trial.result == AMBLE_CHECK_FAILED;
}

uint32_t amble_check_conformance(const amble_test_engine *engine, amble_check_report *report, void *user) {
    amble_test_engine own = {.size = sizeof own};
    adapter_read_sized(&own, sizeof own, ADAPTER_FIRST_SIZE(amble_test_engine, after), engine);
    uint32_t failures = 0;
    const struct check *lists[] = {checks, amb_body_checks};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        for (const struct check *check = lists[i]; check->name != NULL; check++) {
            if ((own.add_part != NULL || !check->needs_parts) &&
                (own.add_character != NULL || !check->needs_characters)) {
                failures += fails(&own, check, report, user);
            }
        }
    }
    return failures;
}
