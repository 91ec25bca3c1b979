// Which moves are tried from a place, at each stage.
#include "math/pose.h"
#include "math/trig.h"
#include "reach/atlas.h"
#include "reach/trial.h"

// Seconds between tries, near a body that moves.
#define TACTICS_SLOT 0.25f

// Seconds. A run-up or a rise that would take longer is cut short.
#define TACTICS_LONGEST 5.0f

// Uneven jumps for each closed heading. A 2D level has few places, and each has no neighbours to try what it missed.
#define TACTICS_UNEVEN_3D 1u
#define TACTICS_UNEVEN_2D 12u

// In jump ranges: how far it looks for something over its head. A jump may start from higher ground.
#define TACTICS_SKY 2.0f

// In cells: how near a goal's middle it tries to go straight there.
#define TACTICS_AIM 4.0f

struct tactics {
    struct trial trial;
    const amble_character_desc *desc;
    const struct place *place;
    struct cell cell;
    vec3 up, ahead, aside; // In the world.
    uint64_t dice;
    float top_speed, careful_speed;
    float careful_pace;            // The share of a full move that gives that.
    uint32_t run_up, rise, coyote; // Ticks.
};

// From 0 to under 1. It follows from the place's number alone.
static float roll(struct tactics *tactics) {
    tactics->dice = key_with(tactics->dice, 0);
    return (float)(tactics->dice >> 40) / 16777216.0f;
}

static uint16_t roll_ticks(struct tactics *tactics, uint32_t most) {
    return (uint16_t)(roll(tactics) * (float)(most + 1));
}

// Headings follow the grid, and so the walls of most levels. On a vehicle the grid is the vehicle's.
static void face_grid(struct tactics *tactics) {
    const struct bearing *bearing = &tactics->trial.bearing;
    vec3 plane = tactics->trial.scout->character.build.plane;
    vec3 axis = tactics->cell.upright == 0 ? v3(0.0f, 1.0f, 0.0f) : v3(1.0f, 0.0f, 0.0f);
    tactics->up = tactics->trial.origin.state.motion.up;
    tactics->ahead = v3_unit(v3_is_zero(plane) ? v3_across(quat_rotate(bearing->turn, axis), tactics->up)
                                               : v3_cross(tactics->up, plane));
    tactics->aside = v3_is_zero(plane) ? v3_cross(tactics->ahead, tactics->up) : v3_zero();
    tactics->aside = tactics->desc->floating && !v3_is_zero(plane) ? tactics->up : tactics->aside;
}

static void size_up(struct tactics *tactics) {
    const struct trial *trial = &tactics->trial;
    const amble_character_desc *desc = tactics->desc;
    float cell = trial->reach->desc.cell;
    float dt = trial->reach->desc.dt;
    float speed = tactics->place->standing == STANDING_ON_LADDER ? desc->climb_speed : desc->speed;
    speed = max_f(state_is_swimming(&trial->origin.state) ? desc->swim_speed : speed, 0.01f);
    float acceleration = max_f(desc->acceleration, 0.01f);
    tactics->top_speed = max_f(max_f(desc->speed, desc->run_speed), 0.01f);
    // It stops within a quarter of a cell, and sees every cell that it crosses.
    tactics->careful_speed = min_f(speed, min_f(sqrt_f(0.5f * acceleration * cell), 0.5f * cell / dt));
    tactics->careful_pace = tactics->careful_speed / speed;
    tactics->run_up = trial_ticks(trial, min_f(tactics->top_speed / acceleration, TACTICS_LONGEST));
    float gravity = v3_length(amble_world_gravity_at(&trial->scout->world, trial->bearing.feet)) * desc->gravity_scale;
    tactics->rise = trial_ticks(trial, min_f(desc->jump_speed / max_f(gravity, 0.01f), TACTICS_LONGEST));
    float coyote = (float)desc->coyote * (desc->tick_length > 0.0f ? desc->tick_length / dt : 1.0f);
    tactics->coyote = (uint32_t)min_f(coyote + 1e-3f, 1000.0f);
}

// In eighths of a turn. A 2D character has only the nearer of two.
static vec3 heading(const struct tactics *tactics, float eighths) {
    struct sin_cos turn = amb_sin_cos_degrees(45.0 * (double)eighths);
    return v3_unit(v3_along(v3_scale(tactics->ahead, (float)turn.cos), tactics->aside, (float)turn.sin));
}

static int heading_step(const struct tactics *tactics) {
    return v3_is_zero(tactics->aside) ? HEADINGS / 2 : 1;
}

