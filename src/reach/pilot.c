#include "reach/pilot.h"

#include "math/pose.h"
#include "world/world.h"

#define PILOT_AT_REST 0.01f      // Metres a second.
#define PILOT_MOST_STOPPING 2.0f // Seconds.

// A move too small to go anywhere, which stops it by its `acceleration` and not by its `braking`.
#define PILOT_COUNTER 1e-4f

#define PILOT_REACTION 5u // Ticks between corrections.
#define PILOT_LEAST_GRAVITY 0.01f
#define PILOT_EARLY 0.85f // A share of the time that is left.

// Round a planet or onto a wall, its ways turn as up does. Where up has reversed they are still level.
static void turn_with_up(struct pilot *pilot, vec3 up) {
    if (!v3_equal(pilot->up, up) && v3_dot(pilot->up, up) > -0.9f) {
        amble_quat turn = amb_quat_between(pilot->up, up);
        pilot->move.way = quat_rotate(turn, pilot->move.way);
        pilot->move.later =
            (pilot->move.flags & MOVE_HOMES) != 0 ? pilot->move.later : quat_rotate(turn, pilot->move.later);
    }
    pilot->up = up;
}

static vec3 from_heading(const struct pilot *pilot, vec3 local) {
    vec3 ahead = pilot->move.way;
    return v3_along(v3_along(v3_scale(v3_cross(pilot->up, ahead), local.x), pilot->up, local.y), ahead, local.z);
}

static amble_intent own_intent(const struct pilot *pilot, const amble_reach_move *own, uint32_t tick) {
    uint32_t size = own->intents->size;
    amble_intent intent = amble_default_intent();
    memcpy(&intent, (const char *)own->intents + (size_t)size * (tick < own->count ? tick : own->count - 1), size);
    intent.size = sizeof intent;
    intent.move = from_heading(pilot, intent.move);
    intent.face = from_heading(pilot, intent.face);
    return intent;
}

static bool holds_jump(const struct move *move, const amble_character *character, uint32_t tick) {
    if (tick < move->jump) {
        return false;
    }
    uint32_t since = tick - move->jump;
    uint32_t presses = since / move->again;
    uint32_t last = character->desc.air_jumps;
    since -= move->again * (presses < last ? presses : last);
    return since < move->hold && (presses >= last || since + 1 < move->again);
}

float amb_seconds_to_land(const amble_character *character, float rising, float height) {
    const amble_character_desc *desc = &character->desc;
    vec3 pull = amble_world_gravity_at(character->world, character->state.motion.feet);
    float gravity = max_f(v3_length(pull) * desc->gravity_scale, PILOT_LEAST_GRAVITY);
    float falling = max_f(gravity * desc->fall_gravity, PILOT_LEAST_GRAVITY);
    float up = max_f(rising, 0.0f);
    float down = max_f(-rising, 0.0f);
    float drop = max_f(0.5f * up * up / gravity - height, 0.0f);
    return up / gravity + (sqrt_f(down * down + 2.0f * falling * drop) - down) / falling;
}

static vec3 homing_move(const struct pilot *pilot, const amble_character *character) {
    const struct motion_state *own = &character->state.motion;
    vec3 way = point_sub(point_add(pilot->origin, pilot->move.later), own->feet);
    float seconds = amb_seconds_to_land(character, v3_dot(own->velocity, own->up), v3_dot(way, own->up));
    way = v3_along(way, own->carried, -seconds);
    float speed = character_speed(&character->desc, (pilot->move.flags & MOVE_RUNS) != 0);
    // It means to be there a little early, and so lands slowly.
    return v3_limit(
        v3_scale(v3_across(way, own->up), 1.0f / max_f(PILOT_EARLY * seconds * speed, character->desc.radius)), 1.0f);
}

static amble_intent going_intent(const struct pilot *pilot, const amble_character *character, uint32_t tick,
                                 bool in_flight) {
    const struct move *move = &pilot->move;
    if (move->own != 0) {
        return own_intent(pilot, &pilot->own_moves[move->own - 1], tick);
    }
    amble_intent intent = amble_default_intent();
    intent.move = tick < move->turn ? move->way : move->later;
    intent.move = in_flight && (move->flags & MOVE_GRABS) != 0 ? v3_add(intent.move, pilot->up) : intent.move;
    intent.move = in_flight && (move->flags & MOVE_LETS_GO) != 0 ? v3_zero() : intent.move;
    if (tick > move->jump && (move->flags & MOVE_HOMES) != 0) {
        intent.move = (tick - move->jump) % PILOT_REACTION == 1 ? homing_move(pilot, character) : character->state.move;
    }
    intent.run = (move->flags & MOVE_RUNS) != 0;
    intent.crouch = (move->flags & MOVE_CROUCHES) != 0;
    intent.jump = (move->flags & MOVE_DIVES) != 0 || holds_jump(move, character, tick);
    return intent;
}

static vec3 speed_to_lose(const amble_character *character) {
    const struct motion_state *own = &character->state.motion;
    return character->desc.floating ? own->velocity : v3_across(own->velocity, own->up);
}

static amble_intent stopping_intent(const struct pilot *pilot, const amble_character *character) {
    const amble_character_desc *desc = &character->desc;
    amble_intent intent = amble_default_intent();
    intent.jump = (pilot->move.flags & MOVE_DIVES) != 0;
    if (desc->braking >= 0.0f && desc->braking < desc->acceleration && character->state.mode == AMBLE_MODE_GROUND) {
        intent.move = v3_scale(v3_unit(speed_to_lose(character)), -PILOT_COUNTER);
    }
    return intent;
}

static bool is_time_to_stop(const struct pilot *pilot, uint32_t tick) {
    const struct move *move = &pilot->move;
    bool has_more = move->own != 0 ? tick < move->go : move->jump != MOVE_NEVER && tick <= move->jump;
    return !has_more && (pilot->has_flown || tick >= move->go);
}

amble_intent amb_pilot_steer(struct pilot *pilot, const amble_character *character, bool in_flight) {
    if (pilot->ticks < pilot->move.wait) {
        pilot->ticks++;
        pilot->up = character->state.motion.up;
        return amble_default_intent();
    }
    uint32_t tick = pilot->ticks++ - pilot->move.wait;
    // The move was chosen for the up that it starts with.
    pilot->up = tick == 0 ? character->state.motion.up : pilot->up;
    pilot->origin = tick == 0 ? character->state.motion.feet : pilot->origin;
    turn_with_up(pilot, character->state.motion.up);
    pilot->has_flown = pilot->has_flown || in_flight;
    if (pilot->stopping > 0 || (!in_flight && is_time_to_stop(pilot, tick))) {
        pilot->stopping = in_flight ? 1 : pilot->stopping + 1;
    }
    amble_intent intent =
        pilot->stopping > 0 ? stopping_intent(pilot, character) : going_intent(pilot, character, tick, in_flight);
    if (character->state.mode == AMBLE_MODE_HANG) {
        intent.jump = !state_has(&character->state, STATE_JUMP);
    }
    return intent;
}

bool amb_pilot_is_done(const struct pilot *pilot, const amble_character *character, bool in_flight, float dt) {
    const struct character_state *state = &character->state;
    if (pilot->stopping == 0 || in_flight) {
        return false;
    }
    bool plunges = state_is_swimming(state) &&
                   -v3_dot(state->motion.velocity, state->motion.up) > character->desc.dive_speed + PILOT_AT_REST;
    return (!plunges && v3_length(speed_to_lose(character)) < PILOT_AT_REST) ||
           (float)pilot->stopping * dt > PILOT_MOST_STOPPING;
}
