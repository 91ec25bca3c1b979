// The commands and queries of commands.h, but for sitting.
#include "character/tick.h"

#include "base/bytes.h"
#include "base/error.h"
#include "math/pose.h"

#include <amble/mover.h>

static amble_status check_place(amble_point point, amble_error *error) {
    return point_in_range(point) ? AMBLE_OK
                                 : amb_fail(error, AMBLE_INVALID, "the place is not finite, or is out of range");
}

static amble_status check_speed(vec3 v, const char *name, amble_error *error) {
    return speed_in_range(v) ? AMBLE_OK : amb_fail(error, AMBLE_INVALID, "%s is not finite, or is too great", name);
}

// The state, for a change that needs no geometry.
static struct character_state *wake(amble_character *character) {
    character->rested_at = 0;
    return &character->state;
}

static amble_status put_down(struct errand *errand, amble_point feet, amble_error *error) {
    if (check_place(feet, error) != AMBLE_OK) {
        return AMBLE_INVALID;
    }
    amb_put_down(&errand->tick, (amble_point){feet.x + 0.0, feet.y + 0.0, feet.z + 0.0});
    return amb_errand_commit(errand, error);
}

amble_status amble_character_teleport(amble_character *character, amble_point feet, amble_error *error) {
    struct errand errand;
    amb_errand_begin(&errand, character);
    return put_down(&errand, feet, error);
}

amble_status amble_character_reset(amble_character *character, amble_point feet, amble_error *error) {
    struct errand errand;
    amb_errand_begin(&errand, character);
    errand.state = amb_fresh_state(&character->desc);
    errand.state.ticks = character->state.ticks;
    character->build = amb_build_of(&character->desc, &errand.state);
    amble_status status = put_down(&errand, feet, error);
    character->build = amb_build_of(&character->desc, &character->state);
    return status;
}

