#include "world/spot.h"

#include "math/pose.h"
#include "math/wide.h"

// Metres. Two spots that are farther apart have a teleport between them, and the character never was on the way.
#define SPOT_TELEPORT 8.0

bool amb_frame_pose(const amble_world *world, amble_surface frame, amble_pose *pose) {
    amble_body body;
    const char *fault = NULL;
    bool found = frame.body != 0 && amb_find_body(&world->sources, frame, 0.0f, &body, &fault);
    *pose = found ? body.pose : (amble_pose){.rotation = quat_identity()};
    return found || frame.body == 0;
}

vec3 amb_blend_vectors(const struct blend *blend, vec3 from, vec3 to) {
    from = quat_rotate(blend->turns[0], from);
    return v3_along(from, v3_sub(quat_rotate(blend->turns[1], to), from), blend->share);
}

bool amb_blend_spots(const amble_world *world, const struct spot *from, const struct spot *to, float share,
                     struct blend *blend) {
    const struct spot *spots[] = {from, to};
    amble_point ends[2];
    for (int i = 0; i < 2; i++) {
        amble_pose pose;
        if (!amb_frame_pose(world, spots[i]->frame, &pose)) {
            return false;
        }
        ends[i] = spots[i]->frame.body != 0 ? amb_pose_to_world(&pose, spots[i]->feet) : spots[i]->feet;
        blend->turns[i] = pose.rotation;
    }
    wide3 way = w3_sub(ends[1], ends[0]);
    blend->nearer = share >= 0.5f;
    blend->share = w3_dot(way, way) > SPOT_TELEPORT * SPOT_TELEPORT ? (float)blend->nearer : share;
    blend->feet = w3_along(ends[0], way, (double)blend->share);
    blend->up = v3_unit(amb_blend_vectors(blend, from->up, to->up));
    if (v3_is_zero(blend->up)) {
        blend->up = v3_unit(quat_rotate(blend->turns[1], to->up));
    }
    return true;
}
