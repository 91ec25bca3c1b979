// amble soak: bots roam a level, and each fault is reported with a recording.
#include "soak/soak.h"

#include "base/bytes.h"
#include "commands.h"
#include "files.h"
#include "options.h"
#include "scene/file_limits.h"
#include "scene/output_file.h"
#include "scene/text.h"
#include "soak/pool.h"
#include "trace_file.h"

#include <sys/stat.h>
#include <time.h>

enum {
    LISTED_FALLS = 10,
};

struct totals {
    double metres;
    uint32_t counts[SOAK_FAULT_KINDS];
    uint32_t faults, falls;
    uint64_t fingerprint;
};

// After the first few seconds, and then no more often than that.
static void show_progress(uint32_t done, uint32_t all) {
    static time_t shown;
    time_t now = time(NULL);
    shown = shown == 0 ? now : shown;
    if (now - shown >= 5) {
        (void)fprintf(stderr, "%u of %u characters done\n", (unsigned)done, (unsigned)all);
        shown = now;
    }
}

static struct totals add_up(const struct soak *soak) {
    struct totals totals = {.fingerprint = BYTES_HASH_START};
    for (const struct soak_bot *bot = soak->bots; bot < soak->bots + soak->bot_count; bot++) {
        uint8_t bytes[8];
        bytes_put(bytes, bot->fingerprint, sizeof bytes);
        totals.fingerprint = bytes_hash(totals.fingerprint, bytes, sizeof bytes);
        totals.metres += bot->metres;
        totals.falls += bot->falls;
        for (int kind = 0; kind < SOAK_FAULT_KINDS; kind++) {
            totals.counts[kind] += bot->counts[kind];
            totals.faults += bot->counts[kind];
        }
    }
    return totals;
}

static void write_trace(const struct soak *soak, FILE *to) {
    write_trace_header(to);
    for (uint64_t tick = 0; tick <= soak->ticks; tick++) {
        for (uint32_t i = 0; i < soak->bot_count; i++) {
            char name[24];
            (void)snprintf(name, sizeof name, "bot%u", (unsigned)i);
            struct soak_row row = soak->bots[i].rows[tick];
            row.row.name = name;
            write_trace_row(to, tick, &row.row, row.respawned ? "respawned" : NULL);
        }
    }
}

static void print_fault(const struct soak *soak, uint32_t bot, const struct soak_fault *fault, const char *path,
                        bool json) {
    const char *object = fault->verdict.object != SCENE_NONE ? soak->scene->objects[fault->verdict.object].name : "";
    double depth = fault->verdict.kind == FAULT_SANK ? fault->verdict.depth : 0;
    if (!json) {
        printf("bot%u: %s on tick %llu at %.3f %.3f %.3f%s%s; recording %s\n", (unsigned)bot,
               fault_name(fault->verdict.kind), (unsigned long long)fault->tick, fault->at.x, fault->at.y, fault->at.z,
               object[0] != '\0' ? ", object " : "", object, path);
        return;
    }
    printf(
        "  {\"bot\": %u, \"kind\": \"%s\", \"tick\": %llu, \"at\": [%.6f, %.6f, %.6f], \"depth\": %.6f, \"object\": ",
        (unsigned)bot, fault_name(fault->verdict.kind), (unsigned long long)fault->tick, fault->at.x, fault->at.y,
        fault->at.z, depth);
    print_json_text(stdout, object);
    printf(", \"recording\": ");
    print_json_text(stdout, path);
    printf("}");
}

static bool report_faults(const struct soak *soak, const char *folder, bool json, amble_error *error) {
    bool saved = true;
    const char *gap = "\n";
    for (uint32_t i = 0; i < soak->bot_count; i++) {
        for (uint32_t k = 0; k < soak->bots[i].fault_count; k++) {
            const struct soak_fault *fault = &soak->bots[i].faults[k];
            char path[OUTPUT_PATH_BYTES];
            (void)snprintf(path, sizeof path, "%s/seed%llu-bot%u-tick%llu.toml", folder, (unsigned long long)soak->seed,
                           (unsigned)i, (unsigned long long)fault->tick);
            (void)mkdir(folder, 0777);
            saved = saved && amb_text_save(&(struct text){.bytes = fault->recording,
                                                          .length = (uint32_t)strlen(fault->recording)},
                                           path, error) == AMBLE_OK;
            printf("%s", json ? gap : "");
            print_fault(soak, i, fault, path, json);
            gap = ",\n";
        }
    }
    return saved;
}

static void report_falls(const struct soak *soak, bool json) {
    uint32_t listed = 0;
    for (const struct soak_bot *bot = soak->bots; bot < soak->bots + soak->bot_count; bot++) {
        if (bot->falls > 0 && json) {
            printf("%s\n  {\"bot\": %u, \"times\": %u, \"tick\": %llu, \"from\": [%.6f, %.6f, %.6f]}",
                   listed > 0 ? "," : "", (unsigned)(bot - soak->bots), (unsigned)bot->falls,
                   (unsigned long long)bot->first_fall_tick, bot->first_fall.x, bot->first_fall.y, bot->first_fall.z);
        } else if (bot->falls > 0 && listed < LISTED_FALLS) {
            printf("bot%u: fell off the map by tick %llu, from %.3f %.3f %.3f\n", (unsigned)(bot - soak->bots),
                   (unsigned long long)bot->first_fall_tick, bot->first_fall.x, bot->first_fall.y, bot->first_fall.z);
        }
        listed += bot->falls > 0;
    }
    if (!json && listed > LISTED_FALLS) {
        printf("and %u more bots fell off; --json lists them all\n", (unsigned)listed - LISTED_FALLS);
    }
}

