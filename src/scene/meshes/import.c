// What the formats' readers share: refusals, memory and the growing mesh.
#include "scene/meshes/import.h"

#include "base/memory.h"
#include "scene/meshes/number.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// A mesh file that is the whole scene is already named in each finding.
static bool refuse(struct mesh_import *import, amble_status status, const char *cause) {
    if (!import->refused) {
        amb_note(import->reader, status, import->place, "cannot read %.280s: %s",
                 import->place.line == 0 ? "the mesh" : import->path, cause);
    }
    import->refused = true;
    return false;
}

bool amb_mesh_refuse(struct mesh_import *import, const char *format, ...) {
    char cause[300];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return refuse(import, AMBLE_INVALID, cause);
}

bool amb_mesh_out_of_memory(struct mesh_import *import) {
    return refuse(import, AMBLE_NO_MEMORY, "out of memory");
}

bool amb_mesh_refuse_as_empty(struct mesh_import *import) {
    bool patterns = mesh_patterns_given(import->choice->nodes) || mesh_patterns_given(import->choice->skip);
    return amb_mesh_refuse(import, "it has no triangles%s", patterns ? " in the nodes that the patterns leave" : "");
}

void amb_mesh_warn(struct mesh_import *import, const char *format, ...) {
    char doubt[300];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(doubt, sizeof doubt, format, arguments);
    va_end(arguments);
    bool whole = import->place.line == 0;
    amb_note(import->reader, AMBLE_OK, import->place, "%.280s%s%s", whole ? "" : import->path, whole ? "" : ": ",
             doubt);
}

bool amb_mesh_load(struct mesh_import *import, const char *path, const char *name, struct text *file) {
    static const char pointer[] = "version https://git-lfs.";
    amble_error error = {0};
    struct stat about;
    *file = (struct text){.allocator = import->arena.allocator};
    if (stat(path, &about) != 0) {
        amb_fail(&error, errno == ENOENT ? AMBLE_NOT_FOUND : AMBLE_IO, "%s", strerror(errno));
    } else if (!S_ISREG(about.st_mode) || (uint64_t)about.st_size > SCENE_MAX_MESH_FILE_BYTES) {
        amb_fail(&error, AMBLE_INVALID, "it must be an ordinary file of at most 512 MiB");
    } else if (amb_text_read(file, path, SCENE_MAX_MESH_FILE_BYTES, &error) == AMBLE_OK) {
        if (file->length == 0) {
            amb_fail(&error, AMBLE_INVALID, "it is empty");
        } else if (strncmp(file->bytes, pointer, sizeof pointer - 1) == 0) {
            amb_fail(&error, AMBLE_INVALID, "it is a Git LFS pointer, not the file itself; run git lfs pull");
        }
    }
    if (error.status == AMBLE_OK) {
        return true;
    }
    char cause[300];
    (void)snprintf(cause, sizeof cause, "%.150s%s%.140s", name != NULL ? name : "", name != NULL ? ": " : "",
                   error.message);
    return refuse(import, error.status, cause);
}

void *amb_mesh_take(struct mesh_import *import, size_t count, size_t item_size) {
    void *block = amb_arena_take(&import->arena, count, item_size);
    if (block == NULL) {
        amb_mesh_out_of_memory(import);
    }
    return block;
}

void *amb_mesh_grow(struct mesh_import *import, void *items, uint32_t *capacity, uint32_t needed, size_t item_size) {
    void *grown = amb_grow(&import->arena.allocator, items, capacity, needed, item_size);
    if (grown == NULL) {
        amb_mesh_out_of_memory(import);
    }
    return grown;
}

