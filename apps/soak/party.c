#include "party.h"

#include "bot.h"

#include <amble/units.h>

// A bot that has stayed put this long makes a real effort to leave, so that being stuck shows.
#define RESTLESS_SECONDS 2.5

// When it changes its mind: the odds that it holds its next move for long, which is what brings out a cycle,
#define HOLD_CHANCE 0.08
#define HOLD_LEAST_SECONDS 4.0
#define HOLD_MOST_SECONDS 10.0
// and that it makes for another of its party.
#define SEEK_CHANCE 0.5

// The odds that it keeps to a climbable region that it finds itself in, or on.
#define CLIMB_CHANCE 0.5

// At finding a start that is on a map, before the scene's own is taken.
#define MAP_TRIES 16

struct member {
    struct soak_bot *result;
    struct bot bot;
    xyz last_stood;
    uint64_t last_stood_tick;
    bool respawned; // Before this tick.
    bool at_rungs;
};

struct party {
    const struct soak *soak;
    struct venue *venue;
    struct soak_stage *stage;
    struct member members[PARTY_MOST];
    uint32_t count;
    uint64_t tick;
    amble_error *error;
};

// The top of a map's outer wall is no part of its level.
static bool is_on_the_map(const amble_scene *scene, xyz feet) {
    for (uint32_t i = 0; i < scene->grid_count; i++) {
        const amble_grid *grid = &scene->grids[i];
        double column = (feet.x - grid->origin.x) / (double)grid->width;
        double row = (grid->origin.y - feet.y) / (double)grid->height;
        if (column >= 0 && column <= grid->columns && row > 0.5 && row <= grid->rows) {
            return true;
        }
    }
    return scene->grid_count == 0;
}

static amble_vec3 gravity_at(void *world, amble_point at) {
    return amble_world_gravity_at(world, at);
}

// For one that floats, no floor tells the inside of a level from its outside, so it starts where the scene has it.
static xyz choose_start(struct party *party, uint32_t i) {
    const struct soak_stage *stage = party->stage;
    struct survey survey = soak_stage_survey(stage, i);
    struct pull pull = {gravity_at, amble_simulation_world(stage->lookout.simulation)};
    xyz feet = stage->scene->objects[stage->scene->first_character].pose.position;
    xyz spot = feet;
    for (int tries = 0; tries < MAP_TRIES && !stage->figure.floats; tries++) {
        find_start(&survey, &stage->figure, pull, &party->members[i].bot.dice, &spot);
        if (is_on_the_map(stage->scene, spot)) {
            return spot;
        }
    }
    return feet;
}

// Beside the first of its party if there is room, or else anywhere.
static amble_status start_afresh(struct party *party, uint32_t i) {
    struct soak_stage *stage = party->stage;
    struct member *member = &party->members[i];
    amble_status status = AMBLE_OK;
    if (i == 0 || soak_stage_command(stage, i, "teleport_safely", stage->judges[0].last.feet, NULL) != AMBLE_OK) {
        status = soak_stage_command(stage, i, "teleport", choose_start(party, i), party->error);
    }
    soak_stage_watch(stage, i);
    member->last_stood = stage->judges[i].last.feet;
    member->last_stood_tick = party->tick;
    return status;
}

static void keep_row(const struct party *party, uint32_t i) {
    const struct lookout *lookout = &party->stage->lookout;
    const struct member *member = &party->members[i];
    struct trace_row row;
    for (uint32_t cursor = 0; member->result->rows != NULL && amb_next_trace_row(lookout->simulation, &cursor, &row);) {
        if (row.entity == lookout->characters[i]) {
            // A copy's name goes when the stage is reset.
            bool on_a_copy = amble_simulation_find(lookout->simulation, row.ground) > party->stage->scene->object_count;
            row.ground = on_a_copy ? "bot" : row.ground;
            member->result->rows[party->tick] = (struct soak_row){row, member->respawned};
        }
    }
}

static amble_status record(const struct party *party, uint32_t i, struct soak_fault *fault) {
    struct venue *venue = party->venue;
    fault->at = amble_point_from_metres(party->soak->scene->units, fault->at);
    fault->recording = clip_fault(venue->history, &venue->stage, &venue->spare, i, fault->verdict, party->error);
    return fault->recording != NULL ? AMBLE_OK : party->error->status;
}

static amble_status note_fault(const struct party *party, uint32_t i) {
    struct soak_bot *result = party->members[i].result;
    struct verdict verdict = party->stage->verdicts[i];
    result->counts[verdict.kind]++;
    if (result->fault_count == SOAK_KEPT_FAULTS) {
        return AMBLE_OK;
    }
    struct soak_fault *fault = &result->faults[result->fault_count++];
    *fault = (struct soak_fault){verdict, party->tick, party->stage->judges[i].last.feet, NULL};
    return record(party, i, fault);
}

static amble_status respawn(struct party *party, uint32_t i) {
    const struct member *member = &party->members[i];
    struct soak_bot *result = member->result;
    amble_status status = AMBLE_OK;
    if (result->falls++ == 0) {
        double seconds = (double)(party->tick - member->last_stood_tick) / party->stage->scene->rate;
        result->first_fall =
            (struct soak_fault){{FAULT_NONE, SCENE_NONE, .seconds = seconds}, party->tick, member->last_stood, NULL};
        status = record(party, i, &result->first_fall);
    }
    return status == AMBLE_OK ? start_afresh(party, i) : status;
}

