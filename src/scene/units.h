// A scene's own unit and upward axis. What the reader keeps is in metres on the scene's axes, and each object's own +Y
// is its upward axis, as the rest of the library has it.
#ifndef AMB_SCENE_UNITS_H
#define AMB_SCENE_UNITS_H

#include "scene/reader.h"

#define PLAIN_UNITS ((amble_units){1, AMBLE_UP_Y})

// Sets the reader's units from a [physics] table.
void amb_read_units(struct reader *reader, const struct toml_value *physics);

// As amb_read_float() and its kin, for lengths, speeds and accelerations. Limits and results are in metres.
bool amb_read_length(struct reader *reader, const struct toml_value *value, double min, double max, float *metres);
bool amb_read_place(struct reader *reader, const struct toml_value *value, amble_point *metres);
bool amb_read_lengths(struct reader *reader, const struct toml_value *value, double limit, amble_vec3 *metres);

// A vector in an object's frame as the file has that, and then as it is kept.
amble_vec3 amb_upright_vector(amble_units units, amble_vec3 vector);

// Each of these takes what was read in the file's terms.
void amb_convert_mesh(amble_units units, struct scene_mesh *mesh);
void amb_convert_placement(amble_units units, struct scene_object *object);
void amb_convert_numbers(amble_units units, struct scene_command *command);

#endif
