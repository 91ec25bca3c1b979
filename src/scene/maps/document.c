// Loading a map's files, and building their trees.
#include "scene/maps/map.h"

#include "base/memory.h"

#include <string.h>

struct tree_builder {
    struct map *map;
    uint16_t file;
    struct node *pending; // The open nodes, each followed by the items that it has so far.
    uint32_t count, capacity;
    uint32_t open[MAP_MAX_NESTING];
    uint32_t depth;
};

bool amb_tree_refuse(struct tree_builder *builder, struct scene_place place, const char *message) {
    return amb_map_refuse(builder->map, &(struct node){.place = place, .file = builder->file}, "%s", message);
}

bool amb_tree_add(struct tree_builder *builder, const char *key, struct node node) {
    struct map *map = builder->map;
    node.file = builder->file;
    if (++map->node_count > SCENE_MAX_VALUES || builder->depth == MAP_MAX_NESTING) {
        return amb_map_refuse(map, &node, "a map's files have at most %u values, nested %u deep", SCENE_MAX_VALUES,
                              MAP_MAX_NESTING);
    }
    const char *outer = builder->depth > 0 ? builder->pending[builder->open[builder->depth - 1]].key : "";
    node.key = key != NULL ? amb_arena_text(map->scratch, key, strlen(key)) : outer;
    if (node.type == NODE_TEXT) {
        node.text = amb_arena_text(map->scratch, node.text, strlen(node.text));
    }
    struct node *pending =
        amb_grow(&map->scratch->allocator, builder->pending, &builder->capacity, builder->count + 1, sizeof node);
    builder->pending = pending != NULL ? pending : builder->pending;
    if (pending == NULL || map->scratch->exhausted) {
        return amb_map_out_of_memory(map);
    }
    builder->open[builder->depth] = builder->count;
    builder->depth += node.type >= NODE_LIST;
    builder->pending[builder->count++] = node;
    return true;
}

bool amb_tree_close(struct tree_builder *builder) {
    uint32_t first = builder->open[--builder->depth] + 1;
    struct node *node = &builder->pending[first - 1];
    node->count = builder->count - first;
    node->items = amb_arena_copy(builder->map->scratch, node + 1, node->count, sizeof *node);
    builder->count = first;
    return node->items != NULL || amb_map_out_of_memory(builder->map);
}

static const struct node *parse_document(struct map *map, const char *path, const struct text *text) {
    struct tree_builder builder = {.map = map, .file = (uint16_t)(map->file_count - 1)};
    const char *bytes = text->length > 0 ? text->bytes : "";
    if (amb_has_ending(path, TAGS(".tmx", ".tsx", ".tx", ".xml"))) {
        amb_parse_xml(&builder, bytes, text->length);
    } else if (text->length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0)) {
        amb_tree_refuse(&builder, (struct scene_place){1, 1}, "the file is UTF-16; save it as UTF-8");
    } else {
        amb_parse_json(&builder, bytes, text->length);
    }
    const struct node *root = !map->failed ? amb_arena_copy(map->scratch, builder.pending, 1, sizeof *root) : NULL;
    amb_release(&map->scratch->allocator, builder.pending);
    return root;
}

static const struct node *load_document(struct map *map, const struct node *from, const char *path) {
    if (map->file_count == MAP_MAX_FILES) {
        amb_map_refuse(map, from, "a map has at most %u files", MAP_MAX_FILES);
        return NULL;
    }
    map->paths[map->file_count++] = path;
    struct text text = {.allocator = map->scratch->allocator};
    amble_error error;
    const struct node *root = NULL;
    if (amb_text_read(&text, path, SCENE_MAX_FILE_BYTES, &error) != AMBLE_OK) {
        map->status = error.status;
        amb_map_refuse(map, from, "%s%s%s", from != NULL ? path : "", from != NULL ? ": " : "", error.message);
    } else if ((map->byte_count += text.length) > SCENE_MAX_MESH_FILE_BYTES) {
        amb_map_refuse(map, from, "a map's files have at most %u MiB together", SCENE_MAX_MESH_FILE_BYTES >> 20);
    } else {
        root = parse_document(map, path, &text);
    }
    amb_text_release(&text);
    g_hash_table_insert(map->documents, (void *)path, (void *)root);
    return root;
}

// A map that was written on Windows may have its slashes the other way.
static char *path_beside(const char *other, const char *name) {
    const char *slash = name[0] != '/' ? strrchr(other, '/') : NULL;
    int folder = slash != NULL ? (int)(slash + 1 - other) : 0;
    char *path = g_strdup_printf("%.*s%s", folder, other, name);
    g_strdelimit(path + folder, "\\", '/');
    return path;
}

const struct node *amb_map_document(struct map *map, const struct node *from, const char *name) {
    char *beside = from != NULL ? path_beside(map->paths[from->file], name) : NULL;
    const char *path = beside != NULL ? beside : name;
    const struct node *root = g_hash_table_lookup(map->documents, path);
    if (root == NULL && !map->failed) {
        path = amb_arena_text(map->scratch, path, strlen(path));
        root = path != NULL ? load_document(map, from, path) : NULL;
    }
    g_free(beside);
    if (root == NULL) {
        amb_map_out_of_memory(map); // Unless it has failed already.
    }
    return root;
}
