// The compiler works out each layout, from a list of members that is generated from the headers.
#include "binding/structs.h"

#include <amble/amble.h>

#include <string.h>

#define DESCRIBE_MEMBER(record, member, type) {#member, type, offsetof(record, member), sizeof(((record *)0)->member)},
#define DESCRIBE_MEMBERS(record) static const amble_member members_of_##record[] = {AMB_IN_##record(DESCRIBE_MEMBER)};
#define DESCRIBE_STRUCT(record)                                                                                        \
    {#record, members_of_##record, sizeof members_of_##record / sizeof(amble_member), sizeof(record), _Alignof(record)},

// NOLINTNEXTLINE(bugprone-sizeof-expression): some members are pointers.
AMB_STRUCTS(DESCRIBE_MEMBERS)

static const amble_layout struct_layouts[] = {AMB_STRUCTS(DESCRIBE_STRUCT)};

const amble_layout *amble_layout_at(uint32_t index) {
    return index < sizeof struct_layouts / sizeof struct_layouts[0] ? &struct_layouts[index] : NULL;
}

const amble_layout *amble_layout_named(const char *name) {
    for (uint32_t i = 0; name != NULL && amble_layout_at(i) != NULL; i++) {
        if (strcmp(struct_layouts[i].name, name) == 0) {
            return &struct_layouts[i];
        }
    }
    return NULL;
}
