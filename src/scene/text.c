#include "scene/text.h"

#include "base/memory.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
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

// The bytes in the UTF-8 character that starts here, or 0 if it is not one.
static size_t character_length(const unsigned char *at) {
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = 0;
    while (length < 5 && (at[0] & (0x80u >> length)) != 0) {
        length++;
    }
    if (length < 2 || length > 4) {
        return length == 0 ? 1 : 0;
    }
    uint32_t code = at[0] & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (at[i] & 0x3Fu);
    }
    return code >= lowest[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

void amb_text_quote(struct text *text, const char *string) {
    amb_text_put(text, "\"");
    for (const unsigned char *at = (const unsigned char *)string; *at != '\0';) {
        size_t length = character_length(at);
        if (length == 0 || *at < ' ' || *at == 0x7F) {
            amb_text_print(text, "\\u%04X", (unsigned)*at++);
        } else {
            amb_text_put(text, *at == '"' || *at == '\\' ? "\\" : "");
            amb_text_add(text, (const char *)at, length);
            at += length;
        }
    }
    amb_text_put(text, "\"");
}

// A float is read as a double and then rounded, so that is the trip which its digits must survive.
static void add_number(struct text *text, double number, bool single) {
    char digits[48];
    for (int precision = single ? FLT_DIG : DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, number);
        double back = strtod(digits, NULL);
        if (single ? (float)back == (float)number : back == number) {
            break;
        }
    }
    static const char plain[] = "+-0123456789einfa";
    size_t whole = strspn(digits, plain);
    amb_text_add(text, digits, whole);
    if (digits[whole] != '\0') {
        amb_text_put(text, "."); // In place of the locale's own mark.
        amb_text_put(text, digits + whole + strcspn(digits + whole, plain));
    } else if (strcmp(digits, "-0") == 0) {
        amb_text_put(text, ".0"); // An integer would lose the sign.
    }
}

void amb_text_float(struct text *text, float number) {
    add_number(text, (double)number, true);
}

void amb_text_double(struct text *text, double number) {
    add_number(text, number, false);
}

void amb_text_release(struct text *text) {
    amb_release(&text->allocator, text->bytes);
    *text = (struct text){.allocator = text->allocator};
}

size_t amb_mark_length(const char *bytes, size_t length) {
    return length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}
