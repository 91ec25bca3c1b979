#include "query/seams.h"

// Metres by which a point must stand out of a plane to count.
#define SEAM_TOLERANCE 5e-5f

// Normals with a greater dot product are one plane's: they are within a degree.
#define SEAM_SAME_PLANE 0.9999f

// For a box: searches past a full list of contacts, and the first things on its path that are looked at.
#define SEAM_MOST_SEARCHES 8
#define SEAM_MOST_ENTRIES 16

static bool of_one_body(const struct contact *a, const struct contact *b) {
    return a->surface.body == b->surface.body && a->surface.source == b->surface.source;
}

static bool holds_off(const struct contact *nearer, const struct contact *contact, bool each_body) {
    // A soft body holds nothing off, and is eased out of whatever else is there.
    if (((nearer->traits | contact->traits) & TRAIT_SOFT) != 0) {
        return of_one_body(nearer, contact);
    }
    bool parallel = v3_dot(nearer->normal, contact->normal) > SEAM_SAME_PLANE;
    float out = v3_dot(v3_sub(contact->point, nearer->point), nearer->normal);
    if (each_body && !of_one_body(nearer, contact)) {
        return contact->on_edge && abs_f(out) <= SEAM_TOLERANCE;
    }
    return contact->inside ? parallel : out <= SEAM_TOLERANCE && (contact->on_edge || parallel);
}

static int first_holder(const struct contact *kept, int count, const struct contact *contact, bool each_body) {
    int holder = 0;
    while (holder < count && !holds_off(&kept[holder], contact, each_body)) {
        holder++;
    }
    return holder;
}

// The first `kept` are known to stay.
static int drop_buried(struct contact *contacts, int kept, int count, bool each_body) {
    for (int i = kept; i < count; i++) {
        int holder = first_holder(contacts, kept, &contacts[i], each_body);
        if (holder == kept) {
            contacts[kept++] = contacts[i];
            continue;
        }
        // Two faces that share an edge report it twice. The one that faces the query speaks for both.
        struct contact *first = &contacts[holder];
        if (first->on_edge && v3_dot(first->normal, contacts[i].normal) > SEAM_SAME_PLANE &&
            v3_dot(first->normal, contacts[i].face) > v3_dot(first->normal, first->face)) {
            first->face = contacts[i].face;
        }
    }
    return kept;
}

int amb_drop_buried(struct contact *contacts, int count) {
    return drop_buried(contacts, count > 0, count, false);
}

int amb_insert_contact(struct contact *contacts, int count, int capacity, const struct contact *contact) {
    int place = count;
    for (; place > 0 && amb_contact_before(contact, &contacts[place - 1]); place--) {
        if (place < capacity) {
            contacts[place] = contacts[place - 1];
        }
    }
    if (place < capacity) {
        contacts[place] = *contact;
    }
    return count + (count < capacity);
}

static bool is_exposed(const struct contact_filter *filter, const struct contact *contact) {
    return first_holder(filter->known, filter->known_count, contact, false) == filter->known_count;
}

static bool is_exposed_in_its_body(const struct contact_filter *filter, const struct contact *contact) {
    return first_holder(filter->known, filter->known_count, contact, true) == filter->known_count;
}

int amb_touch_surfaces(struct neighbourhood *near, const struct segment_touch *touch, const struct sieve *sieve,
                       struct contact *contacts, int capacity) {
    int count = amb_neighbourhood_touch(near, touch->a, touch->b, touch->reach, sieve, contacts, capacity);
    int kept = count > 1 ? drop_buried(contacts, 1, count, touch->each_body) : count;
    // Each contact holds itself off, so a further search finds only new ones.
    while (count == capacity && kept < capacity) {
        struct contact_filter filter = {touch->each_body ? is_exposed_in_its_body : is_exposed, contacts, kept};
        struct sieve further = *sieve;
        further.filter = &filter;
        count = kept + amb_neighbourhood_touch(near, touch->a, touch->b, touch->reach, &further, contacts + kept,
                                               capacity - kept);
        kept = drop_buried(contacts, kept, count, touch->each_body);
    }
    return kept;
}

// A box's points only stand for whole faces, so one that it merely touches hides none that it has gone into.
static bool hides_from_box(const struct contact *hider, const struct contact *contact) {
    return holds_off(hider, contact, false) &&
           (hider->distance <= contact->distance + SEAM_TOLERANCE || hider->distance < -BOX_ENTERED);
}

static int first_hider(const struct contact *kept, int count, const struct contact *contact) {
    int hider = 0;
    while (hider < count && !hides_from_box(&kept[hider], contact)) {
        hider++;
    }
    return hider;
}

