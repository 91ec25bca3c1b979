// The project that a scene belongs to: the nearest folder, from the scene's upward, that holds a project.toml.
#include "scene/reader.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char marker[] = "project.toml";

static char *joined(struct reader *reader, const char *folder, size_t length, const char *name) {
    char *path = amb_arena_take(&reader->scratch, length + strlen(name) + 2, 1);
    if (path != NULL) {
        memcpy(path, folder, length);
        path[length] = '/';
        // A scene that was written on Windows may have its slashes the other way.
        for (size_t i = 0; name[i] != '\0'; i++) {
            path[length + 1 + i] = name[i] == '\\' ? (char)'/' : name[i];
        }
    }
    return path;
}

static const char *beside_scene(struct reader *reader, const char *name) {
    const char *slash = strrchr(reader->path, '/');
    bool own_folder = slash != NULL && name[0] != '/';
    const char *path = joined(reader, reader->path, own_folder ? (size_t)(slash - reader->path) : 0, name);
    return path != NULL && !own_folder ? path + 1 : path;
}

const char *amb_path_in_project(struct reader *reader, const char *name) {
    const char *here = beside_scene(reader, ".");
    char *folder = here != NULL ? realpath(here, NULL) : NULL;
    const char *path = NULL;
    for (char *end = folder != NULL ? strchr(folder, '\0') : NULL; end != NULL && path == NULL;
         end = strrchr(folder, '/')) {
        *end = '\0';
        const char *candidate = joined(reader, folder, (size_t)(end - folder), marker);
        if (candidate != NULL && access(candidate, F_OK) == 0) {
            path = joined(reader, folder, (size_t)(end - folder), name != NULL ? name : marker);
        }
    }
    free(folder);
    return path;
}

const char *amb_locate_file(struct reader *reader, const char *name) {
    const char *near = beside_scene(reader, name);
    const char *far =
        near != NULL && access(near, F_OK) != 0 && name[0] != '/' ? amb_path_in_project(reader, name) : NULL;
    return far != NULL && access(far, F_OK) == 0 ? far : near;
}
