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

// The place on the dome over a level offset from its middle.
static vec3 on_dome(const struct motion *motion, vec3 offset) {
    float radius = motion->mount.radius;
    vec3 level = v3_across(offset, motion->up);
    return v3_along(level, motion->up, sqrt_f(max_f(radius * radius - v3_square(level), 0.0f)));
}

static bool stands_on_dome(const struct motion *motion, vec3 offset) {
    return is_walkable(motion, v3_unit(offset)) &&
           abs_f(v3_length(offset) - motion->mount.radius) <= MOUNT_SLACK * motion->build->reach;
}

static void take_mount(struct motion *motion) {
    vec3 normal = v3_unit(from_mount(motion));
    vec3 foot = v3_along(motion_feet(motion), motion->state->axis, motion->build->reach);
    struct contact contact = {.surface = {motion->mount.tag, AMBLE_SOURCE_CHARACTERS, 0},
                              .point = v3_along(foot, normal, -motion->build->reach),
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
    vec3 behind = motion->desc->ride ? v3_sub(v3_scale(state->ground_normal, mount->radius), here) : v3_zero();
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
    float impact = v3_dot(closing, v3_unit(here));
    if (!touched || impact < 0.0f || !is_walkable(motion, v3_unit(here))) {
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
