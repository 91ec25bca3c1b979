// The shim round tinygltf. No exception leaves it.
#include "scene/meshes/gltf_trim.hpp"

#include <tiny_gltf.h>

#include <algorithm>
#include <cstdio>
#include <new>

#include <amble/base.h>

extern "C" {
#include "scene/meshes/gltf.h"
}

namespace {

using nlohmann::json;

// tinygltf's -1 becomes GLTF_NONE.
uint32_t index_of(int index) {
    return static_cast<uint32_t>(index);
}

uint32_t index_of(const tinygltf::Value &object, const std::string &key, uint32_t absent = GLTF_NONE) {
    return object.Has(key) ? index_of(object.Get(key).GetNumberAsInt()) : absent;
}

uint32_t index_of(const std::map<std::string, int> &attributes, const std::string &key) {
    const auto found = attributes.find(key);
    return found != attributes.end() ? index_of(found->second) : GLTF_NONE;
}

const tinygltf::Value &member(const tinygltf::Value &object, const char *key) {
    static const tinygltf::Value absent;
    return object.Has(key) ? object.Get(key) : absent;
}

const tinygltf::Value &extension(const tinygltf::ExtensionMap &extensions, const char *name) {
    static const tinygltf::Value absent;
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : absent;
}

template <typename List> uint32_t count_of(const List &list) {
    return static_cast<uint32_t>(list.size());
}

// Copies tinygltf's model into an arena.
struct copier {
    arena *memory;

    template <typename Item> Item *take(size_t count) const {
        void *block = amb_arena_take(memory, count, sizeof(Item));
        return block != nullptr ? static_cast<Item *>(block) : throw std::bad_alloc();
    }

    template <typename List> auto *list(const List &from) const {
        auto *items = take<decltype((*this)(*from.begin()))>(from.size());
        std::transform(from.begin(), from.end(), items, *this);
        return items;
    }

    const char *text(const std::string &from) const {
        char *copy = take<char>(from.size() + 1);
        from.copy(copy, from.size());
        return copy;
    }

    gltf_numbers numbers(const std::vector<double> &from) const {
        auto *items = take<double>(from.size());
        std::copy(from.begin(), from.end(), items);
        return {items, count_of(from)};
    }

    gltf_indices indices(const std::vector<int> &from) const {
        auto *items = take<uint32_t>(from.size());
        std::copy(from.begin(), from.end(), items);
        return {items, count_of(from)};
    }

    gltf_buffer operator()(const json &from) const {
        gltf_buffer buffer{};
        buffer.uri = from.contains("uri") ? text(from["uri"].get_ref<const std::string &>()) : nullptr;
        buffer.length = from["byteLength"];
        return buffer;
    }

    gltf_view operator()(const tinygltf::BufferView &from) const {
        gltf_view view{};
        const tinygltf::Value &packed = extension(from.extensions, "EXT_meshopt_compression");
        view.stride = static_cast<uint32_t>(from.byteStride);
        view.buffer = index_of(packed, "buffer", index_of(from.buffer));
        view.offset = packed.IsObject() ? index_of(packed, "byteOffset", 0) : from.byteOffset;
        view.length = index_of(packed, "byteLength", static_cast<uint32_t>(from.byteLength));
        if (packed.IsObject()) {
            view.mode = text(member(packed, "mode").Get<std::string>());
            view.filter = packed.Has("filter") ? text(packed.Get("filter").Get<std::string>()) : "NONE";
            view.count = index_of(packed, "count");
            view.item_bytes = index_of(packed, "byteStride");
        }
        return view;
    }

    gltf_accessor operator()(const tinygltf::Accessor &from) const {
        gltf_accessor accessor{index_of(from.bufferView),
                               static_cast<uint32_t>(from.count),
                               index_of(from.componentType),
                               index_of(tinygltf::GetNumComponentsInType(index_of(from.type))),
                               from.byteOffset,
                               from.normalized,
                               {}};
        if (const auto &sparse = from.sparse; sparse.isSparse) {
            accessor.sparse = {index_of(sparse.count),
                               index_of(sparse.indices.bufferView),
                               index_of(sparse.indices.componentType),
                               index_of(sparse.values.bufferView),
                               index_of(sparse.indices.byteOffset),
                               index_of(sparse.values.byteOffset)};
        }
        return accessor;
    }

