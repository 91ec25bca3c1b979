// The one conversion between a game's units and metres: a table of where each type keeps its lengths.
#include "base/units.h"
#include "math/pose.h"

#include <amble/units.h>

enum length_kind {
    LENGTH_END,
    LENGTH_FLOAT,
    LENGTH_OPTIONAL, // A float that may be AMBLE_NONE.
    LENGTH_VECTOR,
    LENGTH_POINT,
};

struct length_field {
    uint16_t kind, offset;
};

#define CONVERT_MOST_LENGTHS 10

struct type_lengths {
    bool sized; // It starts with its size, and an older program's is shorter.
    struct length_field fields[CONVERT_MOST_LENGTHS + 1];
};

// clang-format off
#define LENGTH_KIND(value) _Generic((value), float: LENGTH_FLOAT, amble_vec3: LENGTH_VECTOR, amble_point: LENGTH_POINT)
#define LENGTH_IN(type, member) {LENGTH_KIND(((amble_##type *)NULL)->member), offsetof(amble_##type, member)}
#define OPTIONAL_IN(type, member) {LENGTH_OPTIONAL, offsetof(amble_##type, member)}
// clang-format on

static const struct type_lengths type_lengths[] = {
    [AMBLE_TYPE_FLOAT] = {false, {{LENGTH_FLOAT, 0}}},
    [AMBLE_TYPE_VEC3] = {false, {{LENGTH_VECTOR, 0}}},
    [AMBLE_TYPE_POINT] = {false, {{LENGTH_POINT, 0}}},
    [AMBLE_TYPE_POSE] = {false, {LENGTH_IN(pose, position)}},
    [AMBLE_TYPE_VIEW] = {true,
                         {LENGTH_IN(view, feet), LENGTH_IN(view, centre), LENGTH_IN(view, velocity),
                          LENGTH_IN(view, carried), LENGTH_IN(view, radius), LENGTH_IN(view, height),
                          LENGTH_IN(view, clearance)}},
    [AMBLE_TYPE_GAIT] = {true,
                         {LENGTH_IN(gait, speed), LENGTH_IN(gait, vertical_speed), LENGTH_IN(gait, landing),
                          LENGTH_IN(gait, step_offset), LENGTH_IN(gait, water_depth), LENGTH_IN(gait, ground_drop)}},
    [AMBLE_TYPE_EVENT] = {false, {LENGTH_IN(event, at)}},
    [AMBLE_TYPE_TOUCH] = {false, {LENGTH_IN(touch, at)}},
    [AMBLE_TYPE_FOOTHOLD] = {false, {LENGTH_IN(foothold, at)}},
    [AMBLE_TYPE_QUERY] = {true, {LENGTH_IN(query, origin)}},
    [AMBLE_TYPE_CAPSULE] = {false, {LENGTH_IN(capsule, a), LENGTH_IN(capsule, b), LENGTH_IN(capsule, radius)}},
    [AMBLE_TYPE_HIT] = {false, {LENGTH_IN(hit, point)}},
    [AMBLE_TYPE_PLANE] = {false,
                          {LENGTH_IN(plane, point), LENGTH_IN(plane, depth), OPTIONAL_IN(plane, push_limit),
                           LENGTH_IN(plane, push)}},
    [AMBLE_TYPE_BODY_DESC] = {true,
                              {LENGTH_IN(body_desc, pose.position), LENGTH_IN(body_desc, offset),
                               LENGTH_IN(body_desc, half), LENGTH_IN(body_desc, radius),
                               LENGTH_IN(body_desc, half_height), LENGTH_IN(body_desc, scale),
                               OPTIONAL_IN(body_desc, push_limit), LENGTH_IN(body_desc, surface_velocity),
                               LENGTH_IN(body_desc, velocity)}},
    [AMBLE_TYPE_MOTION] = {false,
                           {LENGTH_IN(motion, pose.position), LENGTH_IN(motion, from.position),
                            LENGTH_IN(motion, target.position), LENGTH_IN(motion, velocity)}},
    [AMBLE_TYPE_GRAVITY] = {false,
                            {LENGTH_IN(gravity, pose.position), LENGTH_IN(gravity, strength),
                             LENGTH_IN(gravity, radius), LENGTH_IN(gravity, vector), LENGTH_IN(gravity, half)}},
    [AMBLE_TYPE_WATER] = {false, {LENGTH_IN(water, pose.position), LENGTH_IN(water, half), LENGTH_IN(water, current)}},
    [AMBLE_TYPE_CAMERA] = {true,
                           {LENGTH_IN(camera, pivot_height), LENGTH_IN(camera, eye_height), LENGTH_IN(camera, min_side),
                            LENGTH_IN(camera, max_side), LENGTH_IN(camera, min_distance),
                            LENGTH_IN(camera, max_distance), LENGTH_IN(camera, clearance), LENGTH_IN(camera, distance),
                            LENGTH_IN(camera, lowered), LENGTH_IN(camera, position)}},
    [AMBLE_TYPE_POSTURE] = {true,
                            {LENGTH_IN(posture, feet), LENGTH_IN(posture, velocity), LENGTH_IN(posture, vertical_speed),
                             LENGTH_IN(posture, landing), LENGTH_IN(posture, step_offset),
                             LENGTH_IN(posture, water_depth)}},
    [AMBLE_TYPE_BOUNDS] = {false, {LENGTH_IN(bounds, min), LENGTH_IN(bounds, max)}},
    [AMBLE_TYPE_PLACE] = {true, {LENGTH_IN(place, at)}},
    [AMBLE_TYPE_MARK] = {true, {LENGTH_IN(mark, from), LENGTH_IN(mark, to)}},
};

