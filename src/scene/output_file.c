#include "scene/output_file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#endif

enum {
    MAX_LINKS = 40,
    MAX_TEMPORARY_NAMES = 1000,
};

static amble_status cannot_write(amble_error *error, const char *path, int cause) {
    return amb_fail(error, AMBLE_IO, "%s: cannot write it: %s", path, strerror(cause));
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? (size_t)(slash - path) + 1 : 0;
}

#ifdef _WIN32

static int follow_links(char *path) {
    (void)path;
    return 0;
}

static int standard_stream_of(const struct stat *status) {
    (void)status;
    return -1;
}

static void copy_permissions(int descriptor, const struct stat *old) {
    (void)descriptor;
    (void)old;
}

static int create_new(const char *path) {
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
}

static bool reach_disk(int descriptor) {
    return _commit(descriptor) == 0;
}

static bool replace(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) != 0;
}

#else

// By hand, because realpath() fails on a link to a file that does not exist yet. Returns 0 or an errno.
static int follow_links(char *path) {
    char target[OUTPUT_PATH_BYTES];
    for (int hops = 0; hops < MAX_LINKS; hops++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0) {
            return 0;
        }
        size_t kept = target[0] == '/' ? 0 : folder_length(path);
        if (kept + (size_t)length >= OUTPUT_PATH_BYTES) {
            return ENAMETOOLONG;
        }
        memcpy(path + kept, target, (size_t)length);
        path[kept + (size_t)length] = '\0';
    }
    return ELOOP;
}

// Where the output is redirected to a file, /dev/stdout leads to that file, which must be added to and not replaced.
static int standard_stream_of(const struct stat *status) {
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat stream;
        if (fstat(descriptor, &stream) == 0 && stream.st_dev == status->st_dev && stream.st_ino == status->st_ino) {
            return descriptor;
        }
    }
    return -1;
}

static void copy_permissions(int descriptor, const struct stat *old) {
    // Only root may give a file away, so anyone else keeps just the mode.
    mode_t bits = fchown(descriptor, old->st_uid, old->st_gid) == 0 ? 07777 : 0777;
    (void)fchmod(descriptor, old->st_mode & bits);
}

static int create_new(const char *path) {
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

static bool reach_disk(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL;
}

static bool replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif

static amble_status adopt(struct output_file *file, int descriptor, amble_error *error) {
    file->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (file->stream != NULL) {
        return AMBLE_OK;
    }
    int cause = errno;
    if (descriptor >= 0) {
        (void)close(descriptor);
        amb_output_discard(file);
    }
    file->temporary[0] = '\0';
    return cannot_write(error, file->path, cause);
}

// Its name does not grow from the file's own, which may be as long as a name can be.
static int create_temporary(struct output_file *file) {
    int descriptor = -1;
    errno = EEXIST;
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES && descriptor < 0 && errno == EEXIST; attempt++) {
        (void)snprintf(file->temporary, sizeof file->temporary, "%.*s.amble-%d-%d.tmp", (int)folder_length(file->path),
                       file->path, (int)getpid(), attempt);
        descriptor = create_new(file->temporary);
    }
    return descriptor;
}

static amble_status open_directly(struct output_file *file, const struct stat *old, amble_error *error) {
    int standard = standard_stream_of(old);
    if (standard >= 0) {
        (void)fflush(standard == STDOUT_FILENO ? stdout : stderr);
        return adopt(file, dup(standard), error);
    }
    return adopt(file, open(file->path, O_WRONLY), error);
}

amble_status amb_output_open(struct output_file *file, const char *path, amble_error *error) {
    file->stream = NULL;
    file->temporary[0] = '\0';
    size_t length = strlen(path);
    if (length == 0) {
        return amb_fail(error, AMBLE_IO, "the name of a file to write is empty");
    }
    if (length >= sizeof file->path) {
        return amb_fail(error, AMBLE_IO, "%.60s...: cannot write it: %s", path, strerror(ENAMETOOLONG));
    }
    memcpy(file->path, path, length + 1);

    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || standard_stream_of(&old) >= 0)) {
        return open_directly(file, &old, error);
    }
    // A rename would get past the file's own permissions, and root gets past access().
    if (exists && ((old.st_mode & 0222) == 0 || access(path, W_OK) != 0)) {
        return amb_fail(error, AMBLE_IO, "%s: cannot write it: the file is read-only", path);
    }
    int cause = follow_links(file->path);
    if (cause != 0) {
        return cannot_write(error, path, cause);
    }
    int descriptor = create_temporary(file);
    if (descriptor >= 0 && exists) {
        copy_permissions(descriptor, &old);
    }
    return adopt(file, descriptor, error);
}

amble_status amb_output_commit(struct output_file *file, amble_error *error) {
    bool direct = file->temporary[0] == '\0';
    bool whole = fflush(file->stream) == 0 && !ferror(file->stream) && (direct || reach_disk(fileno(file->stream)));
    int cause = errno;
    bool closed = fclose(file->stream) == 0;
    file->stream = NULL;
    if (whole && closed && (direct || replace(file->temporary, file->path))) {
        file->temporary[0] = '\0';
        return AMBLE_OK;
    }
    cause = whole ? errno : cause;
    amb_output_discard(file);
    return cannot_write(error, file->path, cause != 0 ? cause : EIO);
}

void amb_output_discard(struct output_file *file) {
    if (file->stream != NULL) {
        (void)fclose(file->stream);
        file->stream = NULL;
    }
    if (file->temporary[0] != '\0') {
        (void)remove(file->temporary);
        file->temporary[0] = '\0';
    }
}
