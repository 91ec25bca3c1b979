// What the scene reader needs from its libraries and the file system, over baked scenes: a file's text is its path.
#include "baked.h"
#include "scene/map_file.h"

#include <stdlib.h>
#include <string.h>

amble_status amb_text_read(struct text *text, const char *path, uint32_t limit, amble_error *error) {
    (void)limit, (void)error;
    amb_text_put(text, path);
    return AMBLE_OK;
}

const struct toml_value *amb_toml_parse(struct arena *arena, const char *text, size_t length,
                                        struct toml_fault *fault) {
    (void)arena, (void)length;
    const struct baked_scene *scene = baked_scenes;
    while (scene->path != NULL && strcmp(scene->path, text) != 0) {
        scene++;
    }
    *fault = (struct toml_fault){AMBLE_NOT_FOUND, {0, 0}, "it was not baked"};
    return scene->root;
}

bool amb_is_mesh_file(const char *path) {
    (void)path;
    return false;
}

void amb_warn_of_ending(struct reader *reader) {
    (void)reader;
}

bool amb_import_mesh(struct reader *reader, struct scene_place place, const char *path, struct mesh_choice choice,
                     struct scene_mesh *mesh) {
    (void)choice, (void)mesh;
    amb_note(reader, AMBLE_UNSUPPORTED, place, "%s: mesh files are not baked", path);
    return false;
}

bool amb_is_map_file(const char *path) {
    (void)path;
    return false;
}

struct map *amb_read_map(struct reader *reader, const struct toml_value *table) {
    amb_note(reader, AMBLE_UNSUPPORTED, table->start, "maps are not baked");
    return NULL;
}

void amb_furnish_from_map(struct map *map, amble_scene *scene, const struct toml_value *list) {
    (void)map, (void)scene, (void)list;
}

const char *amb_locate_file(struct reader *reader, const char *name) {
    (void)reader;
    return name;
}

const char *amb_path_in_project(struct reader *reader, const char *name) {
    (void)reader, (void)name;
    return NULL;
}

// The writers of recordings are linked, but nothing here records.
void amb_text_quote(struct text *text, const char *string) {
    (void)text, (void)string;
    abort();
}

void amb_text_float(struct text *text, float number) {
    (void)text, (void)number;
    abort();
}

void amb_text_double(struct text *text, double number) {
    (void)text, (void)number;
    abort();
}