bool amb_mesh_add_node(struct mesh_import *import, const char *name, size_t length, uint32_t parent) {
    if (import->node_count == SCENE_MAX_MESH_NODES) {
        return amb_mesh_refuse(import, "it has more than 1,000,000 nodes");
    }
    char *copy = amb_mesh_take(import, length + 1, 1);
    struct mesh_node *nodes = copy != NULL ? amb_mesh_grow(import, import->nodes, &import->node_capacity,
                                                           import->node_count + 1, sizeof *nodes)
                                           : NULL;
    if (nodes == NULL) {
        return false;
    }
    import->nodes = nodes;
    nodes[import->node_count++] = (struct mesh_node){.name = memcpy(copy, name, length), .parent = parent};
    return true;
}

bool amb_mesh_allows(struct mesh_import *import, uint64_t vertices, uint64_t triangles) {
    triangles += import->triangle_count;
    if (triangles + import->reader->triangle_count > SCENE_MAX_TRIANGLES) {
        return amb_mesh_refuse(import, "%s more than 10,000,000 triangles",
                               triangles > SCENE_MAX_TRIANGLES ? "it has" : "the scene would have");
    }
    return vertices + import->vertex_count <= 3 * (uint64_t)SCENE_MAX_TRIANGLES ||
           amb_mesh_refuse(import, "it has more than 30,000,000 vertices");
}

bool amb_mesh_allows_nodes(struct mesh_import *import) {
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < import->node_count; i++) {
        triangles += import->nodes[i].solid ? import->nodes[i].triangle_count : 0;
    }
    return triangles > 0 ? amb_mesh_allows(import, 0, triangles) : amb_mesh_refuse_as_empty(import);
}

const char *amb_mesh_read_vertex(struct mesh_import *import, uint32_t line, const char *text, uint32_t count,
                                 float *numbers) {
    static const char space[] = " \t\r\n";
    const char *at = text;
    for (uint32_t i = 0; i < count; i++) {
        const char *word = at + strspn(at, space);
        const char *end = amb_mesh_number(word, &numbers[i]);
        at = end != NULL && *end == ',' ? end + 1 : end;
        if (at == NULL || strchr(space, *at) == NULL || !isfinite(numbers[i])) {
            text += strspn(text, " \t");
            size_t length = strcspn(text, "\r\n");
            amb_mesh_refuse(import, "line %u: a vertex needs three finite numbers, and has \"%.*s\"", (unsigned)line,
                            length < 80 ? (int)length : 80, text);
            return NULL;
        }
        import->has_points = import->has_points || memchr(word, '.', (size_t)(end - word)) != NULL;
        if (import->comma_line == 0 && end - word > 4 && end[-4] == ',') {
            import->comma_line = line;
        }
    }
    return at;
}

bool amb_mesh_add_vertex(struct mesh_import *import, const struct transform *transform, wide3 point) {
    wide3 placed = transform_point(transform, point);
    if (!point_in_range(placed)) {
        return amb_mesh_refuse(import, "a vertex is not finite, or is out of range: %g %g %g", placed.x, placed.y,
                               placed.z);
    }
    amble_vec3 *vertices = amb_mesh_allows(import, 1, 0)
                               ? amb_mesh_grow(import, import->vertices, &import->vertex_capacity,
                                               import->vertex_count + 1, sizeof *vertices)
                               : NULL;
    if (vertices == NULL) {
        return false;
    }
    import->vertices = vertices;
    vertices[import->vertex_count++] = w3_round(placed);
    return true;
}

bool amb_mesh_add_triangle(struct mesh_import *import, uint32_t a, uint32_t b, uint32_t c, bool mirrored) {
    const uint32_t corners[] = {mirrored ? c : a, b, mirrored ? a : c};
    uint32_t *indices = amb_mesh_allows(import, 0, 1)
                            ? amb_mesh_grow(import, import->indices, &import->triangle_capacity,
                                            import->triangle_count + 1, sizeof corners)
                            : NULL;
    if (indices == NULL) {
        return false;
    }
    import->indices = indices;
    memcpy(indices + 3 * (size_t)import->triangle_count++, corners, sizeof corners);
    return true;
}
