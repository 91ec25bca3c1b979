// Moves toward something in particular: a goal, or ground too small to hit by chance.
#include "math/pose.h"
#include "reach/tactics.h"

// In cells: how near a goal's middle it tries to go straight there.
#define TACTICS_AIM 4.0f

// Whether there is new ground, or another perch, under a point. `spot` is then the way there from its feet.
static bool find_perch(struct tactics *tactics, vec3 over, vec3 *spot) {
    struct trial *trial = &tactics->trial;
    const amble_reach *reach = trial->reach;
    float radius = tactics->desc->radius;
    struct contact hit;
    vec3 down = v3_scale(tactics->up, -v3_dot(over, tactics->up) - reach->range);
    if (!amb_scout_sweep(trial->scout, point_add(trial->bearing.feet, over), radius, down, 0, &hit) ||
        (hit.traits & TRAIT_FIXED) == 0 ||
        (!hit.on_edge && v3_dot(hit.normal, tactics->up) < trial->scout->character.build.climb_cos)) {
        return false;
    }
    vec3 inward = hit.on_edge ? v3_unit(v3_across(hit.point, tactics->up)) : v3_zero();
    *spot = v3_along(v3_add(over, hit.point), inward, 0.75f * radius);
    amble_point at = point_add(trial->bearing.feet, *spot);
    struct bearing there = {
        at, at, .turn = quat_identity(), .up = tactics->up, .normal = tactics->up, .standing = STANDING_ON_GROUND};
    uint32_t known = amb_find_place(reach, trial->scout, &there, FLT_MAX);
    return known == NO_PLACE || (floor_size(reach, known) <= TACTICS_PERCH &&
                                 amb_region_of(reach, known) != amb_region_of(reach, trial->place));
}

// At about the pace that takes it there.
void amb_jump_to(struct tactics *tactics, vec3 spot) {
    vec3 level = v3_across(spot, tactics->up);
    scout_load(tactics->trial.scout, &tactics->trial.origin);
    float seconds =
        amb_seconds_to_land(&tactics->trial.scout->character, tactics->desc->jump_speed, v3_dot(spot, tactics->up));
    seconds += (float)tactics->coyote * tactics->trial.reach->desc.dt;
    float pace = v3_length(level) / max_f(seconds * tactics->top_speed, 1e-3f);
    // A round foot, or a hand, may catch what is a little too far.
    if (pace > (float)(1 + tactics->desc->air_jumps) + (tactics->desc->mantle_height > 0.0f ? 0.5f : 0.2f)) {
        return;
    }
    vec3 way = v3_scale(v3_unit(level), min_f(pace, 1.0f));
    struct going going = amb_run_up_along(tactics, way);
    bool is_far = pace > 0.8f && going.end == GOING_BRINK;
    struct move move = jump_at(tactics, way, going.ticks - 1 + (is_far ? tactics->coyote : 0));
    move.later = spot;
    move.flags |= MOVE_HOMES;
    move.again = pace > 1.0f && tactics->desc->air_jumps > 0 ? (uint16_t)(2 * tactics->rise) : MOVE_NEVER;
    amb_try_move(&tactics->trial, move);
}

// Looks beyond a brink, and jumps to the first perch that it sees. It looks from its head's height too, under a roof.
void amb_try_perches_along(struct tactics *tactics, vec3 way) {
    const amble_reach *reach = tactics->trial.reach;
    const amble_character_desc *desc = tactics->desc;
    float top = reach->sky - 0.25f * reach->range + desc->radius;
    int count = (int)min_f(reach->range / (2.0f * desc->radius), TACTICS_MOST_PROBES);
    amb_scout_set_time(tactics->trial.scout, tactics->trial.bearing.tick);
    for (int i = 2; i <= count; i++) {
        vec3 over = v3_scale(way, reach->range * (float)i / (float)count);
        vec3 spot;
        if ((top > desc->height &&
             find_perch(tactics, v3_along(over, tactics->up, desc->height - desc->radius), &spot)) ||
            find_perch(tactics, v3_along(over, tactics->up, top), &spot)) {
            amb_jump_to(tactics, spot);
            return;
        }
    }
}

void amb_aim_at_goals(struct tactics *tactics, bool jumping) {
    const amble_reach *reach = tactics->trial.reach;
    amble_point feet = tactics->trial.bearing.feet;
    float range = TACTICS_AIM * reach->desc.cell;
    amble_bounds near = bounds_grow((amble_bounds){feet, feet}, (double)(jumping ? reach->range : range));
    struct box_walk walk;
    box_walk_start(&walk, &reach->goal_tree, &near);
    for (uint32_t goal; reach->unmet_goals > 0 && box_walk_next(&walk, &goal);) {
        const amble_bounds *box = &reach->desc.goals[goal];
        vec3 way = point_sub(w3_scale(w3_add(box->min, box->max), 0.5), feet);
        way = v3_across(tactics->desc->floating ? way : v3_across(way, tactics->up),
                        tactics->trial.scout->character.build.plane);
        float distance = v3_length(way);
        if (reach->goal_places[goal] != NO_PLACE || distance > range) {
            continue;
        }
        // At such a pace that it is there at the top of the jump.
        float seconds = (float)tactics->rise * reach->desc.dt;
        float pace = jumping ? min_f(distance / (seconds * tactics->top_speed), 1.0f) : tactics->careful_pace;
        struct move move = move_along(v3_scale(v3_unit(way), pace), 0);
        move.go = (uint16_t)trial_ticks(&tactics->trial, (distance + reach->desc.cell) / tactics->careful_speed);
        if (jumping) {
            amb_try_jump(tactics, jump_at(tactics, move.way, 0));
        } else {
            amb_try_move(&tactics->trial, move);
        }
    }
}
