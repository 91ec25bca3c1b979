// The spelling of values in recordings, edited scenes and JSON.
#include "scene/text.h"
#include "support/check.h"

TEST(numbers_are_short_and_valid_toml) {
    struct text text = {0};
    const double numbers[] = {0.1, 100000, 0.0001, 1e-7, -0.0, 12345678901234567890.0};
    for (int i = 0; i < COUNT(numbers); i++) {
        amb_text_float(&text, (float)numbers[i]);
        amb_text_put(&text, " ");
    }
    amb_text_double(&text, numbers[5]);
    assert_string_equal(text.bytes, "0.1 100000 0.0001 1e-07 -0.0 1.2345679e+19 1.2345678901234567e+19");
    amb_text_release(&text);
}

// The first is the one float whose shortest digits do not survive being read as a double.
TABLE(a_float_reads_back_to_its_bits, 20000) {
    struct dice dice = dice_seeded(3, (uint64_t)row);
    uint32_t bits = row == 0 ? 0x15AE43FDu : (uint32_t)dice_bits(&dice) & 0xFF7FFFFFu;
    float number;
    memcpy(&number, &bits, sizeof number);
    struct text text = {0};
    amb_text_float(&text, number);
    float read = (float)strtod(text.bytes, NULL);
    assert_memory_equal(&read, &number, sizeof read);
    amb_text_release(&text);
}

TEST(quoted_text_is_always_utf8) {
    struct text text = {0};
    amb_text_quote(&text, "a\"\\\n\x7F \xC3\xA9\xF0\x9F\x99\x82 \xE9 \xC0\x80 \xED\xA0\x80 \xC3\xA9\x80 \xE2\x82");
    assert_string_equal(text.bytes, "\"a\\\"\\\\\\u000A\\u007F \xC3\xA9\xF0\x9F\x99\x82 \\u00E9 \\u00C0\\u0080 "
                                    "\\u00ED\\u00A0\\u0080 \xC3\xA9\\u0080 \\u00E2\\u0082\"");
    amb_text_release(&text);
}

RUN(T(numbers_are_short_and_valid_toml), T(a_float_reads_back_to_its_bits), T(quoted_text_is_always_utf8))
