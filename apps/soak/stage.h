// A simulation of the soak's scene that holds one party of bots and no other character, with a checker on each.
#ifndef AMB_SOAK_STAGE_H
#define AMB_SOAK_STAGE_H

#include "judge.h"
#include "lookout.h"

#define PARTY_MOST LOOKOUT_MOST_CHARACTERS

// Set the first three, and zero the rest. It serves one party after another.
struct soak_stage {
    const amble_scene *scene;
    const struct scenery *scenery;
    const char *engine;

    amble_snapshot *start; // NULL on an engine that cannot be saved.
    struct figure figure;
    struct lookout lookout;
    struct judge judges[PARTY_MOST];
    struct verdict verdicts[PARTY_MOST]; // On the last tick.
};

// Goes back to the scene's first tick, with so many copies of its first character. It records.
amble_status soak_stage_reset(struct soak_stage *stage, uint32_t count, amble_error *error);
void soak_stage_release(struct soak_stage *stage);

// Gives a bot a command that takes a position or a vector.
amble_status soak_stage_command(struct soak_stage *stage, uint32_t bot, const char *key, xyz value, amble_error *error);

// Has a bot's checker start afresh, after a teleport.
void soak_stage_watch(struct soak_stage *stage, uint32_t bot);

// Takes an intent for each bot.
amble_status soak_stage_tick(struct soak_stage *stage, const amble_intent *intents, amble_error *error);

// The scenery as a bot last saw it.
struct survey soak_stage_survey(const struct soak_stage *stage, uint32_t bot);

bool soak_stage_has_lost(const struct soak_stage *stage, uint32_t bot);

#endif
