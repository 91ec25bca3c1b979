// amble soak: bots roam a level, and each fault is reported with a recording.
#include "soak/soak.h"
#include "soak/stage.h"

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

// The report as it is being printed.
struct report {
    const struct soak *soak;
    const char *folder;
    bool json;
    amble_error failure; // The first recording that could not be saved.
};

struct totals {
    double metres;
    uint32_t counts[FAULT_KINDS];
    uint32_t faults, stuck, falls;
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
        for (int kind = 0; kind < FAULT_KINDS; kind++) {
            totals.counts[kind] += bot->counts[kind];
            totals.faults += bot->counts[kind];
            totals.stuck += fault_is_stuck((enum fault_kind)kind) ? bot->counts[kind] : 0;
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

// The last key of its [recording], by which the playground opens it at the fault.
static void put_fault(struct text *text, const struct soak *soak, uint32_t bot, const struct verdict *verdict) {
    const amble_scene *scene = soak->scene;
    char words[256];
    (void)snprintf(words, sizeof words, "%s%s%s%s%s",
                   verdict->kind == FAULT_NONE ? "fell off the map" : fault_name(verdict->kind),
                   verdict->object != SCENE_NONE ? ", object " : "",
                   verdict->object != SCENE_NONE ? scene->objects[verdict->object].name : "",
                   verdict->detail != NULL ? ": " : "", verdict->detail != NULL ? verdict->detail : "");
    amb_text_put(text, "fault = { what = ");
    amb_text_quote(text, words);
    unsigned copy = soak->meet ? bot % PARTY_MOST : 0;
    (void)snprintf(words, sizeof words, copy > 0 ? "%s#%u" : "%s", scene->objects[scene->first_character].name, copy);
    amb_text_put(text, ", character = ");
    amb_text_quote(text, words);
    amb_text_print(text, ", ticks = %.0f }\n", verdict->seconds * scene->rate);
}

static void save_recording(struct report *report, uint32_t bot, const struct soak_fault *fault,
                           char path[OUTPUT_PATH_BYTES]) {
    (void)snprintf(path, OUTPUT_PATH_BYTES, "%s/seed%llu-bot%u-%s%llu.toml", report->folder,
                   (unsigned long long)report->soak->seed, (unsigned)bot,
                   fault->verdict.kind == FAULT_NONE ? "fall" : "tick", (unsigned long long)fault->tick);
    if (report->failure.status == AMBLE_OK) {
        (void)mkdir(report->folder, 0777);
        struct text text = {0};
        amb_text_put(&text, fault->recording);
        put_fault(&text, report->soak, bot, &fault->verdict);
        amb_text_save(&text, path, &report->failure);
        amb_text_release(&text);
    }
}

static void report_fault(struct report *report, uint32_t bot, const struct soak_fault *fault) {
    const struct verdict *verdict = &fault->verdict;
    const char *object = verdict->object != SCENE_NONE ? report->soak->scene->objects[verdict->object].name : "";
    const char *detail = verdict->detail != NULL ? verdict->detail : "";
    char path[OUTPUT_PATH_BYTES];
    save_recording(report, bot, fault, path);
    if (!report->json) {
        printf("bot%u: %s on tick %llu at %.3f %.3f %.3f%s%s%s%s; recording %s\n", (unsigned)bot,
               fault_name(verdict->kind), (unsigned long long)fault->tick, fault->at.x, fault->at.y, fault->at.z,
               object[0] != '\0' ? ", object " : "", object, detail[0] != '\0' ? ": " : "", detail, path);
        return;
    }
    printf("\n  {\"bot\": %u, \"kind\": \"%s\", \"tick\": %llu, \"at\": [%.6f, %.6f, %.6f], \"depth\": %.6f, "
           "\"detail\": \"%s\", \"object\": ",
           (unsigned)bot, fault_name(verdict->kind), (unsigned long long)fault->tick, fault->at.x, fault->at.y,
           fault->at.z, verdict->depth, detail);
    print_json_text(stdout, object);
    printf(", \"recording\": ");
    print_json_text(stdout, path);
    printf("}");
}

static void report_faults(struct report *report) {
    uint32_t listed = 0;
    for (uint32_t i = 0; i < report->soak->bot_count; i++) {
        const struct soak_bot *bot = &report->soak->bots[i];
        for (uint32_t k = 0; k < bot->fault_count; k++) {
            printf("%s", report->json && listed++ > 0 ? "," : "");
            report_fault(report, i, &bot->faults[k]);
        }
    }
}

static void report_fall(struct report *report, uint32_t bot) {
    const struct soak_fault *fall = &report->soak->bots[bot].first_fall;
    char path[OUTPUT_PATH_BYTES];
    save_recording(report, bot, fall, path);
    if (!report->json) {
        printf("bot%u: fell off the map by tick %llu, from %.3f %.3f %.3f; recording %s\n", (unsigned)bot,
               (unsigned long long)fall->tick, fall->at.x, fall->at.y, fall->at.z, path);
        return;
    }
    printf(
        "\n  {\"bot\": %u, \"times\": %u, \"tick\": %llu, \"from\": [%.6f, %.6f, %.6f], \"recording\": ", (unsigned)bot,
        (unsigned)report->soak->bots[bot].falls, (unsigned long long)fall->tick, fall->at.x, fall->at.y, fall->at.z);
    print_json_text(stdout, path);
    printf("}");
}

static void report_falls(struct report *report) {
    uint32_t fallen = 0;
    for (uint32_t i = 0; i < report->soak->bot_count; i++) {
        if (report->soak->bots[i].falls > 0 && (fallen++ < LISTED_FALLS || report->json)) {
            printf("%s", report->json && fallen > 1 ? "," : "");
            report_fall(report, i);
        }
    }
    if (!report->json && fallen > LISTED_FALLS) {
        printf("and %u more bots fell off; --json lists them all\n", (unsigned)fallen - LISTED_FALLS);
    }
}

static void report_totals(const struct report *report, const struct totals *totals) {
    bool json = report->json;
    printf(json ? "],\n\"characters\": %u, \"ticks\": %llu, \"metres\": %.0f, \"respawns\": %u, \"through\": %u, "
                  "\"sank\": %u, \"stuck\": %u"
                : "%u characters, %llu ticks, %.0f m walked, %u falls off the map\nfaults: %u through, %u sank, %u "
                  "stuck",
           (unsigned)report->soak->bot_count, (unsigned long long)report->soak->ticks, totals->metres,
           (unsigned)totals->falls, (unsigned)totals->counts[FAULT_THROUGH], (unsigned)totals->counts[FAULT_SANK],
           (unsigned)totals->stuck);
    for (enum fault_kind kind = FAULT_CYCLES; kind < FAULT_KINDS; kind++) {
        if (json) {
            printf(", \"%s\": %u", fault_name(kind), (unsigned)totals->counts[kind]);
        } else {
            printf(", %u %s", (unsigned)totals->counts[kind], fault_name(kind));
        }
    }
    printf(json ? ", \"fingerprint\": \"%016llx\"}\n" : "\nfingerprint %016llx\n",
           (unsigned long long)totals->fingerprint);
}

static int report(const struct soak *soak, const char *folder, bool json) {
    struct report report = {soak, folder, .json = json};
    struct totals totals = add_up(soak);
    printf("%s", json ? "{\"faults\": [" : "");
    report_faults(&report);
    printf("%s", json ? "],\n\"falls\": [" : "");
    report_falls(&report);
    report_totals(&report, &totals);
    int status = report.failure.status != AMBLE_OK ? print_failure(&report.failure) : EXIT_FAULTS;
    // A fall is no fault, so a soak that has only those passes even where it cannot write.
    return totals.faults > 0 ? status : EXIT_DONE;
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
        {"SCENE", NULL, "a scene, whose first character the bots take after, or a mesh file or a map", .text = &path},
        {"--characters", "N", "how many bots (64)", .count = &characters, .min = 1, .max = 1e6},
        {"--ticks", "N", "for each of them (3600)", .count = &soak.ticks, .max = SCENE_MAX_RECORDED_TICKS},
        {"--seed", "N", "for their starts and moves (1)", .count = &soak.seed},
        {"--threads", "N", "it changes no result (one for each processor)", .count = &threads, .min = 1,
         .max = POOL_MAX_WORKERS},
        {"--meet", NULL, "the bots roam in parties of eight, and meet each other", .flag = &soak.meet},
        {"--engine", "E", "level, ode or jolt", .text = &soak.engine},
        {"--trace", "FILE", "write every bot's ticks as CSV", .text = &trace_path},
        {"--recordings", "FOLDER", "where the faults' recordings go (soak-faults)", .text = &folder},
        {"--json", NULL, "print the report as JSON", .flag = &json},
        MOVER_ARGUMENT(level),
        LEVEL_ARGUMENTS(level),
        {0},
    };
    int status = EXIT_BAD_INPUT;
    if (!parse_arguments(&(struct usage){"amble soak",
                                         "Lets seeded bots roam, and reports where one sank in, passed through, got "
                                         "stuck or broke a law of motion. Exits with 1 if any did.",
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