static vec3 any_heading(struct tactics *tactics) {
    return heading(tactics, (float)HEADINGS * roll(tactics));
}

// More often than not, one near a closed heading.
static vec3 likely_heading(struct tactics *tactics) {
    for (int i = 0; i < 4; i++) {
        int number = (int)(HEADINGS * roll(tactics));
        if ((tactics->place->closed >> number & 1) != 0) {
            return heading(tactics, (float)number + roll(tactics) - 0.5f);
        }
    }
    return any_heading(tactics);
}

// Walks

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

// Which of four it is, in a pattern that repeats every two cells.
static int quarter_of(const struct tactics *tactics) {
    const struct cell *cell = &tactics->cell;
    return (int)((cell->index[(cell->upright + 1) % 3] & 1) + 2 * (cell->index[(cell->upright + 2) % 3] & 1));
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

static void aim_at_goals(struct tactics *tactics, bool jumping);

static void try_walks(struct tactics *tactics, struct errand *errand) {
    struct trial *trial = &tactics->trial;
    const amble_reach *reach = trial->reach;
    const struct character_state *state = &trial->origin.state;
    float widths[2] = {1.0f, 1.0f};
    int step = heading_step(tactics);
    for (int i = 0; i<HEADINGS; i += step> 2 ? step : 2) {
        vec3 way = heading(tactics, (float)i);
        struct going going = walk_every_way_along(tactics, way);
        errand->closed |= (uint8_t)((going.end != GOING_OPEN) << i);
        widths[i / 2 % 2] -= beyond_brink(tactics, way, going);
    }
    // In the open, slanting walks only make routes straighter.
    for (int i = 1; i < HEADINGS && step == 1; i += 2) {
        if (errand->closed != 0 || i / 2 == quarter_of(tactics) || trial->place == 0) {
            errand->closed |=
                (uint8_t)((walk_every_way_along(tactics, heading(tactics, (float)i)).end != GOING_OPEN) << i);
        }
    }
    for (int sign = -1; sign <= 1 && !state_is_swimming(state); sign += 2) {
        amb_try_walk(
            trial,
            move_along(v3_scale(tactics->up, (float)sign * (tactics->desc->floating ? tactics->careful_pace : 1.0f)),
                       0),
            min_f(tactics->careful_speed, max_f(tactics->desc->climb_speed, 0.01f)));
    }
    if (state_is_swimming(state)) {
        walk_along(tactics, v3_zero(), state->mode == AMBLE_MODE_SWIM ? MOVE_DIVES : 0);
    }
    aim_at_goals(tactics, false);

    const float up[3] = {trial->bearing.up.x, trial->bearing.up.y, trial->bearing.up.z};
    errand->cover = max_f(widths[0], 0.0f) * max_f(widths[1], 0.0f) / abs_f(up[tactics->cell.upright]);
    if (errand->closed == 0 && !reach->leaps_everywhere) {
        amb_scout_set_time(trial->scout, trial->bearing.tick);
        errand->is_roofed = amb_scout_sees(
            trial->scout, point_add(trial->bearing.feet, v3_scale(tactics->up, 0.5f * tactics->desc->height)),
            0.75f * tactics->desc->radius, v3_scale(tactics->up, TACTICS_SKY * reach->range), 0);
    }
}

// Jumps

static struct move jump_at(const struct tactics *tactics, vec3 way, uint32_t tick) {
    struct move move = move_along(way, tactics->desc->run_speed > tactics->desc->speed ? MOVE_RUNS : 0);
    move.jump = (uint16_t)tick;
    // Where it cannot jump, this is a short run.
    move.go = (uint16_t)(tick + 2);
    return move;
}

// With air jumps, once for height and once for distance.
static void try_jump(struct tactics *tactics, struct move move) {
    for (uint32_t i = 1; i <= (tactics->desc->air_jumps > 0 ? 2U : 1U); i++) {
        move.again = tactics->desc->air_jumps > 0 ? (uint16_t)(i * tactics->rise + 1) : MOVE_NEVER;
        amb_try_move(&tactics->trial, move);
    }
}

// Up to speed, and far enough beyond to meet a brink that the next such run would meet too soon.
static struct going run_up_along(struct tactics *tactics, vec3 way) {
    uint32_t more = trial_ticks(&tactics->trial, 2.5f * tactics->trial.reach->desc.cell / tactics->top_speed);
    return amb_try_run_up(&tactics->trial, jump_at(tactics, way, MOVE_NEVER - 2), tactics->run_up + more);
}

static void try_leaps_along(struct tactics *tactics, vec3 way, bool only_off_brinks) {
    struct going going = run_up_along(tactics, way);
    if (going.end == GOING_BRINK) {
        amb_try_move(&tactics->trial, move_along(way, jump_at(tactics, way, 0).flags));
        try_jump(tactics, jump_at(tactics, way, going.ticks - 1 + tactics->coyote));
        if (tactics->coyote > 0 && !only_off_brinks) {
            try_jump(tactics, jump_at(tactics, way, going.ticks - 1));
        }
    } else if (!only_off_brinks) {
        try_jump(tactics, jump_at(tactics, way, going.end == GOING_WALL ? going.ticks - 1 : tactics->run_up));
    }
}

// What it does in the air: a short hop, an early or late air jump, a change of mind.
static void vary_flight(struct tactics *tactics, struct move *move, uint32_t take_off) {
    const amble_character_desc *desc = tactics->desc;
    if (desc->variable_jump > 0.0f && roll(tactics) < 0.4f) {
        move->hold = 1 + roll_ticks(tactics, tactics->rise);
    }
    if (desc->air_jumps > 0 && roll(tactics) < 0.8f) {
        move->again = 2 + roll_ticks(tactics, 3 * tactics->rise);
    }
    move->flags |= roll(tactics) < 0.3f ? MOVE_GRABS : 0;
    float choice = roll(tactics);
    if (choice < 0.7f) {
        move->turn = (uint16_t)(take_off + roll_ticks(tactics, 2 * tactics->rise));
        move->later = choice < 0.25f ? v3_zero() : v3_neg(v3_unit(move->way));
        move->later = choice < 0.5f ? move->later : any_heading(tactics);
    }
}

static void try_uneven_leap(struct tactics *tactics, vec3 way) {
    if (roll(tactics) < 0.15f) {
        // Straight up, and only then across.
        struct move move = jump_at(tactics, v3_zero(), 0);
        vary_flight(tactics, &move, 0);
        move.turn = roll_ticks(tactics, 3 * tactics->rise / 2);
        move.later = way;
        amb_try_move(&tactics->trial, move);
        return;
    }
    way = roll(tactics) < 0.5f ? way : v3_scale(way, 0.15f + 0.85f * roll(tactics));
    struct going going = run_up_along(tactics, way);
    bool late = going.end == GOING_BRINK && roll(tactics) < 0.7f;
    uint32_t take_off =
        late ? going.ticks - 1 + roll_ticks(tactics, tactics->coyote) : roll_ticks(tactics, going.ticks);
    struct move move = jump_at(tactics, way, take_off);
    vary_flight(tactics, &move, take_off);
    if (late && roll(tactics) < 0.25f) {
        move.jump = move.go = MOVE_NEVER;
        move.turn = (uint16_t)(move.turn < going.ticks ? going.ticks : move.turn);
    }
    amb_try_move(&tactics->trial, move);
}

static void try_own_moves(struct tactics *tactics, vec3 way) {
    const amble_reach_desc *desc = &tactics->trial.reach->desc;
    for (uint32_t i = 0; i < desc->move_count; i++) {
        struct move move = move_along(way, 0);
        move.own = (uint8_t)(i + 1);
        move.go = (uint16_t)desc->moves[i].count;
        amb_try_move(&tactics->trial, move);
    }
}

static void aim_at_goals(struct tactics *tactics, bool jumping) {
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
            try_jump(tactics, jump_at(tactics, move.way, 0));
        } else {
            amb_try_move(&tactics->trial, move);
        }
    }
}

