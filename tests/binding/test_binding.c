// What another language sees of the library. tests/release/api.sh checks that nothing in the headers is left out.
#include "support/check.h"

#include <amble/amble.h>

#include <string.h>

static const amble_member *member_of(const char *record, const char *name) {
    const amble_layout *layout = amble_layout_named(record);
    for (uint32_t i = 0; layout != NULL && i < layout->member_count; i++) {
        if (strcmp(layout->members[i].name, name) == 0) {
            return &layout->members[i];
        }
    }
    return NULL;
}

static void a_view_can_be_read_through_its_layout(void **state) {
    (void)state;
    amble_world *world = amble_world_create(NULL, NULL);
    amble_character *hero = amble_character_create(world, NULL, (amble_point){1, 2, 3}, NULL);
    _Alignas(double) char block[1024];
    amble_character_read(hero, (amble_view *)block, amble_layout_named("amble_view")->bytes);
    amble_world_destroy(world);

    const amble_member *feet = member_of("amble_view", "feet");
    const amble_member *z = member_of(feet->type, "z");
    double value;
    memcpy(&value, block + feet->offset + z->offset, sizeof value);
    assert_string_equal(z->type, "double");
    assert_true(value == 3);
    assert_string_equal(member_of("amble_character_desc", "wall_jump")->type, "float[2]");
    assert_null(amble_layout_named("amble_world"));
    assert_null(amble_layout_named(NULL));
}

static void members_are_in_order_and_inside_their_struct(void **state) {
    (void)state;
    uint32_t count = 0;
    for (const amble_layout *layout; (layout = amble_layout_at(count)) != NULL; count++) {
        uint32_t end = 0;
        for (const amble_member *member = layout->members; member < layout->members + layout->member_count; member++) {
            const amble_layout *inner = amble_layout_named(member->type);
            assert_true(inner == NULL || (inner < layout && inner->bytes == member->bytes));
            assert_true(member->offset >= end);
            end = member->offset + member->bytes;
        }
        assert_in_range(end, 1, layout->bytes);
        assert_int_equal(layout->bytes % layout->alignment, 0);
    }
    assert_true(count > 30);
}

static void expect_same_members(const char *record, const void *inlined, const void *exported) {
    const amble_layout *layout = amble_layout_named(record);
    for (const amble_member *member = layout->members; member < layout->members + layout->member_count; member++) {
        assert_memory_equal((const char *)inlined + member->offset, (const char *)exported + member->offset,
                            member->bytes);
    }
}

// `call` fills in `twin`.
#define EXPECT_TWINS(record, inlined, call)                                                                            \
    do {                                                                                                               \
        record twin, expected = inlined;                                                                               \
        memset(&twin, 0xa5, sizeof twin);                                                                              \
        call;                                                                                                          \
        expect_same_members(#record, &expected, &twin);                                                                \
    } while (0)

static void stand_still(void *user, amble_tick *tick) {
    (void)user, (void)tick;
}

static void twins_give_what_the_inline_defaults_do(void **state) {
    (void)state;
    const amble_point at = {1, 2, 3};
    const amble_vec2 flat = {4, 5};
    const amble_units cm = {100, AMBLE_UP_Z};
    EXPECT_TWINS(amble_intent, amble_default_intent(), amble_intent_init(&twin, sizeof twin));
    EXPECT_TWINS(amble_mesh_desc, amble_default_mesh(), amble_mesh_desc_init(&twin, sizeof twin));
    EXPECT_TWINS(amble_mode_desc, amble_default_mode(7, stand_still),
                 amble_mode_desc_init(&twin, sizeof twin, 7, stand_still));
    EXPECT_TWINS(amble_query, amble_default_query(at), amble_query_init(&twin, sizeof twin, at));
    EXPECT_TWINS(amble_source, amble_default_source(), amble_source_init(&twin, sizeof twin));
    EXPECT_TWINS(amble2_body_desc, amble2_default_body(flat), amble2_body_desc_init(&twin, sizeof twin, flat));
    EXPECT_TWINS(amble_body_desc, amble_units_default_body(cm), amble_units_body_desc_init(cm, &twin, sizeof twin));
    EXPECT_TWINS(amble_terrain_desc, amble_units_default_terrain(cm),
                 amble_units_terrain_desc_init(cm, &twin, sizeof twin));
    EXPECT_TWINS(amble_world_desc, amble_units_default_world(cm), amble_units_world_desc_init(cm, &twin, sizeof twin));
}

static void a_twin_keeps_within_an_older_struct(void **state) {
    (void)state;
    amble_intent intent = {.buttons = 9, .crouch = true};
    amble_intent_init(&intent, offsetof(amble_intent, buttons));
    assert_int_equal(intent.size, offsetof(amble_intent, buttons));
    assert_false(intent.crouch);
    assert_int_equal(intent.buttons, 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_can_be_read_through_its_layout),
        cmocka_unit_test(members_are_in_order_and_inside_their_struct),
        cmocka_unit_test(twins_give_what_the_inline_defaults_do),
        cmocka_unit_test(a_twin_keeps_within_an_older_struct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
