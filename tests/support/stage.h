// A scene from text and its simulation, and files in a folder of their own.
#ifndef AMB_TESTS_SUPPORT_STAGE_H
#define AMB_TESTS_SUPPORT_STAGE_H

#include "support/check.h"

#include <amble/simulation.h>

#include <dirent.h>
#include <unistd.h>

// One object of a scene's text. `rest` is its further lines.
#define BLOCK(name, at, scale, rest)                                                                                   \
    "[[object]]\nname = '" name "'\nmesh = 'block'\nat = [" at "]\nscale = [" scale "]\n" rest "\n"
#define PERSON(name, at, keys)                                                                                         \
    "[[object]]\nname = '" name "'\nat = [" at "]\n[object.character]\nradius = 0.3\nheight = 1.8\n" keys "\n"
#define FIXED "body = {kind = 'fixed'}"
#define FLOOR BLOCK("floor", "0, -0.5, 0", "200, 1, 200", FIXED)

struct findings {
    int count;
    char text[4096]; // A line for each.
};

static inline void note_finding(void *user, const amble_finding *finding) {
    struct findings *findings = user;
    size_t used = strlen(findings->text);
    snprintf(findings->text + used, sizeof findings->text - used, "%s:%u:%u: %s%s\n", finding->file, finding->line,
             finding->column, finding->warning ? "warning: " : "", finding->message);
    findings->count++;
}

static inline amble_scene *parse(const char *text) {
    amble_error error = {0};
    amble_scene *scene = amble_scene_parse(text, strlen(text), "test.toml", NULL, &error);
    assert_string_equal(error.message, "");
    return scene;
}

struct stage {
    amble_scene *scene;
    amble_simulation *simulation;
};

// It records. `engine` may be NULL.
static inline struct stage stage_of(amble_scene *scene, const char *engine) {
    assert_non_null(scene);
    amble_simulation_desc desc = amble_default_simulation();
    desc.engine = engine;
    desc.record = true;
    amble_error error = {0};
    struct stage stage = {scene, amble_simulation_create(scene, &desc, &error)};
    assert_string_equal(error.message, "");
    return stage;
}

static inline void stage_close(struct stage stage) {
    amble_simulation_destroy(stage.simulation);
    amble_scene_destroy(stage.scene);
}

static inline uint64_t stage_play(struct stage stage, int ticks) {
    amble_error error = {0};
    for (int i = 0; i < ticks; i++) {
        amble_simulation_step(stage.simulation, &error);
        assert_string_equal(error.message, "");
    }
    return amble_simulation_get_view(stage.simulation).fingerprint;
}

static inline amble_entity_view stage_view(struct stage stage, const char *name) {
    return amble_entity_get_view(stage.simulation, amble_simulation_find(stage.simulation, name));
}

static inline amble_point stage_where(struct stage stage, const char *name) {
    assert_int_not_equal(amble_simulation_find(stage.simulation, name), 0);
    return stage_view(stage, name).pose.position;
}

static inline void stage_steer(struct stage stage, const char *name, amble_vec3 move, bool jump) {
    amble_intent intent = amble_default_intent();
    intent.move = move;
    intent.jump = jump;
    assert_ok(amble_entity_steer(stage.simulation, stage_view(stage, name).entity, &intent, NULL));
}

struct folder {
    char path[32];
    char file[320]; // The last that was named.
};

static inline struct folder folder_create(void) {
    struct folder folder = {"/tmp/amble-test-XXXXXX", ""};
    assert_non_null(mkdtemp(folder.path));
    return folder;
}

static inline const char *folder_name(struct folder *folder, const char *name) {
    snprintf(folder->file, sizeof folder->file, "%s/%s", folder->path, name);
    return folder->file;
}

static inline const char *folder_write(struct folder *folder, const char *name, const char *text) {
    FILE *file = fopen(folder_name(folder, name), "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return folder->file;
}

// The text lasts until the next call.
static inline const char *read_file(const char *path) {
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

static inline size_t read_bytes(const char *path, uint8_t *bytes, size_t capacity) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t count = fread(bytes, 1, capacity, file);
    fclose(file);
    return count;
}

// Returns how many files it held.
static inline int folder_destroy(struct folder *folder) {
    int count = 0;
    DIR *listing = opendir(folder->path);
    for (struct dirent *entry; listing != NULL && (entry = readdir(listing)) != NULL;) {
        count += unlink(folder_name(folder, entry->d_name)) == 0;
    }
    assert_true(listing != NULL && closedir(listing) == 0 && rmdir(folder->path) == 0);
    return count;
}

#endif
