// amble run: plays a scene with no window.
#include "commands.h"
#include "files.h"
#include "options.h"
#include "plot.h"
#include "scene/output_file.h"
#include "soak/bot.h"
#include "summary.h"
#include "trace_file.h"

#include <string.h>

enum output {
    OUTPUT_TRACE,
    OUTPUT_PLOT,
    OUTPUT_RECORD,
    OUTPUTS,
};

struct run {
    const char *path, *input_path, *engine;
    const char *output_paths[OUTPUTS];
    uint64_t ticks;
    struct level_options level;

    amble_scene *scene;
    amble_inputs *inputs;
    amble_simulation *simulation;
    struct output_file outputs[OUTPUTS];
    struct plot plot;
    struct bot bot;
    bool wanders, respawned;
    uint32_t falls;
    amble_error error;
};

static bool open_outputs(struct run *run) {
    for (int i = 0; i < OUTPUTS; i++) {
        const char *path = run->output_paths[i];
        bool taken = same_file(path, run->path) || same_file(path, run->input_path);
        for (int k = 0; k < i; k++) {
            taken = taken || (path != NULL && run->output_paths[k] != NULL && strcmp(path, run->output_paths[k]) == 0);
        }
        if (taken) {
            (void)snprintf(run->error.message, sizeof run->error.message,
                           "%s: this run already reads or writes that file", path);
        }
        if (taken || (path != NULL && amb_output_open(&run->outputs[i], path, &run->error) != AMBLE_OK)) {
            return false;
        }
    }
    return true;
}

// To the end of a recording, or two seconds past the last input, and at least ten seconds.
static uint64_t natural_length(const struct run *run) {
    const amble_inputs *inputs = run->inputs != NULL ? run->inputs : &run->scene->inputs;
    if (inputs->recording != NULL) {
        return inputs->recording->ticks;
    }
    double last = inputs->command_count > 0 ? inputs->commands[inputs->command_count - 1].tick : 0;
    return (uint64_t)fmax(last + 2 * run->scene->rate, (run->wanders ? 30 : 10) * run->scene->rate);
}

// On a bare level a bot walks the character about, and starts it again when it falls off.
static amble_status wander(struct run *run) {
    const amble_scene *scene = run->scene;
    amble_entity player = scene->first_character + 1;
    const struct scene_object *object = &scene->objects[scene->first_character];
    struct figure figure = figure_of(object->character);
    run->respawned = amble_entity_get_view(run->simulation, player).pose.position.y < scene->bottom - 2;
    run->falls += run->respawned;
    bot_think(&run->bot, &figure, (xyz){0, 1, 0}, 1 / scene->rate);
    amble_status status =
        run->respawned ? amble_entity_place(run->simulation, player, object->pose, &run->error) : AMBLE_OK;
    return status == AMBLE_OK ? amble_entity_steer(run->simulation, player, &run->bot.intent, &run->error) : status;
}

static void write_rows(struct run *run, uint64_t tick) {
    struct trace_row row;
    bool wanted = run->outputs[OUTPUT_TRACE].stream != NULL || run->outputs[OUTPUT_PLOT].stream != NULL;
    for (uint32_t cursor = 0; wanted && amb_next_trace_row(run->simulation, &cursor, &row);) {
        if (run->outputs[OUTPUT_TRACE].stream != NULL) {
            write_trace_row(run->outputs[OUTPUT_TRACE].stream, tick, &row, run->respawned ? "respawned" : NULL);
        }
        if (run->outputs[OUTPUT_PLOT].stream != NULL && strcmp(row.mode, "body") != 0) {
            plot_add(&run->plot, &row, run->respawned);
        }
    }
}

static bool play(struct run *run) {
    if (run->outputs[OUTPUT_TRACE].stream != NULL) {
        write_trace_header(run->outputs[OUTPUT_TRACE].stream);
    }
    write_rows(run, 0);
    for (uint64_t tick = 1; tick <= run->ticks; tick++) {
        if ((run->wanders && wander(run) != AMBLE_OK) ||
            amble_simulation_step(run->simulation, &run->error) != AMBLE_OK) {
            return false;
        }
        write_rows(run, tick);
    }
    return true;
}

