// The shim round toml++. No exception leaves it.
#include <toml++/toml.h>

#include <algorithm>
#include <cstdio>
#include <new>
#include <string_view>

#include <amble/base.h>

extern "C" {
#include "scene/toml.h"
}

namespace {

scene_place place_of(toml::source_position position) {
    return {position.line, position.column};
}

void *take(arena *memory, size_t count, size_t item_size) {
    void *block = amb_arena_take(memory, count, item_size);
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    return block;
}

const char *copy_text(arena *memory, std::string_view text, const toml::source_region &region) {
    if (text.find('\0') != std::string_view::npos) {
        throw toml::parse_error("text may not hold the character U+0000", region);
    }
    auto *copy = static_cast<char *>(take(memory, text.size() + 1, 1));
    text.copy(copy, text.size());
    return copy;
}

toml_value *make_items(arena *memory, toml_value &value, toml_type type, size_t count) {
    auto *items = static_cast<toml_value *>(take(memory, count, sizeof(toml_value)));
    value.type = type;
    value.items = items;
    value.count = static_cast<uint32_t>(count);
    return items;
}

void convert(arena *memory, const toml::node &node, toml_value &value);

void convert_table(arena *memory, const toml::table &table, toml_value &value) {
    toml_value *const items = make_items(memory, value, TOML_TABLE, table.size());
    toml_value *item = items;
    for (const auto &[key, node] : table) {
        item->key = copy_text(memory, key.str(), key.source());
        item->key_place = place_of(key.source().begin);
        convert(memory, node, *item++);
    }
    std::sort(items, item,
              [](const toml_value &a, const toml_value &b) { return place_before(a.key_place, b.key_place); });
}

void convert_array(arena *memory, const toml::array &array, toml_value &value) {
    toml_value *item = make_items(memory, value, TOML_ARRAY, array.size());
    for (const toml::node &node : array) {
        item->key = value.key;
        item->key_place = place_of(node.source().begin);
        convert(memory, node, *item++);
    }
}

void convert(arena *memory, const toml::node &node, toml_value &value) {
    value.start = place_of(node.source().begin);
    value.end = place_of(node.source().end);
    if (const auto *table = node.as_table()) {
        convert_table(memory, *table, value);
    } else if (const auto *array = node.as_array()) {
        convert_array(memory, *array, value);
    } else if (const auto *text = node.as_string()) {
        value.type = TOML_TEXT;
        value.text = copy_text(memory, text->get(), node.source());
    } else if (const auto *integer = node.as_integer()) {
        value.type = TOML_INTEGER;
        value.integer = integer->get();
    } else if (const auto *number = node.as_floating_point()) {
        value.type = TOML_FLOAT;
        value.number = number->get();
    } else if (const auto *flag = node.as_boolean()) {
        value.type = TOML_BOOL;
        value.flag = flag->get();
    } else {
        value.type = TOML_DATE;
    }
}

void describe(toml_fault *fault, amble_status status, scene_place place, const char *message) {
    fault->status = status;
    fault->place = place;
    (void)std::snprintf(fault->message, sizeof fault->message, "%s", message);
}

} // namespace

const toml_value *amb_toml_parse(arena *arena, const char *text, size_t length, toml_fault *fault) {
    if (!amb_toml_guard(text, length, fault)) {
        return nullptr;
    }
    try {
        const toml::table table = toml::parse(std::string_view(text, length));
        auto *root = static_cast<toml_value *>(take(arena, 1, sizeof(toml_value)));
        root->key = "";
        convert(arena, table, *root);
        return root;
    } catch (const toml::parse_error &error) {
        describe(fault, AMBLE_INVALID, place_of(error.source().begin), error.what());
    } catch (const std::bad_alloc &) {
        describe(fault, AMBLE_NO_MEMORY, {0, 0}, "out of memory");
    } catch (const std::exception &error) {
        describe(fault, AMBLE_INVALID, {0, 0}, error.what());
    }
    return nullptr;
}
