// A scene file's top level, and the public calls.
#include "scene/reader.h"

#include "scene/map_file.h"
#include "scene/units.h"

#include <string.h>

void amble_scene_options_init(amble_scene_options *options, uint32_t size) {
    amble_scene_options full = amble_default_scene_options();
    amb_write_sized(options, size, &full, sizeof full);
}

static const char drawing_tables[] =
    "name title description material materials texture textures light lights camera cameras sky "
    "sun fog haze ambient environment background render finish post exposure shadow shadows "
    "audio sound sounds music emitter particles font fonts text content window trace plates "
    "fallback rig mover flare motion_blur live play authoring";

void amb_check_format(struct reader *reader, const struct toml_value *root) {
    const struct toml_value *value = amb_toml_find(root, "format");
    uint32_t format = SCENE_FORMAT;
    if (amb_read_count(reader, value, UINT32_MAX, &format) && format != SCENE_FORMAT) {
        amb_note(reader, AMBLE_UNSUPPORTED, value->start, "format is %u, and this program reads format %d",
                 (unsigned)format, SCENE_FORMAT);
    }
}

static void note_solver_key(struct reader *reader, const struct toml_value *value) {
    if (amb_read_count(reader, value, UINT32_MAX, &(uint32_t){0})) {
        amb_note(reader, AMBLE_OK, value->key_place, "%s tunes pfx's own solver, and does nothing here", value->key);
    }
}

static void read_physics(struct reader *reader, amble_scene *scene, const struct toml_value *table) {
    if (amb_read_table(reader, table)) {
        amb_check_keys(reader, table, "up per_metre gravity rate max_primitives substeps iterations", NULL);
        note_solver_key(reader, amb_toml_find(table, "substeps"));
        note_solver_key(reader, amb_toml_find(table, "iterations"));
        amb_read_units(reader, table);
        scene->gravity = reader->units.up == AMBLE_UP_Z ? (amble_vec3){0, 0, scene->gravity.y} : scene->gravity;
        amb_read_lengths(reader, amb_toml_find(table, "gravity"), SCENE_MAX_ACCELERATION, &scene->gravity);
        amb_read_double(reader, amb_toml_find(table, "rate"), SCENE_MIN_RATE, SCENE_MAX_RATE, &scene->rate);
        const struct toml_value *most = amb_toml_find(table, "max_primitives");
        if (amb_read_double(reader, most, SCENE_MIN_PRIMITIVES, SCENE_MAX_PRIMITIVES, &(double){0})) {
            amb_read_count(reader, most, SCENE_MAX_PRIMITIVES, &scene->max_primitives);
        }
    }
}

// `root` and `map` may each be NULL.
static void read_objects(struct reader *reader, amble_scene *scene, const struct toml_value *root, struct map *map) {
    scene->units = reader->units;
    amb_read_objects(reader, scene, root);
    if (map != NULL) {
        amb_furnish_from_map(map, scene, amb_toml_find(root, "object"));
    }
    while (scene->first_character < scene->object_count && scene->objects[scene->first_character].character == NULL) {
        scene->first_character++;
    }
}

static void read_root(struct reader *reader, amble_scene *scene, const struct toml_value *root) {
    amb_check_format(reader, root);
    if (reader->fault_count > 0) {
        return;
    }
    if (root->count == 0) {
        amb_note(reader, AMBLE_INVALID, (struct scene_place){1, 1},
                 "the file is empty; a scene starts with format = 1");
    }
    amb_check_keys(reader, root, "format physics layers mesh map object input", drawing_tables);
    const struct toml_value *table = amb_toml_find(root, "map");
    struct map *map = table != NULL ? amb_read_map(reader, table) : NULL;
    read_physics(reader, scene, amb_toml_find(root, "physics"));
    amb_read_layers(reader, scene, root);
    read_objects(reader, scene, root, map);
    amb_read_inputs(reader, scene, root, &scene->inputs);
}

