#ifndef AMB_BASE_UNITS_H
#define AMB_BASE_UNITS_H

#include "base/error.h"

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

#endif
