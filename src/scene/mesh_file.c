// Mesh files, through Assimp.
#include "scene/reader.h"

#include "math/wide.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

struct transform {
    double row[3][4];
};

// Two walks of the nodes: the first counts, and the second, which has the arrays, fills them.
struct mesh_walk {
    const struct aiScene *file;
    const char *node; // NULL takes them all.
    bool node_found;
    const char *fault;
    uint64_t vertex_count, triangle_count;
    amble_vec3 *vertices;
    uint32_t *indices;
};

// Assimp reads many more kinds, but hangs or aborts on damaged files of some.
bool amb_is_mesh_file(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && (amb_same_word(dot, ".gltf") || amb_same_word(dot, ".glb") || amb_same_word(dot, ".obj") ||
                           amb_same_word(dot, ".stl"));
}

static struct transform joined(const struct transform *outer, const struct aiMatrix4x4 *matrix) {
    ai_real inner[4][4];
    memcpy(inner, matrix, sizeof inner);
    struct transform both;
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 4; k++) {
            const double *row = outer->row[i];
            both.row[i][k] = row[0] * (double)inner[0][k] + row[1] * (double)inner[1][k] +
                             row[2] * (double)inner[2][k] + (k == 3 ? row[3] : 0);
        }
    }
    return both;
}

static wide3 row_of(const struct transform *transform, int i) {
    return (wide3){transform->row[i][0], transform->row[i][1], transform->row[i][2]};
}

static void walk_mesh(struct mesh_walk *walk, const struct aiMesh *mesh, const struct transform *transform) {
    bool mirrored = w3_dot(w3_cross(row_of(transform, 0), row_of(transform, 1)), row_of(transform, 2)) < 0;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (uint32_t i = 0; face->mNumIndices == 3 && walk->indices != NULL && i < 3; i++) {
            uint32_t index = face->mIndices[mirrored ? 2 - i : i];
            walk->fault = index < mesh->mNumVertices ? walk->fault : "a face uses a vertex that is not there";
            walk->indices[3 * walk->triangle_count + i] = (uint32_t)walk->vertex_count + index;
        }
        walk->triangle_count += face->mNumIndices == 3;
    }
    for (uint32_t i = 0; walk->vertices != NULL && i < mesh->mNumVertices; i++) {
        wide3 from = {(double)mesh->mVertices[i].x, (double)mesh->mVertices[i].y, (double)mesh->mVertices[i].z};
        wide3 to = {w3_dot(row_of(transform, 0), from) + transform->row[0][3],
                    w3_dot(row_of(transform, 1), from) + transform->row[1][3],
                    w3_dot(row_of(transform, 2), from) + transform->row[2][3]};
        walk->fault = point_in_range(to) ? walk->fault : "a vertex is not finite, or is out of range";
        walk->vertices[walk->vertex_count + i] = point_in_range(to) ? w3_round(to) : v3_zero();
    }
    walk->vertex_count += mesh->mNumVertices;
}

static void walk_node(struct mesh_walk *walk, const struct aiNode *node, const struct transform *outer, bool taken,
                      uint32_t depth) {
    if (depth > SCENE_MAX_PARENTS || walk->triangle_count > SCENE_MAX_TRIANGLES ||
        walk->vertex_count > 3 * (uint64_t)SCENE_MAX_TRIANGLES) {
        walk->fault = depth > SCENE_MAX_PARENTS ? "its nodes are nested more than 256 deep"
                                                : "it has more than 10,000,000 triangles";
        return;
    }
    struct transform transform = joined(outer, &node->mTransformation);
    taken = taken || strcmp(node->mName.data, walk->node) == 0;
    walk->node_found = walk->node_found || taken;
    for (uint32_t i = 0; taken && i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] < walk->file->mNumMeshes && walk->file->mMeshes[node->mMeshes[i]]->mVertices != NULL) {
            walk_mesh(walk, walk->file->mMeshes[node->mMeshes[i]], &transform);
        }
    }
    for (uint32_t i = 0; i < node->mNumChildren && walk->fault == NULL; i++) {
        walk_node(walk, node->mChildren[i], &transform, taken, depth + 1);
    }
}

static const char *take_triangles(struct reader *reader, struct mesh_walk *walk, bool bare, struct scene_mesh *mesh) {
    double s = bare ? (double)reader->options.scale : 1.0;
    struct transform root = {{{s, 0, 0, 0}, {0, s, 0, 0}, {0, 0, s, 0}}};
    if (bare && reader->options.up == AMBLE_UP_Z) {
        root = (struct transform){{{s, 0, 0, 0}, {0, 0, s, 0}, {0, -s, 0, 0}}};
    }
    walk_node(walk, walk->file->mRootNode, &root, walk->node == NULL, 0);
    reader->triangle_count += walk->triangle_count;
    if (walk->fault != NULL || !walk->node_found) {
        return walk->fault != NULL ? walk->fault : "it has no node of that name";
    }
    if (walk->triangle_count == 0 || reader->triangle_count > SCENE_MAX_TRIANGLES) {
        return walk->triangle_count == 0 ? "it has no triangles"
                                         : "the scene would have more than 10,000,000 triangles";
    }
    walk->vertices = amb_arena_take(reader->kept, walk->vertex_count, sizeof *walk->vertices);
    walk->indices = amb_arena_take(reader->kept, walk->triangle_count, 3 * sizeof *walk->indices);
    if (walk->vertices == NULL || walk->indices == NULL) {
        return "out of memory";
    }
    walk->vertex_count = walk->triangle_count = 0;
    walk_node(walk, walk->file->mRootNode, &root, walk->node == NULL, 0);
    if (walk->fault != NULL) {
        return walk->fault;
    }
    *mesh = (struct scene_mesh){mesh->name,
                                false,
                                walk->vertices,
                                walk->indices,
                                (uint32_t)walk->vertex_count,
                                (uint32_t)walk->triangle_count,
                                walk->vertices[walk->indices[0]],
                                walk->vertices[walk->indices[0]]};
    for (size_t i = 0; i < 3 * walk->triangle_count; i++) {
        mesh->min = v3_min(mesh->min, walk->vertices[walk->indices[i]]);
        mesh->max = v3_max(mesh->max, walk->vertices[walk->indices[i]]);
    }
    return NULL;
}

// A place of 0 says that the mesh file is the whole scene, and so is already named in each finding.
bool amb_import_mesh(struct reader *reader, struct scene_place place, const char *path, const char *node,
                     struct scene_mesh *mesh) {
    const char *fault = NULL;
    const struct aiScene *file = NULL;
    amble_status status = AMBLE_INVALID;
    struct stat about;
    if (!amb_is_mesh_file(path)) {
        fault = "a mesh file must be .gltf, .glb, .obj or .stl";
    } else if (stat(path, &about) != 0) {
        status = errno == ENOENT ? AMBLE_NOT_FOUND : AMBLE_IO;
        fault = strerror(errno);
    } else if (!S_ISREG(about.st_mode) || (uint64_t)about.st_size > SCENE_MAX_MESH_FILE_BYTES) {
        fault = "it must be an ordinary file of at most 512 MiB";
    } else {
        file = aiImportFile(path, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
        struct mesh_walk walk = {.file = file, .node = node};
        fault = file == NULL || file->mRootNode == NULL ? aiGetErrorString()
                                                        : take_triangles(reader, &walk, place.line == 0, mesh);
    }
    if (fault != NULL) {
        amb_note(reader, status, place, "cannot read %.300s: %.250s", place.line == 0 ? "the mesh" : path, fault);
    }
    aiReleaseImport(file);
    return fault == NULL;
}
