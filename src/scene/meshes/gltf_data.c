// From a glTF file's bytes to numbers: views, meshopt, accessors and their sparse parts.
#include "scene/meshes/gltf.h"
#include "scene/meshes/import.h"

#include "base/memory.h"

#include <glib.h>
#include <meshoptimizer.h>
#include <string.h>

// meshoptimizer asserts what is checked here.
static bool unpack(const struct gltf_view *view, const unsigned char *packed, unsigned char *bytes) {
    size_t size = view->item_bytes;
    bool triangles = strcmp(view->mode, "TRIANGLES") == 0;
    if (triangles || strcmp(view->mode, "INDICES") == 0) {
        return (size == 2 || size == 4) && (!triangles || view->count % 3 == 0) &&
               (triangles ? meshopt_decodeIndexBuffer : meshopt_decodeIndexSequence)(bytes, view->count, size, packed,
                                                                                     view->length) == 0;
    }
    if (strcmp(view->mode, "ATTRIBUTES") != 0 || size == 0 || size > 256 || size % 4 != 0 ||
        meshopt_decodeVertexBuffer(bytes, view->count, size, packed, view->length) != 0) {
        return false;
    }
    if (strcmp(view->filter, "EXPONENTIAL") == 0) {
        meshopt_decodeFilterExp(bytes, view->count, size);
    } else if (strcmp(view->filter, "QUATERNION") == 0 && size == 8) {
        meshopt_decodeFilterQuat(bytes, view->count, size);
    } else if (strcmp(view->filter, "OCTAHEDRAL") == 0 && size <= 8) {
        meshopt_decodeFilterOct(bytes, view->count, size);
    } else {
        return strcmp(view->filter, "NONE") == 0;
    }
    return true;
}

const unsigned char *amb_gltf_view(struct gltf *gltf, uint32_t index, uint64_t *length) {
    struct gltf_view *view = &gltf->views[index];
    if (view->offset + view->length > gltf->buffers[view->buffer].length) {
        amb_mesh_refuse(gltf->import, "bufferViews[%u] runs past the end of its buffer", (unsigned)index);
        return NULL;
    }
    const unsigned char *buffer = amb_gltf_buffer(gltf, view->buffer);
    *length = view->mode != NULL ? (uint64_t)view->count * view->item_bytes : view->length;
    if (buffer == NULL || view->mode == NULL) {
        return buffer != NULL ? buffer + view->offset : NULL;
    }
    unsigned char *bytes = view->decoded == NULL ? amb_gltf_hold(gltf, *length) : NULL;
    if (bytes != NULL && unpack(view, buffer + view->offset, bytes)) {
        view->decoded = bytes;
    } else if (bytes != NULL) {
        amb_mesh_refuse(gltf->import,
                        "bufferViews[%u] is damaged, or needs KHR_meshopt_compression's newer codec; that of "
                        "EXT_meshopt_compression is read",
                        (unsigned)index);
    }
    return view->decoded;
}

// 0 for a type that glTF does not have.
static uint32_t size_of(uint32_t component) {
    return (component == GLTF_BYTE || component == GLTF_UNSIGNED_BYTE ? 1u : 0u) +
           (component == GLTF_SHORT || component == GLTF_UNSIGNED_SHORT ? 2u : 0u) +
           (component == GLTF_UNSIGNED_INT || component == GLTF_FLOAT ? 4u : 0u);
}

static double number_at(const unsigned char *bytes, uint32_t component) {
    uint32_t word = 0;
    memcpy(&word, bytes, size_of(component));
    word = GUINT32_FROM_LE(word);
    float real;
    memcpy(&real, &word, sizeof real);
    switch (component) {
    case GLTF_BYTE:
        return (int8_t)word;
    case GLTF_SHORT:
        return (int16_t)word;
    case GLTF_FLOAT:
        return (double)real;
    default:
        return word;
    }
}

double amb_gltf_meaning(const struct gltf_accessor *accessor, double stored) {
    if (!accessor->normalised || size_of(accessor->component) > 2) {
        return stored;
    }
    bool has_sign = accessor->component == GLTF_BYTE || accessor->component == GLTF_SHORT;
    uint32_t most = (size_of(accessor->component) == 1 ? 0xFFu : 0xFFFFu) >> has_sign;
    return fmax(stored / most, -1);
}

