// What the game's hook and modes can call.
#include "base/units.h"
#include "modes/dash.h"
#include "modes/mantle.h"
#include "modes/own.h"
#include "motion/ground.h"

// Metres. A ray is cast in pieces, since each gathers all that is in the box round it.
#define SERVICES_LONGEST_PROBE 250.0f
#define SERVICES_PROBE_PIECE 2.0f

// The least part of a way that presses toward a wall.
#define SERVICES_TOWARD 0.01f

static struct own_call *begin_service(amble_tick *shown) {
    struct own_call *call = (struct own_call *)shown;
    amb_take_changes(call);
    amb_show_tick(call);
    return call;
}

static void give_foothold(const struct own_call *call, const struct contact *contact, vec3 normal,
                          amble_foothold *found) {
    if (found != NULL) {
        amble_point at = motion_world_point(&call->tick->motion, contact->point);
        *found = (amble_foothold){amble_point_from_metres(call->units, at), contact->surface, normal, 0};
    }
}

// As amb_own_check(), with the longest probe said after the fault.
static bool check_probe(const struct own_call *call, bool sound, const char *fault) {
    amble_error error;
    if (!sound) {
        amb_fail(&error, AMBLE_INVALID, "%s %s", fault, say_length(call->units, SERVICES_LONGEST_PROBE).text);
    }
    return sound || amb_own_check(call, false, error.message);
}

void amble_tick_move(amble_tick *tick, amble_vec3 distance) {
    struct own_call *call = begin_service(tick);
    distance = amble_vector_to_metres(call->units, distance);
    if (amb_own_check(call, call->phase == OWN_STEP, "only a mode's step may call amble_tick_move()") &&
        amb_own_check(call, speed_in_range(distance),
                      "amble_tick_move(): the distance is not finite, or is too long")) {
        amb_own_move(call->tick, distance);
        amb_show_tick(call);
    }
}

void amble_tick_dash(amble_tick *tick, amble_vec3 velocity, float seconds) {
    struct own_call *call = begin_service(tick);
    velocity = amble_vector_to_metres(call->units, velocity);
    if (amb_own_check(call, call->phase == OWN_HOOK, "only the hook may call amble_tick_dash()") &&
        amb_own_check(call, speed_in_range(velocity) && seconds >= 0.0f && seconds <= DASH_LONGEST,
                      "amble_tick_dash(): the velocity or the seconds are not finite, or are out of range")) {
        amb_start_dash(call->tick, velocity, seconds);
        call->shown.own_mode = 0;
        amb_show_tick(call);
    }
}

// It takes the point's frame, and goes no faster or slower for that.
static void take_grip(struct tick *tick, const amble_foothold *hold) {
    struct motion *motion = &tick->motion;
    struct motion_state *own = motion->state;
    amble_body body;
    bool moves = amb_look_up_body(motion, hold->surface, &body) && body.kind != AMBLE_BODY_FIXED;
    vec3 frame = moves && tick->desc->ride ? in_plane(motion, amb_body_velocity(&body, hold->at, tick->dt)) : v3_zero();
    vec3 change = v3_sub(frame, own->carried);
    own->carried = frame;
    own->velocity = v3_sub(own->velocity, change);
    motion->eased = v3_along(motion->eased, change, tick->dt);
    amb_forget_ground(own);
    own->ground = hold->surface;
    own->spring = 0.0f;
    motion_mark(own, MOTION_GRIPPING, true);
    motion_mark(own, MOTION_GROUND_MOVES, moves);
    tick->state->anchor = hold->at;
}

void amble_tick_grab(amble_tick *tick, const amble_foothold *hold) {
    struct own_call *call = begin_service(tick);
    struct motion *motion = &call->tick->motion;
    if (!amb_own_check(call, call->phase == OWN_ENTER || call->phase == OWN_STEP,
                       "only a mode's enter or step may call amble_tick_grab()")) {
        return;
    }
    amble_foothold own = hold != NULL ? *hold : (amble_foothold){0};
    own.at = amble_point_to_metres(call->units, own.at);
    if (hold == NULL) {
        if (motion_has(motion->state, MOTION_GRIPPING)) {
            amb_leave_ground(motion);
        }
    } else if (amb_own_check(call,
                             own.surface.body != 0 && own.surface.source < motion->world->sources.count &&
                                 v3_length(point_sub(own.at, motion->state->feet)) <= OWN_FARTHEST_GRIP,
                             "amble_tick_grab(): the hold is on no body, or is out of reach")) {
        take_grip(call->tick, &own);
    }
    amb_show_tick(call);
}

