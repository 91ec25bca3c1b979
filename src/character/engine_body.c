// The dynamic mover's body: its hull, what it asks of its engine, and what it takes back.
#include "base/error.h"
#include "base/memory.h"
#include "base/units.h"
#include "character/character.h"
#include "character/command.h"
#include "character/whereabouts.h"
#include "geometry/hull.h"
#include "movers/dynamic.h"
#include "movers/hull.h"

// Metres. An engine's own tolerances are half a centimetre, and a shape or a spring must be clear of them.
#define BODY_LEAST_SIZE 0.02f
#define BODY_MOST_SIZE 100.0f

static amble_status check_points(const amble_character *character, const vec3 *points, uint32_t count,
                                 amble_error *error) {
    uint32_t most = character->desc.kind == AMBLE_KIND_2D ? AMBLE_MAX_BODY_CORNERS_2D : AMBLE_MAX_BODY_CORNERS;
    if (character->desc.mover != AMBLE_MOVER_DYNAMIC) {
        return amb_fail(error, AMBLE_INVALID, "only the dynamic mover has a hull");
    }
    if (count > most) {
        return amb_fail(error, AMBLE_INVALID, "a hull has at most %u points, and this has %u", (unsigned)most,
                        (unsigned)count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!(v3_length(points[i]) <= BODY_MOST_SIZE && points[i].y >= BODY_LEAST_SIZE)) {
            return amb_fail(error, AMBLE_INVALID, "point %u must be within %s of the feet, and at least %s above them",
                            (unsigned)i, say_length(character->world->sources.units, BODY_MOST_SIZE).text,
                            say_length(character->world->sources.units, BODY_LEAST_SIZE).text);
        }
    }
    return AMBLE_OK;
}

static void measure_body(struct hull *hull) {
    hull->middle = v3_zero();
    hull->inner = hull->clearance = FLT_MAX;
    hull->outer = 0.0f;
    for (uint32_t i = 0; i < hull->corner_count; i++) {
        hull->middle = v3_along(hull->middle, hull->corners[i], 1.0f / (float)hull->corner_count);
        hull->clearance = min_f(hull->clearance, hull->corners[i].y);
    }
    for (const uint32_t *index = hull->indices; index < hull->indices + 3 * hull->triangle_count; index += 3) {
        vec3 a = hull->corners[index[0]];
        vec3 normal = v3_unit(v3_cross(v3_sub(hull->corners[index[1]], a), v3_sub(hull->corners[index[2]], a)));
        hull->inner = v3_is_zero(normal) ? hull->inner : min_f(hull->inner, v3_dot(v3_sub(a, hull->middle), normal));
    }
    for (uint32_t i = 0; i < hull->corner_count; i++) {
        hull->outer = max_f(hull->outer, v3_length(v3_sub(hull->corners[i], hull->middle)));
    }
}

static amble_status build_hull(const amble_character *character, const vec3 *points, uint32_t count, struct hull *hull,
                               amble_error *error) {
    // An outline is drawn out as far as the capsule reaches across its plane.
    vec3 solid[AMBLE_MAX_BODY_CORNERS];
    vec3 plane = character->build.plane;
    uint32_t sides = v3_is_zero(plane) ? 1 : 2;
    for (uint32_t i = 0; i < sides * count; i++) {
        solid[i] =
            v3_along(v3_across(points[i / sides], plane), plane, (i % 2 == 0 ? 1.0f : -1.0f) * character->build.reach);
    }
    const amble_allocator *allocator = &character->world->desc.allocator;
    struct convex_hull made;
    amble_status status = amb_convex_hull_build(&made, solid, sides * count, allocator, error);
    if (status != AMBLE_OK) {
        return status;
    }
    *hull = (struct hull){.corner_count = made.vertex_count, .triangle_count = made.triangle_count};
    memcpy(hull->corners, made.vertices, made.vertex_count * sizeof *made.vertices);
    memcpy(hull->indices, made.indices, 3 * (size_t)made.triangle_count * sizeof *made.indices);
    amb_convex_hull_release(&made, allocator);
    measure_body(hull);
    return hull->inner >= BODY_LEAST_SIZE
               ? AMBLE_OK
               : amb_fail(error, AMBLE_INVALID, "a hull must be at least %s thick",
                          say_length(character->world->sources.units, 2.0f * BODY_LEAST_SIZE).text);
}

