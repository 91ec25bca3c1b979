// Counts nesting, the parts of dotted keys, and values, before toml++ sees the text.
#include "scene/file_limits.h"
#include "scene/toml.h"

#include <stdio.h>
#include <string.h>

// Where the string that opens at `at` ends. An unclosed one is left to the parser.
static size_t skip_string(const char *text, size_t length, size_t at) {
    char quote = text[at];
    const char triple[3] = {quote, quote, quote};
    bool multiline = length - at >= 3 && memcmp(text + at, triple, 3) == 0;
    for (at += multiline ? 3 : 1; at < length; at++) {
        if (text[at] == '\\' && quote == '"') {
            at++;
        } else if (!multiline && (text[at] == quote || text[at] == '\n')) {
            return at;
        } else if (multiline && length - at >= 3 && memcmp(text + at, triple, 3) == 0) {
            size_t end = at + 2;
            while (end + 1 < length && end < at + 4 && text[end + 1] == quote) {
                end++;
            }
            return end;
        }
    }
    return length;
}

static bool refuse(const char *text, size_t at, struct toml_fault *fault, const char *what, unsigned limit) {
    *fault = (struct toml_fault){.status = AMBLE_INVALID, .place = {1, 1}};
    for (size_t i = 0; i < at; i++) {
        fault->place.column = text[i] == '\n' ? 1 : fault->place.column + ((text[i] & 0xC0) != 0x80);
        fault->place.line += text[i] == '\n';
    }
    (void)snprintf(fault->message, sizeof fault->message, "more than %u %s", limit, what);
    return false;
}

bool amb_toml_guard(const char *text, size_t length, struct toml_fault *fault) {
    if (length > SCENE_MAX_FILE_BYTES) {
        return refuse(text, 0, fault, "MiB of text", SCENE_MAX_FILE_BYTES >> 20);
    }
    uint32_t depth = 0;
    uint32_t dots = 0;
    uint32_t values = 0;
    for (size_t at = 0; at < length; at++) {
        char c = text[at];
        if (c == '"' || c == '\'') {
            at = skip_string(text, length, at);
        } else if (c == '#') {
            const char *end = memchr(text + at, '\n', length - at);
            at = end != NULL ? (size_t)(end - text) - 1 : length;
        }
        depth += c == '[' || c == '{';
        depth -= depth > 0 && (c == ']' || c == '}');
        dots = c == '=' || c == ',' || c == '\n' ? 0 : dots + (c == '.');
        values += c == '=' || c == ',' || c == '[';
        if (depth > SCENE_MAX_NESTING || dots > SCENE_MAX_NESTING) {
            return refuse(text, at, fault, "levels of nesting", SCENE_MAX_NESTING);
        }
        if (values > SCENE_MAX_VALUES) {
            return refuse(text, at, fault, "values", SCENE_MAX_VALUES);
        }
    }
    return true;
}
