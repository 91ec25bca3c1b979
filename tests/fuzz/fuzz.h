// What the fuzzers share.
#ifndef AMB_TESTS_FUZZ_FUZZ_H
#define AMB_TESTS_FUZZ_FUZZ_H

#include <amble/simulation.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                                             \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

static inline void require_reason(const amble_error *error) {
    REQUIRE(error->status != AMBLE_OK && error->message[0] != '\0');
}

static inline void write_bytes(const char *path, const uint8_t *data, size_t size) {
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

static inline const amble_scene *released_scene(void) {
    static amble_scene *scene;
    scene = scene != NULL ? scene : amble_scene_load("tests/release/0.1/scene.toml", NULL, NULL);
    REQUIRE(scene != NULL);
    return scene;
}

// A tick may be refused, with a reason, but no character may end anywhere but at a finite place.
static inline void play_ticks(amble_simulation *simulation, int ticks) {
    for (int i = 0; i < ticks; i++) {
        amble_error error = {0};
        if (amble_simulation_step(simulation, &error) != AMBLE_OK) {
            require_reason(&error);
        }
    }
    for (amble_entity entity = 0; (entity = amble_simulation_next(simulation, entity)) != 0;) {
        amble_entity_view view = amble_entity_get_view(simulation, entity);
        REQUIRE(view.character == NULL || isfinite(view.pose.position.x + view.pose.position.y + view.pose.position.z));
    }
}

#endif
