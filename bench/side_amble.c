// Amble on its built-in level.
#include "side.h"

#include <amble/commands.h>

#include <stdlib.h>

struct amble_side {
    struct walkers walkers;
    amble_level *level;
};

bool walkers_create(struct walkers *walkers, const amble_source *source, uint32_t count) {
    amble_world_desc desc = amble_default_world();
    desc.characters_meet = false;
    *walkers = (struct walkers){amble_world_create(&desc, NULL), calloc(count, sizeof(amble_character *))};
    bool made = walkers->world != NULL && walkers->characters != NULL;
    for (uint32_t i = 0; made && i < count; i++) {
        walkers->characters[i] = amble_character_create(walkers->world, NULL, (amble_point){0}, NULL);
        made = walkers->characters[i] != NULL;
    }
    return made && amble_world_add_source(walkers->world, source, NULL) == AMBLE_OK;
}

void walkers_release(struct walkers *walkers) {
    amble_world_destroy(walkers->world);
    free(walkers->characters);
}

void walkers_place(void *self, uint32_t character, amble_point feet) {
    amble_character_reset(((struct walkers *)self)->characters[character], feet, NULL);
}

void walkers_tick(void *self, uint32_t character, const amble_intent *intent) {
    amble_character *own = ((struct walkers *)self)->characters[character];
    amble_character_steer(own, intent, NULL);
    amble_character_step(own, BENCH_DT, NULL);
}

amble_point walkers_feet(void *self, uint32_t character) {
    return amble_character_feet(((struct walkers *)self)->characters[character]);
}

amble_level *level_of_mesh(const amble_mesh_desc *mesh, const amble_allocator *allocator) {
    amble_level *level = amble_level_create(allocator, NULL);
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_MESH;
    body.mesh = level != NULL ? amble_mesh_create(level, mesh, NULL) : NULL;
    if (body.mesh == NULL || amble_level_add(level, &body, NULL) == 0) {
        amble_level_destroy(level);
        return NULL;
    }
    return level;
}

static void destroy(void *self) {
    struct amble_side *side = self;
    walkers_release(&side->walkers);
    amble_level_destroy(side->level);
    free(side);
}

static void *create(const amble_mesh_desc *level, uint32_t characters) {
    struct amble_side *side = calloc(1, sizeof *side);
    if (side != NULL && ((side->level = level_of_mesh(level, NULL)) == NULL ||
                         !walkers_create(&side->walkers, amble_level_source(side->level), characters))) {
        destroy(side);
        return NULL;
    }
    return side;
}

const struct side amble_side = {"amble", create, destroy, walkers_place, walkers_tick, walkers_feet};