amble_status amble_character_set_hull(amble_character *character, const amble_vec3 *points, uint32_t count,
                                      amble_error *error) {
    const amble_allocator *allocator = &character->world->desc.allocator;
    amble_status status = check_points(character, points, count, error);
    struct hull *hull = status == AMBLE_OK && count > 0 ? amb_allocate(allocator, 1, sizeof *hull) : NULL;
    if (status == AMBLE_OK && count > 0) {
        status = hull != NULL ? build_hull(character, points, count, hull, error)
                              : amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the hull");
    }
    amb_release(allocator, status == AMBLE_OK ? character->hull : hull);
    if (status == AMBLE_OK) {
        character->hull = hull;
        wake(character);
    }
    return status;
}

void amble_character_read_drive(const amble_character *character, amble_drive *drive, uint32_t size) {
    const struct character_state *state = &character->state;
    const struct motion_state *motion = &state->motion;
    const struct touches *touches = &character->outcome.touches;
    const struct hull *hull = character->hull;
    bool steers = (state->mode == AMBLE_MODE_GROUND || state->mode == AMBLE_MODE_AIR) && state->lock <= 0.0f &&
                  !state_has(state, STATE_DASHING);
    amble_drive own = {.force = steers ? touches->forces.drive : 0.0f,
                       .rotation = amb_hull_rotation(motion->axis, character->build.plane)};
    own.rotation = hull == NULL && character->build.width > 0.0f ? amb_box_rotation(motion->axis) : own.rotation;
    if (state->mode == AMBLE_MODE_GROUND && character->build.by_engine) {
        own.foothold =
            (amble_foothold){point_add(motion->feet, motion->support), motion->ground, motion->ground_normal, 0};
        own.push = touches->forces.push;
        own.pull = touches->forces.pull;
        own.weight = touches->forces.weight;
        for (uint32_t i = 0; i < touches->count && touches->has_impulses; i++) {
            own.given -= same_body(&touches->items[i].surface, &motion->ground)
                             ? v3_dot(touches->impulses[i], motion->up)
                             : 0.0f;
        }
    }
    if (hull != NULL) {
        own.corner_count = hull->corner_count;
        own.triangle_count = hull->triangle_count;
        own.corners = hull->corners;
        own.indices = hull->indices;
    }
    amb_write_sized(drive, size, &own, sizeof own);
}

amble_vec3 amble_character_body_velocity(const amble_character *character) {
    return character->state.mode == AMBLE_MODE_CARRIED ? v3_zero() : character->state.motion.body_velocity;
}

// A failure to read the geometry is for the next tick to report.
static amble_point keep_own_side(const amble_character *character, amble_point feet, vec3 *velocity) {
    vec3 move = point_sub(feet, character->state.motion.feet);
    // A body that has gone farther than its speed allows was put there by the game.
    float speed = max_f(v3_length(*velocity), v3_length(character->state.motion.body_velocity));
    if (v3_is_zero(move) || v3_length(move) > speed * AMBLE_MAX_DT + character->desc.height) {
        return feet;
    }
    struct command command;
    vec3 allowed = amb_keep_own_side(&amb_command_begin(&command, character)->motion, move, velocity);
    return v3_equal(allowed, move) ? feet : point_add(character->state.motion.feet, allowed);
}

amble_status amble_character_follow_body(amble_character *character, amble_point feet, amble_vec3 velocity,
                                         amble_error *error) {
    struct character_state *state = &character->state;
    if (character->desc.mover != AMBLE_MOVER_DYNAMIC) {
        return amb_fail(error, AMBLE_INVALID, "only the dynamic mover follows a body");
    }
    if (!point_in_range(feet) || !speed_in_range(velocity)) {
        return amb_fail(error, AMBLE_INVALID, "the body's place or velocity is not finite, or is out of range");
    }
    if (state->mode == AMBLE_MODE_CARRIED || state_ignores_engine(state)) {
        return AMBLE_OK;
    }
    feet = keep_own_side(character, amb_point_in_plane(character, feet), &velocity);
    // Whatever the engine did to the body is a blow. On the ground the spring takes the part along up.
    vec3 blow = v3_across(v3_sub(velocity, state->motion.body_velocity), character->build.plane);
    float along = state->mode == AMBLE_MODE_GROUND ? v3_dot(blow, state->motion.up) : 0.0f;
    state->motion.spring = clamp_f(state->motion.spring + along, -AMBLE_MAX_SPEED, AMBLE_MAX_SPEED);
    state->motion.velocity =
        v3_limit(v3_add(state->motion.velocity, v3_along(blow, state->motion.up, -along)), AMBLE_MAX_SPEED);
    state->motion.body_velocity = velocity;
    state->motion.feet = feet;
    character->rested_at = 0;
    amb_note_whereabouts(character);
    return AMBLE_OK;
}