// It presses into the wall for one tick more, so that jump can be let go and pressed again.
static void try_wall_jumps(struct tactics *tactics, uint32_t uneven) {
    vec3 away = v3_unit(v3_across(tactics->trial.origin.state.motion.wall_normal, tactics->up));
    vec3 along = v3_is_zero(tactics->aside) ? v3_zero() : v3_cross(away, tactics->up);
    const vec3 ways[] = {away, v3_neg(away), along, v3_neg(along)};
    uint32_t even = v3_is_zero(along) ? 2 : 4;
    for (uint32_t i = 0; i < even + uneven; i++) {
        struct move move = jump_at(tactics, v3_neg(away), 1);
        if (i < even) {
            move.turn = 2;
            move.later = ways[i];
            try_jump(tactics, move);
        } else {
            move = jump_at(tactics, v3_neg(away), 1 + roll_ticks(tactics, tactics->rise / 2));
            vary_flight(tactics, &move, move.jump);
            move.turn = (uint16_t)(move.jump + 1 + roll_ticks(tactics, tactics->rise));
            move.later = v3_scale(any_heading(tactics), roll(tactics));
            amb_try_move(&tactics->trial, move);
        }
    }
}

static void try_leaps_on_the_spot(struct tactics *tactics) {
    struct move move = jump_at(tactics, v3_zero(), 0);
    move.flags |= MOVE_GRABS;
    try_jump(tactics, move);
    if (motion_has(&tactics->trial.origin.state.motion, MOTION_ON_ONE_WAY)) {
        move.flags = MOVE_CROUCHES;
        amb_try_move(&tactics->trial, move);
    }
}

