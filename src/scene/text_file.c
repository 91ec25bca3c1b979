// Text to and from files.
#include "scene/output_file.h"
#include "scene/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    READ_BYTES = 1 << 16,
};

static amble_status cannot_read(int cause, amble_error *error) {
    return amb_fail(error, cause == ENOENT ? AMBLE_NOT_FOUND : AMBLE_IO, "cannot read it: %s", strerror(cause));
}

// A pipe has no size to go by, so the limit is also kept while reading.
static amble_status read_stream(struct text *text, FILE *stream, uint32_t limit, amble_error *error) {
    struct stat status;
    uint64_t size = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    size_t wanted = (size_t)size + READ_BYTES;
    while (size <= limit && text->length <= limit) {
        char *room = amb_text_room(text, wanted);
        if (room == NULL) {
            return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
        }
        size_t count = fread(room, 1, wanted, stream);
        amb_text_advance(text, count);
        if (count < wanted && text->length <= limit) {
            return ferror(stream) ? cannot_read(errno, error) : AMBLE_OK;
        }
        wanted = READ_BYTES;
    }
    return amb_fail(error, AMBLE_INVALID, "it is larger than the limit of %u MiB", (unsigned)(limit >> 20));
}

amble_status amb_text_read(struct text *text, const char *path, uint32_t limit, amble_error *error) {
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        return cannot_read(errno, error);
    }
    amble_status status = read_stream(text, stream, limit, error);
    (void)fclose(stream);
    return status;
}

amble_status amb_text_save(const struct text *text, const char *path, amble_error *error) {
    struct output_file file;
    amble_status status = amb_output_open(&file, path, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (text->length > 0) {
        (void)fwrite(text->bytes, 1, text->length, file.stream);
    }
    return amb_output_commit(&file, error);
}
