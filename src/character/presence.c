#include "character/presence.h"

#include "character/whereabouts.h"
#include "motion/meeting.h"
#include "motion/pair.h"
#include "motion/slip.h"

// Metres a second squared that it may gain from gravity, unasked, before a tick has told.
#define PRESENCE_PULL 20.0f

static bool is_idle(const struct character_state *state) {
    bool rests = state->mode == AMBLE_MODE_GROUND || state->mode == AMBLE_MODE_SIT || state->mode == AMBLE_MODE_CARRIED;
    return rests && v3_is_zero(state->motion.velocity) && v3_is_zero(state->move) && state->motion.spring == 0.0f &&
           !state_has(state, STATE_PRESSED | STATE_DISPLACED | STATE_DRIVEN | STATE_DASHING) &&
           v3_is_zero(state->added_motion) && state->press_ticks >= STATE_LONG_AGO;
}

static vec3 wished_velocity(const amble_character_desc *desc, const struct character_state *state) {
    return v3_scale(v3_limit(state->move, 1.0f), state->pace * character_speed(desc, state_has(state, STATE_RUN)));
}

// Its move within the frame, from the state alone. A poor guess costs it only a share of the room.
static vec3 expected_move(const amble_character_desc *desc, const struct character_state *state, float dt) {
    if (state_has(state, STATE_DISPLACED | STATE_DRIVEN)) {
        return v3_scale(state->root_motion, state_has(state, STATE_DRIVEN) ? dt : 1.0f);
    }
    if (state_has(state, STATE_DASHING) && state->dash_left > 0.0f) {
        return v3_scale(state->dash, dt);
    }
    vec3 velocity = state->motion.velocity;
    if (state->lock == 0.0f && !v3_is_zero(state->move) && !state_is_held(state)) {
        vec3 change = v3_sub(wished_velocity(desc, state), velocity);
        change = desc->floating ? change : v3_across(change, state->motion.up);
        float acceleration =
            state->mode == AMBLE_MODE_GROUND || desc->floating ? desc->acceleration : desc->air_acceleration;
        velocity = v3_add(velocity, v3_limit(change, acceleration * dt));
    }
    return v3_scale(velocity, dt);
}

// Being blocked takes its velocity away, so one that is steered shoves with the speed that it wishes for.
static vec3 shoving_move(const amble_character_desc *desc, const struct character_state *state, float dt) {
    bool steered = state->mode == AMBLE_MODE_GROUND || (state->mode == AMBLE_MODE_AIR && desc->floating);
    vec3 move = expected_move(desc, state, dt);
    if (steered && state->lock == 0.0f && !v3_is_zero(state->move) && !state_is_held(state) &&
        !state_has(state, STATE_DISPLACED | STATE_DRIVEN | STATE_DASHING | STATE_LIMP)) {
        bool slow = state_has(state, STATE_SNEAK | STATE_SNEAKING | STATE_CROUCHING);
        move = v3_scale(slow ? v3_scale(v3_limit(state->move, 1.0f), state->pace * desc->sneak_speed)
                             : wished_velocity(desc, state),
                        dt);
    }
    return v3_limit(desc->floating ? move : v3_across(move, state->motion.up), AMBLE_MAX_SPEED * dt);
}

static float most_travel(const amble_character_desc *desc, const struct character_state *state, vec3 expected,
                         float dt) {
    float speed = v3_length(state->motion.velocity) + abs_f(state->motion.spring) + PRESENCE_PULL * dt;
    if (!v3_is_zero(state->move)) {
        speed += min_f(max_f(desc->acceleration, desc->air_acceleration) * dt,
                       state->pace * max_f(desc->speed, max_f(desc->run_speed, desc->sneak_speed)));
    }
    if (state_has(state, STATE_PRESSED) || state->press_ticks < STATE_LONG_AGO) {
        speed += desc->jump_speed + desc->wall_jump[0] + desc->wall_jump[1];
    }
    return max_f(speed * dt, v3_length(expected)) +
           (v3_is_zero(state->added_motion) ? 0.0f : v3_length(state->added_motion));
}

