// The shim round tinyobjloader. No exception leaves it.
#include <tiny_obj_loader.h>

#include <istream>
#include <string>

#include <amble/base.h>

extern "C" {
#include "scene/meshes/obj.h"
}

namespace {

// A statement at a time, so that a callback is about the one that `lines` is at.
class statements : public std::streambuf {
public:
    explicit statements(obj_lines *from) : lines(from) {}

private:
    int_type underflow() override {
        if (!amb_obj_next(lines)) {
            return traits_type::eof();
        }
        // A keyword alone would be passed over.
        line.assign(lines->statement.bytes).append(" \n");
        setg(line.data(), line.data(), line.data() + line.size());
        return traits_type::to_int_type(line[0]);
    }

    obj_lines *lines;
    std::string line;
};

void hear_face(void *user, tinyobj::index_t *corners, int count) {
    for (int i = 0; i < count; i++) {
        amb_obj_corner(static_cast<obj *>(user), corners[i].vertex_index, i + 1 == count);
    }
}

} // namespace

bool amb_obj_parse(obj_lines *lines, obj *obj) {
    try {
        tinyobj::callback_t hear;
        hear.vertex_cb = [](void *user, float, float, float, float) {
            amb_obj_vertex(static_cast<struct obj *>(user));
        };
        hear.object_cb = [](void *user, const char *) { amb_obj_name(static_cast<struct obj *>(user)); };
        hear.group_cb = [](void *user, const char **, int) { amb_obj_name(static_cast<struct obj *>(user)); };
        hear.index_cb = hear_face;
        statements buffer(lines);
        std::istream stream(&buffer);
        return tinyobj::LoadObjWithCallback(stream, hear, obj) && !stream.bad();
    } catch (const std::exception &) {
        return false;
    }
}
