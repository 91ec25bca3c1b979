#include "scene/arena.h"

#include "base/memory.h"

#include <stdalign.h>
#include <string.h>

enum {
    ARENA_BLOCK_BYTES = 1 << 14,
};

struct arena_block {
    struct arena_block *next;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
};

// A large request gets a block to itself, behind the one that small requests are filling.
static struct arena_block *add_block(struct arena *arena, size_t bytes) {
    bool large = bytes > ARENA_BLOCK_BYTES / 4;
    size_t size = large ? bytes : ARENA_BLOCK_BYTES;
    struct arena_block *block = amb_allocate(&arena->allocator, 1, sizeof *block + size);
    if (block != NULL) {
        struct arena_block **link = large && arena->blocks != NULL ? &arena->blocks->next : &arena->blocks;
        block->next = *link;
        block->used = 0;
        block->size = size;
        *link = block;
    }
    return block;
}

void *amb_arena_take(struct arena *arena, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) {
        arena->exhausted = true;
        return NULL;
    }
    size_t bytes = (count * item_size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    struct arena_block *block = arena->blocks;
    if (block == NULL || block->size - block->used < bytes) {
        block = add_block(arena, bytes);
    }
    if (block == NULL) {
        arena->exhausted = true;
        return NULL;
    }
    block->used += bytes;
    return memset(block->bytes + block->used - bytes, 0, bytes);
}

void *amb_arena_copy(struct arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = amb_arena_take(arena, count, item_size);
    return copy != NULL && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

char *amb_arena_text(struct arena *arena, const char *text, size_t length) {
    char *copy = amb_arena_take(arena, length + 1, 1);
    return copy != NULL && length > 0 ? memcpy(copy, text, length) : copy;
}

void amb_arena_release(struct arena arena) {
    while (arena.blocks != NULL) {
        struct arena_block *next = arena.blocks->next;
        amb_release(&arena.allocator, arena.blocks);
        arena.blocks = next;
    }
}
