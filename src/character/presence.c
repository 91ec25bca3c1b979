#include "character/presence.h"

#include "motion/meeting.h"
#include "motion/ride.h"

static struct presence presence_of(const amble_character *character, float dt) {
    const struct character_state *state = &character->state;
    const amble_character_desc *desc = &character->desc;
    struct presence presence = {
        .foot = point_add(state->motion.feet, v3_scale(state->motion.axis, character->build.reach)),
        .tag = desc->tag,
        .spine = v3_scale(state->motion.axis, character_height(desc, state) - 2.0f * desc->radius),
        .radius = state->mode == AMBLE_MODE_CARRIED ? -1.0f : desc->radius,
        .skin = desc->skin,
        .push_limit = desc->push_limit,
        .layers = desc->layers,
    };
    if (dt > 0.0f) {
        presence.carry = state->motion.ground.body != 0
                             ? amb_ground_carry(character->world, desc, &character->build, &state->motion, dt)
                             : v3_scale(state->motion.carried, dt);
    }
    return presence;
}

static float most_travel(const amble_character *character, vec3 carry, float dt) {
    const amble_character_desc *desc = &character->desc;
    const struct character_state *state = &character->state;
    float speed = v3_length(state->motion.velocity) + 20.0f * dt;
    if (!v3_is_zero(state->move)) {
        speed += min_f(max_f(desc->acceleration, desc->air_acceleration) * dt,
                       state->pace * max_f(desc->speed, max_f(desc->run_speed, desc->sneak_speed)));
    }
    if (state_has(state, STATE_PRESSED) || state->press_ticks < STATE_LONG_AGO) {
        speed += desc->jump_speed + desc->wall_jump[0] + desc->wall_jump[1];
    }
    float ordered = state_has(state, STATE_DISPLACED | STATE_DRIVEN) ? v3_length(state->root_motion) : 0.0f;
    return speed * dt + v3_length(carry) + ordered * (state_has(state, STATE_DRIVEN) ? dt : 1.0f);
}

void amb_crowd_survey(amble_world *world, float dt) {
    struct crowd *crowd = &world->crowd;
    crowd->count = world->desc.characters_meet && world->character_count > 1 ? world->character_count : 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        world_prefetch(world, i + 4);
        crowd->listed[i] = presence_of(world->characters[i], dt);
    }
    if (crowd->count > 0) {
        amb_crowd_sort(crowd);
    }
}

static bool meet_all(const amble_character *character, struct motion *motion, bool alone, float dt) {
    const amble_world *world = character->world;
    if (!world->desc.characters_meet || world->character_count < 2) {
        return false;
    }
    struct meeting meeting = {motion, false, presence_of(character, dt), 0.0f, alone};
    meeting.travel = most_travel(character, meeting.self.carry, dt);
    for (uint32_t i = 0; alone && i < world->character_count; i++) {
        struct presence other = presence_of(world->characters[i], 0.0f);
        amb_meet(&meeting, &other);
    }
    if (!alone) {
        amb_crowd_search(&world->crowd, meeting.self.foot, (double)(2.0f * (world->crowd.widest + meeting.travel)),
                         amb_meet, &meeting);
    }
    return meeting.any;
}

bool amb_crowd_presses(const amble_character *character, bool alone, float dt) {
    return meet_all(character, NULL, alone, dt);
}

void amb_meet_others(const amble_character *character, struct motion *motion, bool alone) {
    meet_all(character, motion, alone, motion->dt);
    amb_end_meeting(motion);
}

bool amb_place_is_taken(const amble_character *character, amble_point feet) {
    const amble_world *world = character->world;
    struct presence self = presence_of(character, 0.0f);
    self.foot = point_add(feet, v3_scale(character->state.motion.axis, character->build.reach));
    self.radius = character->desc.radius;
    for (uint32_t i = 0; world->desc.characters_meet && i < world->character_count; i++) {
        struct presence other = presence_of(world->characters[i], 0.0f);
        if (amb_presences_overlap(world, &self, &other)) {
            return true;
        }
    }
    return false;
}
