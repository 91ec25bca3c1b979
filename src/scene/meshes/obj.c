// An OBJ file's vertices, faces, objects and groups as a mesh.
#include "scene/meshes/obj.h"

#include "base/memory.h"
#include "scene/meshes/import.h"
#include "scene/meshes/polygon.h"

#include <glib.h>
#include <string.h>

enum {
    OBJ_TYPED_BYTES = 4096, // A file that is longer was not typed, and an exporter ends its last line.
};

struct obj_face {
    uint32_t first, count; // Of its corners.
    uint32_t line;
};

// Something doubtful that may be on many lines, and gets one warning.
struct obj_doubt {
    uint32_t count, first_line;
};

// Faces are kept until the end, because they may come before their vertices.
struct obj {
    struct mesh_import *import;
    struct obj_lines lines;
    amble_vec3 *vertices;
    uint32_t *corners;
    struct obj_face *faces;
    uint32_t vertex_count, corner_count, face_count;
    uint32_t vertex_capacity, corner_capacity, face_capacity;
    uint32_t object, node; // What a group and a face now belong to.
    uint32_t outer;        // The group that an object now belongs to.
    uint32_t heading;      // The group that will be so if an object comes before any face.
    bool bare_object;      // The last statement named an object.
    uint32_t nodes_met;    // In this pass: the first lists them, and the second meets them again.
    uint32_t most_corners;
    struct obj_doubt weighted, short_faces, crossed;
};

static void doubt(struct obj_doubt *doubt, uint32_t line) {
    doubt->first_line = doubt->count++ == 0 ? line : doubt->first_line;
}

static void warn_of(struct mesh_import *import, struct obj_doubt doubt, const char *what) {
    if (doubt.count > 0) {
        amb_mesh_warn(import, "line %u: %s (%u in all)", (unsigned)doubt.first_line, what, (unsigned)doubt.count);
    }
}

// Three numbers, or four with a weight. More are a colour.
void amb_obj_vertex(struct obj *obj) {
    const struct obj_lines *lines = &obj->lines;
    float numbers[4] = {0, 0, 0, 1};
    uint32_t count = lines->words == 4 ? 4 : 3;
    if (amb_mesh_read_vertex(obj->import, lines->number, lines->statement.bytes + 1, count, numbers) == NULL) {
        return;
    }
    if (numbers[3] != 1) {
        doubt(&obj->weighted, lines->number);
    }
    amble_vec3 *vertices =
        amb_mesh_grow(obj->import, obj->vertices, &obj->vertex_capacity, obj->vertex_count + 1, sizeof *vertices);
    if (vertices != NULL) {
        obj->vertices = vertices;
        vertices[obj->vertex_count++] = v3(numbers[0] / numbers[3], numbers[1] / numbers[3], numbers[2] / numbers[3]);
    }
}

// Most exporters put groups in objects. Some name a layer as a group, and then the objects in it.
static void enter_node(struct obj *obj, const char *name, bool group) {
    if (!group && obj->heading != SCENE_NONE) {
        obj->outer = obj->heading;
        obj->import->nodes[obj->outer].parent = SCENE_NONE;
    }
    uint32_t parent = group ? obj->object : obj->outer;
    obj->node = parent;
    if (name[0] != '\0' &&
        (obj->nodes_met < obj->import->node_count || amb_mesh_add_node(obj->import, name, strlen(name), parent))) {
        obj->node = obj->nodes_met++;
        obj->import->nodes[obj->node].group = group;
    }
    obj->heading = group && obj->node != parent && !obj->bare_object ? obj->node : SCENE_NONE;
    obj->bare_object = !group;
    obj->outer = group ? SCENE_NONE : obj->outer;
    obj->object = group ? obj->object : obj->node;
}

void amb_obj_name(struct obj *obj) {
    const char *statement = obj->lines.statement.bytes;
    enter_node(obj, statement + 1 + strspn(statement + 1, " \t"), statement[0] == 'g');
}

static struct mesh_node *node_of_face(struct obj *obj) {
    if (obj->node == SCENE_NONE) {
        enter_node(obj, "defaultobject", true);
    }
    obj->heading = SCENE_NONE;
    obj->bare_object = false;
    return obj->node != SCENE_NONE ? &obj->import->nodes[obj->node] : NULL;
}

void amb_obj_corner(struct obj *obj, int index, bool last) {
    struct mesh_import *import = obj->import;
    uint32_t count = obj->lines.words;
    if (count < 3 || import->refused || !node_of_face(obj)->solid) {
        return;
    }
    int64_t place = index < 0 ? (int64_t)obj->vertex_count + index : (int64_t)index - 1;
    if (place < 0) {
        amb_mesh_refuse(import, "line %u: there is no vertex %d; they count from 1, or back from -1",
                        (unsigned)obj->lines.number, index);
    }
    uint32_t *corners =
        amb_mesh_grow(import, obj->corners, &obj->corner_capacity, obj->corner_count + 1, sizeof *corners);
    if (corners == NULL) {
        return;
    }
    obj->corners = corners;
    corners[obj->corner_count++] = (uint32_t)place;
    struct obj_face *faces =
        last ? amb_mesh_grow(import, obj->faces, &obj->face_capacity, obj->face_count + 1, sizeof *faces) : NULL;
    if (faces != NULL) {
        obj->faces = faces;
        faces[obj->face_count++] = (struct obj_face){obj->corner_count - count, count, obj->lines.number};
        obj->most_corners = MAX(obj->most_corners, count);
    }
}

