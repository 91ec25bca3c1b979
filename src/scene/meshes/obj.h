// OBJ. tinyobjloader parses the statements, which obj_lines.c tidies and checks first, and obj.c makes the mesh.
#ifndef AMB_SCENE_MESHES_OBJ_H
#define AMB_SCENE_MESHES_OBJ_H

#include "scene/text.h"

struct mesh_import;
struct obj;

struct obj_lines {
    struct mesh_import *import;
    const char *next;
    uint32_t number;       // Of the line that the statement ends on.
    struct text statement; // On one line, without its comment or its indent.
    uint32_t words;        // Of a vertex or a face, after the keyword.
    uint32_t first_unread; // The first line that is left out though it may hold geometry, or 0.
};

// Moves to the next v, f, o or g statement. False at the end, or after a refusal.
bool amb_obj_next(struct obj_lines *lines);

// Gives each statement to the three calls below. False if memory ran out.
bool amb_obj_parse(struct obj_lines *lines, struct obj *obj);

void amb_obj_vertex(struct obj *obj);
void amb_obj_corner(struct obj *obj, int index, bool last);
void amb_obj_name(struct obj *obj);

#endif
