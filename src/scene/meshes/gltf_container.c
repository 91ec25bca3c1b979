// Where a glTF file's bytes are: GLB chunks, data URIs and the files beside it. A buffer is loaded only when needed.
#include "scene/meshes/gltf.h"
#include "scene/meshes/import.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum {
    GLB_HEADER_BYTES = 12,
    GLB_CHUNK_HEADER_BYTES = 8,
    GLTF_MAX_NESTING = 256,
    GLTF_LONG_URI_BYTES = 1024,
};

// Stands for a long data URI in the JSON, followed by its place in the file.
static const char lifted[] = "data:@";

static uint32_t word_at(const char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return GUINT32_FROM_LE(word);
}

static bool split_glb(struct gltf *gltf, const char **json, size_t *json_length) {
    const struct text *file = &gltf->import->file;
    if (file->length < GLB_HEADER_BYTES + GLB_CHUNK_HEADER_BYTES) {
        return amb_mesh_refuse(gltf->import, "it is cut off in its header");
    }
    uint32_t version = word_at(file->bytes + 4);
    uint64_t length = word_at(file->bytes + 8);
    if (length > file->length) {
        return amb_mesh_refuse(gltf->import, "it is cut off: it has %u of its %u bytes", (unsigned)file->length,
                               (unsigned)length);
    }
    if (version != 2) {
        gltf->version_1 = version == 1;
        return gltf->version_1 || amb_mesh_refuse(gltf->import, "it is GLB %u, which is not known", (unsigned)version);
    }
    *json = NULL;
    for (uint64_t at = GLB_HEADER_BYTES; at + GLB_CHUNK_HEADER_BYTES <= length && gltf->chunk == NULL;) {
        const char *chunk = file->bytes + at + GLB_CHUNK_HEADER_BYTES;
        uint32_t size = word_at(chunk - GLB_CHUNK_HEADER_BYTES);
        at += GLB_CHUNK_HEADER_BYTES + (uint64_t)size;
        if (at > file->length) {
            return amb_mesh_refuse(gltf->import, "it is cut off: a chunk runs past its end");
        }
        if (*json == NULL && memcmp(chunk - 4, "JSON", 4) == 0) {
            *json = chunk;
            *json_length = size;
        } else if (memcmp(chunk - 4, "BIN", 4) == 0) {
            gltf->chunk = (const unsigned char *)chunk;
            gltf->chunk_length = size;
        }
        // Some exporters leave the padding out of the JSON's length.
        while (at % 4 != 0 && at < length && (file->bytes[at] == ' ' || file->bytes[at] == '\0')) {
            at++;
        }
    }
    return *json != NULL || amb_mesh_refuse(gltf->import, "it has no JSON chunk");
}

// The closing quote of the string that opens at `at`, or `end`.
static const char *string_end(const char *at, const char *end) {
    for (const char *quote = at; (quote = memchr(quote + 1, '"', (size_t)(end - quote - 1))) != NULL;) {
        const char *slashes = quote;
        while (slashes[-1] == '\\') {
            slashes--;
        }
        if ((quote - slashes) % 2 == 0) {
            return quote;
        }
    }
    return end;
}

// Parsing takes many times the text's size, so what is cut off or past the limits is refused before it,
// and long data URIs, which are nearly all of a file that has them, stay where they are.
static bool lighten_json(struct mesh_import *import, const char *json, const char *end, struct text *light) {
    const char *copied = json;
    int64_t depth = 0;
    uint64_t values = 0;
    for (const char *at = json; at < end && depth <= GLTF_MAX_NESTING && values <= SCENE_MAX_VALUES; at++) {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        values += *at == ',' || *at == '{' || *at == '[';
        if (*at != '"') {
            continue;
        }
        const char *text = at + 1;
        at = string_end(at, end);
        if (at == end) {
            break;
        }
        if (at - text > GLTF_LONG_URI_BYTES && memcmp(text, "data:", 5) == 0 &&
            !memchr(text, '\\', (size_t)(at - text))) {
            amb_text_add(light, copied, (size_t)(text - copied));
            amb_text_print(light, "%s%td", lifted, text - import->file.bytes);
            copied = at;
        }
    }
    if (depth > GLTF_MAX_NESTING || values > SCENE_MAX_VALUES) {
        return amb_mesh_refuse(import, "its JSON has more than 10,000,000 values, or nests more than 256 deep");
    }
    if (depth > 0) {
        return amb_mesh_refuse(import, "it is cut off, or its JSON lacks a closing bracket or quote");
    }
    if (light->length + (size_t)(end - copied) > SCENE_MAX_FILE_BYTES) {
        return amb_mesh_refuse(import, "its JSON, without data URIs, is larger than 128 MiB");
    }
    amb_text_add(light, copied, (size_t)(end - copied));
    return !light->exhausted || amb_mesh_out_of_memory(import);
}