static bool add_face(struct obj *obj, const struct obj_face *face, amble_vec3 *points, struct polygon_corner *room,
                     uint32_t *triangles) {
    struct mesh_import *import = obj->import;
    uint32_t first = import->vertex_count;
    for (uint32_t i = 0; i < face->count; i++) {
        uint32_t place = obj->corners[face->first + i];
        if (place >= obj->vertex_count) {
            return amb_mesh_refuse(import, "line %u: a face uses vertex %u, and there are only %u",
                                   (unsigned)face->line, (unsigned)place + 1, (unsigned)obj->vertex_count);
        }
        points[i] = obj->vertices[place];
        if (!amb_mesh_add_vertex(import, &import->root, w3_of(points[i]))) {
            return false;
        }
    }
    enum polygon_result result = amb_polygon_split(points, face->count, room, triangles);
    if (result == POLYGON_TOO_INTRICATE) {
        return amb_mesh_refuse(import, "line %u: a face that is not convex may have at most %u corners",
                               (unsigned)face->line, SCENE_MAX_CONCAVE_CORNERS);
    }
    if (result == POLYGON_CROSSES_ITSELF) {
        doubt(&obj->crossed, face->line);
    }
    bool good = true;
    for (const uint32_t *at = triangles; good && at < triangles + 3 * (size_t)(face->count - 2); at += 3) {
        good = amb_mesh_add_triangle(import, first + at[0], first + at[1], first + at[2], false);
    }
    return good;
}

static bool add_faces(struct obj *obj) {
    struct mesh_import *import = obj->import;
    amble_vec3 *points = amb_mesh_take(import, obj->most_corners, sizeof *points);
    struct polygon_corner *room = amb_mesh_take(import, obj->most_corners, sizeof *room);
    uint32_t *triangles = amb_mesh_take(import, obj->most_corners, 3 * sizeof *triangles);
    for (uint32_t i = 0; i < obj->face_count && !import->refused; i++) {
        add_face(obj, &obj->faces[i], points, room, triangles);
    }
    return !import->refused;
}

static void start_pass(struct obj *obj) {
    obj->lines.next = obj->import->file.bytes;
    obj->lines.number = obj->nodes_met = 0;
    obj->object = obj->node = obj->outer = obj->heading = SCENE_NONE;
    obj->bare_object = false;
}

// Parsing is slow, so the nodes are listed first, and a file that is cut off or past the limits is refused.
static bool survey(struct obj *obj) {
    struct mesh_import *import = obj->import;
    struct obj_lines *lines = &obj->lines;
    const struct text *file = &import->file;
    if (strlen(file->bytes) + 1 < file->length) {
        return amb_mesh_refuse(import, "it has zero bytes in it: it is damaged, is UTF-16 and must be saved as UTF-8, "
                                       "or is not Wavefront OBJ");
    }
    start_pass(obj);
    bool whole = !mesh_patterns_given(import->choice->nodes) && !mesh_patterns_given(import->choice->skip);
    for (uint64_t vertices = 0, triangles = 0; amb_obj_next(lines);) {
        char keyword = lines->statement.bytes[0];
        if (keyword == 'v') {
            amb_mesh_allows(import, ++vertices, 0);
        } else if (keyword != 'f') {
            amb_obj_name(obj);
        } else if (lines->words < 3) {
            doubt(&obj->short_faces, lines->number);
        } else if (node_of_face(obj) != NULL) {
            node_of_face(obj)->triangle_count += lines->words - 2;
            triangles += whole ? lines->words - 2 : 0;
            amb_mesh_allows(import, 0, triangles);
        }
    }
    if (import->refused || !amb_mesh_choose(import, true) || !amb_mesh_allows_nodes(import)) {
        return false;
    }
    if (file->length > OBJ_TYPED_BYTES && strchr("\r\n", file->bytes[file->length - 1]) == NULL) {
        amb_mesh_warn(import, "its last line, %u, has no end, so it may be cut off", (unsigned)lines->number);
    }
    start_pass(obj);
    return true;
}

bool amb_read_obj(struct mesh_import *import) {
    const amble_allocator *allocator = &import->arena.allocator;
    struct obj obj = {.import = import, .lines = {.import = import, .statement.allocator = *allocator}};
    if (survey(&obj) && !amb_obj_parse(&obj.lines, &obj)) {
        amb_mesh_out_of_memory(import);
    }
    amb_text_release(&import->file);
    bool good = !import->refused && add_faces(&obj);
    if (obj.lines.first_unread != 0) {
        amb_mesh_warn(import, "line %u is left out, as are any more like it: only vertices and faces are read",
                      (unsigned)obj.lines.first_unread);
    }
    warn_of(import, obj.weighted, "a vertex is divided by its fourth number");
    warn_of(import, obj.short_faces, "a face with fewer than three corners is left out");
    warn_of(import, obj.crossed, "a face crosses itself, so its triangles cover more than it does");
    amb_text_release(&obj.lines.statement);
    amb_release(allocator, obj.vertices);
    amb_release(allocator, obj.corners);
    amb_release(allocator, obj.faces);
    return good;
}
