// Walks from a place to the cells round it, and what they meet.
#include "math/pose.h"
#include "reach/tactics.h"

static struct going walk_along(struct tactics *tactics, vec3 way, uint8_t flags) {
    bool slow = (flags & MOVE_CROUCHES) != 0;
    float crouch_speed = tactics->desc->crouch_speed >= 0.0f ? tactics->desc->crouch_speed : tactics->desc->sneak_speed;
    float speed = slow ? clamp_f(crouch_speed, 0.01f, tactics->careful_speed) : tactics->careful_speed;
    float pace = slow ? speed / max_f(crouch_speed, 0.01f) : tactics->careful_pace;
    return amb_try_walk(&tactics->trial, move_along(v3_scale(way, pace), flags), speed);
}

static struct going walk_every_way_along(struct tactics *tactics, vec3 way) {
    struct going going = walk_along(tactics, way, 0);
    if (going.end == GOING_WALL && tactics->desc->crouch_height > 0.0f) {
        walk_along(tactics, way, MOVE_CROUCHES);
    }
    if (state_is_swimming(&tactics->trial.origin.state)) {
        walk_along(tactics, way, MOVE_DIVES);
    }
    return going;
}

// The share of its cell's width that lies beyond a brink. Where there is none, the ground goes up to a wall or on.
static float beyond_brink(const struct tactics *tactics, vec3 way, struct going going) {
    vec3 local = quat_rotate(quat_inverse(tactics->trial.bearing.turn), way);
    const float parts[3] = {local.x, local.y, local.z};
    int axis = abs_f(local.x) > abs_f(local.y) ? 0 : 1;
    axis = abs_f(local.z) > abs_f(parts[axis]) ? 2 : axis;
    float within = (float)tactics->cell.within[axis];
    float room = (parts[axis] > 0.0f ? 1.0f - within : within) - going.distance / (float)tactics->cell.size;
    return going.end == GOING_BRINK && tactics->place->vehicle == 0 ? max_f(room, 0.0f) : 0.0f;
}

// Whether a wall gives way, or can be held, anywhere within a jump's height. Most are sheer, and need no jumps.
static bool wall_invites(struct tactics *tactics, vec3 way, float distance) {
    const struct trial *trial = &tactics->trial;
    const amble_character_desc *desc = tactics->desc;
    if (trial->reach->leaps_everywhere || desc->wall_jump[1] > 0.0f || tactics->place->standing != STANDING_ON_GROUND) {
        return true;
    }
    amb_scout_set_time(trial->scout, trial->bearing.tick);
    int count = (int)min_f((trial->reach->sky - desc->max_step) / desc->radius, TACTICS_MOST_PROBES) + 1;
    for (int i = 0; i <= count; i++) {
        float height = desc->max_step + (trial->reach->sky - desc->max_step) * (float)i / (float)count + desc->radius;
        uint32_t traits = amb_scout_probe(trial->scout, point_add(trial->bearing.feet, v3_scale(tactics->up, height)),
                                          desc->radius, v3_scale(way, distance + 0.75f * desc->radius), 0);
        if (traits != TRAIT_FIXED) {
            return true;
        }
    }
    return false;
}

// Returns the share of the cell that lies beyond a brink that way.
static float look_along(struct tactics *tactics, int number, struct outlook *outlook) {
    vec3 way = heading(tactics, (float)number);
    struct going going = walk_every_way_along(tactics, way);
    bool invites = going.end == GOING_BRINK || (going.end == GOING_WALL && wall_invites(tactics, way, going.distance));
    outlook->closed |= (uint8_t)((going.end != GOING_OPEN) << number);
    outlook->brinks |= (uint8_t)((going.end == GOING_BRINK) << number);
    outlook->inviting |= (uint8_t)(invites << number);
    return beyond_brink(tactics, way, going);
}

// Diving and surfacing, floating, and climbing in a region.
static void walk_up_and_down(struct tactics *tactics) {
    const struct character_state *state = &tactics->trial.origin.state;
    if (state_is_swimming(state)) {
        walk_along(tactics, v3_zero(), state->mode == AMBLE_MODE_SWIM ? MOVE_DIVES : 0);
        return;
    }
    vec3 up = v3_scale(tactics->up, tactics->desc->floating ? tactics->careful_pace : 1.0f);
    float speed = min_f(tactics->careful_speed, max_f(tactics->desc->climb_speed, 0.01f));
    amb_try_walk(&tactics->trial, move_along(up, 0), speed);
    amb_try_walk(&tactics->trial, move_along(v3_neg(up), 0), speed);
}

void amb_try_walks(struct tactics *tactics, struct errand *errand) {
    struct trial *trial = &tactics->trial;
    const amble_character_desc *desc = tactics->desc;
    float widths[2] = {1.0f, 1.0f};
    int step = heading_step(tactics);
    for (int i = 0; i<HEADINGS; i += step> 2 ? step : 2) {
        widths[i / 2 % 2] -= look_along(tactics, i, &errand->outlook);
    }
    // In the open, slanting walks only make routes straighter.
    for (int i = 1; i < HEADINGS && step == 1; i += 2) {
        if (errand->outlook.closed != 0 || i / 2 == quarter_of(tactics) || trial->place == 0) {
            look_along(tactics, i, &errand->outlook);
        }
    }
    walk_up_and_down(tactics);
    amb_aim_at_goals(tactics, false);

    const float up[3] = {trial->bearing.up.x, trial->bearing.up.y, trial->bearing.up.z};
    errand->cover = max_f(widths[0], 0.0f) * max_f(widths[1], 0.0f) / abs_f(up[tactics->cell.upright]);
    amb_scout_set_time(trial->scout, trial->bearing.tick);
    amble_point middle = point_add(trial->bearing.feet, v3_scale(tactics->up, 0.5f * desc->height));
    errand->outlook.is_roofed =
        amb_scout_probe(trial->scout, middle, 0.9f * desc->radius, v3_scale(tactics->up, trial->reach->sky), 0) != 0;
}