struct items {
    const unsigned char *bytes;
    uint64_t stride;
};

static bool find_items(struct gltf *gltf, uint32_t accessor, uint32_t view, uint64_t offset, uint32_t count,
                       uint32_t item_bytes, struct items *items) {
    uint64_t length = 0;
    const unsigned char *bytes = amb_gltf_view(gltf, view, &length);
    items->stride = gltf->views[view].stride != 0 ? gltf->views[view].stride : item_bytes;
    if (bytes == NULL || items->stride < item_bytes ||
        offset + (count > 0 ? (count - 1) * items->stride + item_bytes : 0) > length) {
        return amb_mesh_refuse(gltf->import, "accessors[%u] does not fit in bufferViews[%u]", (unsigned)accessor,
                               (unsigned)view);
    }
    items->bytes = bytes + offset;
    return true;
}

static void read_item(const struct gltf_accessor *accessor, const unsigned char *bytes, double *numbers) {
    for (uint32_t i = 0; i < accessor->width; i++, bytes += size_of(accessor->component)) {
        numbers[i] = amb_gltf_meaning(accessor, number_at(bytes, accessor->component));
    }
}

static bool read_sparse(struct gltf *gltf, uint32_t index, uint32_t count, double *numbers) {
    const struct gltf_accessor *accessor = &gltf->accessors[index];
    uint32_t component = accessor->sparse.index_component;
    struct items places = {0};
    struct items values = {0};
    if (size_of(component) == 0 || component == GLTF_FLOAT || accessor->sparse.count > accessor->count) {
        return amb_mesh_refuse(gltf->import, "accessors[%u].sparse has a wrong count or type", (unsigned)index);
    }
    bool good = find_items(gltf, index, accessor->sparse.index_view, accessor->sparse.index_offset,
                           accessor->sparse.count, size_of(component), &places) &&
                find_items(gltf, index, accessor->sparse.value_view, accessor->sparse.value_offset,
                           accessor->sparse.count, accessor->width * size_of(accessor->component), &values);
    for (uint32_t i = 0; good && i < accessor->sparse.count; i++) {
        double place = number_at(places.bytes + i * places.stride, component);
        good =
            (place >= 0 && place < accessor->count) ||
            amb_mesh_refuse(gltf->import, "accessors[%u].sparse replaces an item that is not there", (unsigned)index);
        if (good && place < count) {
            read_item(accessor, values.bytes + i * values.stride, numbers + (size_t)place * accessor->width);
        }
    }
    return good;
}

double *amb_gltf_read(struct gltf *gltf, uint32_t index, uint32_t width, uint32_t count) {
    const struct gltf_accessor *accessor = &gltf->accessors[index];
    uint32_t item_bytes = width * size_of(accessor->component);
    if (accessor->width != width || item_bytes == 0 || accessor->count < count) {
        amb_mesh_refuse(gltf->import, "accessors[%u] must have %u items of %u numbers, of a type that glTF has",
                        (unsigned)index, (unsigned)count, (unsigned)width);
        return NULL;
    }
    struct items items = {0};
    if (accessor->view != GLTF_NONE &&
        !find_items(gltf, index, accessor->view, accessor->offset, count, item_bytes, &items)) {
        return NULL;
    }
    double *numbers = amb_allocate(&gltf->import->arena.allocator, count, width * sizeof *numbers);
    if (numbers == NULL) {
        amb_mesh_out_of_memory(gltf->import);
        return NULL;
    }
    memset(numbers, 0, (size_t)count * width * sizeof *numbers);
    for (uint32_t i = 0; items.bytes != NULL && i < count; i++) {
        read_item(accessor, items.bytes + i * items.stride, numbers + (size_t)i * width);
    }
    if (accessor->sparse.count > 0 && !read_sparse(gltf, index, count, numbers)) {
        amb_release(&gltf->import->arena.allocator, numbers);
        return NULL;
    }
    return numbers;
}
