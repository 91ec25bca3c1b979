// The [layers] table, from the scene or from its project.
#include "scene/reader.h"

#include <string.h>

void amb_read_layer(struct reader *reader, const amble_scene *scene, const struct toml_value *value,
                    amble_layers *layers) {
    struct nearest_name nearest = {0};
    if (!amb_read_text(reader, value, &nearest.wanted)) {
        return;
    }
    for (uint32_t i = 0; i < scene->layer_count; i++) {
        if (strcmp(scene->layers[i].name, nearest.wanted) == 0) {
            *layers = scene->layers[i].layers;
            return;
        }
        amb_nearest_offer(&nearest, scene->layers[i].name);
    }
    amb_note_unknown(reader, value->start, "layer", &nearest);
}

static void check_layer_pairs(struct reader *reader, const amble_scene *scene, const struct toml_value *table) {
    for (uint32_t i = 0; i < scene->layer_count; i++) {
        for (uint32_t k = 0; k < scene->layer_count; k++) {
            if ((scene->layers[i].layers.mask >> k & 1) != 0 && (scene->layers[k].layers.mask >> i & 1) == 0) {
                amb_note(reader, AMBLE_INVALID, table->items[i].key_place,
                         "layer \"%.200s\" lists \"%.200s\", which must list it too", scene->layers[i].name,
                         scene->layers[k].name);
            }
        }
    }
}

static void read_table(struct reader *reader, amble_scene *scene, const struct toml_value *table) {
    if (table == NULL || !amb_read_table(reader, table)) {
        return;
    }
    if (table->count > SCENE_MAX_LAYERS) {
        amb_note(reader, AMBLE_INVALID, table->items[SCENE_MAX_LAYERS].key_place, "a scene has at most %d layers",
                 SCENE_MAX_LAYERS);
    }
    for (uint32_t i = 0; i < table->count && i < SCENE_MAX_LAYERS; i++) {
        const char *name = amb_arena_text(reader->kept, table->items[i].key, strlen(table->items[i].key));
        scene->layers[scene->layer_count++] = (struct scene_layer){name != NULL ? name : "", {1U << i, 0}};
    }
    for (uint32_t i = 0; i < scene->layer_count; i++) {
        const struct toml_value *list = &table->items[i];
        if (list->type != TOML_ARRAY) {
            amb_note(reader, AMBLE_INVALID, list->start, "%.200s must be a list of the layers that it meets",
                     list->key);
            continue;
        }
        for (uint32_t k = 0; k < list->count; k++) {
            amble_layers met = {0, 0};
            amb_read_layer(reader, scene, &list->items[k], &met);
            scene->layers[i].layers.mask |= met.membership;
        }
    }
    check_layer_pairs(reader, scene, table);
}

// The first `layer` or `mask` of an object's part or of an input's, or NULL.
static const struct toml_value *first_named_layer(const struct toml_value *list) {
    for (uint32_t i = 0; list != NULL && list->type == TOML_ARRAY && i < list->count; i++) {
        const struct toml_value *entry = &list->items[i];
        for (uint32_t k = 0; entry->type == TOML_TABLE && k < entry->count; k++) {
            const struct toml_value *layer = amb_toml_find(&entry->items[k], "layer");
            layer = layer != NULL ? layer : amb_toml_find(&entry->items[k], "mask");
            if (layer != NULL) {
                return layer;
            }
        }
    }
    return NULL;
}

// The rest of the file is the game's, and is not judged.
static void read_from_project(struct reader *reader, amble_scene *scene, const char *path, struct scene_place use) {
    struct reader project;
    amble_error error;
    if (!amb_reader_open(&project, path, &reader->options, NULL)) {
        return;
    }
    project.kept = reader->kept;
    struct text text = amb_reader_load(&project);
    if (project.fault_count == 0) {
        read_table(&project, scene, amb_toml_find(amb_reader_parse(&project, text.bytes, text.length), "layers"));
    }
    amb_text_release(&text);
    if (!amb_reader_close(&project, &error)) {
        amb_note(reader, error.status, use, "the project's layers cannot be read: %s", error.message);
    }
}

// Some other program's project.toml may lie above a scene, so it is opened only for a scene that needs it.
void amb_read_layers(struct reader *reader, amble_scene *scene, const struct toml_value *root) {
    const struct toml_value *own = amb_toml_find(root, "layers");
    const struct toml_value *use = own == NULL ? first_named_layer(amb_toml_find(root, "object")) : NULL;
    use = own == NULL && use == NULL ? first_named_layer(amb_toml_find(root, "input")) : use;
    const char *project = use != NULL ? amb_path_in_project(reader, NULL) : NULL;
    if (project != NULL) {
        read_from_project(reader, scene, project, use->start);
    } else {
        read_table(reader, scene, own);
    }
}
