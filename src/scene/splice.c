#include "scene/splice.h"

#include "scene/toml.h"

#include <stdio.h>
#include <string.h>

// Columns count characters, and a byte-order mark is not one.
static size_t offset_of(const struct text *text, struct scene_place place) {
    size_t at = amb_mark_length(text->bytes, text->length);
    for (uint32_t line = 1; line < place.line && at < text->length; at++) {
        line += text->bytes[at] == '\n';
    }
    for (uint32_t column = 1; column < place.column && at < text->length; column++) {
        do {
            at++;
        } while ((text->bytes[at] & 0xC0) == 0x80);
    }
    return at;
}

static bool has_name(const struct toml_value *object, uint32_t index, const char *name) {
    const struct toml_value *given = amb_toml_find(object, "name");
    given = given != NULL ? given : amb_toml_find(object, "id");
    char fallback[32];
    (void)snprintf(fallback, sizeof fallback, "object %u", (unsigned)index + 1);
    return strcmp(given != NULL && given->type == TOML_TEXT ? given->text : fallback, name) == 0;
}

struct splice {
    size_t from, to;
    struct text insert;
};

static void plan_new_line(const struct text *text, const struct toml_value *last, size_t after, struct splice *splice) {
    const char *bytes = text->bytes;
    const char *first_end = strchr(bytes, '\n');
    splice->from = splice->to = after + strcspn(bytes + after, "\r\n");
    bool crlf = splice->from < text->length ? bytes[splice->from] == '\r'
                                            : first_end != NULL && first_end > bytes && first_end[-1] == '\r';
    amb_text_put(&splice->insert, crlf ? "\r\n" : "\n");
    size_t line = offset_of(text, (struct scene_place){last->key_place.line, 1});
    amb_text_add(&splice->insert, bytes + line, strspn(bytes + line, " \t"));
}

static void plan_new_key(const struct text *text, const struct toml_value *object, const struct toml_value *table,
                         const char *key, struct splice *splice) {
    char opening = text->bytes[offset_of(text, table->start)];
    bool dotted = opening != '{' && opening != '[';
    const struct toml_value *last = table->count > 0 ? &table->items[table->count - 1] : table;
    size_t after = offset_of(text, last->end);
    if (opening == '{' || (dotted && text->bytes[offset_of(text, object->start)] == '{')) {
        splice->from = splice->to = table->count > 0 ? after : offset_of(text, table->start) + 1;
        amb_text_put(&splice->insert, table->count > 0 ? ", " : " ");
    } else {
        plan_new_line(text, last, table->count > 0 ? after : offset_of(text, table->start), splice);
    }
    amb_text_print(&splice->insert, "%s%s = ", dotted ? "character." : "", key);
}

static amble_status plan_splice(const struct text *text, const struct toml_value *root, const char *name,
                                const char *key, const char *value, struct splice *splice, amble_error *error) {
    const struct toml_value *list = amb_toml_find(root, "object");
    for (uint32_t i = 0; list != NULL && list->type == TOML_ARRAY && i < list->count; i++) {
        const struct toml_value *table = amb_toml_find(&list->items[i], "character");
        if (table == NULL || table->type != TOML_TABLE || !has_name(&list->items[i], i, name)) {
            continue;
        }
        const struct toml_value *old = amb_toml_find(table, key);
        if (old != NULL) {
            splice->from = offset_of(text, old->start);
            splice->to = offset_of(text, old->end);
        } else {
            plan_new_key(text, &list->items[i], table, key, splice);
        }
        amb_text_put(&splice->insert, value);
        amb_text_put(&splice->insert, old == NULL && table->count == 0 && text->bytes[splice->to] == '}' ? " " : "");
        return AMBLE_OK;
    }
    return amb_fail(error, AMBLE_NOT_FOUND, "there is no character \"%s\"", name);
}

amble_status amb_splice_key(struct text *text, const char *object, const char *key, const char *value,
                            amble_error *error) {
    struct arena arena = {.allocator = text->allocator};
    struct toml_fault fault;
    struct splice splice = {.insert.allocator = text->allocator};
    const struct toml_value *root = amb_toml_parse(&arena, text->bytes, text->length, &fault);
    amble_status status = root != NULL
                              ? plan_splice(text, root, object, key, value, &splice, error)
                              : amb_fail(error, fault.status, "line %u, column %u: %s", (unsigned)fault.place.line,
                                         (unsigned)fault.place.column, fault.message);
    struct text edited = {.allocator = text->allocator};
    if (status == AMBLE_OK) {
        amb_text_add(&edited, text->bytes, splice.from);
        amb_text_add(&edited, splice.insert.bytes, splice.insert.length);
        amb_text_add(&edited, text->bytes + splice.to, text->length - splice.to);
        status =
            edited.exhausted || splice.insert.exhausted ? amb_fail(error, AMBLE_NO_MEMORY, "out of memory") : AMBLE_OK;
    }
    amb_text_release(status == AMBLE_OK ? text : &edited);
    *text = status == AMBLE_OK ? edited : *text;
    amb_text_release(&splice.insert);
    amb_arena_release(arena);
    return status;
}