static enum firmness firmness_of(const struct motion_state *own) {
    if (!v3_is_zero(own->shoved)) {
        return FIRM_SHOVED;
    }
    if (own->ground.body == 0) {
        return FIRM_IN_AIR;
    }
    return motion_has(own, MOTION_GROUND_MOVES) ? FIRM_ON_MOVING_GROUND : FIRM_ON_FIXED_GROUND;
}

// A dynamic mover's body takes up its skin. Two keep both skins between them, or their engine would push them apart.
static float radius_among_others(const amble_character *character, float radius) {
    return character->build.by_engine ? radius + 0.5f * character->desc.skin + TOLERANCE : radius;
}

// As it stands, with no motion.
static struct presence presence_at_rest(const amble_character *character) {
    const struct character_state *state = &character->state;
    const struct motion_state *own = &state->motion;
    const amble_character_desc *desc = &character->desc;
    const struct build *build = &character->build;
    float radius = radius_among_others(character, build->radius);
    return (struct presence){
        .foot = point_add(own->feet, v3_scale(own->axis, character->build.reach)),
        .tag = desc->tag,
        .mount = mount_of(own),
        .spine = v3_scale(own->axis, character_height(desc, state) - 2.0f * build->radius),
        .firmness = character->is_remote ? FIRM_SHOVED : firmness_of(own),
        .radius = state->mode == AMBLE_MODE_CARRIED ? -1.0f : radius,
        .outer = build->width > 0.0f ? build->outer + radius - build->radius : radius,
        .width = build->width > 0.0f ? radius_among_others(character, build->width) : 0.0f,
        .axis = own->axis,
        .skin = desc->skin,
        .push_limit = desc->push_limit,
        .mass = desc->mass,
        .standable = desc->standable != 0,
        .grounded = own->ground.body != 0 && own->ground.source != AMBLE_SOURCE_CHARACTERS,
        .layers = desc->layers,
    };
}

static struct presence presence_of(const amble_character *character, float dt) {
    const struct character_state *state = &character->state;
    const amble_character_desc *desc = &character->desc;
    struct presence presence = presence_at_rest(character);
    struct carry carry;
    amb_find_carry(&carry, character->world, desc, &character->build, &state->motion,
                   state_is_swimming(state) && !character->is_remote, dt);
    presence.shove = v3_scale(state->motion.shoved, dt);
    presence.frame = state->mode == AMBLE_MODE_CARRIED ? v3_zero() : v3_add(carry.move, presence.shove);
    if (!character->is_remote && (!is_idle(state) || !v3_is_zero(carry.belt))) {
        vec3 expected = expected_move(desc, state, dt);
        presence.onward = v3_scale(v3_add(state->motion.velocity, carry.belt), dt);
        presence.intent = v3_along(v3_add(expected, state->added_motion), carry.belt, dt);
        presence.shoving = desc->shove ? shoving_move(desc, state, dt) : v3_zero();
        presence.travel = most_travel(desc, state, expected, dt) + v3_length(carry.belt) * dt;
    }
    return presence;
}

// While one is stepped alone, another only rides. If it has been stepped in this round, it has done that already.
static struct presence presence_of_bystander(const amble_character *character, const struct stepping *stepping) {
    struct presence presence = presence_at_rest(character);
    float dt = stepping->dt;
    if (stepping->ahead > 0) {
        presence.frame = v3_scale(character->state.motion.carried, dt);
        presence.foot = point_add(presence.foot, v3_scale(presence.frame, (float)(stepping->ahead - 1)));
        return presence;
    }
    presence.shoving = character->desc.shove && !character->is_remote
                           ? shoving_move(&character->desc, &character->state, dt)
                           : v3_zero();
    if (character->round == character->world->round) {
        presence.frame = v3_scale(v3_add(character->state.motion.carried, character->state.motion.shoved), dt);
        presence.foot = point_add(presence.foot, v3_neg(presence.frame));
    } else {
        presence.frame = presence_of(character, dt).frame;
    }
    return presence;
}

void amb_crowd_survey(amble_world *world, float dt) {
    struct crowd *crowd = &world->crowd;
    crowd->count = world->desc.characters_meet && world->character_count > 1 ? world->character_count : 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        world_prefetch(world, i + 4);
        crowd->listed[i] = presence_of(world->characters[i], dt);
        crowd->listed[i].index = i;
        crowd->turns[i] = (struct turn){.waits_for = CROWD_NOBODY};
    }
    if (crowd->count > 0) {
        amb_crowd_sort(crowd);
        amb_spread_slips(world, crowd);
    }
}

