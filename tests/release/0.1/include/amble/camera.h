// An orbit camera over the shoulder, or in first person. It is plain data that the game owns; the library never draws.
#ifndef AMBLE_CAMERA_H
#define AMBLE_CAMERA_H

#include <amble/commands.h>

typedef struct amble_camera {
    uint32_t size;

    // Settings, which may change at any time. Angles are radians.
    float pivot_height;               // 1.45.
    float eye_height;                 // 1.62. Both come down as much as the character crouches.
    float side_share;                 // 0.3 of the distance, to the right; negative is to the left.
    float min_side, max_side;         // 0.6 and 1.9.
    float min_distance, max_distance; // 1.2 and 12.
    float min_pitch, max_pitch;       // -1.35 and 1.1. Positive looks up.
    float clearance;    // 0.2: nothing comes this near. It must hold the near plane. The character's radius limits it.
    float ease_time;    // 0.15 seconds in which it goes half of the way back out.
    float settle_time;  // 0.7 seconds in which it swings half of the way round behind a moving body.
    float settle_delay; // 1.2 seconds after the player last looked about.
    amble_bool locked;  // It does not settle.

    // Where it is pointed.
    float pitch;    // -0.25.
    float distance; // 4.
    amble_bool first_person;
    amble_vec3 heading; // Across `vertical`. Zero takes the character's on the next update.
    amble_vec3 vertical;
    float reach;   // The share of the way out that it has got.
    float idle;    // Seconds since the player looked about.
    float lowered; // By crouching or sitting, eased.

    // What to draw from, after an update.
    amble_vec3 forward, up, right;
    amble_point position;
} amble_camera;

AMBLE_API void amble_camera_init(amble_camera *camera, uint32_t size);

static inline amble_camera amble_default_camera(void) {
    amble_camera camera;
    amble_camera_init(&camera, sizeof camera);
    return camera;
}

// The player looks about: to the right and up, in radians. Numbers that are not finite are ignored, here and below.
AMBLE_API void amble_camera_look(amble_camera *camera, float right, float up);

// Multiplies its distance.
AMBLE_API void amble_camera_zoom(amble_camera *camera, float factor);

// Can be AMBLE_SITTING, AMBLE_RIDING or AMBLE_FORBIDDEN. An update also ends first person for those reasons.
AMBLE_API amble_status amble_camera_use_eyes(amble_camera *camera, const amble_character *character, bool first_person,
                                             amble_error *error);

// Call it on each frame. `feet` is where the character is drawn, between its last two ticks; NULL is where it is.
AMBLE_API amble_status amble_camera_update(amble_camera *camera, const amble_character *character,
                                           const amble_point *feet, float dt, amble_error *error);

// A stick, to the right and ahead, as a move in the world.
AMBLE_API amble_vec3 amble_camera_move(const amble_camera *camera, float right, float ahead);

#endif
