// amble replay: plays a recording again, and compares each tick.
#include "base/version.h"
#include "commands.h"
#include "files.h"
#include "options.h"
#include "scene/inputs.h"

#include <amble/simulation.h>

#include <string.h>

static int replay(const amble_scene *scene, const amble_inputs *recording, const char *engine) {
    amble_simulation_desc desc = amble_default_simulation();
    desc.engine = engine == NULL && recording->recording != NULL ? recording->recording->engine : engine;
    desc.report = print_finding;
    amble_error error;
    uint64_t difference = AMBLE_NO_TICK;
    amble_simulation *simulation = amble_simulation_create(scene, &desc, &error);
    if (simulation == NULL || amble_simulation_replay(simulation, recording, &difference, &error) != AMBLE_OK) {
        amble_simulation_destroy(simulation);
        return print_failure(&error);
    }
    amble_simulation_view view = amble_simulation_get_view(simulation);
    amble_simulation_destroy(simulation);
    if (difference != AMBLE_NO_TICK) {
        printf("%s: the replay first differs on tick %llu\n", recording->path, (unsigned long long)difference);
        if (recording->recording != NULL && strcmp(recording->recording->release, AMB_RELEASE) != 0) {
            printf("Release %s recorded it, and this is " AMB_RELEASE ", so a correction between the two may be why.\n"
                   "To renew it: amble run SCENE --input OLD --record NEW\n",
                   recording->recording->release);
        }
        return EXIT_FAULTS;
    }
    printf("%s: all %llu ticks agree\nfingerprint %016llx\n", recording->path, (unsigned long long)view.tick,
           (unsigned long long)view.fingerprint);
    return EXIT_DONE;
}

int replay_command(int argc, char **argv) {
    const char *path = NULL;
    const char *recording_path = NULL;
    const char *engine = NULL;
    struct level_options level = LEVEL_DEFAULTS;
    const struct argument arguments[] = {
        {"SCENE", NULL, "the scene or mesh file that it was recorded on", .text = &path},
        {"RECORDING", NULL, "from amble run --record, a soak or the playground", .text = &recording_path},
        {"--engine", "E", "level, ode or jolt (the recording's)", .text = &engine},
        MOVER_ARGUMENT(level),
        LEVEL_ARGUMENTS(level),
        {0},
    };
    int status = EXIT_BAD_INPUT;
    if (!parse_arguments(
            &(struct usage){"amble replay",
                            "Plays a recording again. If it differs, names the first such tick and exits with 1.",
                            arguments},
            argc, argv, &status)) {
        return status;
    }
    amble_scene *scene = load_scene(path, &level);
    amble_inputs *recording = scene != NULL ? load_inputs(scene, recording_path) : NULL;
    status = recording != NULL ? replay(scene, recording, engine) : EXIT_BAD_INPUT;
    amble_inputs_destroy(recording);
    amble_scene_destroy(scene);
    return status;
}
