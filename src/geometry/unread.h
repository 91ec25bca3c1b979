// Shapes that a source cannot read. They are left out, and each is reported once.
#ifndef AMB_GEOMETRY_UNREAD_H
#define AMB_GEOMETRY_UNREAD_H

#include <amble/base.h>

// The oldest is forgotten after so many more, and would be reported again.
#define UNREAD_REMEMBERED 64

// Those that a world has reported. Workers only read it.
struct unread_list {
    amble_surface items[UNREAD_REMEMBERED];
    uint64_t count;
};

// The one that a worker has met, and that waits to be reported.
struct unread {
    amble_surface surface;
    amble_error error; // Its status is AMBLE_OK if there is none.
    bool fresh;        // It was met on this visit.
};

bool amb_unread_is_known(const struct unread_list *list, amble_surface surface);

// Gives the one that waits, unless it has been reported meanwhile.
amble_status amb_unread_report(struct unread_list *list, struct unread *unread, amble_error *error);

#endif
