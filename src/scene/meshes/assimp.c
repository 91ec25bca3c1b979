// STL and glTF 1.0, through Assimp.
#include "scene/meshes/import.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glib.h>
#include <string.h>

enum {
    GLB_1_HEADER_BYTES = 20,
    STL_HEADER_BYTES = 84,
    STL_FACET_BYTES = 50,
};

static bool add_mesh(struct mesh_import *import, struct mesh_node *node, const struct aiMesh *mesh,
                     const struct transform *transform) {
    uint32_t first = import->vertex_count;
    bool good = true;
    for (uint32_t i = 0; good && node->solid && i < mesh->mNumVertices; i++) {
        struct aiVector3D vertex = mesh->mVertices[i];
        good = amb_mesh_add_vertex(import, transform, w3_of(v3(vertex.x, vertex.y, vertex.z)));
    }
    for (uint32_t i = 0; good && i < mesh->mNumFaces; i++) {
        const unsigned *corners = mesh->mFaces[i].mIndices;
        if (mesh->mFaces[i].mNumIndices == 3) {
            node->triangle_count++;
            good = !node->solid || amb_mesh_add_triangle(import, first + corners[0], first + corners[1],
                                                         first + corners[2], transform_mirrors(transform));
        }
    }
    return good;
}

static bool list_nodes(struct mesh_import *import, const struct aiNode *node, uint32_t parent, uint32_t depth) {
    uint32_t own = import->node_count;
    bool good = depth <= SCENE_MAX_PARENTS ? amb_mesh_add_node(import, node->mName.data, node->mName.length, parent)
                                           : amb_mesh_refuse(import, "its nodes are nested more than 256 deep");
    for (uint32_t i = 0; good && i < node->mNumChildren; i++) {
        good = list_nodes(import, node->mChildren[i], own, depth + 1);
    }
    return good;
}

// In the order of list_nodes().
static bool add_nodes(struct mesh_import *import, const struct aiScene *file, const struct aiNode *node,
                      const struct transform *outer, uint32_t *next) {
    ai_real matrix[4][4];
    memcpy(matrix, &node->mTransformation, sizeof matrix);
    struct transform transform;
    for (int i = 0; i < 12; i++) {
        transform.row[i / 4][i % 4] = (double)matrix[i / 4][i % 4];
    }
    transform = transform_join(outer, transform);
    struct mesh_node *listed = &import->nodes[(*next)++];
    bool good = true;
    for (uint32_t i = 0; good && i < node->mNumMeshes; i++) {
        good = add_mesh(import, listed, file->mMeshes[node->mMeshes[i]], &transform);
    }
    for (uint32_t i = 0; good && i < node->mNumChildren; i++) {
        good = add_nodes(import, file, node->mChildren[i], &transform, next);
    }
    return good;
}

bool amb_read_gltf_1(struct mesh_import *import) {
    static const char quantised[] = "WEB3D_quantized_attributes"; // Assimp would take its integers for floats.
    const char *json = import->file.bytes + (import->file.bytes[0] == 'g' ? GLB_1_HEADER_BYTES : 0);
    if (strstr(json, quantised) != NULL) {
        return amb_mesh_refuse(import, "it is glTF 1.0 with %s, which is not read; export it as glTF 2.0", quantised);
    }
    amb_text_release(&import->file);
    const struct aiScene *file = aiImportFile(import->path, aiProcess_ValidateDataStructure);
    bool good = file != NULL && file->mRootNode != NULL
                    ? list_nodes(import, file->mRootNode, SCENE_NONE, 0) && amb_mesh_choose(import, false) &&
                          add_nodes(import, file, file->mRootNode, &import->root, &(uint32_t){0})
                    : amb_mesh_refuse(import, "as glTF 1.0: %s", aiGetErrorString());
    aiReleaseImport(file);
    return good;
}

static bool starts_with(const char *text, const char *word) {
    return g_ascii_strncasecmp(text, word, strlen(word)) == 0;
}

static const char *skip_space(const char *text) {
    while (g_ascii_isspace(*text)) {
        text++;
    }
    return text;
}

// Assimp takes a text that stops short for a whole one, passes over what it does not expect, and cuts names at a space.
// So the solids and their corners are listed here, for its result to be held against.
static bool list_solids(struct mesh_import *import, const char *text, uint64_t *corners) {
    bool open = false;
    for (const char *at = text; *at != '\0'; at = skip_space(at)) {
        if (starts_with(at, "solid") || starts_with(at, "endsolid")) {
            open = starts_with(at, "solid");
            const char *name = at + strlen("solid") + strspn(at + strlen("solid"), " \t");
            at += strcspn(at, "\r\n");
            const char *end = at;
            while (end > name && g_ascii_isspace(end[-1])) {
                end--;
            }
            if (open && !amb_mesh_add_node(import, name, (size_t)(end - name), SCENE_NONE)) {
                return false;
            }
        } else {
            if ((*at == 'v' || *at == 'V') && starts_with(at, "vertex") && ++*corners % 3 == 0) {
                import->nodes[import->node_count - 1].triangle_count++;
            }
            at += strcspn(at, " \t\r\n\f");
        }
    }
    return !open || amb_mesh_refuse(import, "it is cut off: its last solid has no endsolid");
}

