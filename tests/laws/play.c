#include "play.h"

#include "base/error.h"
#include "soak/judge.h"
#include "soak/lookout.h"

#define FAR_RADII 24 // From the start, past all that a plan has.

struct panel {
    struct scenery scenery;
    amble_pose poses[2 * (PLAN_MOST_SOLIDS + 1)];
    struct lookout lookout;
    struct judge judges[PLAN_MOST_WALKERS];
};

// A plan that starts a walker in a solid is at fault itself.
static void convene(struct panel *panel, const struct plan *plan, amble_error *error) {
    lookout_look(&panel->lookout);
    for (uint32_t i = 0; i < plan->walker_count; i++) {
        struct figure figure = figure_of(&plan->walkers[i].desc);
        const struct sighting *first = &panel->lookout.sightings[i];
        judge_begin(&panel->judges[i], &panel->scenery, &figure, first);
        if (first->footing != FOOTING_GROUND || xyz_distance(first->feet, plan->walkers[i].feet) > 1e-3) {
            amb_fail(error, AMBLE_INVALID, "walker%u does not start on clear ground", (unsigned)i);
        }
    }
}

static void judge(struct panel *panel, struct play *play, double dt) {
    lookout_look(&panel->lookout);
    for (uint32_t i = 0; i < play->walker_count; i++) {
        struct verdict verdict = judge_tick(&panel->judges[i], &panel->lookout.sightings[i], dt);
        if (verdict.kind != FAULT_NONE && play->offences[verdict.kind].tick == 0) {
            play->offences[verdict.kind] = (struct offence){play->ticks, i, verdict.detail};
        }
    }
}

static void note_places(struct play *play, const struct lookout *lookout, const struct setting *setting, double dt) {
    bool grounded = true;
    bool crushed = false;
    for (uint32_t i = 0; i < play->walker_count; i++) {
        amble_view view =
            amble_character_view(amble_entity_get_view(lookout->simulation, lookout->characters[i]).character);
        play->feet[play->ticks][i] = setting_undo(setting, view.feet, play->ticks * dt);
        grounded = grounded && view.grounded;
        crushed = crushed || view.crushed;
    }
    play->uncrushed_ticks += !crushed && play->uncrushed_ticks + 1 == play->ticks;
    play->last_stood = grounded ? play->ticks : play->last_stood;
    play->grounded_ticks += grounded && play->grounded_ticks + 1 == play->ticks;
}

// A walker alone among fixed things has gone far off; or, with no cue to come, it lies still or keeps making way.
static bool is_over(const struct play *play, const struct plan *plan) {
    xyz feet = play->feet[play->ticks][0];
    double radius = (double)plan->walkers[0].desc.radius;
    if (plan->walker_count > 1 || xyz_distance(feet, play->feet[0][0]) > FAR_RADII * radius) {
        return plan->walker_count == 1;
    }
    uint32_t half_second = plan->rate / 2;
    if (play->ticks <= plan->cues[plan->cue_count - 1].beat * plan->rate / BEATS + 2 * half_second) {
        return false;
    }
    double lately = greater(xyz_distance(feet, play->feet[play->ticks - half_second][0]),
                            xyz_distance(feet, play->feet[play->ticks - 1][0]));
    bool makes_way =
        play->ticks > 3 * plan->rate && xyz_distance(feet, play->feet[play->ticks - 2 * plan->rate][0]) > 3 * radius;
    return makes_way || (lately < 1e-6 && play->last_stood == play->ticks && plan_is_all_fixed(plan));
}

static void play_scene(struct play *play, const struct plan *plan, const struct setting *setting, uint32_t ticks,
                       struct panel *panel, bool judged) {
    double dt = 1.0 / plan->rate;
    uint32_t end = ticks > 0 ? ticks : plan->beats * plan->rate / BEATS;
    note_places(play, &panel->lookout, setting, dt);
    if (judged) {
        convene(panel, plan, &play->failure);
    }
    while (play->ticks < end && (ticks > 0 || !is_over(play, plan)) &&
           amble_simulation_step(panel->lookout.simulation, &play->failure) == AMBLE_OK) {
        play->ticks++;
        note_places(play, &panel->lookout, setting, dt);
        if (judged) {
            judge(panel, play, dt);
        }
    }
}

static amble_scene *read_plan(const struct plan *plan, const struct setting *setting, amble_error *error) {
    struct text text = {0};
    plan_write(plan, setting, &text);
    amble_scene *scene = amble_scene_parse(text.bytes, text.length, "world.toml", NULL, error);
    amb_text_release(&text);
    return scene;
}

void play_plan(struct play *play, const struct plan *plan, const struct setting *setting, uint32_t ticks, bool judged) {
    play->ticks = play->uncrushed_ticks = play->grounded_ticks = play->last_stood = 0;
    play->walker_count = plan->walker_count;
    play->failure.status = AMBLE_OK;
    for (int kind = 0; kind < FAULT_KINDS; kind++) {
        play->offences[kind].tick = 0;
    }
    struct panel panel = {0};
    amble_scene *scene = read_plan(plan, setting, &play->failure);
    amble_simulation *simulation = scene != NULL ? amble_simulation_create(scene, NULL, &play->failure) : NULL;
    if (simulation != NULL &&
        (!judged || scenery_create(&panel.scenery, scene->objects, scene->object_count, &play->failure) == AMBLE_OK)) {
        panel.lookout = (struct lookout){&panel.scenery, simulation, panel.poses, .count = plan->walker_count};
        for (uint32_t i = 0; i < plan->walker_count; i++) {
            panel.lookout.characters[i] = scene->first_character + 1 + i;
        }
        play_scene(play, plan, setting, ticks, &panel, judged);
    }
    scenery_release(&panel.scenery);
    amble_simulation_destroy(simulation);
    amble_scene_destroy(scene);
}