    gltf_primitive operator()(const tinygltf::Primitive &from) const {
        const tinygltf::Value &draco = extension(from.extensions, "KHR_draco_mesh_compression");
        const auto attribute = [&](const std::string &name) {
            return gltf_attribute{index_of(from.attributes, name), index_of(member(draco, "attributes"), name)};
        };
        gltf_primitive primitive{};
        primitive.mode = index_of(from.mode);
        primitive.indices = index_of(from.attributes, "indices");
        primitive.draco_view = index_of(draco, "bufferView");
        primitive.position = attribute("POSITION");
        for (uint32_t &set = primitive.joint_sets; from.attributes.count("JOINTS_" + std::to_string(set)) > 0; set++) {
            if (set == GLTF_MAX_JOINT_SETS) {
                throw std::runtime_error("a vertex follows more than 16 joints");
            }
            primitive.joints[set] = attribute("JOINTS_" + std::to_string(set));
            primitive.weights[set] = attribute("WEIGHTS_" + std::to_string(set));
        }
        auto *targets = take<uint32_t>(from.targets.size());
        std::transform(from.targets.begin(), from.targets.end(), targets,
                       [](const auto &target) { return index_of(target, "POSITION"); });
        primitive.targets = {targets, count_of(from.targets)};
        return primitive;
    }

    gltf_mesh operator()(const tinygltf::Mesh &from) const {
        return {list(from.primitives), count_of(from.primitives), numbers(from.weights)};
    }

    gltf_skin operator()(const tinygltf::Skin &from) const {
        return {indices(from.joints), index_of(from.inverseBindMatrices)};
    }

    gltf_node operator()(const tinygltf::Node &from) const {
        const tinygltf::Value &copies = member(extension(from.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        return {text(from.name),
                index_of(from.mesh),
                index_of(from.skin),
                indices(from.children),
                numbers(from.matrix),
                numbers(from.translation),
                numbers(from.rotation),
                numbers(from.scale),
                numbers(from.weights),
                {index_of(copies, "TRANSLATION"), index_of(copies, "ROTATION"), index_of(copies, "SCALE")}};
    }
};

// tinygltf would load every buffer at once, and refuse those that meshopt leaves empty; so they are taken out.
// It also refuses indices that have no view, as Draco's have not, but lets an attribute be so.
std::string for_tinygltf(json trimmed) {
    trimmed.erase("buffers");
    trimmed["asset"]["version"] = "2.0";
    for (json &mesh : trimmed["meshes"]) {
        for (json &primitive : mesh["primitives"]) {
            if (primitive.contains("indices")) {
                primitive["attributes"]["indices"] = primitive["indices"];
                primitive.erase("indices");
            }
        }
    }
    return trimmed.dump();
}

// False for version 1.
bool check_version(const json &document) {
    const json::json_pointer place("/asset/version");
    const json stated = document.contains(place) ? document[place] : json();
    const std::string version = stated.is_string() ? stated.get<std::string>() : stated.dump();
    if (stated.is_null()) {
        throw std::runtime_error("it is JSON, but has no asset.version and so is not glTF");
    }
    if (version[0] != '1' && version[0] != '2') {
        throw std::runtime_error("it is glTF " + version.substr(0, 20) + ", which is later than 2");
    }
    return version[0] == '2';
}

void parse(gltf *out, const copier &copy, std::string_view text) {
    json document = json::parse(text);
    if (!check_version(document)) {
        out->version_1 = true;
        return;
    }
    document = amb::trim_gltf(document);
    out->buffers = copy.list(document["buffers"]);
    out->buffer_count = count_of(document["buffers"]);
    const std::string trimmed = for_tinygltf(std::move(document));

    tinygltf::Model model;
    std::string complaint;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &complaint, nullptr, trimmed.data(), count_of(trimmed), "")) {
        throw std::runtime_error(complaint.substr(0, complaint.find('\n')));
    }
    if (model.scenes.empty()) {
        throw std::runtime_error("it has no scene, so nothing says where its meshes go");
    }
    out->views = copy.list(model.bufferViews);
    out->accessors = copy.list(model.accessors);
    out->meshes = copy.list(model.meshes);
    out->skins = copy.list(model.skins);
    out->nodes = copy.list(model.nodes);
    out->node_count = count_of(model.nodes);
    out->scene_count = count_of(model.scenes);
    out->scene = index_of(std::max(model.defaultScene, 0));
    out->roots = copy.indices(model.scenes[out->scene].nodes);
}

} // namespace

bool amb_gltf_parse(gltf *gltf, arena *arena, const char *json, size_t length, gltf_fault *fault) {
    *fault = {};
    try {
        parse(gltf, copier{arena}, {json, length});
        return true;
    } catch (const std::bad_alloc &) {
        fault->out_of_memory = true;
    } catch (const json::exception &error) {
        const std::string_view message = error.what(); // It starts with the exception's name, in brackets.
        (void)std::snprintf(fault->message, sizeof fault->message, "in its JSON:%s", &message[message.find(']') + 1]);
    } catch (const std::exception &error) {
        (void)std::snprintf(fault->message, sizeof fault->message, "%s", error.what());
    }
    return false;
}
