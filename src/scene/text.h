// Text that grows, and the spelling of TOML values in it.
#ifndef AMB_SCENE_TEXT_H
#define AMB_SCENE_TEXT_H

#include "base/error.h"

// Start with `.allocator` alone. Once an allocation fails, nothing more is added: look at `exhausted` at the end.
struct text {
    amble_allocator allocator;
    char *bytes; // Terminated, once anything has been added.
    uint32_t length, capacity;
    bool exhausted;
};

void amb_text_add(struct text *text, const char *bytes, size_t length);
void amb_text_put(struct text *text, const char *string);
void amb_text_print(struct text *text, const char *format, ...) AMB_PRINTF(2, 3);

// Room for `length` more bytes, or NULL; and taking in those that were written there.
char *amb_text_room(struct text *text, size_t length);
void amb_text_advance(struct text *text, size_t length);

// In quotes, valid as TOML and as JSON. A byte that is not UTF-8 is taken for Latin-1.
void amb_text_quote(struct text *text, const char *string);

// The fewest digits that read back to the same bits, in any locale.
void amb_text_float(struct text *text, float number);
void amb_text_double(struct text *text, double number);

// Adds a whole file, or refuses one of more than `limit` bytes. The message does not name the file.
amble_status amb_text_read(struct text *text, const char *path, uint32_t limit, amble_error *error);

// Replaces a file, whole or not at all.
amble_status amb_text_save(const struct text *text, const char *path, amble_error *error);

// Leaves it empty and ready for use.
void amb_text_release(struct text *text);

// The length of the byte-order mark that it starts with, or 0.
size_t amb_mark_length(const char *bytes, size_t length);

#endif
