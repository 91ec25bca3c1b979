// The shim round nlohmann's JSON parser. No exception leaves it.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iterator>
#include <string>

extern "C" {
#include "scene/maps/document.h"
}

namespace {

// The parser tells of no places, so they are counted as it takes each byte.
struct counting_iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char *;
    using reference = const char &;

    const char *at;
    scene_place *place;

    reference operator*() const {
        return *at;
    }
    bool operator==(const counting_iterator &other) const {
        return at == other.at;
    }
    bool operator!=(const counting_iterator &other) const {
        return at != other.at;
    }
    counting_iterator &operator++() {
        place->line += *at == '\n' ? 1 : 0;
        place->column = *at == '\n' ? 0 : place->column + ((*at & 0xC0) != 0x80 ? 1 : 0);
        at++;
        return *this;
    }
};

struct listener {
    tree_builder *builder;
    scene_place place = {1, 0}, key_place = {};
    std::string last_key = {};
    bool keyed = false;
    size_t skipping = 0; // How deep it is in something that is left out.

    bool add(node_type type, double number = 0, const char *text = nullptr) {
        node made = {};
        made.type = type;
        made.place = keyed ? key_place : place;
        if (text != nullptr) {
            made.text = text;
        } else {
            made.number = number;
        }
        const char *key = keyed ? last_key.c_str() : nullptr;
        keyed = false;
        return skipping > 0 || amb_tree_add(builder, key, made);
    }

    // Most of an LDtk file is these, which concern only drawing.
    bool open(node_type type) {
        skipping += skipping > 0 || (keyed && (last_key == "autoLayerTiles" || last_key == "autoRuleGroups")) ? 1 : 0;
        return add(type);
    }
    bool close() {
        return skipping > 0 ? skipping-- > 0 : amb_tree_close(builder);
    }

    bool null() {
        return add(NODE_NULL);
    }
    bool boolean(bool value) {
        return add(NODE_BOOL, value ? 1 : 0);
    }
    bool number_integer(int64_t value) {
        return add(NODE_NUMBER, static_cast<double>(value));
    }
    bool number_unsigned(uint64_t value) {
        return add(NODE_NUMBER, static_cast<double>(value));
    }
    bool number_float(double value, const std::string & /*text*/) {
        return add(NODE_NUMBER, value);
    }
    bool string(const std::string &text) {
        return add(NODE_TEXT, 0, text.c_str());
    }
    static bool binary(const nlohmann::json::binary_t & /*bytes*/) {
        return false;
    }
    bool key(const std::string &text) {
        last_key = text;
        key_place = place;
        keyed = true;
        return true;
    }
    bool start_object(size_t /*count*/) {
        return open(NODE_TABLE);
    }
    bool start_array(size_t /*count*/) {
        return open(NODE_LIST);
    }
    bool end_object() {
        return close();
    }
    bool end_array() {
        return close();
    }

    // Its message is "[its kind] where: what; last read: some bytes".
    bool parse_error(size_t /*offset*/, const std::string & /*token*/, const std::exception &error) const {
        std::string what = error.what();
        what = what.substr(0, what.find("; last read"));
        const size_t colon = what.find(": ");
        what = "it is not JSON: " + what.substr((colon != std::string::npos ? colon : what.find("] ")) + 2);
        return amb_tree_refuse(builder, {place.line, std::max(place.column, 1U)}, what.c_str());
    }
};

} // namespace

void amb_parse_json(tree_builder *builder, const char *text, size_t length) {
    try {
        listener heard = {builder};
        nlohmann::json::sax_parse(counting_iterator{text, &heard.place}, counting_iterator{text + length, &heard.place},
                                  &heard);
    } catch (const std::exception &) {
        amb_tree_refuse(builder, {0, 0}, "out of memory");
    }
}
