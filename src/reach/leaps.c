// Jumps and drops. Even ones go as far or as high as can be; uneven ones are left to the dice.
#include "reach/tactics.h"

// Uneven jumps for each inviting heading. A 2D level has few places, and each has no neighbours to try what it missed.
#define TACTICS_UNEVEN_3D 1u
#define TACTICS_UNEVEN_2D 12u

// On a floor of more than so many places, each tries this share of the rarer leaps.
#define TACTICS_SMALL_FLOOR 100u
#define TACTICS_SHARE 0.3f

// The cosine of a heading that is nearer to square with a wall than its neighbours are.
#define TACTICS_SQUARE 0.9f

// From a perch, it looks for others this many times as finely.
#define TACTICS_LOOKS_FROM_PERCH 4u

// With air jumps, once for height and once for distance.
void amb_try_jump(struct tactics *tactics, struct move move) {
    for (uint32_t i = 1; i <= (tactics->desc->air_jumps > 0 ? 2U : 1U); i++) {
        move.again = tactics->desc->air_jumps > 0 ? (uint16_t)(i * tactics->rise + 1) : MOVE_NEVER;
        amb_try_move(&tactics->trial, move);
    }
}

// Up to speed, and far enough beyond to meet a brink that the next such run would meet too soon.
struct going amb_run_up_along(struct tactics *tactics, vec3 way) {
    uint32_t more = trial_ticks(&tactics->trial, 2.5f * tactics->trial.reach->desc.cell / tactics->top_speed);
    return amb_try_run_up(&tactics->trial, jump_at(tactics, way, MOVE_NEVER - 2), tactics->run_up + more);
}

// Without much control in the air, a high ledge takes a run: it backs away, turns, and is at the wall when it is
// highest.
static void try_run_at_wall(struct tactics *tactics, vec3 square) {
    struct move move = jump_at(tactics, v3_neg(square), MOVE_NEVER - 2);
    move.later = square;
    move.turn = (uint16_t)(tactics->run_up + tactics->rise);
    for (int i = 0; i < 3; i++, move.turn = (uint16_t)(2 * move.turn / 3)) {
        struct going going = amb_try_run_up(&tactics->trial, move, 2 * (move.turn + 2 * tactics->run_up));
        if (going.end == GOING_WALL && going.ticks > move.turn) {
            uint32_t run = going.ticks - move.turn;
            uint32_t lead = 7 * tactics->rise / 8;
            move.jump = (uint16_t)(going.ticks - (lead < run ? lead : run / 2));
            move.go = (uint16_t)going.ticks;
            amb_try_jump(tactics, move);
            return;
        }
    }
}

