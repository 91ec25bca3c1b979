// The [mesh.NAME] tables.
#include "scene/reader.h"

#include "scene/units.h"

#include <string.h>

// One pattern, or a list of them.
static const char *const *read_patterns(struct reader *reader, const struct toml_value *value) {
    if (value == NULL) {
        return NULL;
    }
    bool list = value->type == TOML_ARRAY;
    uint32_t count = list ? value->count : 1;
    if (count == 0 && strcmp(value->key, "node") == 0) {
        amb_note(reader, AMBLE_INVALID, value->start, "node is an empty list; leave it out to take every node");
    }
    if (count > SCENE_MAX_PATTERNS) {
        amb_note(reader, AMBLE_INVALID, value->start, "%s has more than %u patterns", value->key, SCENE_MAX_PATTERNS);
        return NULL;
    }
    const char **patterns = amb_arena_take(&reader->scratch, count + 1, sizeof *patterns);
    for (uint32_t i = 0; patterns != NULL && i < count; i++) {
        amb_read_text(reader, list ? &value->items[i] : value, &patterns[i]);
    }
    return patterns;
}

static bool is_named_as_pfx(const char *path) {
    static const char ending[] = ".scene.toml";
    return strlen(path) >= strlen(ending) && strcmp(path + strlen(path) - strlen(ending), ending) == 0;
}

static void read_mesh_table(struct reader *reader, const struct toml_value *table, struct scene_mesh *mesh) {
    amb_check_keys(reader, table, "file node skip",
                   "material materials smooth normals uv lod color colour texture id nodes authoring");
    const struct toml_value *value = amb_toml_find(table, "file");
    const char *file = NULL;
    struct mesh_choice choice;
    choice.nodes = read_patterns(reader, amb_toml_find(table, "node"));
    choice.skip = read_patterns(reader, amb_toml_find(table, "skip"));
    choice.unplaced = mesh_patterns_given(choice.nodes) && is_named_as_pfx(reader->path);
    // pfx's `nodes` is a table about drawing. Passing over a misspelt `node` would make every node solid.
    const struct toml_value *drawn = amb_toml_find(table, "nodes");
    if (drawn != NULL && (drawn->type == TOML_TEXT ||
                          (drawn->type == TOML_ARRAY && drawn->count > 0 && drawn->items[0].type == TOML_TEXT))) {
        amb_note(reader, AMBLE_INVALID, drawn->key_place, "the key that chooses nodes is \"node\"");
    }
    if (value == NULL) {
        amb_note(reader, AMBLE_INVALID, table->key_place, "mesh \"%.200s\" needs a file", table->key);
    }
    if (value == NULL || !amb_read_text(reader, value, &file) || file == NULL) {
        return;
    }
    const char *path = amb_locate_file(reader, file);
    if (path != NULL) {
        amb_import_mesh(reader, value->start, path, choice, mesh);
    }
}

// A table's mesh comes before a built-in one of the same name, and so is the one that is found.
void amb_read_meshes(struct reader *reader, amble_scene *scene, const struct toml_value *table, struct names *names) {
    if (mesh_patterns_given(reader->options.nodes) || mesh_patterns_given(reader->options.skip)) {
        amb_note(reader, AMBLE_OK, (struct scene_place){0, 0},
                 "patterns from outside are for a bare mesh file, and are not used; give node and skip in [mesh.NAME]");
    }
    uint32_t own = amb_read_table(reader, table) ? table->count : 0;
    uint32_t count = own;
    while (amb_built_in_meshes[count - own] != NULL) {
        count++;
    }
    scene->meshes = amb_arena_take(reader->kept, count, sizeof *scene->meshes);
    names->items = amb_arena_take(&reader->scratch, count, sizeof *names->items);
    for (uint32_t i = 0; scene->meshes != NULL && names->items != NULL && i < count; i++) {
        struct scene_mesh *mesh = &scene->meshes[scene->mesh_count++];
        const char *name = i < own ? table->items[i].key : amb_built_in_meshes[i - own];
        names->items[names->count++] = (struct name){name, i};
        mesh->name = i < own ? amb_arena_text(reader->kept, name, strlen(name)) : name;
        if (i >= own) {
            amb_make_built_in_mesh(reader->kept, mesh);
        } else if (mesh->name != NULL && amb_read_table(reader, &table->items[i])) {
            read_mesh_table(reader, &table->items[i], mesh);
            amb_convert_mesh(reader->units, mesh);
        }
    }
    amb_names_sort(names);
}
