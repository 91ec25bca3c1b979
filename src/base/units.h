#ifndef AMB_BASE_UNITS_H
#define AMB_BASE_UNITS_H

#include "base/error.h"

#include <amble/world.h>

#include <stdio.h>

#define FEWEST_PER_METRE 1e-3
#define MOST_PER_METRE 1e4

static inline amble_status units_check(amble_units units, amble_error *error) {
    if (!((double)units.per_metre >= FEWEST_PER_METRE && (double)units.per_metre <= MOST_PER_METRE) ||
        units.up > AMBLE_UP_Z) {
        return amb_fail(error, AMBLE_INVALID, "units need a per_metre from %g to %g, and AMBLE_UP_Y or AMBLE_UP_Z",
                        FEWEST_PER_METRE, MOST_PER_METRE);
    }
    return AMBLE_OK;
}

struct length_words {
    char text[32];
};

// For a message: "2 m", or "32 units" to a game that has its own.
static inline struct length_words say_length(amble_units units, float metres) {
    struct length_words words;
    (void)snprintf(words.text, sizeof words.text, "%g %s", (double)(metres * units.per_metre),
                   units.per_metre == 1.0f ? "m" : "units");
    return words;
}

// Whether its value is a length or a speed.
static inline bool event_has_length(amble_event_type type) {
    return type <= AMBLE_EVENT_GRABBED && type != AMBLE_EVENT_TOO_STEEP && type != AMBLE_EVENT_OUT_OF_AIR;
}

#endif
