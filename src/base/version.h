// The release as text, such as "1.2.3".
#ifndef AMB_BASE_VERSION_H
#define AMB_BASE_VERSION_H

#include <amble/base.h>

#define AMB_QUOTE_RELEASE(major, minor, patch) #major "." #minor "." #patch
#define AMB_SPELL_RELEASE(major, minor, patch) AMB_QUOTE_RELEASE(major, minor, patch)
#define AMB_RELEASE AMB_SPELL_RELEASE(AMBLE_VERSION_MAJOR, AMBLE_VERSION_MINOR, AMBLE_VERSION_PATCH)

#endif
