#include "geometry/set.h"

#define SET_CACHE_LINE 64

_Static_assert(sizeof(struct primitive) == SET_CACHE_LINE, "a primitive fills one cache line");

static size_t set_bounds_size(uint32_t count) {
    return ((size_t)count + SET_BLOCK - 1) / SET_BLOCK * sizeof(struct bounds_block);
}

size_t amb_set_size(uint32_t capacity) {
    return SET_CACHE_LINE + set_bounds_size(capacity) + capacity * sizeof(struct primitive) +
           capacity * sizeof(struct primitive_owner) + capacity / SET_PATCH_SHARE * sizeof(struct patch);
}

void amb_set_place(struct primitive_set *set, void *memory, uint32_t capacity) {
    char *aligned = (char *)memory + (0 - (uintptr_t)memory) % SET_CACHE_LINE;
    *set = (struct primitive_set){.box = extent_empty(), .capacity = capacity};
    set->bounds = (void *)aligned;
    set->primitives = (void *)(aligned + set_bounds_size(capacity));
    set->owners = (void *)(set->primitives + capacity);
    set->patches = (void *)(set->owners + capacity);
}

void amb_set_open(struct primitive_set *set, struct extent box) {
    vec3 size = v3_max(v3_sub(box.max, box.min), v3(SET_CULL_MARGIN, SET_CULL_MARGIN, SET_CULL_MARGIN));
    set->box = box;
    memcpy(set->start, (float[4]){box.min.x, box.min.y, box.min.z}, sizeof set->start);
    memcpy(set->scale, (float[4]){256.0f / size.x, 256.0f / size.y, 256.0f / size.z}, sizeof set->scale);
    set->count = 0;
    set->owner_count = set->patch_count = 0;
    set->traits = 0;
    set->is_mixed = false;
}

bool amb_set_copy(struct primitive_set *to, const struct primitive_set *from) {
    if (from->count > to->capacity || from->patch_count > to->capacity / SET_PATCH_SHARE) {
        return false;
    }
    to->box = from->box;
    memcpy(to->start, from->start, sizeof to->start);
    memcpy(to->scale, from->scale, sizeof to->scale);
    to->count = from->count;
    to->traits = from->traits;
    to->is_mixed = from->is_mixed;
    to->owner_count = from->owner_count;
    to->patch_count = from->patch_count;
    memcpy(to->patches, from->patches, from->patch_count * sizeof *from->patches);
    memcpy(to->bounds, from->bounds, set_bounds_size(from->count));
    memcpy(to->primitives, from->primitives, from->count * sizeof *from->primitives);
    memcpy(to->owners, from->owners, from->owner_count * sizeof *from->owners);
    return true;
}
