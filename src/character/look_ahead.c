// Looking ahead: ticks on a copy of the character, whose outcomes nobody takes.
#include "base/error.h"
#include "character/tick.h"
#include "character/whereabouts.h"
#include "world/future.h"

static amble_status tick_ahead(amble_character *copy, float dt, uint32_t ticks_gone, amble_error *error) {
    struct turn turn;
    struct stepping stepping = {.near = copy->world->near, .dt = dt, .index = CROWD_NOBODY, .ahead = ticks_gone + 1};
    copy->rested_at = 0;
    amble_status status = amb_run_tick(copy, &stepping, &turn, error);
    if (status == AMBLE_OK && copy->build.by_engine) {
        // No engine is stepped, so its body goes where it asks to.
        vec3 velocity = amble_character_body_velocity(copy);
        status = amble_character_follow_body(copy, point_add(copy->state.motion.feet, v3_scale(velocity, dt)), velocity,
                                             error);
    }
    return status;
}

amble_status amble_character_look_ahead(const amble_character *character, const amble_intent *intents,
                                        uint32_t intent_count, float dt, uint32_t ticks, amble_pose *path,
                                        amble_event *landing, amble_error *error) {
    if (!(dt >= LEAST_DT && dt <= AMBLE_MAX_DT) || ticks > AMBLE_MAX_TICKS_AHEAD ||
        (intents == NULL && intent_count > 0)) {
        return amb_fail(error, AMBLE_INVALID,
                        "dt must be over 0 and at most %g, ticks at most %d, and intents given if they are counted",
                        (double)AMBLE_MAX_DT, AMBLE_MAX_TICKS_AHEAD);
    }
    if (character->world->desc.characters_meet) {
        amb_take_census(character->world);
    }
    struct future future;
    amb_future_open(&future, character->world, v3_length(character->state.motion.carried));
    amble_character copy = *character;
    copy.world = &future.world;
    copy.is_remote = false;
    amble_event first = {0};
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0; i < ticks && status == AMBLE_OK && (path != NULL || first.tick == 0); i++) {
        if (i < intent_count) {
            status =
                amble_character_steer(&copy, (const void *)((const char *)intents + (size_t)i * intents->size), error);
        }
        future.ticks = i;
        status = status == AMBLE_OK ? tick_ahead(&copy, dt, i, error) : status;
        for (uint32_t k = 0; k < copy.outcome.event_count && first.tick == 0; k++) {
            first = copy.outcome.events[k].type == AMBLE_EVENT_LANDED ? copy.outcome.events[k] : first;
        }
        if (path != NULL) {
            path[i] = (amble_pose){copy.state.motion.feet, amble_character_view(&copy).rotation};
        }
    }
    if (status == AMBLE_OK && landing != NULL) {
        *landing = first;
    }
    return status;
}
