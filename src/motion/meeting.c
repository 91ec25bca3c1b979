#include "motion/meeting.h"

#include "math/wide.h"
#include "motion/barriers.h"
#include "motion/pair.h"

// Reaches a second at which rigid characters that were put inside each other come apart.
#define MEETING_PARTING 10.0f

// The easings' sum has this many units to a metre.
#define MEETING_EASE_UNITS 1073741824.0

// The share of its travel that one claims of the room even if it is not expected to come nearer.
#define MEETING_LEAST_CLAIM 0.01f

// How much of the room between them is its own to close. The other works out the same two shares.
static float share_of_room(const struct presence *self, const struct presence *other, vec3 normal, float room) {
    float mine = max_f(-v3_dot(self->intent, normal), 0.0f) + MEETING_LEAST_CLAIM * self->travel;
    float theirs = max_f(v3_dot(other->intent, normal), 0.0f) + MEETING_LEAST_CLAIM * other->travel;
    float share = theirs > 0.0f ? room * (mine / (mine + theirs)) : room;
    return min_f(max_f(share, room - other->travel), max_f(self->travel, other->travel > 0.0f ? 0.0f : room));
}

static void ease_apart(struct meeting *meeting, vec3 normal, float distance) {
    vec3 ease = v3_scale(in_plane(meeting->motion, normal), distance);
    meeting->eased[0] += (int64_t)((double)ease.x * MEETING_EASE_UNITS);
    meeting->eased[1] += (int64_t)((double)ease.y * MEETING_EASE_UNITS);
    meeting->eased[2] += (int64_t)((double)ease.z * MEETING_EASE_UNITS);
}

// `least` is the least move along the normal that it may make within its frame, and `theirs` the other's whole move.
static void add_plane(struct meeting *meeting, const struct presence *other, struct separation plane, float least,
                      vec3 theirs) {
    struct motion *motion = meeting->motion;
    const struct presence *self = meeting->self;
    vec3 normal = plane.normal;
    bool underneath = along_up(motion, normal) < -WALL_SIN && !motion->desc->floating;
    if (plane.gap < -TOLERANCE && !underneath) {
        ease_apart(meeting, normal, min_f(-0.5f * plane.gap, MEETING_PARTING * motion->build->reach * motion->dt));
    }
    // The other never walks into it, so only the part of that move which draws away counts as its velocity.
    float coming = max_f(v3_dot(v3_sub(theirs, other->frame), normal), 0.0f);
    float offset = (underneath ? min_f(least, 0.0f) : least) + v3_dot(self->slip, normal) +
                   min_f(v3_dot(self->shove, normal), 0.0f);
    bool with_box = self->width > 0.0f || other->width > 0.0f;
    vec3 point = with_box ? v3_along(plane.point, motion->state->axis, -motion->build->rest)
                          : v3_along(v3_scale(motion->shape.spine, plane.share), normal, -motion->build->reach);
    amb_add_barrier(motion, &(struct barrier){
                                .surface = {other->tag, AMBLE_SOURCE_CHARACTERS, 0},
                                .normal = normal,
                                .offset = offset,
                                .point = point,
                                .velocity = v3_scale(v3_along(theirs, normal, -coming), 1.0f / motion->dt),
                                .threat = least - v3_dot(self->intent, normal),
                                .lasting = with_box && other->grounded,
                            });
}

// How far the other shoves it along `normal`: so that the two go on at the mean of their shoves, by mass.
static float shove_from(const struct presence *self, const struct presence *other, vec3 normal, float gap) {
    float theirs = v3_dot(other->shoving, normal);
    if (theirs <= 0.0f || self->push_limit >= 0.0f) {
        return 0.0f;
    }
    float mine = max_f(-v3_dot(self->shoving, normal), 0.0f);
    // No gap opens before one that is still getting up to speed.
    float coming = other->travel > 0.0f ? min_f(theirs, v3_dot(other->intent, normal)) : theirs;
    return min_f((theirs * other->mass - mine * self->mass) / (other->mass + self->mass), coming - max_f(gap, 0.0f));
}

// Both are about to move. If their frames still close they are equally firm, and each gives half of the way.
static void meet_at_once(struct meeting *meeting, const struct presence *other, struct separation now) {
    const struct presence *self = meeting->self;
    vec3 theirs = v3_add(other->frame, other->intent);
    vec3 closing = v3_sub(v3_add(self->frame, self->intent), theirs);
    struct separation plane = amb_separation_ahead(self, other, now, v3_zero(), closing);
    float room = max_f(plane.gap, 0.0f) + v3_dot(v3_sub(self->frame, other->frame), plane.normal);
    float least = -share_of_room(self, other, plane.normal, max_f(room, 0.0f));
    // Of the room that neither was expected to need, each may have half.
    float spare = room - self->travel - other->travel;
    least = meeting->burst > 0.0f && spare > 0.0f ? -self->travel - 0.5f * spare : least;
    if (room < -ROUNDING && self->firmness <= other->firmness) {
        least = -0.5f * room;
    }
    float shoved = shove_from(self, other, plane.normal, room);
    bool follows = v3_dot(other->intent, plane.normal) < -ROUNDING && v3_dot(self->intent, plane.normal) < least;
    if (shoved > ROUNDING) {
        least = max_f(least, shoved);
        meeting->motion->unforeseen = true;
    } else if (meeting->may_wait && (follows || shove_from(other, self, v3_neg(plane.normal), room) > ROUNDING)) {
        meeting->waits_for = other->index;
    }
    add_plane(meeting, other, plane, least, v3_add(other->frame, other->onward));
}

