// Maps from Tiled and LDtk. What they hold becomes ordinary objects of the scene, so every engine and tool takes them.
#ifndef AMB_SCENE_MAP_FILE_H
#define AMB_SCENE_MAP_FILE_H

#include "scene/reader.h"

struct map;

// By its name. Tilesets and the like count too, so that they are refused as what they are.
bool amb_is_map_file(const char *path);

// Reads the map that a [map] table names; or with no table, the reader's own file. It sets the reader's units to the
// map's pixels. NULL after a fault.
struct map *amb_read_map(struct reader *reader, const struct toml_value *table);

// Adds its objects after the scene's own, and a hero if those have no character. `list` is their tables, or NULL.
void amb_furnish_from_map(struct map *map, amble_scene *scene, const struct toml_value *list);

#endif
