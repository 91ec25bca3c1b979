// amble reach: where the first character can get to, and where it cannot get back from.
#include "reach.h"

#include "commands.h"
#include "files.h"
#include "options.h"
#include "scene/output_file.h"
#include "scene/text.h"
#include "soak/pool.h"

#include <amble/units.h>

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

struct request {
    const char *from, *to, *record, *folder, *plot;
    double cell;
    uint64_t effort, threads, max_places, seconds;
    bool json;
};

#define PROGRESS_SECONDS 5

struct stopwatch {
    const amble_scene *scene;
    time_t start, shown;
    uint64_t limit;
};

static volatile sig_atomic_t is_interrupted;

// A second one ends the program.
static void interrupt(int number) {
    is_interrupted = 1;
    (void)signal(number, SIG_DFL);
}

static bool show_progress(void *user, const amble_reach_view *view) {
    struct stopwatch *watch = user;
    time_t now = time(NULL);
    if (now - watch->shown >= PROGRESS_SECONDS) {
        (void)fprintf(stderr, "%u s of at most %u: %.0f %s reached; %u of %u places have moves still to try\n",
                      (unsigned)(now - watch->start), (unsigned)watch->limit, view->area, area_unit(watch->scene),
                      (unsigned)view->waiting, (unsigned)view->places);
        watch->shown = now;
    }
    return !is_interrupted && (uint64_t)(now - watch->start) < watch->limit;
}

static void explain_stop(struct reach_result *result, const struct request *request) {
    char *why = result->cut_short;
    if (amble_reach_get_view(result->reach).places >= request->max_places) {
        (void)snprintf(why, sizeof result->cut_short, "the level has more than %u places; raise --cell or --max-places",
                       (unsigned)request->max_places);
    } else if (is_interrupted) {
        (void)snprintf(why, sizeof result->cut_short, "it was interrupted");
    } else {
        (void)snprintf(why, sizeof result->cut_short, "the level takes more than %u s; raise --cell or --seconds",
                       (unsigned)request->seconds);
    }
}

// X,Y,Z in the scene's units.
static bool read_point(const amble_scene *scene, const char *text, amble_point *point) {
    double parts[3];
    for (int i = 0; i < 3; i++) {
        char *end;
        parts[i] = strtod(text, &end);
        end += strspn(end, " ");
        if (end == text + strspn(text, " ") || !isfinite(parts[i]) || *end != (i < 2 ? ',' : '\0')) {
            return false;
        }
        text = end + 1;
    }
    *point = amble_point_to_metres(scene->units, (amble_point){parts[0], parts[1], parts[2]});
    return true;
}

static amble_status search(struct reach_result *result, const struct request *request, amble_error *error) {
    const amble_scene *scene = result->scene;
    amble_quest quest = amble_default_quest();
    amble_point from;
    amble_point to;
    if (request->from != NULL && !read_point(scene, request->from, &from)) {
        return amb_fail(error, AMBLE_INVALID, "amble reach: --from is \"%s\", but must be X,Y,Z", request->from);
    }
    quest.from = request->from != NULL ? &from : NULL;
    if (request->to != NULL && scene_find_object(scene, request->to) != SCENE_NONE) {
        quest.to_object = request->to;
    } else if (request->to != NULL && read_point(scene, request->to, &to)) {
        quest.to = &to;
    } else if (request->to != NULL) {
        return amb_fail(error, AMBLE_INVALID, "amble reach: --to is \"%s\", which is neither an object of %s nor X,Y,Z",
                        request->to, scene->path);
    }
    struct stopwatch watch = {scene, time(NULL), time(NULL), request->seconds};
    (void)signal(SIGINT, interrupt);
    struct pool *pool = pool_create((uint32_t)request->threads, error);
    amble_reach_desc desc = amble_default_reach();
    desc.cell = (float)request->cell / scene->units.per_metre;
    desc.effort = (uint32_t)request->effort;
    desc.max_places = (uint32_t)request->max_places;
    desc.workers = (uint32_t)request->threads;
    desc.parallel_for = pool_run;
    desc.parallel_for_user = pool;
    desc.progress = show_progress;
    desc.progress_user = &watch;
    result->reach = pool != NULL ? amble_reach_scene(scene, &quest, &desc, error) : NULL;
    pool_destroy(pool);
    if (result->reach == NULL) {
        return error->status;
    }
    result->found = amble_reach_goal(result->reach, scene->object_count);
    amble_reach_view view = amble_reach_get_view(result->reach);
    if (!view.finished && result->found == AMBLE_REACH_NONE) {
        explain_stop(result, request);
        return AMBLE_OK;
    }
    // With no ground there are no traps, and no way to a secret. A level must not pass its tests for that.
    uint32_t first = 0;
    while (first < view.places && amble_reach_place(result->reach, first).kind == AMBLE_PLACE_MOMENT) {
        first++;
    }
    if (first == view.places && result->found == AMBLE_REACH_NONE) {
        return amb_fail(error, AMBLE_NOT_FOUND,
                        "%s: from its start the character comes to no ground; move it, or give --from", scene->path);
    }
    return AMBLE_OK;
}

