#include "scene/meshes/gltf_trim.hpp"

#include "scene/file_limits.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <string>

namespace {

using nlohmann::json;

// "#list" is an index into that list, a number is so many numbers, "*" is any key, and "!" marks what must be there.
const char *const outline_text = R"({
  "scene": "#scenes",
  "scenes": [{"nodes": ["#nodes"]}],
  "nodes": [{"name": "name", "mesh": "#meshes", "skin": "#skins", "children": ["#nodes"], "weights": ["number"],
             "matrix": 16, "translation": 3, "rotation": 4, "scale": 3,
             "extensions": {"EXT_mesh_gpu_instancing": {"!attributes": {"*": "#accessors"}}}}],
  "skins": [{"!joints": ["#nodes"], "inverseBindMatrices": "#accessors"}],
  "meshes": [{"weights": ["number"], "primitives": [{
    "mode": "whole", "indices": "#accessors", "!attributes": {"*": "#accessors"}, "targets": [{"POSITION": "#accessors"}],
    "extensions": {"KHR_draco_mesh_compression": {"!bufferView": "#bufferViews", "!attributes": {"*": "whole"}}}}]}],
  "accessors": [{"bufferView": "#bufferViews", "byteOffset": "whole", "!componentType": "whole", "normalized": "flag",
                 "!count": "whole", "!type": "text", "sparse": {"!count": "whole",
    "!indices": {"!bufferView": "#bufferViews", "byteOffset": "whole", "!componentType": "whole"},
    "!values": {"!bufferView": "#bufferViews", "byteOffset": "whole"}}}],
  "bufferViews": [{"!buffer": "#buffers", "byteOffset": "whole", "!byteLength": "whole", "byteStride": "whole",
                   "extensions": {"EXT_meshopt_compression": {
    "!buffer": "#buffers", "byteOffset": "whole", "!byteLength": "whole", "!byteStride": "whole", "!count": "whole",
    "!mode": "text", "filter": "text"}}}],
  "buffers": [{"uri": "text", "!byteLength": "whole"}],
  "extensionsRequired": ["text"]
})";

const char *const understood[] = {"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
                                  "KHR_meshopt_compression", "KHR_draco_mesh_compression"};

// Extensions of drawing, sound and the like hang on nodes and meshes too, and there only their names tell them apart.
const char *const harmless_words[] = {"_material", "_texture", "_light",     "_camera",     "_technique",
                                      "_audio",    "_xmp",     "_animation", "_visibility", "_interactivity"};
const char *const harmless_lists[] = {"materials", "textures", "images", "samplers", "cameras", "animations"};

// Made up only for a refusal.
struct place {
    const place *outer;
    std::string_view key;
    size_t index;
};

std::string spelt(const place *at) {
    if (at == nullptr) {
        return "";
    }
    const std::string outer = spelt(at->outer);
    return at->key.empty() ? outer + "[" + std::to_string(at->index) + "]"
                           : outer + (outer.empty() ? "" : ".") + std::string(at->key);
}

void require(bool good, const place *at, const char *complaint) {
    if (!good) {
        throw std::runtime_error((at != nullptr ? spelt(at) : "the document") + complaint);
    }
}

json trim_value(const json &document, const json &value, const std::string &kind, const place *at) {
    if (kind == "name") {
        return value.is_string() ? value : "";
    }
    if (kind == "text" || kind == "flag" || kind == "number") {
        require(kind != "text" || value.is_string(), at, " must be text");
        require(kind != "flag" || value.is_boolean(), at, " must be true or false");
        require(kind != "number" || value.is_number(), at, " must be a number");
        return value;
    }
    const double number = value.is_number() ? value.get<double>() : -1;
    require(number >= 0 && number <= INT32_MAX && number == std::floor(number), at,
            " must be a whole number from 0 to 2,147,483,647");
    if (kind[0] == '#') {
        const auto list = document.find(kind.substr(1));
        require(list != document.end() && list->is_array() && number < static_cast<double>(list->size()), at,
                " refers to something that is not there");
    }
    return static_cast<uint32_t>(number);
}

