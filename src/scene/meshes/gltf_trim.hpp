// Between a glTF document and tinygltf, which refuses a level for a fault in a lamp, and takes a value of the wrong
// type for one that is absent.
#ifndef AMB_SCENE_MESHES_GLTF_TRIM_HPP
#define AMB_SCENE_MESHES_GLTF_TRIM_HPP

#include <nlohmann/json.hpp>

namespace amb {

// Only what shapes geometry, with every type and index checked. Throws std::runtime_error, which names the place.
nlohmann::json trim_gltf(const nlohmann::json &document);

} // namespace amb

#endif
