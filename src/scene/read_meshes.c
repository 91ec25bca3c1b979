// The [mesh.NAME] tables.
#include "scene/reader.h"

#include <string.h>

static void read_mesh_table(struct reader *reader, const struct toml_value *table, struct scene_mesh *mesh) {
    amb_check_keys(reader, table, "file node",
                   "material materials smooth normals uv lod color colour texture id nodes authoring");
    const struct toml_value *value = amb_toml_find(table, "file");
    const char *file = NULL;
    const char *node = NULL;
    amb_read_text(reader, amb_toml_find(table, "node"), &node);
    if (value == NULL) {
        amb_note(reader, AMBLE_INVALID, table->key_place, "mesh \"%.200s\" needs a file", table->key);
    }
    if (value == NULL || !amb_read_text(reader, value, &file) || file == NULL) {
        return;
    }
    const char *path = amb_locate_file(reader, file);
    if (path != NULL) {
        amb_import_mesh(reader, value->start, path, node, mesh);
    }
}

// A table's mesh comes before a built-in one of the same name, and so is the one that is found.
void amb_read_meshes(struct reader *reader, amble_scene *scene, const struct toml_value *table, struct names *names) {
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
        } else if (amb_read_table(reader, &table->items[i])) {
            read_mesh_table(reader, &table->items[i], mesh);
        }
    }
    amb_names_sort(names);
}
