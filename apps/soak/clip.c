#include "clip.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

#define MARK_SECONDS 0.25
#define LEAD_SECONDS 1.0 // Before the fault began.
#define TRIES 6

struct history *history_create(const struct scenery *scenery) {
    struct history *history =
        calloc(1, sizeof *history + (size_t)HISTORY_MARKS * scenery->part_count * sizeof *history->poses);
    for (size_t i = 0; history != NULL && i < HISTORY_MARKS; i++) {
        history->marks[i].poses = history->poses + i * scenery->part_count;
    }
    return history;
}

void history_note(struct history *history, const struct soak_stage *stage, const struct deed *deeds) {
    const struct lookout *lookout = &stage->lookout;
    uint64_t tick = amble_simulation_get_view(lookout->simulation).tick;
    memcpy(history->deeds[tick % HISTORY_TICKS], deeds, lookout->count * sizeof *deeds);
    history->mark_count = tick == 0 ? 0 : history->mark_count;
    history->tick = tick + 1;
    if (history->mark_count > 0 && (double)(tick - history->marks[(history->mark_count - 1) % HISTORY_MARKS].tick) <
                                       MARK_SECONDS * stage->scene->rate) {
        return;
    }
    struct mark *mark = &history->marks[history->mark_count++ % HISTORY_MARKS];
    mark->tick = tick;
    memcpy(mark->poses, lookout->sightings[0].poses, stage->scenery->part_count * sizeof *mark->poses);
    for (uint32_t i = 0; i < lookout->count; i++) {
        const struct sighting *sighting = &lookout->sightings[i];
        mark->feet[i] = sighting->feet;
        mark->standing[i] = sighting->footing == FOOTING_GROUND;
        mark->velocities[i] = mark->standing[i] ? sighting->velocity : xyz_add(sighting->velocity, sighting->carried);
    }
}

// A body on a path would start that afresh from its new place, so it is left at its beginning.
static amble_status set_the_scene(struct soak_stage *stage, const struct mark *mark, uint32_t count,
                                  amble_error *error) {
    amble_status status = soak_stage_reset(stage, count, error);
    for (uint32_t i = 1; i < stage->scenery->part_count && status == AMBLE_OK; i++) {
        uint32_t object = stage->scenery->parts[i].object;
        if (stage->scene->objects[object].path == NULL) {
            status = amble_entity_place(stage->lookout.simulation, object + 1, mark->poses[i], error);
        }
    }
    for (uint32_t i = 0; i < count && status == AMBLE_OK; i++) {
        status = soak_stage_command(stage, i, "teleport", mark->feet[i], error);
        status = status == AMBLE_OK ? soak_stage_command(stage, i, "launch_set", mark->velocities[i], error) : status;
    }
    for (uint32_t i = 0; i < count && status == AMBLE_OK; i++) {
        soak_stage_watch(stage, i);
    }
    return status;
}

static bool repeat(struct soak_stage *stage, const struct deed *deeds, bool with_respawns) {
    amble_error error;
    amble_intent intents[PARTY_MOST];
    for (uint32_t i = 0; i < stage->lookout.count; i++) {
        intents[i] = deeds[i].intent;
        if (deeds[i].respawned && with_respawns) {
            soak_stage_command(stage, i, "teleport", deeds[i].feet, &error);
            soak_stage_watch(stage, i);
        }
    }
    return soak_stage_tick(stage, intents, &error) == AMBLE_OK;
}

// The checker may need a moment more than it did, so the last intents are held for that.
static bool comes_again(const struct history *history, const struct mark *mark, struct soak_stage *stage, uint32_t bot,
                        enum fault_kind kind) {
    uint64_t end = history->tick + (uint64_t)(2 * MARK_SECONDS * stage->scene->rate);
    for (uint64_t tick = mark->tick; tick < end; tick++) {
        uint64_t known = tick < history->tick ? tick : history->tick - 1;
        if (!repeat(stage, history->deeds[known % HISTORY_TICKS], known == tick)) {
            return false;
        }
        if (kind == FAULT_NONE ? soak_stage_has_lost(stage, bot) : stage->verdicts[bot].kind == kind) {
            return true;
        }
    }
    return false;
}

static char *copy_recording(const struct soak_stage *stage, amble_error *error) {
    size_t length = 0;
    const char *text = amble_simulation_recording(stage->lookout.simulation, &length, error);
    char *copy = text != NULL ? strdup(text) : NULL;
    if (text != NULL && copy == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    return copy;
}

char *clip_fault(const struct history *history, const struct soak_stage *stage, struct soak_stage *spare, uint32_t bot,
                 struct verdict verdict, amble_error *error) {
    double lead = (verdict.seconds + LEAD_SECONDS) * stage->scene->rate;
    int tries = 0;
    for (uint64_t back = 1; back <= history->mark_count && back <= HISTORY_MARKS && tries < TRIES; back++) {
        const struct mark *mark = &history->marks[(history->mark_count - back) % HISTORY_MARKS];
        uint64_t age = history->tick - mark->tick;
        bool suits = back == history->mark_count || ((double)age >= lead && mark->standing[bot]);
        if (!suits || age > HISTORY_TICKS) {
            continue;
        }
        tries++;
        if (set_the_scene(spare, mark, stage->lookout.count, error) != AMBLE_OK) {
            return NULL;
        }
        if (comes_again(history, mark, spare, bot, verdict.kind)) {
            return copy_recording(spare, error);
        }
    }
    return copy_recording(stage, error);
}
