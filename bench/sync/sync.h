// An engine with some fixed boxes, a lift and a character's stand-in, for timing its adapter's sync.
#ifndef AMB_BENCH_SYNC_SYNC_H
#define AMB_BENCH_SYNC_SYNC_H

#include <amble/character.h>

#define SYNC_DT (1.0f / 60)
#define SYNC_COLUMNS 250 // The boxes are cubes of 1 m, in rows of so many under a floor at 0.

struct sync_engine {
    const char *name;
    const amble_source *(*open)(int boxes);
    void (*add_character)(amble_character *character);
    void (*sync)(void);
    void (*step)(void);
    void (*close)(void);
};

#ifdef __cplusplus
extern "C" {
#endif
extern const struct sync_engine sync_ode, sync_jolt, sync_box2d, sync_box3d;
#ifdef __cplusplus
}
#endif

static inline amble_vec3 sync_box_place(int index) {
    int row = index / SYNC_COLUMNS;
    amble_vec3 place = {(float)(index % SYNC_COLUMNS), -0.5f - (float)row, 0};
    return place;
}

#endif
