// The shim round Draco. No exception leaves it.
#include <draco/compression/decode.h>

#include <memory>

#include <amble/base.h>

extern "C" {
#include "scene/meshes/gltf.h"
}

struct draco_mesh {
    std::unique_ptr<draco::Mesh> mesh;
};

draco_mesh *amb_draco_open(const unsigned char *bytes, size_t length, uint32_t *points, uint32_t *triangles) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), length);
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok()) {
            return nullptr;
        }
        *points = decoded.value()->num_points();
        *triangles = decoded.value()->num_faces();
        return new draco_mesh{std::move(decoded).value()};
    } catch (const std::exception &) {
        return nullptr;
    }
}

bool amb_draco_read(const draco_mesh *mesh, uint32_t id, uint32_t width, double *numbers) {
    const draco::PointAttribute *attribute = mesh->mesh->GetAttributeByUniqueId(id);
    if (attribute == nullptr || attribute->num_components() != width) {
        return false;
    }
    // A view without the flag for normalising, which is the accessor's to say.
    draco::GeometryAttribute stored = *static_cast<const draco::GeometryAttribute *>(attribute);
    stored.set_normalized(false);
    for (draco::PointIndex point(0); point < mesh->mesh->num_points(); ++point, numbers += width) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() || !stored.ConvertValue(value, numbers)) {
            return false;
        }
    }
    return true;
}

void amb_draco_read_indices(const draco_mesh *mesh, double *indices) {
    for (draco::FaceIndex face(0); face < mesh->mesh->num_faces(); ++face) {
        for (const draco::PointIndex &corner : mesh->mesh->face(face)) {
            *indices++ = corner.value();
        }
    }
}

void amb_draco_close(draco_mesh *mesh) {
    delete mesh;
}