// One that is stepped alone hears those round it, and then meets them.
struct lone_step {
    const amble_character *character;
    const struct stepping *stepping;
    struct meeting *meeting;
    struct slip slip;
    bool has_neighbours;
};

static void hear_bystander(void *user, const amble_character *character) {
    struct lone_step *lone = user;
    if (character->desc.tag != lone->meeting->self->tag) {
        struct presence other = presence_of_bystander(character, lone->stepping);
        amb_hear_slip(lone->character->world, lone->meeting->self, &other, &lone->slip);
        lone->has_neighbours = true;
    }
}

static void meet_bystander(void *user, const amble_character *character) {
    struct lone_step *lone = user;
    if (character->desc.tag != lone->meeting->self->tag) {
        struct presence other = presence_of_bystander(character, lone->stepping);
        amb_meet(lone->meeting, &other);
    }
}

// Another's frame counts twice: it may have ridden already, and it may carry the other toward this one.
static void visit_bystanders(struct lone_step *lone, neighbour_visitor *visit) {
    const struct presence *self = lone->meeting->self;
    const struct stepping *stepping = lone->stepping;
    amb_visit_neighbours(lone->character, self->travel + v3_length(self->frame) + 2.0f * stepping->burst,
                         (2.0f + (float)stepping->ahead) * stepping->dt, stepping->dt, visit, lone);
}

struct company amb_meet_others(const amble_character *character, struct motion *motion,
                               const struct stepping *stepping) {
    const struct crowd *crowd = &character->world->crowd;
    struct meeting meeting = {
        .motion = motion, .may_wait = stepping->may_wait, .burst = stepping->burst, .waits_for = CROWD_NOBODY};
    struct presence self;
    if (stepping->index == CROWD_NOBODY) {
        self = presence_of(character, stepping->dt);
        meeting.self = &self;
        struct lone_step lone = {.character = character, .stepping = stepping, .meeting = &meeting};
        visit_bystanders(&lone, hear_bystander);
        if (lone.slip.firmness > 0) {
            amb_take_slip(&self, &lone.slip);
        }
        if (lone.has_neighbours) {
            visit_bystanders(&lone, meet_bystander);
        }
    } else {
        meeting.self = &crowd->listed[stepping->index];
        meeting.turns = crowd->turns;
        amb_crowd_search(crowd, meeting.self, TOLERANCE + 2.0f * stepping->burst, amb_meet, &meeting);
    }
    if (motion != NULL && meeting.any) {
        amb_end_meeting(&meeting);
    }
    return (struct company){meeting.any, meeting.waits_for, meeting.self->travel};
}

struct claim {
    const amble_world *world;
    struct presence self;
    bool taken;
};

static void contest_claim(void *user, const struct presence *other) {
    struct claim *claim = user;
    claim->taken = claim->taken || (amb_separation_at(&claim->self, other, v3_zero()).gap < -TOLERANCE &&
                                    amb_would_meet(claim->world, &claim->self, other));
}

static void contest_as_resident(void *user, const struct resident *resident) {
    struct presence other = presence_at_rest(resident->character);
    contest_claim(user, &other);
}

bool amb_place_is_taken(const amble_character *character, amble_point feet) {
    amble_world *world = character->world;
    if (!world->desc.characters_meet || world->character_count < 2) {
        return false;
    }
    struct claim claim = {world, presence_at_rest(character), false};
    claim.self.foot = point_add(feet, v3_scale(character->state.motion.axis, character->build.reach));
    claim.self.radius = character->build.radius;
    claim.self.width = character->build.width;
    // During a world's step the others are moving, perhaps on other threads, so it goes by where they began.
    if (world->crowd.in_use) {
        amb_crowd_search(&world->crowd, &claim.self, 0.0f, contest_claim, &claim);
    } else {
        amb_take_census(world);
        float size = v3_length(claim.self.spine) + character->build.outer;
        amb_census_search(&world->census, claim.self.foot, (double)(size + world->census.largest), contest_as_resident,
                          &claim);
    }
    return claim.taken;
}
