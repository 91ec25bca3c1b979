#include "reach/trial.h"

#include "base/error.h"
#include "base/memory.h"
#include "reach/atlas.h"

// Seconds. A flight that lasts longer has left the map, unless bounds say otherwise or it is sliding on something.
#define TRIAL_LONGEST_FALL 10.0f
#define TRIAL_LONGEST_FLIGHT 40.0f

// Seconds in which a flight that gets nowhere is given up, as when it clings to a wall.
#define TRIAL_STALL 1.5f

// Cells that one walk adds. Long walks make routes with few stops, but those of one batch cover the same ground.
#define TRIAL_LONGEST_WALK 24u

void amb_trial_open(struct trial *trial, const amble_reach *reach, uint32_t worker, uint32_t place) {
    *trial =
        (struct trial){.reach = reach, .scout = &reach->scouts[worker], .notes = &reach->notes[worker], .place = place};
    place_moment(reach, place_at(reach, place), &trial->origin);
    scout_load(trial->scout, &trial->origin);
    amb_scout_set_time(trial->scout, scout_tick(trial->scout));
    trial->bearing = amb_scout_bearing(trial->scout);
}

static struct finding *note_finding(struct trial *trial, const struct bearing *bearing, uint32_t known) {
    struct worker_notes *notes = trial->notes;
    void *grown = amb_grow(&trial->reach->desc.allocator, notes->findings, &notes->capacity, notes->count + 1,
                           sizeof *notes->findings);
    if (grown == NULL) {
        amb_fail(&trial->scout->failure, AMBLE_NO_MEMORY, "out of memory for the search");
        return NULL;
    }
    notes->findings = grown;
    struct finding *finding = &notes->findings[notes->count++];
    finding->kind = FINDING_PLACE;
    finding->known = known;
    finding->has_flown = trial->pilot.has_flown;
    finding->from_brink = trial->from_brink;
    finding->last_stood = trial->last_stood;
    finding->bearing = *bearing;
    finding->move = trial->move;
    finding->move.go = trial->pilot.move.go;
    if (known == NO_PLACE) {
        scout_save(trial->scout, &finding->moment);
    }
    return finding;
}

static void note_goals(struct trial *trial) {
    const amble_reach *reach = trial->reach;
    const struct scout *scout = trial->scout;
    amble_bounds feet = {scout->character.state.motion.feet, scout->character.state.motion.feet};
    struct box_walk walk;
    box_walk_start(&walk, &reach->goal_tree, &feet);
    for (uint32_t goal; box_walk_next(&walk, &goal);) {
        if (reach->goal_places[goal] == NO_PLACE && goal != trial->last_goal &&
            (reach->desc.judge == NULL ||
             reach->desc.judge(reach->desc.user, scout->worker, goal, &scout->character))) {
            struct bearing bearing = amb_scout_bearing(scout);
            struct finding *finding = note_finding(trial, &bearing, NO_PLACE);
            if (finding != NULL) {
                finding->kind = FINDING_GOAL;
                finding->goal = trial->last_goal = goal;
            }
        }
    }
}

static bool is_in_flight(const struct trial *trial) {
    return amb_scout_standing(trial->scout) == STANDING_IN_FLIGHT;
}

static void begin_move(struct trial *trial, struct move move) {
    scout_load(trial->scout, &trial->origin);
    move.wait = trial->wait;
    trial->move = move;
    trial->pilot = (struct pilot){move, trial->reach->desc.moves, .ticks = trial->wait};
    trial->last_stood = trial->origin.state.motion.feet;
    trial->from_brink = false;
    trial->last_goal = NO_PLACE;
}

void amb_trial_look_round(struct trial *trial) {
    begin_move(trial, move_along(v3_zero(), 0));
    note_goals(trial);
}

static bool is_beyond(double at, double min, double max, float gravity) {
    return (at < min && gravity <= 0.0f) || (at > max && gravity >= 0.0f);
}

// A jump may go over the top of the bounds, and a vehicle may go anywhere.
static bool is_out_of_bounds(const struct trial *trial, bool in_flight) {
    const amble_bounds *bounds = &trial->reach->desc.bounds;
    const struct motion_state *own = &trial->scout->character.state.motion;
    if (!trial->reach->has_bounds || bounds_hold(bounds, &(amble_bounds){own->feet, own->feet}) ||
        (!in_flight && motion_has(own, MOTION_GROUND_MOVES))) {
        return false;
    }
    vec3 gravity = in_flight ? amble_world_gravity_at(&trial->scout->world, own->feet) : v3_zero();
    return is_beyond(own->feet.x, bounds->min.x, bounds->max.x, gravity.x) ||
           is_beyond(own->feet.y, bounds->min.y, bounds->max.y, gravity.y) ||
           is_beyond(own->feet.z, bounds->min.z, bounds->max.z, gravity.z);
}

