// Usage: bake OUTPUT.c SCENE...
// Writes the `baked_scenes` of baked.h.
#include "scene/text.h"
#include "scene/toml.h"

#include <stdio.h>

static void put_value(struct text *out, const struct toml_value *value) {
    amb_text_put(out, "{.key = ");
    amb_text_quote(out, value->key);
    amb_text_print(out, ", .type = %d", (int)value->type);
    if (value->type == TOML_TEXT) {
        amb_text_put(out, ", .text = ");
        amb_text_quote(out, value->text);
    } else if (value->type == TOML_INTEGER) {
        amb_text_print(out, ", .integer = %lld", (long long)value->integer);
    } else if (value->type == TOML_FLOAT) {
        amb_text_print(out, ", .number = %a", value->number);
    } else if (value->type == TOML_BOOL) {
        amb_text_print(out, ", .flag = %d", value->flag);
    } else if (value->count > 0) {
        amb_text_print(out, ", .count = %u, .items = (const struct toml_value[]){\n", value->count);
        for (uint32_t i = 0; i < value->count; i++) {
            put_value(out, &value->items[i]);
            amb_text_put(out, ",\n");
        }
        amb_text_put(out, "}");
    }
    amb_text_put(out, "}");
}

static bool put_scene(struct text *out, const char *path) {
    struct text text = {0};
    struct arena arena = {0};
    struct toml_fault fault;
    const struct toml_value *root = amb_text_read(&text, path, UINT32_MAX >> 8, NULL) == AMBLE_OK
                                        ? amb_toml_parse(&arena, text.bytes, text.length, &fault)
                                        : NULL;
    if (root != NULL) {
        amb_text_print(out, "{\"%s\", &(const struct toml_value)", path);
        put_value(out, root);
        amb_text_put(out, "},\n");
    } else {
        fprintf(stderr, "%s cannot be read; amble check says why\n", path);
    }
    amb_arena_release(arena);
    amb_text_release(&text);
    return root != NULL;
}

int main(int argc, char **argv) {
    struct text out = {0};
    bool good = argc > 2;
    amb_text_put(&out, "#include \"baked.h\"\nconst struct baked_scene baked_scenes[] = {\n");
    for (int i = 2; i < argc && good; i++) {
        good = put_scene(&out, argv[i]);
    }
    amb_text_put(&out, "{0}};\n");
    good = good && !out.exhausted && amb_text_save(&out, argv[1], NULL) == AMBLE_OK;
    amb_text_release(&out);
    return good ? 0 : 1;
}