bool amble_tick_probe(amble_tick *tick, amble_vec3 offset, amble_vec3 translation, amble_foothold *hit) {
    struct own_call *call = begin_service(tick);
    struct motion *motion = &call->tick->motion;
    float length = v3_length(amble_vector_to_metres(call->units, translation));
    offset = amble_vector_to_metres(call->units, offset);
    if (!check_probe(call, length <= SERVICES_LONGEST_PROBE && v3_length(offset) <= SERVICES_LONGEST_PROBE,
                     "amble_tick_probe(): the offset or the translation is not finite, or is over")) {
        return false;
    }
    vec3 way = v3_unit(translation);
    int count = (int)(length / SERVICES_PROBE_PIECE) + 1;
    for (int i = 0; i < count; i++) {
        // The pieces overlap, since each passes over what it starts in.
        float from = max_f(length * (float)i / (float)count - TOLERANCE, 0.0f);
        float to = length * (float)(i + 1) / (float)count;
        struct contact contact;
        if (amb_probe(motion, v3_along(v3_add(motion_feet(motion), offset), way, from), way, to - from, &motion->solid,
                      &contact)) {
            give_foothold(call, &contact, contact.face, hit);
            return true;
        }
    }
    return false;
}

bool amble_tick_find_wall(amble_tick *tick, amble_vec3 way, float range, amble_foothold *wall) {
    struct own_call *call = begin_service(tick);
    struct motion *motion = &call->tick->motion;
    if (!amb_own_check(call, speed_in_range(way) && range >= 0.0f && range <= call->desc->height,
                       "amble_tick_find_wall(): the way must be finite, and the range from 0 to its height")) {
        return false;
    }
    struct contact contacts[MOST_CONTACTS];
    int count = amb_touch(motion, v3_zero(), range / call->units.per_metre + TOLERANCE, contacts);
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        if (is_wall(motion, contact->normal) &&
            (v3_is_zero(way) || v3_dot(v3_unit(way), contact->normal) < -SERVICES_TOWARD)) {
            give_foothold(call, contact, contact->normal, wall);
            return true;
        }
    }
    return false;
}

bool amble_tick_find_ledge(amble_tick *tick, amble_vec3 way, float height, amble_foothold *top) {
    struct own_call *call = begin_service(tick);
    struct motion *motion = &call->tick->motion;
    struct ledge ledge;
    height /= call->units.per_metre;
    bool found = check_probe(call, speed_in_range(way) && height >= 0.0f && height <= SERVICES_LONGEST_PROBE,
                             "amble_tick_find_ledge(): the way must be finite, and the height from 0 to") &&
                 amb_find_ledge(motion, v3_unit(across_up(motion, way)), height, &ledge) &&
                 amb_ledge_has_room(motion, &ledge);
    if (found) {
        give_foothold(call, &ledge.top, ledge.top.face, top);
    }
    return found;
}

void amble_tick_event(amble_tick *tick, amble_event_type type, float value) {
    struct own_call *call = begin_service(tick);
    const struct outcome *outcome = call->tick->outcome;
    int others = 0;
    for (uint32_t i = 0; i < outcome->event_count; i++) {
        others += outcome->events[i].type >= AMBLE_EVENT_OWN && outcome->events[i].type != type;
    }
    if (amb_own_check(
            call, finite_f(value) && (type >= AMBLE_EVENT_OWN || *amble_event_name(type) != '\0'),
            "amble_tick_event(): the type must be Amble's or from AMBLE_EVENT_OWN up, and the value finite") &&
        amb_own_check(call, type < AMBLE_EVENT_OWN || others < TICK_OWN_EVENTS,
                      "amble_tick_event(): a tick gives at most four types of the game's own")) {
        amb_tick_event(call->tick, type, event_has_length(type) ? value / call->units.per_metre : value,
                       call->tick->state->motion.ground);
    }
}