// With no text, the reader's path is a mesh file or a map.
static amble_scene *read_scene(struct reader *reader, const struct text *text, bool from_file, amble_error *error) {
    amble_scene made = {
        .arena.allocator = reader->options.allocator, .units = PLAIN_UNITS, .gravity = {0, -9.81f, 0}, .rate = 60};
    reader->kept = &made.arena;
    amble_scene *scene = amb_arena_take(&made.arena, 1, sizeof *scene);
    made.path = amb_arena_text(&made.arena, reader->path, strlen(reader->path));
    bool readable = text != NULL && reader->fault_count == 0;
    const struct toml_value *root = readable ? amb_reader_parse(reader, text->bytes, text->length) : NULL;
    if (text == NULL && amb_is_map_file(reader->path)) {
        made.bare = true;
        read_objects(reader, &made, NULL, amb_read_map(reader, NULL));
    } else if (text == NULL) {
        amb_read_bare_level(reader, &made);
    } else if (root != NULL) {
        read_root(reader, &made, root);
    } else if (readable && from_file) {
        amb_warn_of_ending(reader);
    }
    made.max_primitives = reader->options.max_primitives != 0 ? reader->options.max_primitives : made.max_primitives;
    bool good = amb_reader_close(reader, error);
    reader->kept = NULL;
    if (!good || scene == NULL) {
        amb_arena_release(made.arena);
        return NULL;
    }
    *scene = made;
    return scene;
}

amble_scene *amble_scene_parse(const char *text, size_t length, const char *path, const amble_scene_options *options,
                               amble_error *error) {
    struct reader reader;
    struct text given = {.bytes = (char *)text, .length = length > UINT32_MAX ? UINT32_MAX : (uint32_t)length};
    return amb_reader_open(&reader, path, options, error) ? read_scene(&reader, &given, false, error) : NULL;
}

amble_scene *amble_scene_load(const char *path, const amble_scene_options *options, amble_error *error) {
    return amb_scene_load(path, options, (struct mesh_listener){0}, error);
}

amble_scene *amb_scene_load(const char *path, const amble_scene_options *options, struct mesh_listener listener,
                            amble_error *error) {
    struct reader reader;
    if (!amb_reader_open(&reader, path, options, error)) {
        return NULL;
    }
    reader.listener = listener;
    if (amb_is_mesh_file(reader.path) || amb_is_map_file(reader.path)) {
        return read_scene(&reader, NULL, true, error);
    }
    struct text text = amb_reader_load(&reader);
    amble_scene *scene = read_scene(&reader, &text, true, error);
    amb_text_release(&text);
    return scene;
}

void amble_scene_destroy(amble_scene *scene) {
    if (scene != NULL) {
        amb_arena_release(scene->arena);
    }
}

const char *amble_scene_object_name(const amble_scene *scene, uint32_t index) {
    return index < scene->object_count ? scene->objects[index].name : NULL;
}

amble_status amble_scene_character(const amble_scene *scene, const char *object, amble_character_desc *desc,
                                   amble_point *feet, amble_error *error) {
    uint32_t index = scene_find_object(scene, object);
    if (index == SCENE_NONE || scene->objects[index].character == NULL) {
        return amb_fail(error, AMBLE_NOT_FOUND, "%s: there is no character \"%s\"", scene->path, object);
    }
    amb_write_sized(desc, desc->size, scene->objects[index].character, sizeof *desc);
    if (feet != NULL) {
        *feet = scene->objects[index].pose.position;
    }
    return AMBLE_OK;
}

amble_units amble_scene_units(const amble_scene *scene) {
    return scene->units;
}

bool amble_scene_is_2d(const amble_scene *scene) {
    return scene->character_count > 0 && scene->objects[scene->first_character].character->kind == AMBLE_KIND_2D;
}

const amble_grid *amble_scene_grid(const amble_scene *scene, uint32_t index) {
    return index < scene->grid_count ? &scene->grids[index] : NULL;
}