static bool finish_outputs(struct run *run) {
    FILE *plot = run->outputs[OUTPUT_PLOT].stream;
    if (plot != NULL && !plot_write(&run->plot, run->scene, plot)) {
        run->error = (amble_error){AMBLE_NO_MEMORY, "amble: out of memory for the plot"};
        return false;
    }
    if (run->outputs[OUTPUT_RECORD].stream != NULL) {
        size_t length = 0;
        const char *text = amble_simulation_recording(run->simulation, &length, &run->error);
        if (text == NULL) {
            return false;
        }
        (void)fwrite(text, 1, length, run->outputs[OUTPUT_RECORD].stream);
    }
    for (int i = 0; i < OUTPUTS; i++) {
        if (run->outputs[i].stream != NULL && amb_output_commit(&run->outputs[i], &run->error) != AMBLE_OK) {
            return false;
        }
    }
    return true;
}

static int run_scene(struct run *run) {
    if (run->input_path != NULL && (run->inputs = load_inputs(run->scene, run->input_path)) == NULL) {
        return EXIT_BAD_INPUT;
    }
    amble_simulation_desc desc = amble_default_simulation();
    desc.engine = run->engine == NULL && run->inputs != NULL && run->inputs->recording != NULL
                      ? run->inputs->recording->engine
                      : run->engine;
    desc.record = run->output_paths[OUTPUT_RECORD] != NULL;
    desc.report = print_finding;
    run->wanders = run->scene->bare && run->inputs == NULL;
    run->bot = bot_create(dice_seeded(1, 0));
    run->ticks = run->ticks == UINT64_MAX ? natural_length(run) : run->ticks;
    run->simulation = amble_simulation_create(run->scene, &desc, &run->error);
    if (run->simulation != NULL && run->inputs != NULL) {
        amble_simulation_set_inputs(run->simulation, run->inputs);
    }
    if (run->simulation == NULL || !open_outputs(run) || !play(run) || !finish_outputs(run)) {
        return print_failure(&run->error);
    }
    print_summary(run->path, run->simulation, run->falls);
    return EXIT_DONE;
}

int run_command(int argc, char **argv) {
    struct run run = {.ticks = UINT64_MAX, .level = LEVEL_DEFAULTS};
    const struct argument arguments[] = {
        {"SCENE", NULL, "a scene, or a mesh file or a map on which a default character walks about", .text = &run.path},
        {"--input", "FILE", "inputs or a recording, in place of the scene's own", .text = &run.input_path},
        {"--ticks", "N", "how many to play (ten seconds, or to the end of the inputs)", .count = &run.ticks,
         .max = SCENE_MAX_TICKS},
        {"--engine", "E", "level, ode or jolt (level, or ode if something is dynamic)", .text = &run.engine},
        {"--trace", "FILE", "write every tick as CSV", .text = &run.output_paths[OUTPUT_TRACE]},
        {"--plot", "FILE.svg", "draw the paths from above and from the side", .text = &run.output_paths[OUTPUT_PLOT]},
        {"--record", "FILE", "write a recording for amble replay", .text = &run.output_paths[OUTPUT_RECORD]},
        MOVER_ARGUMENT(run.level),
        LEVEL_ARGUMENTS(run.level),
        {0},
    };
    int status = EXIT_BAD_INPUT;
    if (!parse_arguments(&(struct usage){"amble run",
                                         "Plays a scene with no window, and prints where its characters end.",
                                         arguments},
                         argc, argv, &status)) {
        return status;
    }
    run.scene = load_scene(run.path, &run.level);
    status = run.scene != NULL ? run_scene(&run) : EXIT_BAD_INPUT;
    for (int i = 0; i < OUTPUTS; i++) {
        amb_output_discard(&run.outputs[i]);
    }
    plot_release(&run.plot);
    amble_simulation_destroy(run.simulation);
    amble_inputs_destroy(run.inputs);
    amble_scene_destroy(run.scene);
    return status;
}