static void convert_length(amble_units units, bool to_metres, enum length_kind kind, void *length) {
    if (kind == LENGTH_POINT) {
        amble_point *point = length;
        *point = (to_metres ? amble_point_to_metres : amble_point_from_metres)(units, *point);
        return;
    }
    float *parts = length;
    for (int i = 0; i < (kind == LENGTH_VECTOR ? 3 : 1) && !(kind == LENGTH_OPTIONAL && *parts == AMBLE_NONE); i++) {
        parts[i] = to_metres ? parts[i] / units.per_metre : parts[i] * units.per_metre;
    }
}

// The plain view's yaw is 0 toward -Y when Z is up.
static void turn_view_to_z(amble_view *view, bool back) {
    static const amble_quat z_to_y_and_x_to_z = {-0.5f, -0.5f, -0.5f, 0.5f};
    view->rotation = quat_mul(view->rotation, back ? quat_inverse(z_to_y_and_x_to_z) : z_to_y_and_x_to_z);
    view->yaw = amble_angle_wrap(view->yaw + (back ? 0.5f : -0.5f) * AMB_PI);
}

amble_status amble_convert(amble_units units, amble_bool to_metres, amble_type type, void *value) {
    if (type >= sizeof type_lengths / sizeof type_lengths[0] || !finite_f(units.per_metre) || units.per_metre <= 0.0f) {
        return AMBLE_INVALID;
    }
    uint32_t size = type_lengths[type].sized ? *(const uint32_t *)value : UINT32_MAX;
    for (const struct length_field *field = type_lengths[type].fields; field->kind != LENGTH_END; field++) {
        if (field->offset < size) {
            convert_length(units, to_metres, field->kind, (char *)value + field->offset);
        }
    }
    if (type == AMBLE_TYPE_EVENT && event_has_length(((const amble_event *)value)->type)) {
        convert_length(units, to_metres, LENGTH_FLOAT, &((amble_event *)value)->value);
    } else if (type == AMBLE_TYPE_VIEW && units.up == AMBLE_UP_Z && offsetof(amble_view, rotation) < size) {
        turn_view_to_z(value, to_metres);
    }
    return AMBLE_OK;
}
