#include "motion/region.h"

// Metres over a top at which another region is looked for. A smaller gap between two is a seam.
#define REGION_SEAM (4.0f * TOLERANCE)

// A region that it has dropped through can still be grabbed, so only the game's filter has a say.
static bool accepts_region(const void *user, const amble_surface *surface) {
    const struct motion *motion = user;
    const amble_world *world = motion->world;
    return world->filter == NULL || world->filter(world->filter_user, motion->desc->tag, *surface);
}

static struct sieve regions_of(const struct motion *motion) {
    return (struct sieve){.with = TRAIT_CLIMBABLE, .accept = accepts_region, .user = motion};
}

static struct segment_touch around_axis(const struct motion *motion, struct span span, float radius) {
    vec3 feet = motion_feet(motion);
    return (struct segment_touch){v3_along(feet, motion->up, span.low), v3_along(feet, motion->up, span.high), radius,
                                  false};
}

bool amb_find_region(struct motion *motion, struct span span, float slack, struct contact *region) {
    // One that it only stands flush against is out of reach.
    float arm = motion->desc->radius - TOLERANCE;
    struct segment_touch touch = around_axis(motion, span, sqrt_f(arm * arm + slack * slack));
    struct sieve regions = regions_of(motion);
    struct contact contacts[MOST_CONTACTS];
    int count = amb_neighbourhood_touch(motion->near, touch.a, touch.b, touch.reach, &regions, contacts, MOST_CONTACTS);
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        float height = along_up(motion, v3_sub(contact->point, motion_feet(motion)));
        if (contact->inside || (height >= span.low - slack && height <= span.high + slack)) {
            *region = *contact;
            return true;
        }
    }
    return false;
}

bool amb_is_covered(struct motion *motion, const struct contact *contact) {
    if ((contact->traits & TRAIT_CLIMBABLE) == 0) {
        return false;
    }
    vec3 over = v3_along(contact->point, motion->up, REGION_SEAM);
    struct sieve regions = regions_of(motion);
    struct contact cover;
    return amb_neighbourhood_touch(motion->near, over, over, TOLERANCE, &regions, &cover, 1) > 0;
}

// What is covered may hide all else from a narrow window or a short list, so then it asks for everything.
int amb_lower_to_ground(struct motion *motion, const struct shape *shape, const struct lowering *lowering,
                        struct contact *contacts, int capacity) {
    int count = amb_shape_lower(shape, motion->near, lowering, &motion->ground, contacts, capacity);
    int bare = 0;
    while (bare < count && !amb_is_covered(motion, &contacts[bare])) {
        bare++;
    }
    if (bare == count) {
        return count;
    }
    struct lowering wide = {lowering->up, lowering->above, lowering->below, FLT_MAX};
    struct contact all[2 * MOST_CONTACTS];
    count = amb_shape_lower(shape, motion->near, &wide, &motion->ground, all, 2 * MOST_CONTACTS);
    bare = 0;
    for (const struct contact *it = all; it < all + count && bare < capacity; it++) {
        if ((bare == 0 || contacts[0].distance - it->distance <= lowering->window) && !amb_is_covered(motion, it)) {
            contacts[bare++] = *it;
        }
    }
    return bare;
}

bool amb_find_opening(struct motion *motion, struct span span, vec3 across, struct opening *opening) {
    float width = motion->desc->radius + motion->desc->skin;
    struct segment_touch touch = around_axis(motion, span, width + v3_length(across) + TOLERANCE);
    struct contact walls[MOST_CONTACTS];
    int count = amb_touch_surfaces(motion->near, &touch, &motion->solid, walls, MOST_CONTACTS);
    *opening = (struct opening){v3_zero(), across};
    for (const struct contact *wall = walls; wall < walls + count; wall++) {
        if (wall->inside && !(is_wall(motion, wall->normal) && wall->distance >= -TOLERANCE)) {
            return false;
        }
        vec3 away = is_wall(motion, wall->normal) ? v3_unit(across_up(motion, wall->normal)) : v3_zero();
        float gap = wall->distance + v3_dot(opening->shift, away) - width;
        opening->shift = v3_along(opening->shift, away, gap < -SLOP ? -gap : 0.0f);
        opening->across =
            v3_along(opening->across, away, max_f(-v3_dot(opening->across, away) - max_f(gap, 0.0f), 0.0f));
    }
    for (const struct contact *wall = walls; wall < walls + count; wall++) {
        if (is_wall(motion, wall->normal) &&
            wall->distance + v3_dot(opening->shift, wall->normal) < width - TOLERANCE) {
            return false;
        }
    }
    return true;
}
