// Memory that is released all at once.
#ifndef AMB_SCENE_ARENA_H
#define AMB_SCENE_ARENA_H

#include <amble/base.h>

struct arena {
    amble_allocator allocator;
    struct arena_block *blocks;
    bool exhausted; // An allocation has failed.
};

// Zeroed. NULL if it fails.
void *amb_arena_take(struct arena *arena, size_t count, size_t item_size);
void *amb_arena_copy(struct arena *arena, const void *items, size_t count, size_t item_size);

// A terminated copy of `length` bytes.
char *amb_arena_text(struct arena *arena, const char *text, size_t length);

// By value, because an arena may lie in its own memory.
void amb_arena_release(struct arena arena);

#endif
