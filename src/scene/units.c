#include "scene/units.h"

#include "base/units.h"
#include "math/pose.h"
#include "math/wide.h"

#include <amble/units.h>

// A quarter turn about X.
static const amble_quat y_to_z = {0.70710678f, 0, 0, 0.70710678f};

void amb_read_units(struct reader *reader, const struct toml_value *physics) {
    amb_read_word(reader, amb_toml_find(physics, "up"), (const char *const[]){"y", "z", NULL}, &reader->units.up);
    amb_read_float(reader, amb_toml_find(physics, "per_metre"), FEWEST_PER_METRE, MOST_PER_METRE,
                   &reader->units.per_metre);
}

bool amb_read_length(struct reader *reader, const struct toml_value *value, double min, double max, float *metres) {
    double per_metre = (double)reader->units.per_metre;
    double read = 0;
    bool good = amb_read_double(reader, value, min * per_metre, max * per_metre, &read);
    *metres = good ? (float)(read / per_metre) : *metres;
    return good;
}

static bool read_in_metres(struct reader *reader, const struct toml_value *value, double limit, amble_point *metres) {
    amble_point read = {0};
    bool good = amb_read_point(reader, value, limit * (double)reader->units.per_metre, &read);
    *metres = good ? amble_point_to_metres(reader->units, read) : *metres;
    return good;
}

bool amb_read_place(struct reader *reader, const struct toml_value *value, amble_point *metres) {
    return read_in_metres(reader, value, AMBLE_MAX_COORDINATE, metres);
}

bool amb_read_lengths(struct reader *reader, const struct toml_value *value, double limit, amble_vec3 *metres) {
    amble_point read = {0};
    bool good = read_in_metres(reader, value, limit, &read);
    *metres = good ? w3_round(read) : *metres;
    return good;
}

amble_vec3 amb_upright_vector(amble_units units, amble_vec3 vector) {
    return units.up == AMBLE_UP_Z ? v3(vector.x, vector.z, 0 - vector.y) : vector;
}

// Its unit goes into each object's scale.
void amb_convert_mesh(amble_units units, struct scene_mesh *mesh) {
    if (units.up != AMBLE_UP_Z) {
        return;
    }
    vec3 *vertices = (vec3 *)mesh->vertices;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vertices[i] = amb_upright_vector(units, vertices[i]);
    }
    vec3 first = amb_upright_vector(units, mesh->min);
    vec3 second = amb_upright_vector(units, mesh->max);
    mesh->min = v3_min(first, second);
    mesh->max = v3_max(first, second);
}

void amb_convert_placement(amble_units units, struct scene_object *object) {
    object->pose.position = amble_point_to_metres(units, object->pose.position);
    object->scale = amble_vector_to_metres(units, object->scale);
    if (units.up == AMBLE_UP_Z) {
        object->pose.rotation = quat_mul(object->pose.rotation, y_to_z);
        object->scale = v3(object->scale.x, object->scale.z, object->scale.y);
    }
}

// How many of its first numbers are lengths or speeds. An impulse is in kilograms times the scene's speeds.
static uint32_t lengths_in(enum scene_command_kind kind) {
    switch (kind) {
    case SCENE_COMMAND_RESUME_SWIM:
        return 1;
    case SCENE_COMMAND_SPAWN:
    case SCENE_COMMAND_PLACE:
    case SCENE_COMMAND_SEND:
    case SCENE_COMMAND_VELOCITY:
    case SCENE_COMMAND_RESET:
    case SCENE_COMMAND_TELEPORT:
    case SCENE_COMMAND_TELEPORT_SAFELY:
    case SCENE_COMMAND_SHIFT:
    case SCENE_COMMAND_STEP_OFF:
    case SCENE_COMMAND_LAUNCH_SET:
    case SCENE_COMMAND_LAUNCH:
    case SCENE_COMMAND_DASH:
    case SCENE_COMMAND_DISPLACE:
    case SCENE_COMMAND_ADD_MOTION:
    case SCENE_COMMAND_DRIVE:
    case SCENE_COMMAND_WATCH:
    case SCENE_COMMAND_SIT_ON:
        return 3;
    case SCENE_COMMAND_STAND_AT:
        return 4;
    case SCENE_COMMAND_IMPULSE:
        return 6;
    default:
        return 0;
    }
}

void amb_convert_numbers(amble_units units, struct scene_command *command) {
    double *numbers = command->numbers;
    for (uint32_t i = 0; i < command->count && i < lengths_in(command->kind); i++) {
        numbers[i] /= (double)units.per_metre;
    }
    if (command->count == SCENE_MAX_NUMBERS && units.up == AMBLE_UP_Z) {
        amble_quat turn = {(float)numbers[3], (float)numbers[4], (float)numbers[5], (float)numbers[6]};
        turn = quat_mul(turn, y_to_z);
        memcpy(&numbers[3], (const double[]){(double)turn.x, (double)turn.y, (double)turn.z, (double)turn.w},
               4 * sizeof *numbers);
    }
}
