// tinyobjloader reads what it does not understand as 0 or as nothing, and knows no continued lines or trailing
// comments. So it is given only whole statements that have been checked.
#include "scene/meshes/import.h"
#include "scene/meshes/obj.h"

#include <glib.h>
#include <string.h>

enum {
    OBJ_MAX_STATEMENT_BYTES = 1 << 24,
    OBJ_MAX_INDEX_DIGITS = 9, // More would overflow an int.
};

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static size_t trimmed_length(const char *text, size_t length) {
    while (length > 0 && is_blank(text[length - 1])) {
        length--;
    }
    return length;
}

static const char *take_line(struct obj_lines *lines, size_t *length) {
    const char *line =
        lines->next + (*lines->next == '\xEF' ? amb_mark_length(lines->next, strnlen(lines->next, 3)) : 0);
    while (is_blank(*line)) {
        line++;
    }
    const char *end = line + strcspn(line, "\r\n");
    lines->next = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
    lines->number++;
    *length = (size_t)(end - line);
    return line;
}

// In a name, # starts a comment only as a word of its own. And 1.#INF is how Windows prints what is not finite.
static size_t length_before_comment(const char *line, size_t length, bool name) {
    const char *mark = name ? g_strstr_len(line, (gssize)length, " # ") : memchr(line, '#', length);
    bool comment = mark != NULL && !(mark > line && mark[-1] == '.' && g_ascii_isupper(mark[1]));
    return trimmed_length(line, comment ? (size_t)(mark - line) : length);
}

static bool join_lines(struct obj_lines *lines, const char *line, size_t length, bool name) {
    struct text *statement = &lines->statement;
    statement->length = 0;
    for (;;) {
        length = length_before_comment(line, length, name);
        bool continued = length > 0 && line[length - 1] == '\\';
        if (statement->length + length > OBJ_MAX_STATEMENT_BYTES) {
            return amb_mesh_refuse(lines->import, "line %u is longer than 16 MiB", (unsigned)lines->number);
        }
        amb_text_add(statement, line, length);
        if (statement->exhausted) {
            return amb_mesh_out_of_memory(lines->import);
        }
        if (!continued) {
            statement->bytes[0] = g_ascii_tolower(statement->bytes[0]);
            return true;
        }
        statement->bytes[statement->length - 1] = ' ';
        line = take_line(lines, &length);
    }
}

// What follows a slash is a texture's or a normal's, and does not matter.
static bool is_corner(const char *word, const char *end) {
    const char *digits = word + (*word == '-' || *word == '+');
    const char *at = digits;
    while (g_ascii_isdigit(*at)) {
        at++;
    }
    bool good = at > digits && at - digits <= OBJ_MAX_INDEX_DIGITS;
    for (int slashes = 0; good && at < end; at++) {
        slashes += *at == '/';
        good = (slashes > 0 && slashes <= 2 && (unsigned char)*at < 0x80) || (*at == ',' && at + 1 == end);
    }
    return good;
}

static bool count_words(struct obj_lines *lines) {
    lines->words = 0;
    for (const char *at = lines->statement.bytes + 1; *at != '\0';) {
        const char *word = at;
        while (*at != '\0' && !is_blank(*at)) {
            at++;
        }
        if (at == word) {
            at++;
        } else if (lines->statement.bytes[0] == 'v' || is_corner(word, at)) {
            lines->words++;
        } else {
            return amb_mesh_refuse(lines->import, "line %u: \"%.*s\" is not the number of a vertex",
                                   (unsigned)lines->number, (int)MIN(at - word, 40), word);
        }
    }
    if (lines->words < 3 && lines->next[0] == '\0' && lines->next[-1] != '\n' && lines->next[-1] != '\r') {
        return amb_mesh_refuse(lines->import, "it is cut off in line %u", (unsigned)lines->number);
    }
    return true;
}

// Comments, drawing, points and curves. A curved surface is not harmless, and nor is a call of another file.
static bool is_harmless(const char *line, size_t length) {
    static const char *const keywords[] = {"vn",     "vt",    "s",        "usemtl",   "mtllib",     "l",
                                           "p",      "vp",    "vc",       "mg",       "lod",        "usemap",
                                           "maplib", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj",
                                           "cstype", "deg",   "curv",     "curv2",    "parm",       "end"};
    size_t word = length > 0 && line[0] != '#' ? strcspn(line, " \t\r\n") : 0;
    for (size_t i = 0; word > 0 && i < sizeof keywords / sizeof keywords[0]; i++) {
        if (strlen(keywords[i]) == word && memcmp(keywords[i], line, word) == 0) {
            return true;
        }
    }
    return word == 0;
}

bool amb_obj_next(struct obj_lines *lines) {
    while (*lines->next != '\0' && !lines->import->refused) {
        size_t length;
        const char *line = take_line(lines, &length);
        char keyword = length == 1 || (length > 1 && !g_ascii_isalpha(line[1])) ? g_ascii_tolower(line[0]) : (char)'#';
        bool spaced = length <= 1 || is_blank(line[1]) || line[1] == '\\';
        if (keyword == 'v' || keyword == 'f') {
            return spaced ? join_lines(lines, line, length, false) && count_words(lines)
                          : amb_mesh_refuse(lines->import, "line %u: a plain space must follow the %c",
                                            (unsigned)lines->number, line[0]);
        }
        if ((keyword == 'o' || keyword == 'g') && spaced) {
            return join_lines(lines, line, length, true);
        }
        if (lines->first_unread == 0 && !is_harmless(line, length)) {
            lines->first_unread = lines->number;
        }
    }
    return false;
}