// With no path it only proves the route.
static amble_status record_route(amble_reach *reach, uint32_t place, const char *path, amble_error *error) {
    size_t length = 0;
    const char *text = amble_reach_recording(reach, place, &length, error);
    if (text == NULL || path == NULL) {
        return text == NULL ? error->status : AMBLE_OK;
    }
    return amb_text_save(&(struct text){.bytes = (char *)text, .length = (uint32_t)length}, path, error);
}

static amble_status record_marks(amble_reach *reach, const char *folder, amble_error *error) {
    uint32_t counts[AMBLE_MARK_EXIT + 1] = {0};
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0; i < amble_reach_get_view(reach).marks && status == AMBLE_OK; i++) {
        amble_mark mark = amble_reach_mark(reach, i);
        if (mark.kind <= AMBLE_MARK_EXIT) {
            char path[OUTPUT_PATH_BYTES];
            mark_path(folder, mark.kind, ++counts[mark.kind], path, sizeof path);
            status = record_route(reach, mark.last, path, error);
        }
    }
    return status;
}

// Without --to: the way into the first trap, or else out of the first exit, or else to the place that takes longest.
static uint32_t place_to_show(const amble_reach *reach) {
    amble_reach_view view = amble_reach_get_view(reach);
    for (uint32_t kind = AMBLE_MARK_TRAP; kind <= AMBLE_MARK_EXIT; kind++) {
        for (uint32_t i = 0; i < view.marks; i++) {
            if (amble_reach_mark(reach, i).kind == kind) {
                return amble_reach_mark(reach, i).last;
            }
        }
    }
    uint32_t farthest = 0;
    for (uint32_t i = 0; i < view.places; i++) {
        farthest = amble_reach_place(reach, i).ticks > amble_reach_place(reach, farthest).ticks ? i : farthest;
    }
    return farthest;
}

static amble_status write_files(const struct reach_result *result, const struct request *request,
                                struct output_file *plot, amble_error *error) {
    amble_status status = AMBLE_OK;
    if (result->found != AMBLE_REACH_NONE) {
        status = record_route(result->reach, result->found, request->record, error);
    } else if (request->record != NULL && request->to == NULL) {
        status = record_route(result->reach, place_to_show(result->reach), request->record, error);
    }
    if (status == AMBLE_OK && request->folder != NULL) {
        status = record_marks(result->reach, request->folder, error);
    }
    if (status == AMBLE_OK && request->plot != NULL) {
        status = write_reach_map(result, plot->stream, error);
        status = status == AMBLE_OK ? amb_output_commit(plot, error) : status;
    }
    return status;
}

// A file that cannot be written is refused before the search, and not after it.
static amble_status check_outputs(const amble_scene *scene, const struct request *request, struct output_file *plot,
                                  amble_error *error) {
    if (same_file(request->record, scene->path) || same_file(request->plot, scene->path)) {
        return amb_fail(error, AMBLE_INVALID, "amble reach: that would replace the scene");
    }
    if (request->record != NULL && request->plot != NULL &&
        (strcmp(request->record, request->plot) == 0 || same_file(request->record, request->plot))) {
        return amb_fail(error, AMBLE_INVALID, "amble reach: --record and --plot name one file");
    }
    if (request->folder != NULL && mkdir(request->folder, 0777) != 0 && errno != EEXIST) {
        return amb_fail(error, AMBLE_IO, "%s: cannot make it: %s", request->folder, strerror(errno));
    }
    struct output_file record = {0};
    amble_status status = request->record != NULL ? amb_output_open(&record, request->record, error) : AMBLE_OK;
    amb_output_discard(&record);
    return status == AMBLE_OK && request->plot != NULL ? amb_output_open(plot, request->plot, error) : status;
}

