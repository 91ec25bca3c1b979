// Feeds a search with the triangles that it may touch of a set's patches.
#include "geometry/patch.h"
#include "geometry/search.h"
#include "geometry/solid.h"

// Triangles of a patch that have been placed, and wait for their batch to fill.
struct patch_search {
    struct search *search;
    struct primitive placed[LANE_BATCH + 1];
    int count;
    struct primitive_owner owners[LANE_BATCH];
    struct primitive_owner owner; // The last that the sieve was asked about.
    bool asked, passes;
};

static bool material_passes(struct patch_search *state, uint32_t material) {
    if (!state->asked || state->owner.surface.material != material) {
        state->owner.surface.material = material;
        state->passes = sieve_passes(state->search->sieve, &state->owner);
        state->asked = true;
    }
    return state->passes;
}

static void test_placed(struct patch_search *state) {
    if (state->count > 0) {
        const struct primitive *batch[LANE_BATCH];
        for (int i = 0; i < LANE_BATCH; i++) {
            batch[i] = &state->placed[i < state->count ? i : 0];
        }
        amb_search_triangles(state->search, batch, state->count);
        state->count = 0;
    }
}

static void test_patch_triangles(struct patch_walk *walk, const struct tree_leaf *leaf, const uint8_t *triangles,
                                 int count) {
    struct patch_search *state = walk->user;
    struct search *search = state->search;
    for (int i = 0; i < count; i++) {
        struct primitive *placed = &state->placed[state->count];
        if ((leaf->materials != NULL && !material_passes(state, leaf->materials[triangles[i]])) ||
            !amb_patch_place(walk, leaf, triangles[i], placed)) {
            continue;
        }
        placed->owner = (uint32_t)state->count;
        state->owners[placed->owner] = state->owner;
        if (placed->kind != PRIMITIVE_TRIANGLE) {
            amb_search_other(search, placed);
        } else if (++state->count == LANE_BATCH) {
            test_placed(state);
        }
    }
    // A sweep's first hit rules out most of the rest, so that is not kept waiting.
    if (search->sweeping && (search->count == 0 || count == LANE_BATCH)) {
        test_placed(state);
    }
    amb_patch_shrink(walk, search->query.farthest, search->sweeping);
}

void amb_search_patches(struct search *search, const struct primitive_set *set, const struct extent *box) {
    struct patch_search state;
    state.search = search;
    state.count = 0;
    search->owners = state.owners;
    for (const struct patch *patch = set->patches; patch < set->patches + set->patch_count; patch++) {
        state.owner = patch->owner;
        state.asked = false;
        if (extent_meets(&patch->box, box) &&
            (patch->tree->has_materials || sieve_passes(search->sieve, &patch->owner))) {
            struct patch_walk walk = patch_walk_of(patch, search->lanes, test_patch_triangles, &state);
            amb_patch_walk(&walk, &search->query, search->sweeping);
        }
    }
    test_placed(&state);
    search->owners = NULL;
}

bool amb_may_be_in_lent_hull(const struct search *search, const struct primitive_set *set) {
    for (const struct patch *patch = set->patches; patch < set->patches + set->patch_count; patch++) {
        if (patch->is_hull && sieve_passes(search->sieve, &patch->owner)) {
            struct lane_query segment = search->query.box != NULL ? amb_solid_axis(&search->query) : search->query;
            if (amb_patch_may_hold(patch, search->lanes, &segment)) {
                return true;
            }
        }
    }
    return false;
}
