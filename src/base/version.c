#include "base/version.h"

amble_version amble_get_version(void) {
    return (amble_version){AMBLE_VERSION_MAJOR, AMBLE_VERSION_MINOR, AMBLE_VERSION_PATCH};
}