static int report(const struct soak *soak, const char *folder, bool json) {
    struct totals totals = add_up(soak);
    uint32_t stuck = totals.faults - totals.counts[FAULT_THROUGH] - totals.counts[FAULT_SANK];
    amble_error error;
    printf("%s", json ? "{\"faults\": [" : "");
    bool saved = report_faults(soak, folder, json, &error);
    printf("%s", json ? "],\n\"falls\": [" : "");
    report_falls(soak, json);
    printf(json ? "],\n\"characters\": %u, \"ticks\": %llu, \"metres\": %.0f, \"respawns\": %u, \"through\": %u, "
                  "\"sank\": %u, \"stuck\": %u, \"fingerprint\": \"%016llx\"}\n"
                : "%u characters, %llu ticks, %.0f m walked, %u falls off the map\nfaults: %u through, %u sank, %u "
                  "stuck\nfingerprint %016llx\n",
           (unsigned)soak->bot_count, (unsigned long long)soak->ticks, totals.metres, (unsigned)totals.falls,
           (unsigned)totals.counts[FAULT_THROUGH], (unsigned)totals.counts[FAULT_SANK], (unsigned)stuck,
           (unsigned long long)totals.fingerprint);
    if (!saved) {
        return print_failure(&error);
    }
    return totals.faults > 0 ? EXIT_FAULTS : EXIT_DONE;
}

static int soak_and_report(struct soak *soak, const char *trace_path, const char *folder, bool json) {
    amble_error error = {AMBLE_INVALID, "amble soak: the trace would replace the scene"};
    struct output_file trace = {0};
    bool done = !same_file(trace_path, soak->scene->path) &&
                (trace_path == NULL || amb_output_open(&trace, trace_path, &error) == AMBLE_OK) &&
                soak_run(soak, &error) == AMBLE_OK;
    if (done && trace_path != NULL) {
        write_trace(soak, trace.stream);
        done = amb_output_commit(&trace, &error) == AMBLE_OK;
    }
    amb_output_discard(&trace);
    int status = done ? report(soak, folder, json) : print_failure(&error);
    soak_release(soak);
    return status;
}

int soak_command(int argc, char **argv) {
    struct soak soak = {.ticks = 3600, .seed = 1, .progress = show_progress};
    const char *path = NULL;
    const char *trace_path = NULL;
    const char *folder = "soak-faults";
    uint64_t characters = 64;
    uint64_t threads = pool_processors();
    bool json = false;
    struct level_options level = LEVEL_DEFAULTS;
    const struct argument arguments[] = {
        {"SCENE", NULL, "a scene, whose first character the bots take after, or a mesh file", .text = &path},
        {"--characters", "N", "how many bots (64)", .count = &characters, .min = 1, .max = 1e6},
        {"--ticks", "N", "for each of them (3600)", .count = &soak.ticks, .max = SCENE_MAX_RECORDED_TICKS},
        {"--seed", "N", "for their starts and moves (1)", .count = &soak.seed},
        {"--threads", "N", "it changes no result (one for each processor)", .count = &threads, .min = 1,
         .max = POOL_MAX_WORKERS},
        {"--engine", "E", "level, ode or jolt", .text = &soak.engine},
        {"--trace", "FILE", "write every bot's ticks as CSV", .text = &trace_path},
        {"--recordings", "FOLDER", "where the faults' recordings go (soak-faults)", .text = &folder},
        {"--json", NULL, "print the report as JSON", .flag = &json},
        LEVEL_ARGUMENTS(level),
        {0},
    };
    int status = EXIT_BAD_INPUT;
    if (!parse_arguments(&(struct usage){"amble soak",
                                         "Lets seeded bots roam, and reports where one sank in, passed through or got "
                                         "stuck. Exits with 1 if any did.",
                                         arguments},
                         argc, argv, &status)) {
        return status;
    }
    if (trace_path != NULL && characters * (soak.ticks + 1) > 50000000) {
        (void)fputs("amble soak: a trace holds at most 50,000,000 rows; ask for fewer characters or ticks\n", stderr);
        return EXIT_BAD_INPUT;
    }
    amble_scene *scene = load_scene(path, &level);
    soak.scene = scene;
    soak.bot_count = (uint32_t)characters;
    soak.threads = (uint32_t)threads;
    soak.traced = trace_path != NULL;
    status = scene != NULL ? soak_and_report(&soak, trace_path, folder, json) : EXIT_BAD_INPUT;
    amble_scene_destroy(scene);
    return status;
}
