// What the library's own sources can tell besides what the port asks: where they were edited, whether anything in them
// moves, and how far a path is clear. These save work, and change no answer.
#ifndef AMB_GEOMETRY_OWN_SOURCE_H
#define AMB_GEOMETRY_OWN_SOURCE_H

#include "geometry/path.h"

#include <amble/source.h>

// One who has missed more edits than this gathers again, wherever they were.
#define OWN_EDITS_KEPT 64

// The first member of a source's `user`.
struct own_source {
    amble_source port;
    uint64_t revision;
    amble_bounds edits[OWN_EDITS_KEPT]; // By the revision that each led to.
    bool has_moving;

    // Shortens the path to end no later than where it first touches a body that these layers meet. May be NULL.
    void (*clip)(const struct own_source *own, amble_layers layers, struct path *path);
};

// Fills in all of the port but `gather` and `find_body`.
void amb_own_source_open(struct own_source *own);

// Call it for each fixed body that comes or goes, with bounds round it; NULL is everywhere.
void amb_note_edit(struct own_source *own, const amble_bounds *bounds);

// Whether a source whose revision has moved on from `since` may have changed within the bounds.
bool amb_was_edited(const amble_source *source, uint64_t since, const amble_bounds *bounds);

// It stands where a source was removed, so that the others keep their numbers.
void amb_gather_nothing(void *user, const amble_gather *gather, amble_collector *collector);

uint64_t amb_own_revision(void *user);

// NULL for any other, as for a game's copy of one with a `gather` of its own.
static inline const struct own_source *own_source_of(const amble_source *source) {
    const struct own_source *own = source->user;
    return source->revision == amb_own_revision && own->port.gather == source->gather ? own : NULL;
}

// Shortens the path to a part that touches nothing of the source's: to none, if the source cannot tell.
void amb_clip_path(const amble_source *source, amble_layers layers, struct path *path);

#endif