// The ratified meshopt extension differs only in allowing a newer codec, which the decoder refuses by itself.
// Where it is not required there are plain data too, and those are taken.
json::const_iterator find_member(const json &document, const json &object, const std::string &key) {
    const char *const ratified = "KHR_meshopt_compression";
    if (key == "EXT_meshopt_compression" && object.contains(ratified)) {
        const auto required = document.find("extensionsRequired");
        if (required != document.end() && std::find(required->begin(), required->end(), ratified) != required->end()) {
            return object.find(ratified);
        }
    }
    return object.find(key);
}

json trim(const json &document, const json &value, const json &outline, const place *at);

json trim_object(const json &document, const json &value, const json &outline, const place *at) {
    require(value.is_object(), at, " must be an object");
    json kept = json::object();
    if (outline.contains("*")) {
        for (const auto &item : value.items()) {
            const place inner{at, item.key(), 0};
            kept[item.key()] = trim(document, item.value(), outline["*"], &inner);
        }
        return kept;
    }
    for (const auto &item : outline.items()) {
        const bool needed = item.key()[0] == '!';
        const std::string key = item.key().substr(needed ? 1 : 0);
        const place inner{at, key, 0};
        const auto found = find_member(document, value, key);
        const bool present = found != value.end() && !found->is_null();
        require(present || !needed, &inner, " is missing");
        if (present) {
            kept[key] = trim(document, *found, item.value(), &inner);
        }
    }
    return kept;
}

json trim(const json &document, const json &value, const json &outline, const place *at) {
    if (outline.is_string()) {
        return trim_value(document, value, outline.get_ref<const std::string &>(), at);
    }
    if (outline.is_object()) {
        return trim_object(document, value, outline, at);
    }
    require(value.is_array(), at, " must be a list");
    require(value.size() <= SCENE_MAX_MESH_NODES, at, " has more than 1,000,000 items");
    require(outline.is_array() || outline == value.size(), at, " has too few or too many numbers");
    json kept = json::array();
    for (const json &item : value) {
        const place inner{at, {}, kept.size()};
        kept.push_back(outline.is_array() ? trim(document, item, outline[0], &inner)
                                          : trim_value(document, item, "number", &inner));
    }
    return kept;
}

void list_extensions(const json &value, std::set<std::string> &names) {
    if (!value.is_structured()) {
        return;
    }
    const auto extensions = value.find("extensions");
    if (extensions != value.end() && extensions->is_object()) {
        for (const auto &item : extensions->items()) {
            names.insert(item.key());
        }
    }
    for (const json &item : value) {
        list_extensions(item, names);
    }
}

void check_extensions(const json &document, const json &required) {
    std::set<std::string> in_drawing;
    std::set<std::string> elsewhere;
    for (const auto &item : document.items()) {
        const bool drawing = std::count(std::begin(harmless_lists), std::end(harmless_lists), item.key()) > 0;
        list_extensions(item.value(), drawing ? in_drawing : elsewhere);
    }
    for (const std::string name : required) {
        const auto has = [&name](const char *word) { return name.find(word) != std::string::npos; };
        if (std::count(std::begin(understood), std::end(understood), name) == 0 &&
            std::none_of(std::begin(harmless_words), std::end(harmless_words), has) &&
            (in_drawing.count(name) == 0 || elsewhere.count(name) > 0)) {
            throw std::runtime_error("it requires the extension " + name.substr(0, 100) +
                                     ", which is not understood and may change its geometry");
        }
    }
}

} // namespace

json amb::trim_gltf(const json &document) {
    static const json outline = json::parse(outline_text);
    // First, because such an extension may be why the rest does not fit.
    const json required = trim(document, document, {{"extensionsRequired", outline["extensionsRequired"]}}, nullptr);
    if (!required.empty()) {
        check_extensions(document, required.front());
    }
    return trim(document, document, outline, nullptr);
}
