// Assimp's conversion of numbers. Unlike tinyobjloader's it reports a fault and takes a decimal comma, and the last bit
// that it gives is the one that recordings on OBJ levels were made with.
#include <assimp/fast_atof.h>

#include <cstring>
#include <string>

extern "C" {
#include "scene/meshes/number.h"
}

namespace {

// Assimp's own exception is not exported.
struct not_a_number : std::exception {
    template <typename... Words> explicit not_a_number(const Words &.../*message*/) {}
};

} // namespace

const char *amb_mesh_number(const char *text, float *number) {
    try {
        // One word alone, because a fault copies all the text that follows it.
        const std::string word(text, std::strcspn(text, " \t\r\n"));
        return text + (Assimp::fast_atoreal_move<float, not_a_number>(word.c_str(), *number) - word.c_str());
    } catch (const std::exception &) {
        return nullptr;
    }
}
