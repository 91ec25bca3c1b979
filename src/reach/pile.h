// Stores for millions of small things, which never move and never need twice their room.
#ifndef AMB_REACH_PILE_H
#define AMB_REACH_PILE_H

#include <amble/base.h>

#define PILE_PAGE 4096u // Items.

// A list in pages. Start with `.item_size` alone.
struct pile {
    size_t item_size;
    char **pages;
    uint32_t count, page_count, page_capacity;
};

// Adds items that lie together, up to a page of them, and returns the first. NULL if there is no memory.
void *amb_pile_add(struct pile *pile, const amble_allocator *allocator, uint32_t count);
void amb_pile_release(struct pile *pile, const amble_allocator *allocator);

static inline void *pile_at(const struct pile *pile, uint32_t index) {
    return pile->pages[index / PILE_PAGE] + index % PILE_PAGE * pile->item_size;
}

// Numbers by key. Zeroed, it is empty.
struct roster {
    struct roster_entry {
        uint32_t key[2];
        uint32_t value;
    } * entries;
    uint32_t count, capacity;
};

// Keys are hashes. At 64 bits, one search in a million of the largest has two that are the same.
// The arguments commute, so add one part at a time, to 0 or to a hash.
static inline uint64_t key_with(uint64_t key, uint64_t number) {
    key = (key ^ number) * 0x9E3779B97F4A7C15u + 1;
    key = (key ^ key >> 32) * 0xD6E8FEB86659FD93u;
    return key ^ key >> 32;
}

// UINT32_MAX if it has no such key.
uint32_t amb_roster_get(const struct roster *roster, uint64_t key);
bool amb_roster_put(struct roster *roster, const amble_allocator *allocator, uint64_t key, uint32_t value);

#endif