static void try_leaps(struct tactics *tactics) {
    const amble_reach *reach = tactics->trial.reach;
    uint32_t closed = tactics->place->closed;
    uint32_t uneven = reach->desc.effort * (reach->is_2d ? TACTICS_UNEVEN_2D : TACTICS_UNEVEN_3D);
    if (tactics->place->standing == STANDING_AT_WALL) {
        try_wall_jumps(tactics, uneven / 2);
        return;
    }
    int quarter = quarter_of(tactics);
    bool on_ladder = tactics->place->standing == STANDING_ON_LADDER;
    for (int i = 0; i < HEADINGS; i += heading_step(tactics)) {
        // Each heading is tried from every other cell, and from all along a narrow way or from the far side of a perch.
        uint32_t round = (closed | closed << HEADINGS) >> i;
        bool is_closed = (round & 1) != 0;
        bool is_narrow = (round & 1u << 4) != 0 || ((round & 1u << 2) != 0 && (round & 1u << 6) != 0);
        if (is_closed || is_narrow || i / 2 == quarter || reach->is_2d || on_ladder) {
            try_leaps_along(tactics, heading(tactics, (float)i), false);
            try_own_moves(tactics, heading(tactics, (float)i));
        }
        if (is_closed && !reach->is_2d) {
            try_leaps_along(tactics, heading(tactics, (float)i + 0.3f + 0.4f * roll(tactics)), true);
        }
        for (uint32_t k = 0; k < (is_closed ? uneven : uneven / 4); k++) {
            try_uneven_leap(tactics, heading(tactics, (float)i + roll(tactics) - 0.5f));
        }
    }
    if (reach->is_2d || (quarter == 0 && ((tactics->place->flags & PLACE_IS_ROOFED) != 0 || reach->leaps_everywhere)) ||
        motion_has(&tactics->trial.origin.state.motion, MOTION_ON_ONE_WAY)) {
        try_leaps_on_the_spot(tactics);
    }
    aim_at_goals(tactics, true);
}

// Chance

static void try_anything(struct tactics *tactics, vec3 way) {
    enum standing standing = tactics->trial.bearing.standing;
    bool can_leap = standing == STANDING_ON_GROUND || standing == STANDING_ON_LADDER;
    float choice = roll(tactics);
    if (choice < 0.3f || !can_leap) {
        // Unlike a walk, this may end anywhere in a cell.
        bool fast = roll(tactics) < 0.3f;
        way = tactics->desc->floating ? v3_unit(v3_along(way, tactics->up, 2.0f * roll(tactics) - 1.0f)) : way;
        struct move move = move_along(fast ? way : v3_scale(way, tactics->careful_pace), fast ? MOVE_RUNS : 0);
        move.flags |= tactics->desc->crouch_height > 0.0f && !fast && roll(tactics) < 0.3f ? MOVE_CROUCHES : 0;
        move.flags |= state_is_swimming(&tactics->trial.origin.state) && roll(tactics) < 0.5f ? MOVE_DIVES : 0;
        float seconds = (fast ? 8.0f : 4.0f) * tactics->trial.reach->desc.cell / tactics->careful_speed;
        move.go = 1 + roll_ticks(tactics, trial_ticks(&tactics->trial, seconds));
        amb_try_move(&tactics->trial, move);
    } else if (choice < 0.45f) {
        try_leaps_along(tactics, way, false);
        try_own_moves(tactics, way);
    } else {
        try_uneven_leap(tactics, way);
    }
}

// The longest of the paths that come near, or 0.
static double period_near(const amble_reach *reach, amble_point at) {
    amble_bounds near = bounds_grow((amble_bounds){at, at}, (double)reach->range);
    double period = 0.0;
    for (const amble_reach_path *path = reach->desc.paths; path < reach->desc.paths + reach->desc.path_count; path++) {
        period = bounds_meet(&near, &path->bounds) ? max_d(period, path->period) : period;
    }
    return period;
}