amble_status amble_character_find_ground(const amble_character *character, amble_point above, float depth,
                                         amble_foothold *foothold, amble_error *error) {
    const struct build *build = &character->build;
    const amble_world *world = character->world;
    vec3 down =
        v3_unit(v3_across(v3_scale(amble_world_gravity_at(world, above), character->desc.gravity_scale), build->plane));
    down = v3_is_zero(down) ? v3_neg(character->state.up) : down;
    // From a little higher, so that ground which the feet already touch is found.
    float slack = character->desc.skin + TICK_TOLERANCE;
    amble_query query = amble_default_query(point_add(above, v3_scale(down, -build->reach - slack)));
    query.layers = character->desc.layers;
    query.tag = character->desc.tag;
    query.filter = world->filter;
    query.filter_user = world->filter_user;
    amble_hit hit;
    vec3 way = v3_scale(down, depth < 0.0f ? NAN : depth + slack);
    amble_status status = amble_cast_sphere(character->world, &query, build->reach, way, &hit, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (hit.surface.body == 0) {
        return amb_fail(error, AMBLE_NOT_FOUND, "there is no ground within %g m below", (double)depth);
    }
    *foothold = (amble_foothold){point_add(above, v3_along(v3_scale(way, hit.fraction), down, -slack)), hit.surface,
                                 hit.normal, 0};
    bool steep = -v3_dot(hit.normal, down) < build->climb_cos;
    return steep ? amb_fail(error, AMBLE_STEEP, "the ground there is too steep") : AMBLE_OK;
}

amble_status amble_character_stand_at(amble_character *character, amble_point above, float depth, amble_error *error) {
    amble_foothold foothold = {0};
    amble_status status = amble_character_find_ground(character, above, depth, &foothold, error);
    return status == AMBLE_OK ? amble_character_teleport(character, foothold.at, error) : status;
}

amble_status amble_character_find_safe_spot(const amble_character *character, amble_point near, float max_water,
                                            amble_point *feet, amble_error *error) {
    if (!point_in_range(near) || !(max_water >= 0.0f)) {
        return amb_fail(error, AMBLE_INVALID, "the place must be finite and in range, and max_water not negative");
    }
    struct errand errand;
    amble_point found;
    if (!amb_find_safe_spot(amb_errand_begin(&errand, character), near, max_water, &found) ||
        amb_neighbourhood_status(errand.tick.near, NULL) != AMBLE_OK) {
        return amb_errand_refuse(&errand, AMBLE_NO_ROOM, "there is no safe spot near there", error);
    }
    *feet = found;
    return AMBLE_OK;
}

amble_status amble_character_teleport_safely(amble_character *character, amble_point near, amble_error *error) {
    amble_point feet = near;
    amble_status status = amble_character_find_safe_spot(character, near, character->desc.stand_depth, &feet, error);
    return status == AMBLE_OK ? amble_character_teleport(character, feet, error) : status;
}

amble_status amble_character_step_off(amble_character *character, amble_point near, amble_error *error) {
    if (character->state.mode != AMBLE_MODE_CARRIED) {
        return amb_fail(error, AMBLE_INVALID, "it is not aboard anything");
    }
    return amble_character_teleport_safely(character, amb_point_in_plane(character, near), error);
}

amble_status amble_character_shift(amble_character *character, amble_vec3 offset, amble_error *error) {
    struct character_state *state = wake(character);
    amble_point *points[] = {&state->feet, &state->anchor, &state->seat};
    for (size_t i = 0; i < 3; i++) {
        if (check_place(point_add(*points[i], offset), error) != AMBLE_OK) {
            return AMBLE_INVALID;
        }
    }
    bool anchored = state->mode == AMBLE_MODE_CARRIED || state_has(state, STATE_ON_SEAT);
    for (size_t i = 0; i < (anchored ? 3U : 1U); i++) {
        *points[i] = point_add(*points[i], offset);
    }
    return AMBLE_OK;
}

void amble_character_map_changed(amble_character *character) {
    struct character_state *state = wake(character);
    amb_kept_forget(character->kept);
    if (state->mode == AMBLE_MODE_GROUND) {
        amb_state_leave_ground(state, AMBLE_MODE_AIR);
        state->carried = v3_zero();
    }
    state_mark(state, STATE_UNSETTLED, true);
}

static amble_status check_free(const struct character_state *state, amble_error *error) {
    if (state->mode == AMBLE_MODE_CARRIED) {
        return amb_fail(error, AMBLE_RIDING, "it is riding; step off first");
    }
    return state_has(state, STATE_ON_SEAT) ? amb_fail(error, AMBLE_SITTING, "it is on a seat; stand up first")
                                           : AMBLE_OK;
}

amble_status amble_character_launch(amble_character *character, amble_vec3 velocity, uint32_t how, float lock,
                                    amble_error *error) {
    if (how > AMBLE_LAUNCH_SET || !(lock >= 0.0f && lock <= 1e6f)) {
        return amb_fail(error, AMBLE_INVALID, "how must be AMBLE_LAUNCH_ADD or _SET, and lock finite and not negative");
    }
    amble_status status = check_speed(velocity, "velocity", error);
    status = status == AMBLE_OK ? check_free(&character->state, error) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    struct errand errand;
    struct tick *tick = amb_errand_begin(&errand, character);
    struct character_state *state = tick->state;
    if (state_has(state, STATE_WAS_DISPLACED)) {
        amb_end_root_motion(tick, 0.0f);
    }
    velocity = v3_add(tick_in_plane(tick, velocity), how == AMBLE_LAUNCH_ADD ? state->velocity : v3_zero());
    bool upward = tick_height_of(tick, velocity) > 1e-6f * v3_length(velocity);
    state->mode = state->mode == AMBLE_MODE_SIT ? AMBLE_MODE_GROUND : state->mode;
    if (state->mode == AMBLE_MODE_CLIMB || state->mode == AMBLE_MODE_MANTLE ||
        (state->mode == AMBLE_MODE_GROUND && upward)) {
        amb_leave_ground(tick);
    }
    state->velocity =
        v3_limit(state->mode == AMBLE_MODE_GROUND ? tick_level(tick, velocity) : velocity, AMBLE_MAX_SPEED);
    state->air_ticks = upward ? STATE_LONG_AGO : state->air_ticks;
    state->lock = max_f(state->lock, lock);
    state->progress = 0.0f;
    state_mark(state, STATE_CUTTABLE, false);
    return amb_errand_commit(&errand, error);
}

void amble_character_halt(amble_character *character) {
    struct character_state *state = wake(character);
    state->velocity = state->move = v3_zero();
    state->carried = state->ground_body != 0 ? state->carried : v3_zero();
}

static amble_status give_order(amble_character *character, vec3 order, uint32_t kind, amble_error *error) {
    amble_status status = check_speed(order, kind == STATE_DRIVEN ? "velocity" : "distance", error);
    status = status == AMBLE_OK ? check_free(&character->state, error) : status;
    if (status == AMBLE_OK && (kind == STATE_DRIVEN || character->state.mode != AMBLE_MODE_MANTLE)) {
        struct character_state *state = wake(character);
        state_mark(state, STATE_DISPLACED | STATE_DRIVEN, false);
        state_mark(state, kind, true);
        state->order = v3_plain(order);
    }
    return status;
}

amble_status amble_character_displace(amble_character *character, amble_vec3 distance, amble_error *error) {
    return give_order(character, distance, STATE_DISPLACED, error);
}

amble_status amble_character_drive(amble_character *character, amble_vec3 velocity, amble_error *error) {
    return give_order(character, velocity, STATE_DRIVEN, error);
}

amble_status amble_character_face(amble_character *character, amble_vec3 way, amble_error *error) {
    vec3 level = v3_across(v3_unit(way), character->state.axis);
    if (!(v3_square(level) > 1e-8f)) {
        return amb_fail(error, AMBLE_INVALID, "the way to face must be finite, and neither zero nor along up");
    }
    wake(character)->forward = v3_plain(v3_unit(level));
    return AMBLE_OK;
}

amble_status amble_character_watch(amble_character *character, const amble_point *point, amble_error *error) {
    if (point != NULL && check_place(*point, error) != AMBLE_OK) {
        return AMBLE_INVALID;
    }
    struct character_state *state = wake(character);
    state->watched = point != NULL ? *point : (amble_point){0};
    state_mark(state, STATE_WATCHING, point != NULL);
    return AMBLE_OK;
}

amble_status amble_character_resume_swim(amble_character *character, float depth, float breath, amble_error *error) {
    if (!(depth >= 0.0f && depth <= AMBLE_MAX_CAST && breath >= 0.0f)) {
        return amb_fail(error, AMBLE_INVALID, "depth and breath must be finite and not negative");
    }
    struct errand errand;
    struct tick *tick = amb_errand_begin(&errand, character);
    // It may have been put down at the surface, or a little over it.
    float height = character->desc.height;
    float under = amble_world_water_at(tick->world, point_add(tick->state->feet, v3_scale(tick->up, -height)), NULL);
    float now = amble_world_water_at(tick->world, tick->state->feet, NULL);
    if (!(max_f(now, under) > 0.0f && max_f(now, under) <= AMBLE_MAX_CAST)) {
        return amb_fail(error, AMBLE_NOT_FOUND, "there is no water here");
    }
    amb_put_down(tick, tick->state->feet);
    amb_state_leave_ground(tick->state, AMBLE_MODE_SWIM);
    amb_slide(tick, v3_scale(tick->up, (now > 0.0f ? now : under - height) - depth));
    tick->state->water_depth = clamp_f(amble_world_water_at(tick->world, tick->state->feet, NULL), 0.0f, 1e9f);
    tick->state->breath_lost = max_f(character_max_breath(character) - breath, 0.0f);
    return amb_errand_commit(&errand, error);
}

void amble_character_read_condition(const amble_character *character, amble_condition *condition, uint32_t size) {
    const struct character_state *state = &character->state;
    amble_condition own = {
        .pace = state->pace,
        .breath = state->own_breath,
        .max_climb = state->own_climb,
        .stroke_drag = state->stroke_drag,
        .sneaking = state_has(state, STATE_SNEAKING),
        .spent = state_has(state, STATE_SPENT),
        .limp = state_has(state, STATE_LIMP),
        .no_eyes = state_has(state, STATE_NO_EYES),
    };
    amb_write_sized(condition, size, &own, sizeof own);
}

static const char *condition_fault(const amble_condition *condition) {
    if (!(condition->pace >= 0.0f && condition->pace <= 1e3f)) {
        return "pace must be from 0 to 1000";
    }
    if (condition->breath != AMBLE_NONE && !(condition->breath >= 0.0f && condition->breath <= 1e9f)) {
        return "breath must be AMBLE_NONE, or finite and not negative";
    }
    if (condition->max_climb != AMBLE_NONE && !(condition->max_climb >= 0.0f && condition->max_climb < 90.0f)) {
        return "max_climb must be AMBLE_NONE, or from 0 to under 90";
    }
    return v3_square(condition->stroke_drag) <= 1.0001f ? NULL : "stroke_drag must be finite and no longer than 1";
}

amble_status amble_character_set_condition(amble_character *character, const amble_condition *condition,
                                           amble_error *error) {
    amble_condition own = amble_character_condition(character);
    amble_status status = AMB_READ_SIZED(amble_condition, &own, condition, error);
    if (status != AMBLE_OK || condition_fault(&own) != NULL) {
        return status != AMBLE_OK ? status : amb_fail(error, AMBLE_INVALID, "%s", condition_fault(&own));
    }
    struct character_state *state = wake(character);
    bool new_climb = own.max_climb != state->own_climb;
    state->pace = own.pace;
    state->own_breath = own.breath;
    state->own_climb = own.max_climb;
    state->stroke_drag = v3_plain(own.stroke_drag);
    state_mark(state, STATE_SNEAKING, own.sneaking);
    state_mark(state, STATE_SPENT, own.spent);
    state_mark(state, STATE_LIMP, own.limp);
    state_mark(state, STATE_NO_EYES, own.no_eyes);
    character->build = new_climb ? amb_build_of(&character->desc, state) : character->build;
    return AMBLE_OK;
}

// Where a reason is among the holds, or the first free place. Holds are packed at the front, and none is 0.
static int find_hold(const struct character_state *state, const char *reason, uint32_t *hash) {
    uint64_t wide = bytes_hash(BYTES_HASH_START, reason, reason != NULL ? strlen(reason) : 0);
    *hash = (uint32_t)(wide ^ wide >> 32);
    *hash += *hash == 0;
    int place = 0;
    while (place < AMBLE_MAX_HOLDS && state->holds[place] != 0 && state->holds[place] != *hash) {
        place++;
    }
    return place;
}

amble_status amble_character_hold(amble_character *character, const char *reason, amble_error *error) {
    uint32_t hash;
    int place = find_hold(&character->state, reason, &hash);
    if (place == AMBLE_MAX_HOLDS) {
        return amb_fail(error, AMBLE_OVERFLOW, "at most %d reasons can hold a character", AMBLE_MAX_HOLDS);
    }
    wake(character)->holds[place] = hash;
    return AMBLE_OK;
}

void amble_character_release(amble_character *character, const char *reason) {
    struct character_state *state = wake(character);
    uint32_t hash;
    for (int place = find_hold(state, reason, &hash); place < AMBLE_MAX_HOLDS; place++) {
        state->holds[place] = place + 1 < AMBLE_MAX_HOLDS ? state->holds[place + 1] : 0;
    }
}

void amble_character_board(amble_character *character) {
    struct character_state *state = wake(character);
    amb_state_leave_ground(state, AMBLE_MODE_CARRIED);
    state->anchor = state->feet;
    state->velocity = state->carried = state->wall_normal = state->ceiling_normal = v3_zero();
    state->progress = state->step_offset = state->vertical_speed = state->landing = state->water_depth = 0.0f;
    state_mark(state, STATE_ON_SEAT | STATE_CRUSHED | STATE_TOO_STEEP, false);
}

amble_status amble_character_carry(amble_character *character, amble_pose pose, amble_error *error) {
    struct character_state *state = &character->state;
    if (state->mode != AMBLE_MODE_CARRIED) {
        return amb_fail(error, AMBLE_INVALID, "it is not aboard anything");
    }
    if (!pose_valid(&pose)) {
        return amb_fail(error, AMBLE_INVALID, "pose needs a finite position in range and a unit quaternion");
    }
    amble_quat turn = amb_quat_unit(pose.rotation);
    state->feet = amb_point_in_plane(character, pose.position);
    state->axis = v3_unit(quat_rotate(turn, v3(0.0f, 1.0f, 0.0f)));
    state->forward = v3_unit(quat_rotate(turn, v3(0.0f, 0.0f, 1.0f)));
    return AMBLE_OK;
}

void amble_character_read_intent(const amble_character *character, amble_intent *intent) {
    const struct character_state *state = &character->state;
    amble_intent own = {0,
                        state->move,
                        state->face,
                        state_has(state, STATE_JUMP),
                        state_has(state, STATE_RUN),
                        state_has(state, STATE_SNEAK),
                        state_has(state, STATE_CROUCH)};
    amb_write_sized(intent, intent->size, &own, sizeof own);
}

bool amble_character_slope_blocks(const amble_character *character, amble_vec3 normal) {
    return !(v3_dot(v3_unit(normal), character->state.up) >= character->build.climb_cos);
}