static void note_exit(struct trial *trial) {
    struct bearing bearing = amb_scout_bearing(trial->scout);
    struct finding *finding = note_finding(trial, &bearing, NO_PLACE);
    if (finding != NULL) {
        finding->kind = FINDING_EXIT;
    }
}

// False if the move ends there: it failed, left the map or was crushed, which few games let a player live through.
static bool take_tick(struct trial *trial) {
    const amble_character *character = &trial->scout->character;
    bool was_in_flight = is_in_flight(trial);
    amble_intent intent = amb_pilot_steer(&trial->pilot, character, was_in_flight);
    if (!amb_scout_step(trial->scout, &intent) || motion_has(&character->state.motion, MOTION_CRUSHED)) {
        return false;
    }
    bool in_flight = is_in_flight(trial);
    trial->from_brink |= in_flight && !was_in_flight && !intent.jump;
    if (is_out_of_bounds(trial, in_flight)) {
        note_exit(trial);
        return false;
    }
    trial->last_stood = in_flight ? trial->last_stood : character->state.motion.feet;
    if (trial->reach->unmet_goals > 0) {
        note_goals(trial);
    }
    return true;
}

// A jump off a wall forgets how it came there, so these can be places. It takes the first touch, and the highest.
static void note_wall(struct trial *trial, bool *has_touched, bool *has_peaked) {
    const amble_character *character = &trial->scout->character;
    const struct motion_state *own = &character->state.motion;
    bool jumps = character->desc.wall_jump[0] > 0.0f || character->desc.wall_jump[1] > 0.0f;
    bool touches = jumps && character->state.mode == AMBLE_MODE_AIR && !v3_is_zero(own->wall_normal);
    bool falls = v3_dot(own->velocity, own->up) <= 0.0f;
    if (touches && (!*has_touched || (falls && !*has_peaked))) {
        struct bearing bearing = amb_scout_bearing(trial->scout);
        bearing.standing = STANDING_AT_WALL;
        bearing.normal = own->wall_normal;
        note_finding(trial, &bearing, NO_PLACE);
    }
    *has_touched = touches;
    *has_peaked = touches && falls;
}

static void finish_move(struct trial *trial) {
    const amble_reach *reach = trial->reach;
    const amble_character *character = &trial->scout->character;
    const struct motion_state *own = &character->state.motion;
    uint32_t stall = trial_ticks(trial, TRIAL_STALL + character->desc.mantle_time);
    uint32_t longest_fall = reach->has_bounds ? UINT32_MAX : trial_ticks(trial, TRIAL_LONGEST_FALL);
    uint32_t longest = trial_ticks(trial, TRIAL_LONGEST_FLIGHT);
    longest += trial->move.own != 0 ? trial->move.go : 0U;
    amble_point before = own->feet;
    uint32_t falling = 0;
    float farthest = 0.0f;
    bool has_touched = false;
    bool has_peaked = false;
    for (uint32_t tick = 1; tick <= longest && take_tick(trial); tick++) {
        bool in_flight = is_in_flight(trial);
        if (amb_pilot_is_done(&trial->pilot, character, in_flight, reach->desc.dt)) {
            struct bearing bearing = amb_scout_bearing(trial->scout);
            note_finding(trial, &bearing, NO_PLACE);
            return;
        }
        note_wall(trial, &has_touched, &has_peaked);
        falling =
            character->state.mode == AMBLE_MODE_AIR && in_flight && v3_is_zero(own->wall_normal) ? falling + 1 : 0;
        if (falling == longest_fall) {
            note_exit(trial);
            return;
        }
        farthest = max_f(farthest, v3_length(point_sub(own->feet, before)));
        if (tick % stall == 0) {
            if (in_flight && farthest < 0.1f * reach->desc.cell) {
                return;
            }
            before = own->feet;
            farthest = 0.0f;
        }
    }
}

void amb_try_move(struct trial *trial, struct move move) {
    begin_move(trial, move);
    finish_move(trial);
}