// It stands still through a whole period, and tries something at each moment at which it rides or a body is near.
static void try_in_time(struct tactics *tactics, uint32_t tries) {
    struct trial *trial = &tactics->trial;
    const amble_reach *reach = trial->reach;
    double period = period_near(reach, amb_place_point(reach, tactics->place));
    uint32_t slot = trial_ticks(trial, TACTICS_SLOT);
    for (uint32_t ticks = 1u + roll_ticks(tactics, slot);
         (double)trial->wait * (double)reach->desc.dt < period && amb_trial_wait(trial, ticks); ticks = slot) {
        vec3 toward = amb_scout_find_mover(trial->scout, reach->range);
        if (v3_is_zero(toward) && trial->bearing.vehicle.body == 0) {
            continue;
        }
        face_grid(tactics);
        toward = v3_unit(v3_across(v3_across(toward, tactics->up), trial->scout->character.build.plane));
        for (uint32_t i = 0; i < tries; i++) {
            try_anything(tactics, !v3_is_zero(toward) && roll(tactics) < 0.5f ? toward : likely_heading(tactics));
        }
    }
}

static bool leaps_are_worth_it(const amble_reach *reach, const struct place *place) {
    if (place->standing != STANDING_ON_GROUND) {
        return place->standing == STANDING_AT_WALL || place->standing == STANDING_ON_LADDER;
    }
    amble_point at = amb_place_point(reach, place);
    amble_bounds near = bounds_grow((amble_bounds){at, at}, (double)reach->range);
    struct box_walk walk;
    box_walk_start(&walk, &reach->goal_tree, &near);
    for (uint32_t goal; box_walk_next(&walk, &goal);) {
        if (reach->goal_places[goal] == NO_PLACE) {
            return true;
        }
    }
    return reach->leaps_everywhere || amb_block_is_near(reach, &reach->busy, at, (double)reach->range, 0);
}

bool amb_has_errand(const amble_reach *reach, enum stage stage, const struct place *place) {
    if ((place->flags & PLACE_IS_END) != 0) {
        return false;
    }
    switch (stage) {
    case STAGE_WALK:
        return place->standing != STANDING_AT_WALL;
    case STAGE_LEAP:
        return leaps_are_worth_it(reach, place);
    default:
        return place->standing != STANDING_AT_WALL && place->standing != STANDING_IN_FLIGHT &&
               reach->desc.clock != NULL && period_near(reach, amb_place_point(reach, place)) > 0.0;
    }
}

// It was started in the air. The first move is the one that finds where the start really is.
static void try_falls(struct tactics *tactics) {
    amb_try_move(&tactics->trial, move_along(v3_zero(), 0));
    for (int i = 0; i < HEADINGS; i += heading_step(tactics)) {
        amb_try_move(&tactics->trial, move_along(heading(tactics, (float)i), MOVE_RUNS));
    }
}

static void press(struct tactics *tactics, uint32_t tries) {
    if (tactics->place->standing == STANDING_AT_WALL) {
        try_wall_jumps(tactics, tries / 4);
        return;
    }
    for (uint32_t i = 0; i < tries; i++) {
        try_anything(tactics, likely_heading(tactics));
    }
    if (amb_has_errand(tactics->trial.reach, STAGE_WAIT, tactics->place)) {
        try_in_time(tactics, 1 + tries / 16);
    }
}

void amb_run_errand(const amble_reach *reach, enum stage stage, struct errand *errand) {
    struct tactics tactics = {.desc = &reach->scouts[errand->worker].character.desc,
                              .place = place_at(reach, errand->place),
                              .dice = key_with(errand->place, stage)};
    amb_trial_open(&tactics.trial, reach, errand->worker, errand->place);
    tactics.cell = amb_cell_of(reach, &tactics.trial.bearing);
    face_grid(&tactics);
    size_up(&tactics);
    if (errand->place == 0 && stage == STAGE_WALK) {
        amb_trial_look_round(&tactics.trial);
    }
    if (tactics.place->standing == STANDING_IN_FLIGHT) {
        try_falls(&tactics);
    } else if (stage == STAGE_WALK) {
        try_walks(&tactics, errand);
    } else if (stage == STAGE_LEAP) {
        try_leaps(&tactics);
    } else if (stage == STAGE_PRESS) {
        press(&tactics, errand->tries);
    } else if (reach->is_2d || tactics.place->closed != 0 ||
               (quarter_of(&tactics) == 0 && tactics.place->vehicle == 0)) {
        try_in_time(&tactics, reach->desc.effort * (reach->is_2d ? 2 : 1));
    }
}
