#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

amble_status amb_allocator_check(const amble_allocator *allocator, amble_error *error) {
    if ((allocator->allocate == NULL) != (allocator->release == NULL)) {
        return amb_fail(error, AMBLE_INVALID, "allocator: give both allocate and release, or neither");
    }
    return AMBLE_OK;
}

void *amb_allocate(const amble_allocator *allocator, size_t count, size_t item_size) {
    if (item_size != 0 && count > SIZE_MAX / item_size) {
        return NULL;
    }
    size_t bytes = count * item_size > 0 ? count * item_size : 1;
    return allocator->allocate != NULL ? allocator->allocate(allocator->user, bytes) : malloc(bytes);
}

void amb_release(const amble_allocator *allocator, void *block) {
    if (allocator->release == NULL) {
        free(block);
    } else if (block != NULL) {
        allocator->release(allocator->user, block);
    }
}

void *amb_grow(const amble_allocator *allocator, void *items, uint32_t *capacity, uint32_t needed, size_t item_size) {
    if (items != NULL && needed <= *capacity) {
        return items;
    }
    uint32_t doubled = *capacity < 4 ? 8 : (*capacity <= UINT32_MAX / 2 ? *capacity * 2 : UINT32_MAX);
    uint32_t room = needed > doubled ? needed : doubled;
    void *grown = amb_allocate(allocator, room, item_size);
    if (grown == NULL) {
        return NULL;
    }
    if (items != NULL) {
        memcpy(grown, items, *capacity * item_size);
        amb_release(allocator, items);
    }
    *capacity = room;
    return grown;
}
