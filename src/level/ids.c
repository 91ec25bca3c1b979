// Finding a body by its id. One that the level gave holds its slot; one that the game chose is in a hash table.
#include "base/error.h"
#include "base/memory.h"
#include "level/level.h"

// The head of a chain of slots, each plus one.
static uint32_t *chain_of_id(const amble_level *level, uint64_t id) {
    return &level->chains[(uint32_t)((id ^ id >> 32) * 0x9E3779B97F4A7C15U >> 32) & (level->chain_count - 1)];
}

struct level_body *amb_level_find(const amble_level *level, uint64_t id, amble_error *error) {
    uint32_t slot = (uint32_t)id - 1;
    if (slot < level->body_count && level->bodies[slot].leaf != 0 && level->bodies[slot].id == id) {
        return &level->bodies[slot];
    }
    for (uint32_t link = level->chain_count > 0 ? *chain_of_id(level, id) : 0; link != 0;
         link = level->bodies[link - 1].chain) {
        if (level->bodies[link - 1].id == id) {
            return &level->bodies[link - 1];
        }
    }
    amb_fail(error, AMBLE_NOT_FOUND, "the level has no body %llu", (unsigned long long)id);
    return NULL;
}

static void chain_body(amble_level *level, struct level_body *body) {
    uint32_t *head = chain_of_id(level, body->id);
    body->chain = *head;
    *head = (uint32_t)(body - level->bodies) + 1;
}

bool amb_level_reserve_id(amble_level *level) {
    if (level->body_count < level->chain_count) {
        return true;
    }
    uint32_t count = 16;
    while (count <= level->body_count) {
        count *= 2;
    }
    uint32_t *chains = amb_allocate(&level->allocator, count, sizeof *chains);
    if (chains == NULL) {
        return false;
    }
    amb_release(&level->allocator, level->chains);
    level->chains = memset(chains, 0, count * sizeof *chains);
    level->chain_count = count;
    for (uint32_t slot = 0; slot < level->body_count; slot++) {
        if (level->bodies[slot].leaf != 0 && level->bodies[slot].desc.id != 0) {
            chain_body(level, &level->bodies[slot]);
        }
    }
    return true;
}

void amb_level_give_id(amble_level *level, struct level_body *body, uint64_t chosen) {
    if (chosen != 0) {
        body->id = chosen;
        chain_body(level, body);
        return;
    }
    uint64_t number = (uint64_t)(body - level->bodies) + 1;
    while (amb_level_find(level, (uint64_t)body->generation << 32 | number, NULL) != NULL) {
        body->generation++;
    }
    body->id = (uint64_t)body->generation << 32 | number;
}

void amb_level_take_id(amble_level *level, const struct level_body *body) {
    if (body->desc.id != 0) {
        uint32_t *link = chain_of_id(level, body->id);
        while (&level->bodies[*link - 1] != body) {
            link = &level->bodies[*link - 1].chain;
        }
        *link = body->chain;
    }
}