bool amb_trial_wait(struct trial *trial, uint32_t ticks) {
    begin_move(trial, move_along(v3_zero(), 0));
    trial->move.wait = trial->pilot.move.wait = trial->wait + ticks;
    for (uint32_t i = 0; i < ticks; i++) {
        if (!take_tick(trial)) {
            return false;
        }
        if (is_in_flight(trial)) {
            finish_move(trial);
            return false;
        }
    }
    trial->wait += ticks;
    scout_save(trial->scout, &trial->origin);
    trial->bearing = amb_scout_bearing(trial->scout);
    return true;
}

static bool meets_wall(const struct trial *trial) {
    const struct motion_state *own = &trial->scout->character.state.motion;
    return v3_dot(own->wall_normal, v3_unit(trial->scout->character.state.move)) < -0.2f ||
           motion_has(own, MOTION_TOO_STEEP);
}

static void stop_on_a_copy(struct trial *trial) {
    struct moment moment;
    struct pilot pilot = trial->pilot;
    amble_point last_stood = trial->last_stood;
    scout_save(trial->scout, &moment);
    trial->pilot.move.go = (uint16_t)(pilot.ticks - trial->wait);
    finish_move(trial);
    scout_load(trial->scout, &moment);
    trial->pilot = pilot;
    trial->last_stood = last_stood;
    trial->from_brink = false;
}

// In the frame of what it stands on. Stepping onto something else counts as a long way.
static float distance_between(const struct bearing *a, const struct bearing *b) {
    return same_body(&a->vehicle, &b->vehicle) ? v3_length(point_sub(a->at, b->at)) : FLT_MAX;
}

// What a walk meets in its first two cells is beside its place, and the first such thing counts.
static void note_end(const struct trial *trial, struct going *going, uint32_t cells, bool is_brink) {
    if (going->end == GOING_OPEN && cells < 2) {
        going->end = is_brink ? GOING_BRINK : GOING_WALL;
        going->distance = v3_length(point_sub(trial->last_stood, trial->bearing.feet));
    }
}

// A walk has come into another cell. False if that is known, and the walk ends.
static bool enter_cell(struct trial *trial, const struct bearing *bearing) {
    uint32_t known = amb_find_place(trial->reach, trial->scout, bearing, FLT_MAX);
    if (known != NO_PLACE && known != trial->place) {
        note_finding(trial, bearing, known);
        return false;
    }
    stop_on_a_copy(trial);
    return true;
}

struct going amb_try_walk(struct trial *trial, struct move move, float speed) {
    const amble_reach *reach = trial->reach;
    uint32_t patience = trial_ticks(trial, 2.0f * reach->desc.cell / speed);
    struct going going = {.end = GOING_OPEN};
    struct bearing checked = trial->bearing;
    uint64_t last_key = amb_cell_of(reach, &checked).key;
    begin_move(trial, move);
    for (uint32_t ticks = 1, cells = 0; cells < TRIAL_LONGEST_WALK && ticks < MOVE_NEVER; ticks++) {
        bool goes_on = take_tick(trial);
        if (!goes_on || is_in_flight(trial)) {
            note_end(trial, &going, cells, true);
            if (goes_on) {
                finish_move(trial);
            }
            break;
        }
        struct bearing now = amb_scout_bearing(trial->scout);
        float gone = distance_between(&now, &checked);
        // What does not move it at all on the first tick never will.
        bool is_stuck = (ticks == 1 && gone == 0.0f) || (ticks % patience == 0 && gone < 0.25f * reach->desc.cell);
        if (is_stuck || meets_wall(trial)) {
            note_end(trial, &going, cells, false);
        }
        uint64_t key = amb_cell_of(reach, &now).key;
        if ((key != last_key && !enter_cell(trial, &now)) || is_stuck) {
            break;
        }
        cells += key != last_key;
        last_key = key;
        checked = ticks % patience == 0 ? now : checked;
    }
    return going;
}

struct going amb_try_run_up(struct trial *trial, struct move move, uint32_t ticks) {
    struct going going = {.end = GOING_OPEN};
    begin_move(trial, move);
    for (; going.ticks < ticks && going.end == GOING_OPEN; going.ticks++) {
        bool goes_on = take_tick(trial);
        if (!goes_on || is_in_flight(trial) || meets_wall(trial)) {
            note_end(trial, &going, 0, goes_on && is_in_flight(trial));
            going.wall = trial->scout->character.state.motion.wall_normal;
        }
    }
    return going;
}
