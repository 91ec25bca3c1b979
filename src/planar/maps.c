#include "planar/maps.h"

#include "level/tiles.h"
#include "world/world.h"

// One past the highest number that is in use.
static amble_status attach_map(struct planar_maps *maps, amble_tiles *map, amble_error *error) {
    uint32_t number = 0;
    for (uint32_t i = 0; i < maps->host->attached_count; i++) {
        number = maps->host->attached[i]->number >= number ? maps->host->attached[i]->number + 1 : number;
    }
    return amb_tiles_attach(maps->host, map, number, error);
}

static void drop_idle_host(struct planar_maps *maps, amble_world *world) {
    if (maps->host != NULL && maps->host->attached_count == 0) {
        amble_world_remove_source(world, amble_tiles_source(maps->host), NULL);
        amble_tiles_destroy(maps->host);
        maps->host = NULL;
    }
}

amble_status amb_maps_add(struct planar_maps *maps, amble_world *world, amble_tiles *map, amble_error *error) {
    amble_status status = AMBLE_OK;
    if (amb_world_free_sources(world) > (maps->host == NULL ? 1U : 0U)) {
        maps->own[maps->own_count++] = map;
        return amble_world_add_source(world, amble_tiles_source(map), error);
    }
    if (maps->host == NULL) {
        amble_tiles_desc desc = amble_default_tiles();
        desc.columns = desc.rows = 1;
        desc.allocator = map->desc.allocator;
        maps->host = amble_tiles_create(&desc, error);
        status =
            maps->host != NULL ? amble_world_add_source(world, amble_tiles_source(maps->host), error) : AMBLE_NO_MEMORY;
    }
    status = status == AMBLE_OK ? attach_map(maps, map, error) : status;
    drop_idle_host(maps, world);
    return status;
}

bool amb_maps_remove(struct planar_maps *maps, amble_world *world, amble_tiles *map) {
    for (uint32_t i = 0; i < maps->own_count; i++) {
        if (maps->own[i] == map) {
            amble_world_remove_source(world, amble_tiles_source(map), NULL);
            amble_tiles_destroy(map);
            maps->own[i] = maps->own[--maps->own_count];
            return true;
        }
    }
    for (uint32_t i = 0; maps->host != NULL && i < maps->host->attached_count; i++) {
        if (maps->host->attached[i] == map) {
            amble_tiles_destroy(map);
            drop_idle_host(maps, world);
            return true;
        }
    }
    return false;
}

void amb_maps_release(struct planar_maps *maps) {
    for (uint32_t i = 0; i < maps->own_count; i++) {
        amble_tiles_destroy(maps->own[i]);
    }
    while (maps->host != NULL && maps->host->attached_count > 0) {
        amble_tiles_destroy(maps->host->attached[0]);
    }
    amble_tiles_destroy(maps->host);
}
