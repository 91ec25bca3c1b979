// Finding the entries in a box. ODE's spaces cannot be asked from several threads at once.
#include "adapter.h"

#include <math.h>
#include <stdlib.h>

bool amb_ode_index_reserve(struct ode_index *index, uint32_t capacity) {
    struct ode_leaf *leaves = realloc(index->leaves, capacity * sizeof *leaves);
    index->leaves = leaves != NULL ? leaves : index->leaves;
    amble_bounds *boxes = realloc(index->boxes, 2 * (size_t)capacity * sizeof *boxes);
    index->boxes = boxes != NULL ? boxes : index->boxes;
    return leaves != NULL && boxes != NULL;
}

void amb_ode_index_release(struct ode_index *index) {
    free(index->leaves);
    free(index->boxes);
}

// The bits of its middle in metres, interleaved, so that sorting brings neighbours together.
static uint64_t place_on_curve(const amble_bounds *box) {
    const double twice[3] = {box->min.x + box->max.x, box->min.y + box->max.y, box->min.z + box->max.z};
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t metres = fabs(twice[axis]) < 1e15 ? (uint64_t)(int64_t)floor(0.5 * twice[axis]) : 0;
        for (int bit = 0; bit < 21; bit++) {
            key |= (metres >> bit & 1) << (3 * bit + axis);
        }
    }
    return key;
}

static int compare_leaves(const void *first, const void *second) {
    const struct ode_leaf *a = first;
    const struct ode_leaf *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : (a->entry > b->entry) - (a->entry < b->entry);
}

void amb_ode_index_build(struct ode_index *index, const amble_ode *ode, bool fixed) {
    size_t count = 0;
    for (uint32_t i = 0; i < ode->entry_count; i++) {
        const struct ode_entry *entry = &ode->entries[i];
        if (entry->seen == ode->syncs && (entry->shape.body.kind == AMBLE_BODY_FIXED) == fixed) {
            index->leaves[count++] = (struct ode_leaf){place_on_curve(&entry->shape.bounds), i};
        }
    }
    index->count = (uint32_t)count;
    if (count == 0) {
        return;
    }
    qsort(index->leaves, count, sizeof *index->leaves, compare_leaves);
    for (size_t i = 0; i < count; i++) {
        index->boxes[count + i] = ode->entries[index->leaves[i].entry].shape.bounds;
    }
    for (size_t i = count - 1; i > 0; i--) {
        const amble_bounds *a = &index->boxes[2 * i];
        const amble_bounds *b = a + 1;
        index->boxes[i] =
            (amble_bounds){{fmin(a->min.x, b->min.x), fmin(a->min.y, b->min.y), fmin(a->min.z, b->min.z)},
                           {fmax(a->max.x, b->max.x), fmax(a->max.y, b->max.y), fmax(a->max.z, b->max.z)}};
    }
}

// The tree is implicit, so a node's number is all that a walk needs to keep.
static uint32_t node_after(uint32_t node) {
    while (node % 2 == 1) {
        node /= 2;
    }
    return node != 0 ? node + 1 : 0;
}

bool amb_ode_index_next(const struct ode_index *index, const amble_bounds *box, uint32_t *node, uint32_t *entry) {
    while (index->count > 0 && *node != 0) {
        uint32_t at = *node;
        bool meets = adapter_bounds_meet(&index->boxes[at], box);
        *node = meets && at < index->count ? 2 * at : node_after(at);
        if (meets && at >= index->count) {
            *entry = index->leaves[at - index->count].entry;
            return true;
        }
    }
    return false;
}
