// Reading one file: its findings, and typed values that note a finding when they are wrong and carry on.
#ifndef AMB_SCENE_READER_H
#define AMB_SCENE_READER_H

#include "base/error.h"
#include "scene/file_limits.h"
#include "scene/mesh_file.h"
#include "scene/scene.h"
#include "scene/text.h"
#include "scene/toml.h"

struct noted_finding {
    struct scene_place place;
    uint32_t order;
    amble_status status; // AMBLE_OK for a warning.
    const char *message;
};

struct reader {
    amble_scene_options options;
    const char *path;
    amble_units units;    // That the file's numbers are in.
    struct arena scratch; // The parsed text and the findings.
    struct arena *kept;   // What is being made.
    struct noted_finding *findings;
    uint32_t finding_count, fault_count;
    uint64_t triangle_count;
    struct mesh_listener listener;
};

bool amb_reader_open(struct reader *reader, const char *path, const amble_scene_options *options, amble_error *error);

// The whole file, to be released. It is empty after a finding.
struct text amb_reader_load(struct reader *reader);

// The root table, or NULL after a finding.
const struct toml_value *amb_reader_parse(struct reader *reader, const char *text, size_t length);

// Reports the findings in order. False if any is a fault, the first of which `error` gets.
bool amb_reader_close(struct reader *reader, amble_error *error);

void amb_note(struct reader *reader, amble_status status, struct scene_place place, const char *format, ...)
    AMB_PRINTF(4, 5);

// Each list is names with spaces between, and may be NULL. Keys in neither are refused, with the nearest known name.
void amb_check_keys(struct reader *reader, const struct toml_value *table, const char *known, const char *skipped);
void amb_note_unknown(struct reader *reader, struct scene_place place, const char *what,
                      const struct nearest_name *nearest);

// Each of these leaves its result alone and returns false if `value` is NULL or wrong.
bool amb_read_table(struct reader *reader, const struct toml_value *value);
bool amb_read_tables(struct reader *reader, const struct toml_value *value); // An array of them.
bool amb_read_bool(struct reader *reader, const struct toml_value *value, bool *flag);
bool amb_read_text(struct reader *reader, const struct toml_value *value, const char **text);
bool amb_read_word(struct reader *reader, const struct toml_value *value, const char *const *words, uint32_t *index);
bool amb_read_count(struct reader *reader, const struct toml_value *value, uint32_t most, uint32_t *count);
bool amb_read_double(struct reader *reader, const struct toml_value *value, double min, double max, double *number);
bool amb_read_float(struct reader *reader, const struct toml_value *value, double min, double max, float *number);
bool amb_read_doubles(struct reader *reader, const struct toml_value *value, uint32_t count, double limit,
                      double *numbers);
bool amb_read_point(struct reader *reader, const struct toml_value *value, double limit, amble_point *point);
bool amb_read_vector(struct reader *reader, const struct toml_value *value, double limit, amble_vec3 *vector);

// A file that a scene names: beside the scene, or failing that in its project's folder. NULL if memory runs out.
const char *amb_locate_file(struct reader *reader, const char *name);

// The path of a file in the project's folder, or of its project.toml if `name` is NULL. NULL if there is no project.
const char *amb_path_in_project(struct reader *reader, const char *name);

// The parts of a scene, a file each.
void amb_read_layers(struct reader *reader, amble_scene *scene, const struct toml_value *root);
void amb_read_meshes(struct reader *reader, amble_scene *scene, const struct toml_value *table, struct names *names);
void amb_make_built_in_mesh(struct arena *arena, struct scene_mesh *mesh);
void amb_read_objects(struct reader *reader, amble_scene *scene, const struct toml_value *root);
void amb_read_parts(struct reader *reader, const amble_scene *scene, const struct toml_value *table,
                    struct scene_object *object);
void amb_read_layer(struct reader *reader, const amble_scene *scene, const struct toml_value *value,
                    amble_layers *layers);
const amble_character_desc *amb_read_character(struct reader *reader, const amble_scene *scene,
                                               const struct toml_value *keys, const struct scene_object *object);
bool amb_read_settings(struct reader *reader, const char *object, const struct toml_value *table, bool live,
                       amble_character_desc *desc, struct scene_settings *settings);
void amb_read_inputs(struct reader *reader, const amble_scene *scene, const struct toml_value *root,
                     struct amble_inputs *inputs);
void amb_read_bare_level(struct reader *reader, amble_scene *scene);
void amb_check_format(struct reader *reader, const struct toml_value *root);

extern const char *const amb_built_in_meshes[];

#endif
