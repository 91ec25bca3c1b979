// Allocation through a game's hooks.
#ifndef AMB_BASE_MEMORY_H
#define AMB_BASE_MEMORY_H

#include <amble/base.h>

// Refuses an allocator that has one hook without the other.
amble_status amb_allocator_check(const amble_allocator *allocator, amble_error *error);

// Not cleared. NULL if it fails or the product overflows.
void *amb_allocate(const amble_allocator *allocator, size_t count, size_t item_size);

void amb_release(const amble_allocator *allocator, void *block);

// Returns an array with room for `needed` items and the old one's contents, doubling as it grows. On failure it
// returns NULL, and `items` and `capacity` stand.
void *amb_grow(const amble_allocator *allocator, void *items, uint32_t *capacity, uint32_t needed, size_t item_size);

// A hint that these bytes will soon be read.
static inline void amb_prefetch(const void *start, size_t bytes) {
#ifdef __GNUC__
    for (size_t at = 0; at < bytes; at += 64) {
        __builtin_prefetch((const char *)start + at);
    }
    // Without an effect, gcc takes the loop for dead.
    __asm__ volatile("");
#else
    (void)start, (void)bytes;
#endif
}

#endif
