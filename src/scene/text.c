#include "scene/text.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

char *amb_text_room(struct text *text, size_t length) {
    char *grown = NULL;
    if (!text->exhausted && length < UINT32_MAX - text->length) {
        grown = amb_grow(&text->allocator, text->bytes, &text->capacity, text->length + (uint32_t)length + 1, 1);
    }
    if (grown == NULL) {
        text->exhausted = true;
        return NULL;
    }
    text->bytes = grown;
    return grown + text->length;
}

void amb_text_advance(struct text *text, size_t length) {
    text->length += (uint32_t)length;
    text->bytes[text->length] = '\0';
}

void amb_text_add(struct text *text, const char *bytes, size_t length) {
    char *room = amb_text_room(text, length);
    if (room != NULL) {
        memcpy(room, length > 0 ? bytes : "", length);
        amb_text_advance(text, length);
    }
}

void amb_text_put(struct text *text, const char *string) {
    amb_text_add(text, string, strlen(string));
}

void amb_text_print(struct text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = amb_text_room(text, length);
    if (room != NULL) {
        va_start(arguments, format);
        (void)vsnprintf(room, length + 1, format, arguments);
        va_end(arguments);
        amb_text_advance(text, length);
    }
}

void amb_text_release(struct text *text) {
    amb_release(&text->allocator, text->bytes);
    *text = (struct text){.allocator = text->allocator};
}

size_t amb_mark_length(const char *bytes, size_t length) {
    return length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}
