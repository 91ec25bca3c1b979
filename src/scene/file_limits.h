// What a file may hold. docs/limits.md states the same figures.
#ifndef AMB_SCENE_FILE_LIMITS_H
#define AMB_SCENE_FILE_LIMITS_H

#define SCENE_MAX_FILE_BYTES (128u << 20)
#define SCENE_MAX_VALUES 10000000u
#define SCENE_MAX_NESTING 32u // Of arrays and inline tables, and parts of one dotted key.
#define SCENE_MAX_OBJECTS 200000u
#define SCENE_MAX_PARENTS 256u // In one chain, of objects or of a mesh file's nodes.
#define SCENE_MAX_NAME_BYTES 255u
#define SCENE_MAX_MESH_FILE_BYTES (512u << 20)
#define SCENE_MAX_GLTF_DATA_BYTES (768u << 20) // Its buffers, and what meshopt unpacks them to.
#define SCENE_MAX_MESH_NODES 1000000u          // In one file; also the items of any glTF list.
#define SCENE_MAX_NODE_NAME_BYTES 1023u        // The rest of a glTF node's name is dropped.
#define SCENE_MAX_PATTERNS 256u                // In one list.
#define SCENE_MAX_CONCAVE_CORNERS 16384u
#define SCENE_MAX_TRIANGLES 10000000u // In all of a scene's mesh files.
#define SCENE_MAX_RECORDED_TICKS 2000000u
#define SCENE_MAX_FINDINGS 1000u
#define SCENE_MIN_PRIMITIVES 16u // Of max_primitives.
#define SCENE_MAX_PRIMITIVES (1u << 22)

#define MAP_MAX_FILES 4096u // Also tilesets.
#define MAP_MAX_NESTING 64u
#define MAP_MAX_CELLS 50000000u // In all its layers.
#define MAP_MAX_PIECES 2000000u // Objects, and runs of tiles in a row.
#define MAP_MAX_CORNERS 1000000u
#define MAP_MAX_POLYGON_CORNERS 512u
#define MAP_MAX_GRIDS 10000u
#define MAP_MAX_PIXELS 1.0e9
#define MAP_MAX_TILE_PIXELS 1.0e5
#define MAP_MAX_TALLIES 256u
#define MAP_MAX_WARNINGS 32u

#define SCENE_MIN_SIZE 1.0e-6 // Metres, and factors of scale.
#define SCENE_MAX_SIZE 1.0e6
#define SCENE_MAX_ACCELERATION 1.0e5
#define SCENE_MAX_DEGREES 1.0e6 // Also degrees a second.
#define SCENE_MIN_RATE 1.0
#define SCENE_MAX_RATE 10000.0

#endif
