#include "geometry/own_source.h"

#include "base/error.h"
#include "base/first_sizes.h"

void amb_own_source_open(struct own_source *own) {
    // A game may copy a source that the library gives it, into a struct as short as the first release's.
    own->port = (amble_source){.size = AMB_FIRST_SIZE(amble_source), .user = own, .revision = amb_own_revision};
    own->revision = 1;
}

uint64_t amb_own_revision(void *user) {
    return ((const struct own_source *)user)->revision;
}

void amb_gather_nothing(void *user, const amble_gather *gather, amble_collector *collector) {
    (void)user, (void)gather, (void)collector;
}

void amb_note_edit(struct own_source *own, const amble_bounds *bounds) {
    own->edits[++own->revision % OWN_EDITS_KEPT] = bounds != NULL ? *bounds : bounds_everywhere();
}

bool amb_was_edited(const amble_source *source, uint64_t since, const amble_bounds *bounds) {
    const struct own_source *own = own_source_of(source);
    if (own == NULL || since == 0 || own->revision - since > OWN_EDITS_KEPT) {
        return true;
    }
    for (uint64_t revision = since + 1; revision <= own->revision; revision++) {
        if (bounds_meet(&own->edits[revision % OWN_EDITS_KEPT], bounds)) {
            return true;
        }
    }
    return false;
}

void amb_clip_path(const amble_source *source, amble_layers layers, struct path *path) {
    const struct own_source *own = own_source_of(source);
    if (own != NULL && own->clip != NULL) {
        own->clip(own, layers, path);
    } else if (source->gather != amb_gather_nothing) {
        path->length = 0.0;
    }
}