static void try_to_leave(const struct party *party, uint32_t i, struct bot *bot) {
    const struct figure *figure = &party->stage->figure;
    const struct sighting *last = &party->stage->judges[i].last;
    struct survey survey = soak_stage_survey(party->stage, i);
    xyz heading = {0};
    bool clear = false;
    for (int tries = 0; tries < 12 && !clear; tries++) {
        heading = random_heading(figure, last->up, &bot->dice);
        clear = room_to_walk(&survey, figure, last->feet, last->up, heading);
    }
    bot_insist(bot, heading, !clear, 1.5);
}

// Often it leaves the choice to the bot.
static void choose_next_move(struct party *party, uint32_t i) {
    const struct soak_stage *stage = party->stage;
    const struct sighting *last = &stage->judges[i].last;
    struct bot *bot = &party->members[i].bot;
    if (stage->judges[i].stuck.still.seconds > RESTLESS_SECONDS) {
        try_to_leave(party, i, bot);
    } else if (dice_chance(&bot->dice, HOLD_CHANCE)) {
        xyz heading = random_heading(&stage->figure, last->up, &bot->dice);
        bool jumping = dice_chance(&bot->dice, 0.25);
        bot_insist(bot, heading, jumping, dice_between(&bot->dice, HOLD_LEAST_SECONDS, HOLD_MOST_SECONDS));
    } else if (party->count > 1 && dice_chance(&bot->dice, SEEK_CHANCE)) {
        uint64_t other = (i + 1 + dice_bits(&bot->dice) % (party->count - 1)) % party->count;
        xyz heading = figure_heading(&stage->figure, xyz_sub(stage->judges[other].last.feet, last->feet), last->up);
        bool jumping = dice_chance(&bot->dice, 0.25);
        bot_insist(bot, heading, jumping, dice_between(&bot->dice, 0.5, 2));
    }
}

// Few would take hold of a ladder by chance, so each decides as it comes to one.
static void consider_climbing(struct party *party, uint32_t i) {
    const struct sighting *last = &party->stage->judges[i].last;
    struct member *member = &party->members[i];
    struct dice *dice = &member->bot.dice;
    struct survey survey = soak_stage_survey(party->stage, i);
    bool was_at_rungs = member->at_rungs;
    struct segment feet = {last->feet, last->feet};
    member->at_rungs = survey_nearest_climbable(&survey, feet, party->stage->figure.radius).object != SCENE_NONE;
    if (member->at_rungs && (!was_at_rungs || member->bot.seconds <= 0) && dice_chance(dice, CLIMB_CHANCE)) {
        xyz way = xyz_scale(last->up, dice_chance(dice, 0.65) ? 1 : -1);
        xyz aside = random_heading(&party->stage->figure, last->up, dice);
        way = xyz_unit(xyz_along(way, aside, dice_chance(dice, 0.3) ? 1 : 0));
        bool jumping = dice_chance(dice, 0.15);
        bot_insist(&member->bot, way, jumping, dice_between(dice, 0.3, 3));
    }
}

static amble_status roam_one_tick(struct party *party) {
    struct soak_stage *stage = party->stage;
    amble_intent intents[PARTY_MOST];
    struct deed deeds[PARTY_MOST];
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0; i < party->count && status == AMBLE_OK; i++) {
        struct member *member = &party->members[i];
        member->respawned = soak_stage_has_lost(stage, i);
        status = member->respawned ? respawn(party, i) : AMBLE_OK;
        if (stage->figure.climbs && stage->scenery->has_climbable) {
            consider_climbing(party, i);
        }
        if (member->bot.seconds <= 0) {
            choose_next_move(party, i);
        }
        bot_think(&member->bot, &stage->figure, stage->judges[i].last.up, 1 / stage->scene->rate);
        intents[i] = member->bot.intent;
        deeds[i] = (struct deed){intents[i], member->respawned, stage->judges[i].last.feet};
    }
    if (status != AMBLE_OK) {
        return status;
    }
    history_note(party->venue->history, stage, deeds);
    status = soak_stage_tick(stage, intents, party->error);
    party->tick++;
    for (uint32_t i = 0; i < party->count && status == AMBLE_OK; i++) {
        struct member *member = &party->members[i];
        const struct judge *judge = &stage->judges[i];
        keep_row(party, i);
        member->result->metres += xyz_length(figure_level(&stage->figure, judge->frame.moved, judge->last.up));
        // One that floats leaves a level by the last wall that it touches.
        if (stage->figure.floats ? xyz_length(judge->last.wall) > 0 : judge->last.footing == FOOTING_GROUND) {
            member->last_stood = judge->last.feet;
            member->last_stood_tick = party->tick;
        }
        status = stage->verdicts[i].kind != FAULT_NONE ? note_fault(party, i) : AMBLE_OK;
    }
    return status;
}

amble_status party_roam(const struct soak *soak, struct venue *venue, uint32_t first, uint32_t count,
                        amble_error *error) {
    struct party party = {soak, venue, &venue->stage, .count = count, .error = error};
    amble_status status = soak_stage_reset(party.stage, count, error);
    for (uint32_t i = 0; i < count && status == AMBLE_OK; i++) {
        party.members[i] =
            (struct member){&soak->bots[first + i], .bot = bot_create(dice_seeded(soak->seed, first + i))};
        status = start_afresh(&party, i);
        keep_row(&party, i);
    }
    while (status == AMBLE_OK && party.tick < soak->ticks) {
        status = roam_one_tick(&party);
    }
    for (uint32_t i = 0; i < count && status == AMBLE_OK; i++) {
        soak->bots[first + i].fingerprint = amble_simulation_get_view(party.stage->lookout.simulation).fingerprint;
    }
    return status;
}
