// Each of two characters may close half of the gap between them. That needs no order, and leaves nothing to repair.
#include "motion/meeting.h"

#include "geometry/round.h"

// Reaches a second at which rigid characters that were put inside each other come apart.
#define CROWD_PARTING 10.0f

static bool would_meet(const amble_world *world, const struct presence *self, const struct presence *other) {
    return other->tag != self->tag && other->radius > 0.0f && amble_layers_meet(self->layers, other->layers) &&
           (world->filter == NULL ||
            world->filter(world->filter_user, self->tag, (amble_surface){other->tag, AMBLE_SOURCE_CHARACTERS, 0}));
}

static struct crowd_plane gap_between(const struct presence *self, const struct presence *other) {
    wide3 offset = w3_sub(other->foot, self->foot);
    struct segment_shares shares = amb_nearest_shares((wide3){0}, w3_of(self->spine), offset, w3_of(other->spine));
    vec3 away = w3_round(
        w3_sub(w3_scale(w3_of(self->spine), shares.first), w3_along(offset, w3_of(other->spine), shares.second)));
    float distance = v3_length(away);
    return (struct crowd_plane){
        .tag = other->tag,
        .normal = distance > 1e-6f ? v3_scale(away, 1.0f / distance) : v3_zero(),
        .gap = distance - (self->radius + other->radius) - max_f(self->skin, other->skin),
        .share = (float)shares.first,
        .soft = other->push_limit >= 0.0f,
    };
}

// The motion along a normal that both of them have.
static float shared_motion(float mine, float theirs) {
    return mine * theirs <= 0.0f ? 0.0f : copysignf(min_f(abs_f(mine), abs_f(theirs)), mine);
}

static void keep_nearest_plane(struct crowd_planes *planes, const struct crowd_plane *plane) {
    int place = planes->count;
    for (; place > 0; place--) {
        const struct crowd_plane *before = &planes->items[place - 1];
        if (before->gap < plane->gap || (before->gap == plane->gap && before->tag < plane->tag)) {
            break;
        }
        if (place < CROWD_PLANES) {
            planes->items[place] = *before;
        }
    }
    if (place < CROWD_PLANES) {
        planes->items[place] = *plane;
        planes->count += planes->count < CROWD_PLANES;
    }
}

void amb_meet(void *user, const struct presence *other) {
    struct meeting *meeting = user;
    struct motion *motion = meeting->motion;
    const struct presence *self = &meeting->self;
    vec3 offset = point_sub(other->foot, self->foot);
    float range = self->radius + self->skin + other->radius + other->skin + 2.0f * meeting->travel;
    if (other->tag == self->tag || abs_f(offset.x) > range + abs_f(self->spine.x) + abs_f(other->spine.x) ||
        abs_f(offset.z) > range + abs_f(self->spine.z) + abs_f(other->spine.z)) {
        return;
    }
    if (motion == NULL) {
        meeting->any = true;
        return;
    }
    struct crowd_plane plane = gap_between(self, other);
    if (plane.gap > (plane.soft ? 0.0f : 2.0f * meeting->travel) || !would_meet(motion->world, self, other)) {
        return;
    }
    if (v3_is_zero(plane.normal)) {
        vec3 aside = v3_unit(
            v3_cross(motion->desc->kind == AMBLE_KIND_2D ? motion->build->plane : v3(0.6f, 0.64f, 0.48f), motion->up));
        plane.normal = self->tag < other->tag ? aside : v3_neg(aside);
    }
    float rate = plane.soft ? other->push_limit : CROWD_PARTING * motion->build->reach;
    bool underneath = !plane.soft && along_up(motion, plane.normal) < -WALL_SIN;
    if (plane.gap < -TOLERANCE && !underneath) {
        plane.ease = min_f(-plane.gap * (plane.soft ? 1.0f : 0.5f), rate * motion->dt);
    }
    plane.offset = -max_f(plane.gap, 0.0f) * (meeting->alone ? 1.0f : 0.5f);
    // It counts on the other being carried too, until an overlap shows that something holds the other back.
    if (!meeting->alone && plane.gap >= -TOLERANCE) {
        plane.offset += shared_motion(v3_dot(self->carry, plane.normal), v3_dot(other->carry, plane.normal));
    }
    keep_nearest_plane(&motion->others, &plane);
}

void amb_end_meeting(struct motion *motion) {
    struct crowd_planes *planes = &motion->others;
    int rigid = 0;
    for (int i = 0; i < planes->count; i++) {
        motion->eased = v3_along(motion->eased, in_plane(motion, planes->items[i].normal), planes->items[i].ease);
        planes->items[rigid] = planes->items[i];
        rigid += !planes->items[i].soft;
    }
    planes->count = rigid;
}

bool amb_presences_overlap(const amble_world *world, const struct presence *self, const struct presence *other) {
    return gap_between(self, other).gap < -TOLERANCE && would_meet(world, self, other);
}
