// Tile maps that share one source.
#include "base/error.h"
#include "base/memory.h"
#include "level/tiles.h"

// In the XY plane: a map is as deep as anyone asks.
static amble_bounds bounds_of_map(const amble_tiles_desc *desc) {
    amble_point near = {desc->origin.x, desc->origin.y, 0.0};
    double height = desc->rows * (double)desc->height;
    amble_point far = {near.x + desc->columns * (double)desc->width, near.y + (desc->y_down ? height : -height), 0.0};
    return bounds_grow(bounds_join((amble_bounds){near, near}, (amble_bounds){far, far}), 1.0);
}

amble_status amb_tiles_attach(amble_tiles *host, amble_tiles *tiles, uint32_t number, amble_error *error) {
    if (host == tiles || host->host != NULL || tiles->host != NULL || tiles->attached_count > 0) {
        return amb_fail(error, AMBLE_INVALID, "a map has one host at most, and a host has none");
    }
    for (uint32_t i = 0; i < host->attached_count; i++) {
        if (host->attached[i]->number == number) {
            return amb_fail(error, AMBLE_INVALID, "number %u is another map's", (unsigned)number);
        }
    }
    const amble_allocator *allocator = &host->desc.allocator;
    void *list =
        amb_grow(allocator, host->attached, &host->attached_capacity, host->attached_count + 1, sizeof(amble_tiles *));
    host->attached = list != NULL ? list : host->attached;
    if (list == NULL || !amb_box_tree_reserve(&host->tree, allocator)) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the tiles");
    }
    tiles->host = host;
    tiles->number = number;
    tiles->leaf = amb_box_tree_insert(&host->tree, bounds_of_map(&tiles->desc), host->attached_count);
    host->attached[host->attached_count++] = tiles;
    note_tiles_edit(host, bounds_of_map(&tiles->desc));
    return AMBLE_OK;
}

amble_status amble_tiles_attach(amble_tiles *host, amble_tiles *tiles, uint32_t number, amble_error *error) {
    return number != 0 ? amb_tiles_attach(host, tiles, number, error)
                       : amb_fail(error, AMBLE_INVALID, "number 0 is the host's own");
}

void amb_tiles_detach_all(amble_tiles *tiles) {
    amble_tiles *host = tiles->host;
    if (host != NULL) {
        uint32_t place = host->tree.nodes[tiles->leaf].child[0];
        host->attached[place] = host->attached[--host->attached_count];
        host->tree.nodes[host->attached[place]->leaf].child[0] = place;
        amb_box_tree_remove(&host->tree, tiles->leaf);
        note_tiles_edit(host, bounds_of_map(&tiles->desc));
    }
    for (uint32_t i = 0; i < tiles->attached_count; i++) {
        tiles->attached[i]->host = NULL;
    }
    amb_release(&tiles->desc.allocator, tiles->attached);
    amb_release(&tiles->desc.allocator, tiles->tree.nodes);
}
