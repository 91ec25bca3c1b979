#include "jump.h"

#include "base/error.h"
#include "math/vec.h"

#include <amble/draw.h>
#include <amble/moves.h>

#define FLIGHT_SPAN 3 // Times a jump on level ground: how far a fall is followed.

struct jump jump_of(const amble_character_desc *desc, float gravity) {
    float rising = gravity * abs_f(desc->gravity_scale);
    float falling = rising * desc->fall_gravity;
    if (desc->floating || !(falling > 0 && desc->max_fall > 0 && desc->jump_speed > 0)) {
        return (struct jump){0};
    }
    float height = 0.5f * desc->jump_speed * desc->jump_speed / rising;
    float speeding = min_f(height, 0.5f * desc->max_fall * desc->max_fall / falling);
    return (struct jump){height, desc->jump_speed / rising,
                         sqrt_f(2 * speeding / falling) + (height - speeding) / desc->max_fall};
}

amble_status jump_give(struct jump jump, float gravity, amble_character_desc *desc, amble_error *error) {
    if (!(jump.height > 0 && jump.rise > 0 && jump.fall > 0 && gravity > 0)) {
        return amb_fail(error, AMBLE_INVALID, "a jump needs gravity, and a height and times that are over 0");
    }
    float quickest = jump.height / desc->max_fall;
    if (jump.fall <= quickest) {
        return amb_fail(error, AMBLE_INVALID, "at a max_fall of %g, a fall of %g takes more than %.3g s",
                        (double)desc->max_fall, (double)jump.height, (double)quickest);
    }
    float rising = 2 * jump.height / (jump.rise * jump.rise);
    float falling = jump.fall >= 2 * quickest ? 2 * jump.height / (jump.fall * jump.fall)
                                              : 0.5f * desc->max_fall / (jump.fall - quickest);
    desc->jump_speed = rising * jump.rise;
    desc->gravity_scale = (desc->gravity_scale < 0 ? -rising : rising) / gravity;
    desc->fall_gravity = falling / rising;
    return AMBLE_OK;
}

void flight_foresee(struct flight *flight, const amble_character *character, float dt) {
    amble_view view = amble_character_view(character);
    amble_jump_arc arc = amble_character_jump_arc(character);
    flight->count = flight->apex = 0;
    flight->lands = false;
    if (!(arc.height > 0) || (view.mode != AMBLE_MODE_GROUND && view.mode != AMBLE_MODE_AIR)) {
        return;
    }
    // A jump that is still held from the last has to be let go first.
    amble_intent intents[2] = {amble_default_intent()};
    intents[0].move = view.forward;
    intents[0].run = amble_character_gait(character).running;
    intents[1] = intents[0];
    intents[1].jump = true;
    amble_pose first = {view.feet, view.rotation};
    amble_character_look_ahead(character, &intents[1], 1, dt, 1, &first, NULL, NULL);
    bool takes_off = v3_dot(point_sub(first.position, view.feet), view.up) > arc.height * dt / arc.seconds;
    const amble_intent *plan = takes_off ? &intents[1] : intents;
    uint32_t planned = view.grounded ? 2 - takes_off : 0;

    uint32_t ticks = (uint32_t)min_f(FLIGHT_SPAN * arc.seconds / dt, FLIGHT_TICKS);
    amble_event landing = {0};
    if (amble_character_look_ahead(character, plan, planned, dt, ticks, flight->path, &landing, NULL) != AMBLE_OK) {
        return;
    }
    flight->lands = landing.tick != 0;
    flight->count = flight->lands ? (uint32_t)(landing.tick - view.ticks) : ticks;
    // A ladder that it catches may take it higher than the jump does.
    amble_character_desc desc = amble_default_character();
    amble_character_describe(character, &desc);
    float rise = 2 * arc.height / desc.jump_speed;
    for (uint32_t i = 1; i < flight->count && (float)i * dt <= rise; i++) {
        bool higher = v3_dot(point_sub(flight->path[i].position, flight->path[flight->apex].position), view.up) > 0;
        flight->apex = higher ? i : flight->apex;
    }
}
