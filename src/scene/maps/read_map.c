// The [map] table, and from a map's file to its editor's reader.
#include "scene/maps/map.h"

#include "base/memory.h"
#include "base/units.h"

#include <math.h>
#include <string.h>

// With this, the platformer preset jumps onto three tiles.
#define MAP_TILES_PER_METRE 1.5

static const char *const map_endings[] = {".tmx", ".tmj", ".json", ".ldtk", NULL};

static const struct {
    const char *endings[5];
    const char *advice;
} other_files[] = {
    {{".tsx", ".tsj", ".tx", ".tj"}, "a Tiled tileset or template is no map; open a map that uses it"},
    {{".world", ".tiled-project"}, "a Tiled world or project is not read; open one of its maps"},
    {{".ldtkl"}, "an LDtk level is read through its project; open the .ldtk file"},
};

bool amb_has_ending(const char *path, const char *const *endings) {
    const char *dot = strrchr(path, '.');
    while (dot != NULL && *endings != NULL && !amb_same_word(dot, *endings)) {
        endings++;
    }
    return dot != NULL && *endings != NULL;
}

// NULL if it is none of those.
static const char *advice_for(const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(other_files); i++) {
        if (amb_has_ending(path, other_files[i].endings)) {
            return other_files[i].advice;
        }
    }
    return NULL;
}

bool amb_is_map_file(const char *path) {
    return amb_has_ending(path, map_endings) || advice_for(path) != NULL;
}

// Returns the map's path, or NULL after a fault.
static const char *read_map_table(struct map *map, const struct toml_value *table) {
    struct reader *reader = map->reader;
    uint32_t faults = reader->fault_count;
    if (!amb_read_table(reader, table)) {
        return NULL;
    }
    amb_check_keys(reader, table, "file levels world start kind", NULL);
    amb_check_patterns(reader, map->levels = amb_toml_find(table, "levels"));
    amb_check_patterns(reader, map->start = amb_toml_find(table, "start"));
    amb_read_text(reader, map->world = amb_toml_find(table, "world"), &(const char *){NULL});
    amb_read_map_rules(map, amb_toml_find(table, "kind"));
    const struct toml_value *file = amb_toml_find(table, "file");
    const char *name = "";
    if (file == NULL) {
        amb_note(reader, AMBLE_INVALID, table->key_place, "map needs a file");
    } else if (amb_read_text(reader, file, &name)) {
        map->place = file->start;
    }
    return reader->fault_count == faults && map->rules != NULL ? amb_locate_file(reader, name) : NULL;
}

static void forget_content(struct map *map) {
    amb_release(&map->scratch->allocator, map->content.pieces);
    amb_release(&map->scratch->allocator, map->content.grids);
    memset(&map->content, 0, sizeof map->content);
}

static void read_content(struct map *map, const struct node *root) {
    if (root->type == NODE_TABLE && amb_node_find(root, "defs") != NULL) {
        amb_read_ldtk(map, root);
    } else if (root->type == NODE_ELEMENT ? strcmp(root->key, "map") != 0 : amb_node_find(root, "layers") == NULL) {
        amb_map_refuse(map, root, "it is neither a Tiled map nor an LDtk project");
    } else if (map->levels != NULL || map->world != NULL) {
        amb_map_refuse(map, NULL, "levels and world are for an LDtk project, and this is a Tiled map");
    } else {
        amb_read_tiled(map, root);
    }
}

static void read_map_file(struct map *map, const char *path) {
    map->paths[0] = path;
    if (!amb_has_ending(path, map_endings)) {
        const char *advice = advice_for(path);
        amb_map_unsupported(map, NULL, "%s",
                            advice != NULL ? advice : "a map's name ends in .tmx, .tmj, .json or .ldtk");
        return;
    }
    const struct node *root = amb_map_document(map, NULL, path);
    if (root != NULL) {
        read_content(map, root);
    }
    if (root != NULL && !map->failed && !map->content.has_ground) {
        forget_content(map);
        map->all_solid = true;
        amb_map_warn(map, "nothing in the map is named as solid, so all tiles that have no other meaning are taken to "
                          "be; a scene's [[map.kind]] can say which are");
        read_content(map, root);
    }
    if (!map->content.has_ground) {
        amb_map_refuse(map, NULL,
                       "nothing in the map is solid; call a layer \"collision\", or give a scene a [[map.kind]]");
    }
    if (map->start != NULL && map->content.start_rank == 0 && !map->failed) {
        amb_note(map->reader, AMBLE_INVALID, map->start->start, "no object or entity of the map matches start");
        map->failed = true;
    }
}

static void tell_warnings(const struct map *map) {
    for (uint32_t i = 0; i < map->content.warning_count; i++) {
        amb_note(map->reader, AMBLE_OK, map->place, "%s", map->content.warnings[i]);
    }
    for (uint32_t i = 0; i < map->rule_count; i++) {
        if (!map->rules[i].used) {
            amb_note(map->reader, AMBLE_OK, map->rules[i].place,
                     "this kind fits nothing in the map, or only what an earlier one took");
        }
    }
}

// The arrays that grew move into the scratch arena, so that there is nothing left to release.
static void settle_content(struct map *map) {
    struct map_content *content = &map->content;
    struct piece *pieces = amb_arena_copy(map->scratch, content->pieces, content->piece_count, sizeof *pieces);
    struct map_grid *grids = amb_arena_copy(map->scratch, content->grids, content->grid_count, sizeof *grids);
    amb_release(&map->scratch->allocator, content->pieces);
    amb_release(&map->scratch->allocator, content->grids);
    content->pieces = pieces;
    content->grids = grids;
}

struct map *amb_read_map(struct reader *reader, const struct toml_value *table) {
    struct map *map = amb_arena_take(&reader->scratch, 1, sizeof *map);
    if (map == NULL) {
        return NULL;
    }
    map->reader = reader;
    map->scratch = &reader->scratch;
    map->status = AMBLE_INVALID;
    const char *path = table != NULL ? read_map_table(map, table) : reader->path;
    if (path == NULL) {
        return NULL;
    }
    map->documents = g_hash_table_new(g_str_hash, g_str_equal);
    read_map_file(map, path);
    g_hash_table_destroy(map->documents);
    if (map->failed) {
        forget_content(map);
        return NULL;
    }
    amb_join_pieces(map);
    settle_content(map);
    tell_warnings(map);
    double metre = fmax(MAP_TILES_PER_METRE * map->content.tile.y, map->content.start_height);
    metre = table == NULL && reader->options.scale != 1 ? 1 / (double)reader->options.scale : metre;
    reader->units.per_metre = (float)fmin(fmax(metre, (double)FEWEST_PER_METRE), (double)MOST_PER_METRE);
    return map->scratch->exhausted ? NULL : map;
}
