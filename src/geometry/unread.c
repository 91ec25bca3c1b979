#include "geometry/unread.h"

#include "base/error.h"

bool amb_unread_is_known(const struct unread_list *list, amble_surface surface) {
    bool known = false;
    for (uint64_t i = 0; i < list->count && i < UNREAD_REMEMBERED; i++) {
        known = known || (list->items[i].body == surface.body && list->items[i].source == surface.source);
    }
    return known;
}

amble_status amb_unread_report(struct unread_list *list, struct unread *unread, amble_error *error) {
    amble_status status = unread->error.status;
    unread->error.status = AMBLE_OK;
    if (status == AMBLE_OK || amb_unread_is_known(list, unread->surface)) {
        return AMBLE_OK;
    }
    list->items[list->count++ % UNREAD_REMEMBERED] = unread->surface;
    return amb_fail(error, status, "%s", unread->error.message);
}
