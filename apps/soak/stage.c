#include "stage.h"

#include "base/error.h"

#include <stdlib.h>

static amble_status rebuild(struct soak_stage *stage, amble_error *error) {
    const amble_scene *scene = stage->scene;
    struct lookout *lookout = &stage->lookout;
    amble_simulation_desc desc = amble_default_simulation();
    desc.engine = stage->engine;
    desc.record = true;
    soak_stage_release(stage);
    *lookout = (struct lookout){stage->scenery, amble_simulation_create(scene, &desc, error),
                                .poses = calloc(2 * (size_t)stage->scenery->part_count, sizeof *lookout->poses)};
    if (lookout->simulation == NULL || lookout->poses == NULL) {
        return lookout->simulation == NULL ? error->status : amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    amble_simulation_set_inputs(lookout->simulation, NULL);
    for (uint32_t i = scene->first_character + 1; i < scene->object_count; i++) {
        if (scene->objects[i].character != NULL) {
            amble_entity_remove(lookout->simulation, i + 1, NULL);
        }
    }
    stage->start = amble_snapshot_create(NULL, NULL);
    if (stage->start != NULL && amble_simulation_save(lookout->simulation, stage->start, NULL) != AMBLE_OK) {
        amble_snapshot_destroy(stage->start);
        stage->start = NULL;
    }
    return AMBLE_OK;
}

amble_status soak_stage_reset(struct soak_stage *stage, uint32_t count, amble_error *error) {
    const struct scene_object *model = &stage->scene->objects[stage->scene->first_character];
    struct lookout *lookout = &stage->lookout;
    amble_status status = stage->start != NULL ? amble_simulation_restore(lookout->simulation, stage->start, error)
                                               : rebuild(stage, error);
    stage->figure = figure_of(model->character);
    lookout->count = count;
    lookout->characters[0] = stage->scene->first_character + 1;
    for (uint32_t i = 1; i < count && status == AMBLE_OK; i++) {
        lookout->characters[i] = amble_simulation_spawn(lookout->simulation, model->name, NULL, error);
        status = lookout->characters[i] == 0 ? error->status : AMBLE_OK;
    }
    if (status == AMBLE_OK) {
        lookout_look(lookout);
    }
    return status;
}

void soak_stage_release(struct soak_stage *stage) {
    amble_simulation_destroy(stage->lookout.simulation);
    amble_snapshot_destroy(stage->start);
    free(stage->lookout.poses);
    stage->lookout = (struct lookout){0};
    stage->start = NULL;
}

amble_status soak_stage_command(struct soak_stage *stage, uint32_t bot, const char *key, xyz value,
                                amble_error *error) {
    return amble_entity_command(stage->lookout.simulation, stage->lookout.characters[bot], key,
                                (const double[]){value.x, value.y, value.z}, 3, NULL, error);
}

void soak_stage_watch(struct soak_stage *stage, uint32_t bot) {
    lookout_look(&stage->lookout);
    judge_begin(&stage->judges[bot], stage->scenery, &stage->figure, &stage->lookout.sightings[bot]);
}

amble_status soak_stage_tick(struct soak_stage *stage, const amble_intent *intents, amble_error *error) {
    struct lookout *lookout = &stage->lookout;
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0; i < lookout->count && status == AMBLE_OK; i++) {
        status = amble_entity_steer(lookout->simulation, lookout->characters[i], &intents[i], error);
    }
    status = status == AMBLE_OK ? amble_simulation_step(lookout->simulation, error) : status;
    if (status != AMBLE_OK) {
        return status;
    }
    lookout_look(lookout);
    for (uint32_t i = 0; i < lookout->count; i++) {
        stage->verdicts[i] = judge_tick(&stage->judges[i], &lookout->sightings[i], 1 / stage->scene->rate);
    }
    return AMBLE_OK;
}

struct survey soak_stage_survey(const struct soak_stage *stage, uint32_t bot) {
    return (struct survey){stage->scenery, stage->lookout.sightings[bot].poses, stage->figure.layers, false};
}

bool soak_stage_has_lost(const struct soak_stage *stage, uint32_t bot) {
    const struct sighting *last = &stage->lookout.sightings[bot];
    struct survey survey = soak_stage_survey(stage, bot);
    if (stage->figure.floats) {
        return off_the_map(&survey, last->feet, last->velocity, xyz_unit(xyz_scale(last->velocity, -1)));
    }
    return last->footing == FOOTING_NONE && off_the_map(&survey, last->feet, last->velocity, last->up);
}
