#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

amble_status amb_fail(amble_error *error, amble_status status, const char *format, ...) {
    if (error != NULL) {
        va_list arguments;
        va_start(arguments, format);
        error->status = status;
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return status;
}

amble_status amb_check_dt(float dt, amble_error *error) {
    if (dt >= 0.0f && dt <= AMBLE_MAX_DT) {
        return AMBLE_OK;
    }
    return amb_fail(error, AMBLE_INVALID, "dt is %g, but must be from 0 to %g", (double)dt, (double)AMBLE_MAX_DT);
}

amble_status amb_read_sized(void *full, size_t full_size, size_t first_size, const void *given, const char *what,
                            amble_error *error) {
    if (given == NULL) {
        return AMBLE_OK;
    }
    uint32_t size;
    memcpy(&size, given, sizeof size);
    if (size < first_size || size > full_size || size % sizeof size != 0) {
        return amb_fail(error, AMBLE_INVALID, "size: %u is not the size of any %s; start from its default",
                        (unsigned)size, what);
    }
    memcpy((char *)full + sizeof size, (const char *)given + sizeof size, size - sizeof size);
    return AMBLE_OK;
}

void amb_write_sized(void *given, uint32_t given_size, const void *full, size_t full_size) {
    if (given_size < sizeof given_size) {
        return;
    }
    if (given_size > full_size) {
        memset((char *)given + full_size, 0, given_size - full_size);
    }
    memcpy(given, full, given_size < full_size ? given_size : full_size);
    memcpy(given, &given_size, sizeof given_size);
}
