// More for the dynamic mover: a body of the game's own shape, and what an adapter needs to give it an engine's joints.
#ifndef AMBLE_DYNAMIC_H
#define AMBLE_DYNAMIC_H

#include <amble/character.h>

#define AMBLE_MAX_BODY_CORNERS 32
#define AMBLE_MAX_BODY_CORNERS_2D 8

// Makes its body the convex solid round some points, in place of the capsule. A count of 0 brings that back. Call it
// before an adapter's add_character().
// The points are about the feet, with +Y up; the shape turns with up and not with yaw. In 2D they are an outline in the
// plane. The spring is the gap from the feet to the lowest point, so make that as tall as the steps that it should
// take. The capsule still stands for it with other characters, water and triggers, and when it is put down somewhere.
// Crouching shortens only the capsule: the hull keeps its size, and needs as much headroom as before.
AMBLE_API amble_status amble_character_set_hull(amble_character *character, const amble_vec3 *points, uint32_t count,
                                                amble_error *error);

// What a dynamic mover's last tick asks of its engine, besides amble_character_body_velocity().
typedef struct amble_drive {
    uint32_t size;
    float force;             // Newtons: the most that may go into that velocity, across up.
    amble_foothold foothold; // Where its spring stands. Off the ground its body is 0, and the next four are unused.
    float push, pull;        // Newtons: the spring's limits.
    float weight;            // Newtons, against up.
    float given;             // Newton seconds, against up: what the spring has given a dynamic body at the foothold.

    amble_quat rotation; // Of its hull, or of its box. This is given for every mover.

    // Its hull, about the feet. Without one both counts are 0. The arrays last until the hull is next set.
    uint32_t corner_count, triangle_count;
    const amble_vec3 *corners;
    const uint32_t *indices; // Three for each triangle, anticlockwise from outside.
} amble_drive;

AMBLE_API void amble_character_read_drive(const amble_character *character, amble_drive *drive, uint32_t size);

static inline amble_drive amble_character_get_drive(const amble_character *character) {
    amble_drive drive;
    amble_character_read_drive(character, &drive, sizeof drive);
    return drive;
}

#endif