static int search_and_report(const amble_scene *scene, const struct request *request) {
    struct reach_result result = {scene, .to = request->to, .effort = (uint32_t)request->effort,
                                  .folder = request->folder};
    struct output_file plot = {0};
    amble_error error;
    amble_status status = check_outputs(scene, request, &plot, &error);
    status = status == AMBLE_OK ? search(&result, request, &error) : status;
    status = status == AMBLE_OK ? write_files(&result, request, &plot, &error) : status;
    amb_output_discard(&plot);
    if (status == AMBLE_OK && request->json) {
        status = print_reach_json(&result, &error);
    } else if (status == AMBLE_OK) {
        print_reach_summary(&result);
    }
    if (status == AMBLE_OK && result.cut_short[0] != '\0') {
        (void)fflush(stdout);
        status = amb_fail(&error, AMBLE_OVERFLOW, "amble reach: no answer, since %s", result.cut_short);
    }
    bool passes = status == AMBLE_OK && (request->to != NULL ? result.found != AMBLE_REACH_NONE
                                                             : count_marks(result.reach, AMBLE_MARK_TRAP) == 0);
    amble_reach_destroy(result.reach);
    if (status != AMBLE_OK) {
        return print_failure(&error);
    }
    return passes ? EXIT_DONE : EXIT_FAULTS;
}

int reach_command(int argc, char **argv) {
    struct request request = {
        .effort = 1, .threads = pool_processors(), .max_places = amble_default_reach().max_places, .seconds = 900};
    const char *path = NULL;
    struct level_options level = LEVEL_DEFAULTS;
    const struct argument arguments[] = {
        {"SCENE", NULL, "a scene or a mesh file", .text = &path},
        {"--from", "X,Y,Z", "where the feet start (where the scene has them)", .text = &request.from},
        {"--to", "TARGET", "an object's name or X,Y,Z: only find a way there", .text = &request.to},
        {"--record", "FILE", "write the way to the target, or else into the first trap", .text = &request.record},
        {"--recordings", "FOLDER", "write the way into each trap and out of each exit", .text = &request.folder},
        {"--plot", "FILE", "draw the map as SVG", .text = &request.plot},
        {"--json", NULL, "print all that it found as JSON, with the links' inputs", .flag = &request.json},
        {"--cell", "LENGTH", "the resolution, in the scene's units (5/3 of the radius; half that in 2D)",
         .number = &request.cell, .min = 1e-6, .max = 1e6},
        {"--effort", "N", "a factor on the number of uneven jumps (1)", .count = &request.effort, .min = 1, .max = 100},
        {"--seconds", "N", "stop after so long, and report what it has (900)", .count = &request.seconds, .max = 1e9},
        {"--max-places", "N", "the same past so many, at about 300 bytes each (6000000)", .count = &request.max_places,
         .min = 1, .max = 1e8},
        {"--threads", "N", "it changes no result (one for each processor)", .count = &request.threads, .min = 1,
         .max = POOL_MAX_WORKERS},
        MOVER_ARGUMENT(level),
        LEVEL_ARGUMENTS(level),
        {0},
    };
    int status = EXIT_BAD_INPUT;
    if (!parse_arguments(&(struct usage){"amble reach",
                                         "Finds where the first character can get to. Exits with 1 if there are traps, "
                                         "or with --to if it finds no way there.",
                                         arguments},
                         argc, argv, &status)) {
        return status;
    }
    amble_scene *scene = load_scene(path, &level);
    status = scene != NULL ? search_and_report(scene, &request) : EXIT_BAD_INPUT;
    amble_scene_destroy(scene);
    return status;
}
