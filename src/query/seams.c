#include "query/seams.h"

// Metres by which a point must stand out of a plane to count.
#define SEAM_TOLERANCE 5e-5f

static bool holds_off(const struct contact *nearer, const struct contact *contact) {
    // A soft body holds nothing off, and is eased out of whatever else is there.
    if (((nearer->traits | contact->traits) & TRAIT_SOFT) != 0) {
        return nearer->surface.body == contact->surface.body && nearer->surface.source == contact->surface.source;
    }
    if (contact->inside) {
        return v3_dot(nearer->normal, contact->normal) > 0.9999f;
    }
    return v3_dot(v3_sub(contact->point, nearer->point), nearer->normal) <= SEAM_TOLERANCE &&
           (contact->on_edge || v3_dot(nearer->normal, contact->normal) > 0.9999f);
}

int amb_drop_buried(struct contact *contacts, int count) {
    int kept = count > 0;
    for (int i = 1; i < count; i++) {
        int holder = 0;
        while (holder < kept && !holds_off(&contacts[holder], &contacts[i])) {
            holder++;
        }
        if (holder == kept) {
            contacts[kept++] = contacts[i];
            continue;
        }
        // Two faces that share an edge report it twice. The one that faces the query speaks for both.
        struct contact *first = &contacts[holder];
        if (first->on_edge && v3_dot(first->normal, contacts[i].normal) > 0.9999f &&
            v3_dot(first->normal, contacts[i].face) > v3_dot(first->normal, first->face)) {
            first->face = contacts[i].face;
        }
    }
    return kept;
}