void amb_try_leaps_along(struct tactics *tactics, vec3 way, uint32_t leaps) {
    struct going going = amb_run_up_along(tactics, way);
    if (going.end != GOING_BRINK) {
        struct move move = jump_at(tactics, way, going.end == GOING_WALL ? going.ticks - 1 : tactics->run_up);
        // Squarely into a wall, or it would slide along that and past a narrow ledge.
        vec3 square = v3_unit(v3_neg(v3_across(going.wall, tactics->up)));
        if (v3_dot(square, way) > TACTICS_SQUARE) {
            move.later = square;
            move.turn = v3_equal(square, way) ? MOVE_NEVER : move.jump;
            if ((leaps & LEAP_RUN_AT_WALL) != 0) {
                try_run_at_wall(tactics, square);
            }
        }
        if ((leaps & LEAP_UP) != 0) {
            amb_try_jump(tactics, move);
        }
        return;
    }
    if ((leaps & LEAP_DROP) != 0) {
        struct move move = move_along(way, jump_at(tactics, way, 0).flags);
        amb_try_move(&tactics->trial, move);
        // Back under the brink, once it is clear of that.
        move.turn = (uint16_t)(going.ticks + tactics->rise / 4);
        move.later = v3_neg(way);
        amb_try_move(&tactics->trial, move);
        // And straight down.
        move = move_along(v3_scale(way, 0.5f * tactics->careful_pace), MOVE_LETS_GO);
        move.go = (uint16_t)trial_ticks(&tactics->trial, 2.0f * (going.distance + tactics->trial.reach->desc.cell) /
                                                             tactics->careful_speed);
        amb_try_move(&tactics->trial, move);
    }
    if ((leaps & LEAP_AT_EDGE) != 0 && tactics->coyote > 0) {
        amb_try_jump(tactics, jump_at(tactics, way, going.ticks - 1));
    }
    if ((leaps & LEAP_LAST_MOMENT) != 0) {
        amb_try_jump(tactics, jump_at(tactics, way, going.ticks - 1 + tactics->coyote));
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

void amb_try_uneven_leap(struct tactics *tactics, vec3 way) {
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
    struct going going = amb_run_up_along(tactics, way);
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

void amb_try_own_moves(struct tactics *tactics, vec3 way) {
    const amble_reach_desc *desc = &tactics->trial.reach->desc;
    for (uint32_t i = 0; i < desc->move_count; i++) {
        struct move move = move_along(way, 0);
        move.own = (uint8_t)(i + 1);
        move.go = (uint16_t)desc->moves[i].count;
        amb_try_move(&tactics->trial, move);
    }
}

// It presses into the wall for one tick more, so that jump can be let go and pressed again.
void amb_try_wall_jumps(struct tactics *tactics, uint32_t uneven) {
    vec3 away = v3_unit(v3_across(tactics->trial.origin.state.motion.wall_normal, tactics->up));
    vec3 along = v3_is_zero(tactics->aside) ? v3_zero() : v3_cross(away, tactics->up);
    const vec3 ways[] = {away, v3_neg(away), along, v3_neg(along)};
    uint32_t even = v3_is_zero(along) ? 2 : 4;
    for (uint32_t i = 0; i < even + uneven; i++) {
        struct move move = jump_at(tactics, v3_neg(away), 1);
        if (i < even) {
            move.turn = 2;
            move.later = ways[i];
            amb_try_jump(tactics, move);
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
    amb_try_jump(tactics, move);
    if (motion_has(&tactics->trial.origin.state.motion, MOTION_ON_ONE_WAY)) {
        move.flags = MOVE_CROUCHES;
        amb_try_move(&tactics->trial, move);
    }
}

static bool is_near_unmet_goal(const amble_reach *reach, amble_point at) {
    amble_bounds near = bounds_grow((amble_bounds){at, at}, (double)reach->range);
    struct box_walk walk;
    box_walk_start(&walk, &reach->goal_tree, &near);
    for (uint32_t goal; box_walk_next(&walk, &goal);) {
        if (reach->goal_places[goal] == NO_PLACE) {
            return true;
        }
    }
    return false;
}

bool amb_leaps_are_worth_it(const amble_reach *reach, const struct place *place) {
    if (place->standing != STANDING_ON_GROUND) {
        return place->standing == STANDING_AT_WALL || place->standing == STANDING_ON_LADDER;
    }
    amble_point at = amb_place_point(reach, place);
    return reach->leaps_everywhere || is_near_unmet_goal(reach, at) ||
           amb_block_is_near(reach, &reach->busy, at, busy_block(reach, BUSY_NEAR), BUSY_NEAR);
}

static bool has_reason_to_jump(const struct tactics *tactics, vec3 way) {
    const amble_reach *reach = tactics->trial.reach;
    amble_point ahead = point_add(tactics->trial.bearing.feet, v3_scale(way, 0.45f * reach->range));
    return reach->leaps_everywhere || tactics->place->vehicle != 0 ||
           amb_block_is_near(reach, &reach->busy, ahead, busy_block(reach, BUSY_ABOVE), BUSY_ABOVE) ||
           is_near_unmet_goal(reach, tactics->trial.bearing.feet);
}

// Along the edge of a wide floor each place has many like it, so they share out all but the longest jump.
static bool is_its_turn(struct tactics *tactics) {
    const amble_reach *reach = tactics->trial.reach;
    uint32_t size = floor_size(reach, tactics->trial.place);
    return reach->is_2d || size <= TACTICS_SMALL_FLOOR || roll(tactics) < TACTICS_SHARE * (float)reach->desc.effort;
}

static void leap_toward_edge(struct tactics *tactics, int number, uint32_t uneven) {
    vec3 way = heading(tactics, (float)number);
    uint32_t leaps = LEAP_LAST_MOMENT | LEAP_UP | (is_its_turn(tactics) ? LEAP_AT_EDGE | LEAP_RUN_AT_WALL : 0U);
    amb_try_leaps_along(tactics, way, leaps | (is_its_turn(tactics) ? LEAP_DROP : 0U));
    if (!tactics->trial.reach->is_2d && is_its_turn(tactics)) {
        amb_try_leaps_along(tactics, heading(tactics, (float)number + 0.3f + 0.4f * roll(tactics)), LEAP_LAST_MOMENT);
    }
    if ((tactics->place->outlook.brinks >> number & 1) != 0 && tactics->desc->jump_speed > 0.0f) {
        const amble_reach *reach = tactics->trial.reach;
        uint32_t looks =
            floor_size(reach, tactics->trial.place) <= TACTICS_PERCH && !reach->is_2d ? TACTICS_LOOKS_FROM_PERCH : 1;
        for (uint32_t k = 0; k < looks; k++) {
            amb_try_perches_along(tactics,
                                  heading(tactics, (float)number - 0.5f + ((float)k + roll(tactics)) / (float)looks));
        }
    }
    for (uint32_t k = 0; k < uneven; k++) {
        if (is_its_turn(tactics)) {
            amb_try_uneven_leap(tactics, heading(tactics, (float)number + roll(tactics) - 0.5f));
        }
    }
}

// Each heading is tried from every other cell, and from all along a narrow way or from the far side of a perch.
static bool leaps_from_here(const struct tactics *tactics, int number) {
    uint32_t closed = tactics->place->outlook.closed;
    uint32_t round = (closed | closed << HEADINGS) >> number;
    bool is_narrow = (round & 1u << 2) != 0 && (round & 1u << 6) != 0;
    return (round & 1) == 0 && (is_narrow || (round & 1u << 4) != 0 || number / 2 == quarter_of(tactics) ||
                                tactics->trial.reach->is_2d || tactics->place->standing == STANDING_ON_LADDER);
}

// A narrow runway need not lie along the grid, and the longest jump needs all of it.
static void try_slanting_run_ups(struct tactics *tactics, int number) {
    const amble_reach *reach = tactics->trial.reach;
    bool is_runway = !reach->is_2d && tactics->place->outlook.brinks != 0 &&
                     floor_size(reach, tactics->trial.place) <= TACTICS_SMALL_FLOOR;
    for (int side = -1; side <= 1 && is_runway; side += 2) {
        float slant = (float)side * (0.1f + 0.3f * roll(tactics));
        amb_try_leaps_along(tactics, heading(tactics, (float)number + slant), LEAP_LAST_MOMENT);
    }
}

void amb_try_leaps(struct tactics *tactics) {
    const amble_reach *reach = tactics->trial.reach;
    const struct place *place = tactics->place;
    uint32_t uneven = reach->desc.effort * (reach->is_2d ? TACTICS_UNEVEN_2D : TACTICS_UNEVEN_3D);
    if (place->standing == STANDING_AT_WALL) {
        amb_try_wall_jumps(tactics, uneven / 2);
        return;
    }
    for (int i = 0; i < HEADINGS; i += heading_step(tactics)) {
        vec3 way = heading(tactics, (float)i);
        if ((place->outlook.inviting >> i & 1) != 0) {
            leap_toward_edge(tactics, i, uneven);
        } else if (leaps_from_here(tactics, i)) {
            bool jumps = place->standing == STANDING_ON_LADDER || has_reason_to_jump(tactics, way);
            amb_try_leaps_along(tactics, way, LEAP_LAST_MOMENT | (jumps ? LEAP_UP : 0U));
            try_slanting_run_ups(tactics, i);
            for (uint32_t k = 0; k < uneven / 4 && jumps; k++) {
                amb_try_uneven_leap(tactics, heading(tactics, (float)i + roll(tactics) - 0.5f));
            }
        } else {
            continue;
        }
        amb_try_own_moves(tactics, way);
    }
    if (reach->is_2d || (quarter_of(tactics) == 0 && (place->outlook.is_roofed || reach->leaps_everywhere)) ||
        motion_has(&tactics->trial.origin.state.motion, MOTION_ON_ONE_WAY)) {
        try_leaps_on_the_spot(tactics);
    }
    amb_aim_at_goals(tactics, true);
}