// Leaves `*start` where Assimp should begin.
static bool survey_stl(struct mesh_import *import, bool *text, size_t *start, uint64_t *corners) {
    struct text *file = &import->file;
    uint32_t facets = 0;
    if (file->length >= STL_HEADER_BYTES) {
        memcpy(&facets, file->bytes + STL_HEADER_BYTES - sizeof facets, sizeof facets);
        facets = GUINT32_FROM_LE(facets);
    }
    uint64_t binary_length = STL_HEADER_BYTES + STL_FACET_BYTES * (uint64_t)facets;
    if (binary_length == file->length) {
        *corners = 3 * (uint64_t)facets;
        if (amb_mesh_add_node(import, "", 0, SCENE_NONE)) {
            import->nodes[0].triangle_count = facets;
        }
        return !import->refused;
    }
    *start = (size_t)(skip_space(file->bytes + amb_mark_length(file->bytes, file->length)) - file->bytes);
    // A binary file's header may start with "solid" too, but its count has a zero byte.
    if (!starts_with(file->bytes + *start, "solid") || strlen(file->bytes) < MIN(file->length, STL_HEADER_BYTES)) {
        return amb_mesh_refuse(import,
                               "it is cut off or is not STL: as text it would start with \"solid\", in UTF-8, and as "
                               "binary it would have %llu bytes, not %u",
                               (unsigned long long)binary_length, (unsigned)file->length);
    }
    *text = true;
    return list_solids(import, file->bytes + *start, corners);
}

// Returns where the three words end.
static char *zero_normal(char *at) {
    for (int word = 0; word < 3; word++) {
        at += strspn(at, " \t");
        size_t length = strcspn(at, " \t\r\n");
        memset(at, '0', length);
        at += length;
    }
    return at;
}

static bool check_vertex(struct mesh_import *import, uint32_t line, const char *text) {
    const char *rest = amb_mesh_read_vertex(import, line, text, 3, (float[3]){0});
    return rest != NULL && (!g_ascii_isdigit(rest[strspn(rest, " \t+-.")]) ||
                            amb_mesh_refuse(import, "line %u: a vertex has more than three numbers", (unsigned)line));
}

// Assimp reads 1,234.5 as two numbers and 2D+01 as 2, names no line, and stops at capitals and at a normal such as
// -nan(ind). So the text is checked and tidied first.
static bool tidy_text(struct mesh_import *import, size_t start) {
    for (char *at = import->file.bytes; *at != '\0'; at++) {
        *at = g_ascii_tolower(*at);
    }
    uint32_t line = 1, corners = 0;
    for (char *at = import->file.bytes; *at != '\0' && !import->refused;) {
        if (g_ascii_isspace(*at) || at < import->file.bytes + start) {
            line += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
            at++;
        } else if (starts_with(at, "solid") || starts_with(at, "endsolid")) {
            at += strcspn(at, "\r\n");
        } else if (starts_with(at, "normal")) {
            at = zero_normal(at + strlen("normal"));
        } else {
            if (starts_with(at, "vertex")) {
                corners += check_vertex(import, line, at + strlen("vertex"));
            } else if (starts_with(at, "endloop") && corners != 3) {
                amb_mesh_refuse(import, "line %u: a facet has %u vertices, not three", (unsigned)line,
                                (unsigned)corners);
            } else if (starts_with(at, "facet")) {
                corners = 0;
            }
            at += strcspn(at, " \t\r\n\f");
        }
    }
    return !import->refused;
}

static bool add_solids(struct mesh_import *import, const struct aiScene *file, uint64_t corners) {
    uint64_t read = 0;
    for (uint32_t i = 0; i < file->mNumMeshes; i++) {
        read += file->mMeshes[i]->mNumVertices;
    }
    if (read != corners || file->mNumMeshes != import->node_count) {
        return amb_mesh_refuse(import, "there is text between its solids, or a vertex outside a facet");
    }
    bool good = true;
    for (uint32_t i = 0; good && i < file->mNumMeshes; i++) {
        import->nodes[i].triangle_count = 0;
        good = add_mesh(import, &import->nodes[i], file->mMeshes[i], &import->root);
    }
    return good;
}

bool amb_read_stl(struct mesh_import *import) {
    size_t start = 0;
    uint64_t corners = 0;
    bool text = false;
    if (!survey_stl(import, &text, &start, &corners) || !amb_mesh_choose(import, true) ||
        !amb_mesh_allows_nodes(import) || (text && !tidy_text(import, start))) {
        return false;
    }
    const struct aiScene *file =
        aiImportFileFromMemory(import->file.bytes + start, import->file.length - (unsigned)start, 0, "stl");
    amb_text_release(&import->file);
    bool good = file != NULL ? add_solids(import, file, corners) : amb_mesh_refuse(import, "%s", aiGetErrorString());
    aiReleaseImport(file);
    return good;
}
