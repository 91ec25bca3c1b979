#include "reach/pile.h"

#include "base/memory.h"

#include <string.h>

void *amb_pile_add(struct pile *pile, const amble_allocator *allocator, uint32_t count) {
    uint32_t room = PILE_PAGE - pile->count % PILE_PAGE;
    uint32_t first = pile->count + (count > room ? room : 0);
    if (pile->count > UINT32_MAX - 2 * PILE_PAGE) {
        return NULL;
    }
    if (first / PILE_PAGE == pile->page_count) {
        char **pages = amb_grow(allocator, pile->pages, &pile->page_capacity, pile->page_count + 1, sizeof *pages);
        if (pages == NULL) {
            return NULL;
        }
        pile->pages = pages;
        pages[pile->page_count] = amb_allocate(allocator, PILE_PAGE, pile->item_size);
        if (pages[pile->page_count] == NULL) {
            return NULL;
        }
        pile->page_count++;
    }
    pile->count = first + count;
    return pile_at(pile, first);
}

void amb_pile_release(struct pile *pile, const amble_allocator *allocator) {
    for (uint32_t i = 0; i < pile->page_count; i++) {
        amb_release(allocator, pile->pages[i]);
    }
    amb_release(allocator, pile->pages);
}

// The key's own entry, or the free one where it would go.
static struct roster_entry *roster_entry_of(const struct roster *roster, const uint32_t key[2]) {
    for (uint32_t i = key[0];; i++) {
        struct roster_entry *entry = &roster->entries[i & (roster->capacity - 1)];
        if (entry->value == UINT32_MAX || (entry->key[0] == key[0] && entry->key[1] == key[1])) {
            return entry;
        }
    }
}

uint32_t amb_roster_get(const struct roster *roster, uint64_t key) {
    const uint32_t halves[2] = {(uint32_t)key, (uint32_t)(key >> 32)};
    return roster->count > 0 ? roster_entry_of(roster, halves)->value : UINT32_MAX;
}

static bool widen_roster(struct roster *roster, const amble_allocator *allocator) {
    struct roster wider = {.count = roster->count, .capacity = roster->capacity > 0 ? 2 * roster->capacity : 256};
    wider.entries = wider.capacity > 0 ? amb_allocate(allocator, wider.capacity, sizeof *wider.entries) : NULL;
    if (wider.entries == NULL) {
        return false;
    }
    memset(wider.entries, 0xFF, wider.capacity * sizeof *wider.entries);
    for (uint32_t i = 0; i < roster->capacity; i++) {
        if (roster->entries[i].value != UINT32_MAX) {
            *roster_entry_of(&wider, roster->entries[i].key) = roster->entries[i];
        }
    }
    amb_release(allocator, roster->entries);
    *roster = wider;
    return true;
}

bool amb_roster_put(struct roster *roster, const amble_allocator *allocator, uint64_t key, uint32_t value) {
    if (roster->count >= roster->capacity / 4 * 3 && !widen_roster(roster, allocator)) {
        return false;
    }
    struct roster_entry fresh = {{(uint32_t)key, (uint32_t)(key >> 32)}, value};
    struct roster_entry *entry = roster_entry_of(roster, fresh.key);
    roster->count += entry->value == UINT32_MAX;
    *entry = fresh;
    return true;
}
