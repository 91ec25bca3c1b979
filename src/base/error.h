// Filling in an amble_error.
#ifndef AMB_BASE_ERROR_H
#define AMB_BASE_ERROR_H

#include "base/first_sizes.h"

#include <amble/base.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define AMB_PRINTF(text, rest) __attribute__((format(printf, text, rest)))
#else
#define AMB_PRINTF(text, rest)
#endif

// Returns `status`, so that a failure is one line. `error` may be NULL.
amble_status amb_fail(amble_error *error, amble_status status, const char *format, ...) AMB_PRINTF(3, 4);

// Refuses a tick's length that is negative, too long or not a number.
amble_status amb_check_dt(float dt, amble_error *error);

// Lays a caller's sized struct over `full`, which holds the defaults. Refuses a size that no release has had:
// one under `first_size` or over `full_size`. NULL leaves the defaults.
amble_status amb_read_sized(void *full, size_t full_size, size_t first_size, const void *given, const char *what,
                            amble_error *error);

#define AMB_READ_SIZED(type, full, given, error)                                                                       \
    amb_read_sized(full, sizeof(type), AMB_FIRST_SIZE(type), given, #type, error)

// Gives a caller as much of `full` as its struct holds, and sets its size.
void amb_write_sized(void *given, uint32_t given_size, const void *full, size_t full_size);

#endif