bool amb_gltf_open(struct gltf *gltf) {
    struct mesh_import *import = gltf->import;
    const char *json = import->file.bytes;
    size_t length = import->file.length;
    if (strncmp(json, "glTF", 4) == 0) {
        if (!split_glb(gltf, &json, &length) || gltf->version_1) {
            return gltf->version_1;
        }
    } else if (json[amb_mark_length(json, length) + strspn(json + amb_mark_length(json, length), " \t\r\n")] != '{' ||
               json[1] == '\0') {
        return amb_mesh_refuse(import, "it starts neither as GLB does nor as JSON in UTF-8 does");
    }
    struct text light = {.allocator = import->arena.allocator};
    bool good = lighten_json(import, json, json + length, &light);
    // A name in some other encoding is no reason to refuse a level.
    gchar *valid = good ? g_utf8_make_valid(light.bytes, -1) : NULL;
    amb_text_release(&light);
    struct gltf_fault fault;
    if (good && !amb_gltf_parse(gltf, &import->arena, valid, strlen(valid), &fault)) {
        good = fault.out_of_memory ? amb_mesh_out_of_memory(import) : amb_mesh_refuse(import, "%s", fault.message);
    }
    g_free(valid);
    return good;
}

void amb_gltf_close(struct gltf *gltf) {
    for (uint32_t i = 0; i < gltf->buffer_count; i++) {
        amb_text_release(&gltf->buffers[i].file);
    }
}

static bool count_bytes(struct gltf *gltf, uint64_t bytes) {
    gltf->held_bytes += bytes;
    return gltf->held_bytes <= SCENE_MAX_GLTF_DATA_BYTES ||
           amb_mesh_refuse(gltf->import, "its buffers and what they unpack to come to more than 768 MiB");
}

unsigned char *amb_gltf_hold(struct gltf *gltf, uint64_t bytes) {
    return count_bytes(gltf, bytes) ? amb_mesh_take(gltf->import, bytes, 1) : NULL;
}

static const unsigned char *decode_data(struct gltf *gltf, const char *uri, uint64_t *length) {
    const struct text *file = &gltf->import->file;
    if (g_str_has_prefix(uri, lifted)) {
        uint64_t place = g_ascii_strtoull(uri + strlen(lifted), NULL, 10);
        uri = file->bytes + MIN(place, file->length);
    }
    const char *end = uri + strcspn(uri, "\"");
    const char *data = g_strstr_len(uri, end - uri, ";base64,");
    if (data == NULL) {
        amb_mesh_refuse(gltf->import, "a buffer's data URI is not in base64");
        return NULL;
    }
    data += strlen(";base64,");
    unsigned char *bytes = amb_gltf_hold(gltf, (uint64_t)(end - data) / 4 * 3 + 6);
    if (bytes != NULL) {
        gint state = 0;
        guint saved = 0;
        *length = g_base64_decode_step(data, (gsize)(end - data), bytes, &state, &saved);
        // The padding is often left off.
        *length += state % 4 > 1 ? g_base64_decode_step("==", (gsize)(4 - state), bytes + *length, &state, &saved) : 0;
    }
    return bytes;
}

// Many exporters write a name as it is, and some with a Windows path's slashes.
static const unsigned char *load_file(struct gltf *gltf, struct gltf_buffer *buffer, uint64_t *length) {
    if (g_uri_peek_scheme(buffer->uri) != NULL && strstr(buffer->uri, "://") != NULL) {
        amb_mesh_refuse(gltf->import, "the buffer %.150s is not a file beside it", buffer->uri);
        return NULL;
    }
    gchar *folder = g_path_get_dirname(gltf->import->path);
    gchar *name = g_uri_unescape_string(buffer->uri, NULL);
    gchar *path = g_strdelimit(g_build_filename(folder, buffer->uri, NULL), "\\", '/');
    gchar *decoded = name != NULL ? g_build_filename(folder, g_strdelimit(name, "\\", '/'), NULL) : NULL;
    bool as_written =
        name == NULL || (!g_file_test(decoded, G_FILE_TEST_EXISTS) && g_file_test(path, G_FILE_TEST_EXISTS));
    bool good = count_bytes(gltf, buffer->length) && amb_mesh_load(gltf->import, as_written ? path : decoded,
                                                                   as_written ? buffer->uri : name, &buffer->file);
    *length = buffer->file.length;
    g_free(folder);
    g_free(name);
    g_free(path);
    g_free(decoded);
    return good && count_bytes(gltf, *length - MIN(*length, buffer->length)) ? (const unsigned char *)buffer->file.bytes
                                                                             : NULL;
}

const unsigned char *amb_gltf_buffer(struct gltf *gltf, uint32_t index) {
    struct gltf_buffer *buffer = &gltf->buffers[index];
    if (buffer->bytes != NULL) {
        return buffer->bytes;
    }
    uint64_t length = gltf->chunk_length;
    const unsigned char *bytes = index == 0 ? gltf->chunk : NULL;
    bool named = buffer->uri != NULL && !g_str_has_prefix(buffer->uri, "data:");
    if (buffer->uri != NULL) {
        bytes = named ? load_file(gltf, buffer, &length) : decode_data(gltf, buffer->uri, &length);
    }
    if (bytes == NULL) {
        amb_mesh_refuse(gltf->import, "buffers[%u] has no data", (unsigned)index);
    } else if (length < buffer->length) {
        amb_mesh_refuse(gltf->import, "%.150s is cut off: it has %u of the %u bytes of buffers[%u]",
                        named ? buffer->uri : "it", (unsigned)length, (unsigned)buffer->length, (unsigned)index);
    } else {
        buffer->bytes = bytes;
    }
    return buffer->bytes;
}
