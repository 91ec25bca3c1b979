// Reading one mesh file, as a scene's [mesh.m].
#ifndef AMB_TESTS_SCENE_MEASURES_H
#define AMB_TESTS_SCENE_MEASURES_H

#include "math/wide.h"
#include "scene/scene.h"
#include "support/stage.h"

struct measures {
    uint32_t triangles; // 0 if it was refused.
    double area;
    wide3 facing; // The triangles' normals, each as long as its area, added up.
    amble_vec3 min, max;
    char findings[1000];
};

static inline void keep_finding(void *user, const amble_finding *finding) {
    struct measures *measures = user;
    size_t used = strlen(measures->findings);
    snprintf(measures->findings + used, sizeof measures->findings - used, "%s\n", finding->message);
}

static inline void write_bytes(struct folder *folder, const char *name, const void *bytes, size_t length) {
    FILE *file = fopen(folder_name(folder, name), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

// `keys` are more lines for the mesh's table. The ledger may be NULL.
static inline struct measures measure(struct folder *folder, const char *name, const char *keys,
                                      struct ledger *ledger) {
    struct measures measures = {0};
    amble_scene_options options = amble_default_scene_options();
    options.report = keep_finding;
    options.report_user = &measures;
    options.allocator = ledger != NULL ? ledger_allocator(ledger) : options.allocator;
    char text[400];
    snprintf(text, sizeof text, "format = 1\n[mesh.m]\nfile = '%s'\n%s\n", name, keys != NULL ? keys : "");
    amble_scene *scene = amble_scene_parse(text, strlen(text), folder_name(folder, "scene.toml"), &options, NULL);
    if (scene == NULL) {
        return measures;
    }
    const struct scene_mesh *mesh = &scene->meshes[0];
    for (const uint32_t *index = mesh->indices; index < mesh->indices + 3 * (size_t)mesh->triangle_count; index += 3) {
        wide3 first = w3_of(mesh->vertices[index[0]]);
        wide3 normal =
            w3_cross(w3_sub(w3_of(mesh->vertices[index[1]]), first), w3_sub(w3_of(mesh->vertices[index[2]]), first));
        measures.area += w3_length(normal) / 2;
        measures.facing = w3_along(measures.facing, normal, 0.5);
    }
    measures.triangles = mesh->triangle_count;
    measures.min = mesh->min;
    measures.max = mesh->max;
    amble_scene_destroy(scene);
    return measures;
}

static inline struct measures measure_text(const char *name, const char *text, const char *keys) {
    struct folder folder = folder_create();
    folder_write(&folder, name, text);
    struct measures measures = measure(&folder, name, keys, NULL);
    folder_destroy(&folder);
    return measures;
}

// Fails each of the reading's allocations in turn.
static inline void assert_any_allocation_may_fail(struct folder *folder, const char *name) {
    for (int failing = 1;; failing++) {
        struct ledger ledger = {.failing = failing};
        struct measures measures = measure(folder, name, NULL, &ledger);
        assert_int_equal(ledger.live, 0);
        if (ledger.made < failing) {
            assert_true(measures.triangles > 0 && failing > 5);
            return;
        }
        assert_int_equal(measures.triangles, 0);
        assert_contains(measures.findings, "out of memory");
    }
}

#endif
