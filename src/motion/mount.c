#include "motion/mount.h"

#include "motion/ground.h"
#include "motion/slide.h"
#include "motion/travel.h"

// In reaches: how far off the dome something in its way may keep it before it has lost its footing.
#define MOUNT_SLACK 0.25f

static vec3 from_mount(const struct motion *motion) {
    const struct motion_state *state = motion->state;
    return point_sub(point_add(state->feet, v3_scale(state->axis, motion->build->reach)), motion->mount.head);
}

// The point of the dome's flat top that is nearest to an offset from its middle, less the rim.
static vec3 under_rim(const struct motion *motion, vec3 offset) {
    const struct mount *mount = &motion->mount;
    if (mount->flat == 0.0f) {
        return v3_zero();
    }
    struct box box = amb_box_along(motion->up, v3_zero());
    vec3 point = v3_scale(motion->up, mount->radius - mount->rim);
    for (int i = 0; i < 3; i += 2) {
        point = v3_along(point, box.axes[i], clamp_f(v3_dot(offset, box.axes[i]), -mount->flat, mount->flat));
    }
    return point;
}

static vec3 dome_normal(const struct motion *motion, vec3 offset) {
    vec3 away = v3_sub(offset, under_rim(motion, offset));
    bool on_flat = motion->mount.flat > 0.0f && v3_length(v3_across(away, motion->up)) <= ROUNDING;
    return on_flat ? motion->up : v3_unit(motion->mount.rim > 0.0f ? away : v3_across(away, motion->up));
}

// The place on the dome over a level offset from its middle.
static vec3 on_dome(const struct motion *motion, vec3 offset) {
    float rim = motion->mount.rim;
    vec3 level = v3_across(offset, motion->up);
    vec3 past = v3_sub(level, v3_across(under_rim(motion, offset), motion->up));
    return v3_along(level, motion->up, motion->mount.radius - rim + sqrt_f(max_f(rim * rim - v3_square(past), 0.0f)));
}

static bool stands_on_dome(const struct motion *motion, vec3 offset) {
    return is_walkable(motion, dome_normal(motion, offset)) &&
           abs_f(v3_length(v3_sub(offset, under_rim(motion, offset))) - motion->mount.rim) <=
               MOUNT_SLACK * motion->build->reach;
}

static void take_mount(struct motion *motion) {
    vec3 here = from_mount(motion);
    vec3 normal = dome_normal(motion, here);
    // A normal does not say where on a flat top it stood, so there its support is that top's middle.
    vec3 middle = v3_along(v3_neg(here), motion->up, motion->mount.radius - motion->build->reach);
    vec3 foot = v3_along(motion_feet(motion), motion->state->axis, motion->build->reach);
    struct contact contact = {.surface = {motion->mount.tag, AMBLE_SOURCE_CHARACTERS, 0},
                              .point = motion->mount.flat > 0.0f ? v3_add(foot, middle)
                                                                 : v3_along(foot, normal, -motion->build->reach),
                              .normal = normal,
                              .face = normal,
                              .traits = TRAIT_KINEMATIC};
    amb_take_footing(motion, &(struct footing){.contact = contact});
    motion->state->carried = motion->desc->ride ? motion->mount.velocity : v3_zero();
}

void amb_walk_on_mount(struct motion *motion, vec3 move) {
    struct motion_state *state = motion->state;
    const struct mount *mount = &motion->mount;
    vec3 here = mount->tag != 0 ? from_mount(motion) : v3_zero();
    vec3 stood = mount->tag == 0      ? v3_zero()
                 : mount->flat > 0.0f ? v3_sub(v3_scale(motion->up, mount->radius), state->support)
                                      : v3_scale(state->ground_normal, mount->radius);
    vec3 behind = motion->desc->ride ? v3_sub(stood, here) : v3_zero();
    // A mount that was teleported takes no rider along.
    bool near = mount->tag != 0 && abs_f(along_up(motion, behind)) <= mount->height &&
                v3_length(across_up(motion, behind)) <= mount->radius + v3_length(mount->velocity) * motion->dt;
    vec3 level = near ? v3_add(move, across_up(motion, behind)) : move;
    vec3 place = on_dome(motion, v3_add(here, level));
    if (!near || !stands_on_dome(motion, place)) {
        amb_leave_ground(motion);
        amb_travel(motion, level);
        return;
    }
    vec3 delta = in_plane(motion, v3_sub(place, here));
    motion->unforeseen = true;
    amb_slide(motion, v3_length(delta) > ROUNDING ? delta : v3_zero());
    vec3 wall = v3_unit(across_up(motion, state->wall_normal));
    state->velocity = v3_along(state->velocity, wall, -min_f(v3_dot(state->velocity, wall), 0.0f));
    if (stands_on_dome(motion, from_mount(motion))) {
        take_mount(motion);
    } else {
        amb_leave_ground(motion);
    }
}

void amb_land_on_mount(struct motion *motion) {
    struct motion_state *state = motion->state;
    amble_surface surface = {motion->mount.tag, AMBLE_SOURCE_CHARACTERS, 0};
    bool touched = false;
    for (uint32_t i = 0; i < motion->touches->count; i++) {
        touched = touched || same_body(&motion->touches->items[i].surface, &surface);
    }
    vec3 here = from_mount(motion);
    vec3 closing = v3_sub(motion->mount.velocity, v3_add(motion->steered, motion->carry.velocity));
    vec3 normal = dome_normal(motion, here);
    float impact = v3_dot(closing, normal);
    if (!touched || impact < 0.0f || !is_walkable(motion, normal)) {
        return;
    }
    // The barrier was only where the mount might be.
    int barrier_count = motion->barrier_count;
    motion->barrier_count = 0;
    amb_slide(motion, v3_scale(motion->up, along_up(motion, v3_sub(on_dome(motion, here), here))));
    motion->barrier_count = barrier_count;
    if (stands_on_dome(motion, from_mount(motion))) {
        take_mount(motion);
        amb_note_incident(motion, &motion->report.landed, impact, surface);
        motion->stance = STANCE_STANDING;
        state->velocity = across_up(motion, motion->steered);
        state->lean = v3_zero();
        state->spring = 0.0f;
    }
}
