// A place's turn, and the moves of the stages that go by chance: waiting for bodies, and pressing a trap.
#include "reach/tactics.h"

#include "math/pose.h"

// Seconds between tries, near a body that moves.
#define TACTICS_SLOT 0.25f

// Seconds. A run-up or a rise that would take longer is cut short.
#define TACTICS_LONGEST 5.0f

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

// More often than not, one near a closed heading.
static vec3 likely_heading(struct tactics *tactics) {
    for (int i = 0; i < 4; i++) {
        int number = (int)(HEADINGS * roll(tactics));
        if ((tactics->place->outlook.closed >> number & 1) != 0) {
            return heading(tactics, (float)number + roll(tactics) - 0.5f);
        }
    }
    return any_heading(tactics);
}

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
        amb_try_leaps_along(tactics, way, LEAP_ALL);
        amb_try_own_moves(tactics, way);
    } else {
        amb_try_uneven_leap(tactics, way);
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

// Onto a body that will be at `spot` when it lands, and off one onto new ground.
static void try_changing_over(struct tactics *tactics, vec3 spot) {
    struct trial *trial = &tactics->trial;
    if (trial->bearing.standing != STANDING_ON_GROUND || tactics->desc->jump_speed == 0.0f) {
        return;
    }
    if (!v3_is_zero(spot) && tactics->place->outlook.brinks != 0) {
        amb_jump_to(tactics, v3_along(spot, v3_unit(v3_across(spot, tactics->up)),
                                      3.0f * tactics->desc->radius * roll(tactics)));
    }
    for (int i = 0; i < HEADINGS && trial->bearing.vehicle.body != 0; i += 2) {
        if ((tactics->place->outlook.closed >> i & 1) != 0) {
            amb_try_perches_along(tactics, heading(tactics, (float)i));
        }
    }
}

// It stands still through a whole period, and tries something at each moment at which it rides, or a body is near
// or will be by the end of a jump.
static void try_in_time(struct tactics *tactics, uint32_t tries) {
    struct trial *trial = &tactics->trial;
    const amble_reach *reach = trial->reach;
    double period = period_near(reach, amb_place_point(reach, tactics->place));
    uint32_t slot = trial_ticks(trial, TACTICS_SLOT);
    for (uint32_t ticks = 1u + roll_ticks(tactics, slot);
         (double)trial->wait * (double)reach->desc.dt < period && amb_trial_wait(trial, ticks); ticks = slot) {
        vec3 toward = amb_scout_find_mover(trial->scout, reach->range);
        amb_scout_set_time(trial->scout, trial->bearing.tick + tactics->run_up + 2 * tactics->rise);
        vec3 coming = amb_scout_find_mover(trial->scout, reach->range);
        toward = v3_is_zero(toward) ? coming : toward;
        if (v3_is_zero(toward) && trial->bearing.vehicle.body == 0) {
            continue;
        }
        face_grid(tactics);
        try_changing_over(tactics, coming);
        toward = v3_unit(v3_across(v3_across(toward, tactics->up), trial->scout->character.build.plane));
        for (uint32_t i = 0; i < tries; i++) {
            try_anything(tactics, !v3_is_zero(toward) && roll(tactics) < 0.5f ? toward : likely_heading(tactics));
        }
    }
}

bool amb_has_errand(const amble_reach *reach, enum stage stage, const struct place *place) {
    switch (stage) {
    case STAGE_WALK:
        return place->standing != STANDING_AT_WALL;
    case STAGE_LEAP:
        return amb_leaps_are_worth_it(reach, place);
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
        amb_try_wall_jumps(tactics, tries / 4);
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
        amb_try_walks(&tactics, errand);
    } else if (stage == STAGE_LEAP) {
        amb_try_leaps(&tactics);
    } else if (stage == STAGE_PRESS) {
        press(&tactics, errand->tries);
    } else if (reach->is_2d || tactics.place->outlook.closed != 0 ||
               (quarter_of(&tactics) == 0 && tactics.place->vehicle == 0)) {
        bool is_alone = reach->is_2d || floor_size(reach, errand->place) <= TACTICS_PERCH;
        try_in_time(&tactics, reach->desc.effort * (is_alone ? 3 : 1));
    }
}
