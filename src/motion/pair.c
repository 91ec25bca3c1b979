#include "motion/pair.h"

#include "geometry/convex.h"
#include "geometry/round.h"
#include "motion/tolerances.h"

// Steps toward the moment at which two are nearest.
#define PAIR_ROUNDS 6

bool amb_would_meet(const amble_world *world, const struct presence *self, const struct presence *other) {
    return other->tag != self->tag && other->radius > 0.0f && amble_layers_meet(self->layers, other->layers) &&
           (world->filter == NULL ||
            world->filter(world->filter_user, self->tag, (amble_surface){other->tag, AMBLE_SOURCE_CHARACTERS, 0}));
}

static struct convex convex_of(const struct presence *presence, wide3 foot, float skin) {
    return amb_convex_upright(
        foot, (struct upright){presence->spine, presence->axis, presence->radius, presence->width, skin});
}

// A capsule takes all of the skin between them, so that a box keeps its size at a corner.
static struct separation separation_with_box(const struct presence *self, const struct presence *other, wide3 offset) {
    float skin = max_f(self->skin, other->skin);
    float own_skin = self->width == 0.0f ? skin : other->width == 0.0f ? 0.0f : 0.5f * skin;
    struct convex own = convex_of(self, (wide3){0}, own_skin);
    struct convex theirs = convex_of(other, offset, skin - own_skin);
    struct convex_gap gap = amb_convex_gap(&own, &theirs);
    bool has_side = w3_dot(w3_sub(own.centre, theirs.centre), gap.normal) > (double)ROUNDING;
    return (struct separation){has_side ? w3_round(gap.normal) : v3_zero(), (float)gap.distance, 0.0f,
                               w3_round(amb_convex_meeting(&own, &theirs, w3_scale(gap.normal, -1.0)))};
}

struct separation amb_separation_at(const struct presence *self, const struct presence *other, vec3 shift) {
    wide3 offset = w3_sub(w3_sub(other->foot, self->foot), w3_of(shift));
    if (self->width > 0.0f || other->width > 0.0f) {
        return separation_with_box(self, other, offset);
    }
    struct segment_shares shares = amb_nearest_shares((wide3){0}, w3_of(self->spine), offset, w3_of(other->spine));
    vec3 away = w3_round(
        w3_sub(w3_scale(w3_of(self->spine), shares.first), w3_along(offset, w3_of(other->spine), shares.second)));
    float distance = v3_length(away);
    return (struct separation){distance > ROUNDING ? v3_scale(away, 1.0f / distance) : v3_zero(),
                               distance - (self->radius + other->radius) - max_f(self->skin, other->skin),
                               (float)shares.first, v3_zero()};
}

struct separation amb_separation_ahead(const struct presence *self, const struct presence *other, struct separation now,
                                       vec3 start, vec3 closing) {
    struct separation best = now;
    float early = 0.0f;
    float late = 1.0f;
    for (int round = 0; round < PAIR_ROUNDS && best.gap > 0.0f && best.gap + v3_dot(best.normal, closing) < 0.0f;
         round++) {
        float met = best.gap / -v3_dot(best.normal, closing);
        if (met <= early + ROUNDING) {
            break;
        }
        float time = met < late ? met : 0.5f * (early + late);
        struct separation then = amb_separation_at(self, other, v3_along(start, closing, time));
        then.gap -= time * v3_dot(then.normal, closing);
        if (then.gap < 0.0f || v3_is_zero(then.normal)) {
            late = time;
        } else {
            best = then;
            early = time;
        }
    }
    return best;
}

bool amb_separation_within(const struct presence *self, const struct presence *other, float range,
                           struct separation *now) {
    vec3 offset = point_sub(other->foot, self->foot);
    vec3 spines = v3_add(v3_max(self->spine, v3_neg(self->spine)), v3_max(other->spine, v3_neg(other->spine)));
    float apart = self->outer + other->outer + max_f(self->skin, other->skin) + range;
    if (other->tag == self->tag || abs_f(offset.x) > apart + spines.x || abs_f(offset.y) > apart + spines.y ||
        abs_f(offset.z) > apart + spines.z) {
        return false;
    }
    *now = amb_separation_at(self, other, v3_zero());
    return now->gap <= range;
}