// The other has moved, and is an obstacle where it ended.
static void meet_afterward(struct meeting *meeting, const struct presence *other, struct separation now, vec3 theirs) {
    const struct presence *self = meeting->self;
    vec3 start = v3_sub(self->frame, theirs);
    struct separation then = amb_separation_at(self, other, start);
    then = amb_separation_ahead(self, other, v3_is_zero(then.normal) ? now : then, start, self->intent);
    add_plane(meeting, other, then, min_f(-then.gap, 0.0f), theirs);
}

// The one that it stands on, or the nearest that it could. Only the first is worth waiting for.
static void note_mount(struct meeting *meeting, const struct presence *other, float gap) {
    const struct presence *self = meeting->self;
    struct motion *motion = meeting->motion;
    struct mount *mount = &motion->mount;
    bool done = meeting->turns != NULL && meeting->turns[other->index].done;
    if (self->mount == other->tag && meeting->may_wait && !done) {
        meeting->waits_for = other->index;
    }
    if (mount->tag != 0 && (mount->gap < gap || (mount->gap == gap && mount->tag < other->tag))) {
        return;
    }
    vec3 expected = v3_add(other->frame, other->intent);
    vec3 moved = done ? meeting->turns[other->index].moved : expected;
    // A step that the mount takes is no speed to jump off with.
    vec3 steady = v3_along(across_up(motion, moved), motion->up, along_up(motion, expected));
    float skin = max_f(self->skin, other->skin);
    float radius = self->radius + other->radius + skin;
    float rounded = (self->width > 0.0f ? 0.0f : self->radius) + (other->width > 0.0f ? 0.0f : other->radius);
    *mount = (struct mount){
        .tag = other->tag,
        .head = point_add(other->foot, v3_add(other->spine, moved)),
        .velocity = v3_limit(v3_scale(steady, 1.0f / motion->dt), AMBLE_MAX_SPEED),
        .radius = radius,
        .rim = rounded > 0.0f ? rounded + skin : 0.0f,
        .flat = self->width + other->width + (rounded > 0.0f ? 0.0f : skin),
        .height = v3_length(other->spine) + 2.0f * other->radius,
        .gap = gap,
    };
}

// A rider and its mount are no barriers to each other.
static void meet_mount(struct meeting *meeting, const struct presence *other) {
    meeting->any = true;
    if (meeting->motion != NULL && amb_would_meet(meeting->motion->world, meeting->self, other)) {
        note_mount(meeting, other, -FLT_MAX);
    }
}

void amb_meet(void *user, const struct presence *other) {
    struct meeting *meeting = user;
    const struct presence *self = meeting->self;
    struct motion *motion = meeting->motion;
    bool soft = other->push_limit >= 0.0f;
    vec3 frames = v3_sub(self->frame, other->frame);
    float range = self->travel + other->travel + TOLERANCE + (v3_is_zero(frames) ? 0.0f : v3_length(frames));
    range +=
        2.0f * meeting->burst + (other->travel > 0.0f || v3_is_zero(other->shoving) ? 0.0f : v3_length(other->shoving));
    struct separation now;
    if (self->mount == other->tag && other->standable && !soft) {
        meet_mount(meeting, other);
        return;
    }
    if (meeting->waits_for != CROWD_NOBODY || (other->mount == self->tag && self->standable) ||
        !amb_separation_within(self, other, soft ? 0.0f : range, &now)) {
        return;
    }
    meeting->any = true;
    if (motion == NULL || !amb_would_meet(motion->world, self, other)) {
        return;
    }
    if (v3_is_zero(now.normal)) {
        // Any way that is unlikely to be up will do to part them along.
        vec3 aside = v3_unit(
            v3_cross(motion->desc->kind == AMBLE_KIND_2D ? motion->build->plane : v3(0.6f, 0.64f, 0.48f), motion->up));
        now.normal = self->tag < other->tag ? aside : v3_neg(aside);
    }
    if (other->standable && !soft && self->mount == 0 && along_up(motion, now.normal) > WALL_SIN) {
        note_mount(meeting, other, now.gap);
    }
    if (soft) {
        ease_apart(meeting, now.normal, now.gap < -TOLERANCE ? min_f(-now.gap, other->push_limit * motion->dt) : 0.0f);
    } else if (meeting->turns != NULL && meeting->turns[other->index].done) {
        meet_afterward(meeting, other, now, meeting->turns[other->index].moved);
    } else {
        meet_at_once(meeting, other, now);
    }
}

void amb_end_meeting(const struct meeting *meeting) {
    wide3 sum = {(double)meeting->eased[0], (double)meeting->eased[1], (double)meeting->eased[2]};
    meeting->motion->eased = w3_round(w3_scale(sum, 1.0 / MEETING_EASE_UNITS));
    meeting->motion->slip = in_plane(meeting->motion, meeting->self->slip);
}
