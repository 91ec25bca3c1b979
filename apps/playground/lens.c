#include "lens.h"

#include "math/pose.h"

#include <math.h>

#define STEEPEST 1.55f // Radians: just short of straight up or down, where it would have no right.

struct lens lens_looking_at(amble_point focus, vec3 way, vec3 up, float distance) {
    vec3 forward = v3_unit(way);
    vec3 right = v3_unit(v3_cross(forward, up));
    return (struct lens){point_add(focus, v3_scale(forward, -distance)), right, v3_cross(right, forward), forward, 0};
}

static vec3 as_seen(const struct lens *lens, amble_point point) {
    vec3 offset = point_sub(point, lens->position);
    return v3(v3_dot(offset, lens->right), v3_dot(offset, lens->up), v3_dot(offset, lens->forward));
}

static struct spot spot_of(const struct lens *lens, vec3 seen) {
    float scale = lens->flat > 0 ? 1 / lens->flat : LENS_FOCUS / seen.z;
    return (struct spot){seen.x * scale, seen.y * scale};
}

bool lens_see_line(const struct lens *lens, amble_point from, amble_point to, struct spot ends[2]) {
    const vec3 seen[2] = {as_seen(lens, from), as_seen(lens, to)};
    if (seen[0].z < LENS_NEAR && seen[1].z < LENS_NEAR) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        vec3 along = v3_sub(seen[1 - i], seen[i]);
        ends[i] =
            spot_of(lens, v3_along(seen[i], along, seen[i].z < LENS_NEAR ? (LENS_NEAR - seen[i].z) / along.z : 0));
    }
    return true;
}

bool lens_see(const struct lens *lens, amble_point point, struct spot *spot) {
    vec3 seen = as_seen(lens, point);
    *spot = seen.z >= LENS_NEAR ? spot_of(lens, seen) : (struct spot){0, 0};
    return seen.z >= LENS_NEAR;
}

bool lens_may_see(const struct lens *lens, amble_point middle, float radius, float aspect) {
    vec3 seen = as_seen(lens, middle);
    return lens->flat == 0 || (abs_f(seen.x) <= aspect * lens->flat + radius && abs_f(seen.y) <= lens->flat + radius);
}

vec3 lens_ray(const struct lens *lens, struct spot spot, amble_point *start) {
    vec3 across = v3_along(v3_scale(lens->right, spot.x), lens->up, spot.y);
    *start = point_add(lens->position, v3_scale(across, lens->flat));
    return lens->flat > 0 ? lens->forward : v3_unit(v3_along(across, lens->forward, LENS_FOCUS));
}

void lens_turn(struct lens *lens, vec3 vertical, float right, float up) {
    float pitch = clamp_f(asinf(clamp_f(v3_dot(lens->forward, vertical), -1, 1)) + up, -STEEPEST, STEEPEST);
    vec3 heading = v3_unit(v3_cross(vertical, lens->right));
    heading = v3_along(v3_scale(heading, cosf(right)), v3_cross(heading, vertical), sinf(right));
    *lens =
        lens_looking_at(lens->position, v3_along(v3_scale(heading, cosf(pitch)), vertical, sinf(pitch)), vertical, 0);
}
