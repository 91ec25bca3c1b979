// The spelling of TOML and JSON values, by GLib's UTF-8 and the C++ library's shortest digits.
#include <glib.h>

#include <charconv>
#include <cmath>
#include <iterator>

#include <amble/base.h>

extern "C" {
#include "scene/text.h"
}

namespace {

struct digits {
    char letters[32];
    size_t length;
};

template <typename Number> digits shortest(Number number) {
    digits spelt{};
    const char *end = std::to_chars(spelt.letters, std::end(spelt.letters), number, std::chars_format::general).ptr;
    spelt.length = static_cast<size_t>(end - spelt.letters);
    return spelt;
}

} // namespace

void amb_text_quote(text *text, const char *string) {
    amb_text_put(text, "\"");
    for (const char *at = string; *at != '\0';) {
        const auto first = static_cast<unsigned char>(*at);
        if (!g_unichar_validate(g_utf8_get_char_validated(at, -1)) || g_ascii_iscntrl(first)) {
            amb_text_print(text, "\\u%04X", first);
            at++;
        } else {
            const char *next = at + g_unichar_to_utf8(g_utf8_get_char(at), nullptr);
            amb_text_put(text, first == '"' || first == '\\' ? "\\" : "");
            amb_text_add(text, at, static_cast<size_t>(next - at));
            at = next;
        }
    }
    amb_text_put(text, "\"");
}

void amb_text_double(text *text, double number) {
    const digits spelt = shortest(number);
    amb_text_add(text, spelt.letters, spelt.length);
    amb_text_put(text, number == 0 && std::signbit(number) ? ".0" : ""); // An integer would lose the sign.
}

// A float is read as a double and then rounded, so that is the trip which its digits must survive.
void amb_text_float(text *text, float number) {
    const digits spelt = shortest(number);
    double read = 0;
    std::from_chars(spelt.letters, spelt.letters + spelt.length, read);
    amb_text_double(text, static_cast<float>(read) == number ? read : static_cast<double>(number));
}