// Of two in one plane, the one that says most about the side of the box that meets them.
static void merge_in_plane(vec3 centre, struct contact *kept, const struct contact *other) {
    float squarer = v3_dot(other->face, other->normal) - v3_dot(kept->face, kept->normal);
    bool nearer = v3_square(v3_sub(other->point, centre)) < v3_square(v3_sub(kept->point, centre));
    if (kept->on_edge && (!other->on_edge || nearer) && other->distance <= kept->distance + SEAM_TOLERANCE) {
        vec3 face = squarer > 0.0f ? other->face : kept->face;
        float distance = kept->distance;
        *kept = *other;
        kept->face = face;
        kept->distance = distance;
    } else if (squarer > 0.0f && kept->on_edge) {
        kept->face = other->face;
    }
}

int amb_drop_buried_from_box(vec3 centre, struct contact *contacts, int count) {
    int kept = count > 0;
    for (int i = 1; i < count; i++) {
        struct contact contact = contacts[i];
        int hider = first_hider(contacts, kept, &contact);
        if (hider < kept) {
            if (v3_dot(contacts[hider].normal, contact.normal) > SEAM_SAME_PLANE) {
                merge_in_plane(centre, &contacts[hider], &contact);
            }
            continue;
        }
        int left = 0;
        for (int k = 0; k < kept; k++) {
            contacts[left] = contacts[k];
            left += !hides_from_box(&contact, &contacts[k]);
        }
        kept = amb_insert_contact(contacts, left, count, &contact);
    }
    return kept;
}

static bool is_exposed_to_box(const struct contact_filter *filter, const struct contact *contact) {
    return first_hider(filter->known, filter->known_count, contact) == filter->known_count;
}

static bool came_in_at_an_edge(const struct contact *contact) {
    return contact->distance < -BOX_ENTERED && contact->on_edge && !v3_equal(contact->normal, contact->face);
}

// A corner can go in through one triangle and end behind the next, which it then seems to have met edge on. So such a
// contact gives way to one that hid it earlier on the path.
static int trace_edges_back(struct neighbourhood *near, const struct box_query *query, const struct sieve *sieve,
                            struct contact *contacts, int count) {
    struct box_query path = *query;
    path.centre = v3_along(query->centre, query->direction, -query->length);
    struct contact entries[SEAM_MOST_ENTRIES];
    int entry_count = amb_neighbourhood_sweep_box(near, &path, FLT_MAX, sieve, entries, SEAM_MOST_ENTRIES);
    for (struct contact *entry = entries; entry < entries + entry_count; entry++) {
        entry->distance = min_f((query->length - entry->distance) * v3_dot(entry->normal, query->direction),
                                box_gap(&query->box, entry->normal, v3_sub(entry->point, query->centre)));
    }
    for (int i = 0; i < count; i++) {
        struct contact contact = contacts[i];
        int first = came_in_at_an_edge(&contact) ? first_hider(entries, entry_count, &contact) : entry_count;
        amb_insert_contact(contacts, i, count, first < entry_count ? &entries[first] : &contact);
    }
    return amb_drop_buried_from_box(query->centre, contacts, count);
}

int amb_touch_box_surfaces(struct neighbourhood *near, const struct box_query *query, float margin,
                           const struct sieve *sieve, struct contact *contacts, int capacity) {
    int count = amb_neighbourhood_touch_box(near, query, margin, sieve, contacts, capacity);
    int kept = count > 1 ? amb_drop_buried_from_box(query->centre, contacts, count) : count;
    for (int search = 0; count == capacity && kept < capacity && search < SEAM_MOST_SEARCHES; search++) {
        struct contact_filter filter = {is_exposed_to_box, contacts, kept};
        struct sieve further = *sieve;
        further.filter = &filter;
        count = kept + amb_neighbourhood_touch_box(near, query, margin, &further, contacts + kept, capacity - kept);
        kept = amb_drop_buried_from_box(query->centre, contacts, count);
    }
    bool doubtful = false;
    for (int i = 0; i < kept && query->length > 0.0f; i++) {
        doubtful = doubtful || came_in_at_an_edge(&contacts[i]);
    }
    return doubtful ? trace_edges_back(near, query, sieve, contacts, kept) : kept;
}

int amb_drop_buried_on_path(struct contact *contacts, int count) {
    int kept = 0;
    for (const struct contact *contact = contacts; contact < contacts + count; contact++) {
        bool buried = false;
        for (const struct contact *first = contacts; first < contacts + kept && contact->on_edge; first++) {
            buried = buried || (first->distance < contact->distance - BOX_GRAZE &&
                                (first->traits & TRAIT_ONE_WAY) == 0 && holds_off(first, contact, false));
        }
        contacts[kept] = *contact;
        kept += !buried;
    }
    return kept;
}
