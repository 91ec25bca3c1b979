#include "world/crowd.h"

#include "base/memory.h"
#include "math/bounds.h"
#include "math/wide.h"

// In widths of a tier's widest, so that most searches stay within four cells.
#define CROWD_CELL_WIDTHS 5.0

// Each tier takes those up to this many times as wide as the last. Any under this many metres count as that wide.
#define CROWD_TIER_RATIO 2.5f
#define CROWD_LEAST_WIDTH 0.1f

// Up to this many in a tier are visited without a look at its grid.
#define CROWD_FEW 4

bool amb_crowd_reserve(struct crowd *crowd, const amble_allocator *allocator, uint32_t count) {
    if (count <= crowd->capacity) {
        return true;
    }
    uint32_t capacity = crowd->capacity == 0 ? 8 : 2 * crowd->capacity;
    struct presence *block =
        amb_allocate(allocator, capacity, 2 * sizeof *block + sizeof(struct turn) + 4 * sizeof(uint32_t));
    if (block != NULL) {
        amb_release(allocator, crowd->listed);
        *crowd = (struct crowd){.listed = block, .sorted = block + capacity, .capacity = capacity};
        crowd->turns = (void *)(block + 2 * (size_t)capacity);
        crowd->waiting = (void *)(crowd->turns + capacity);
        crowd->bucket_ends = crowd->waiting + 2 * (size_t)capacity;
    }
    return block != NULL;
}

static int32_t crowd_cell(const struct tier *tier, double coordinate) {
    return (int32_t)floor_d(coordinate / tier->cell_size);
}

// The axis that most of them stand along, which is the one that a crowd spreads least on.
static int upright_axis(const struct crowd *crowd) {
    vec3 sum = v3_zero();
    for (const struct presence *presence = crowd->listed; presence < crowd->listed + crowd->count; presence++) {
        sum = v3_add(sum, v3_max(presence->spine, v3_neg(presence->spine)));
    }
    return sum.y >= sum.x && sum.y >= sum.z ? 1 : 2 * (sum.z >= sum.x);
}

// The grid's own X and Z, which lie across the upright axis.
static wide3 on_grid(const struct crowd *crowd, wide3 v) {
    return (wide3){crowd->upright == 0 ? v.y : v.x, 0.0, crowd->upright == 2 ? v.y : v.z};
}

static float level_extent(const struct crowd *crowd, vec3 v) {
    wide3 level = on_grid(crowd, w3_of(v));
    return (float)max_d(fabs(level.x), fabs(level.z));
}

static float width_of(const struct crowd *crowd, const struct presence *presence) {
    return level_extent(crowd, presence->spine) + presence->outer + presence->skin;
}

// Cells that are neighbours along X are neighbours in memory too.
static uint32_t crowd_bucket(const struct tier *tier, int32_t x, int32_t z) {
    return 2 * tier->first + (((uint32_t)x + ((uint32_t)z * 0x9E3779B1U >> 7)) & tier->bucket_mask);
}

// Returns the width of the narrowest. One that is carried has a negative radius, and meets nobody.
static float measure_crowd(struct crowd *crowd) {
    float narrowest = FLT_MAX;
    crowd->least_move = crowd->most_move = crowd->listed[0].frame;
    for (const struct presence *presence = crowd->listed; presence < crowd->listed + crowd->count; presence++) {
        narrowest = presence->radius > 0.0f ? min_f(narrowest, width_of(crowd, presence)) : narrowest;
        float most = presence->travel;
        crowd->least_move = v3_min(crowd->least_move, v3_sub(presence->frame, v3(most, most, most)));
        crowd->most_move = v3_max(crowd->most_move, v3_add(presence->frame, v3(most, most, most)));
    }
    return max_f(narrowest, CROWD_LEAST_WIDTH);
}

static void form_tiers(struct crowd *crowd, float narrowest) {
    memset(crowd->tiers, 0, sizeof crowd->tiers);
    for (struct presence *presence = crowd->listed; presence < crowd->listed + crowd->count; presence++) {
        float width = width_of(crowd, presence);
        float limit = narrowest;
        for (presence->tier = 0; presence->tier + 1 < CROWD_TIERS && width > CROWD_TIER_RATIO * limit;
             presence->tier++) {
            limit *= CROWD_TIER_RATIO;
        }
        struct tier *tier = &crowd->tiers[presence->tier];
        tier->widest = max_f(tier->widest, width);
        tier->count++;
    }
    uint32_t first = 0;
    for (crowd->tier_count = 0; first < crowd->count; crowd->tier_count++) {
        struct tier *tier = &crowd->tiers[crowd->tier_count];
        tier->first = first;
        tier->cell_size = max_d(CROWD_CELL_WIDTHS * (double)tier->widest, 1.0);
        while (tier->bucket_mask < tier->count) {
            tier->bucket_mask = 2 * tier->bucket_mask + 1;
        }
        first += tier->count;
    }
}

void amb_crowd_sort(struct crowd *crowd) {
    crowd->upright = upright_axis(crowd);
    form_tiers(crowd, measure_crowd(crowd));
    memset(crowd->bucket_ends, 0, 2 * (size_t)crowd->count * sizeof *crowd->bucket_ends);
    for (struct presence *presence = crowd->listed; presence < crowd->listed + crowd->count; presence++) {
        const struct tier *tier = &crowd->tiers[presence->tier];
        wide3 foot = on_grid(crowd, presence->foot);
        presence->cell[0] = crowd_cell(tier, foot.x);
        presence->cell[1] = crowd_cell(tier, foot.z);
        crowd->bucket_ends[crowd_bucket(tier, presence->cell[0], presence->cell[1])]++;
    }
    uint32_t start = 0;
    for (uint32_t bucket = 0; bucket < 2 * crowd->count; bucket++) {
        uint32_t count = crowd->bucket_ends[bucket];
        crowd->bucket_ends[bucket] = start;
        start += count;
    }
    for (const struct presence *presence = crowd->listed; presence < crowd->listed + crowd->count; presence++) {
        uint32_t bucket = crowd_bucket(&crowd->tiers[presence->tier], presence->cell[0], presence->cell[1]);
        crowd->sorted[crowd->bucket_ends[bucket]++] = *presence;
    }
}

// Visits all whose foot is within `range` of a point along the grid, and perhaps others.
static void search_tier(const struct crowd *crowd, const struct tier *tier, wide3 at, double range,
                        crowd_visitor *visit, void *user) {
    double side = 2.0 * range / tier->cell_size + 1.0;
    if (tier->count <= CROWD_FEW || side * side > tier->count) {
        for (uint32_t i = tier->first; i < tier->first + tier->count; i++) {
            visit(user, &crowd->sorted[i]);
        }
        return;
    }
    int32_t first_x = crowd_cell(tier, at.x - range);
    int32_t last_x = crowd_cell(tier, at.x + range);
    int32_t last_z = crowd_cell(tier, at.z + range);
    for (int32_t z = crowd_cell(tier, at.z - range); z <= last_z; z++) {
        for (int32_t x = first_x; x <= last_x; x++) {
            uint32_t bucket = crowd_bucket(tier, x, z);
            for (uint32_t i = bucket > 0 ? crowd->bucket_ends[bucket - 1] : 0; i < crowd->bucket_ends[bucket]; i++) {
                if (crowd->sorted[i].cell[0] == x && crowd->sorted[i].cell[1] == z) {
                    visit(user, &crowd->sorted[i]);
                }
            }
        }
    }
}

void amb_crowd_search(const struct crowd *crowd, const struct presence *presence, float margin, crowd_visitor *visit,
                      void *user) {
    vec3 apart = v3_max(v3_sub(crowd->most_move, presence->frame), v3_sub(presence->frame, crowd->least_move));
    float own = max_f(width_of(crowd, presence), crowd->tiers[presence->tier].widest);
    float range = own + presence->travel + level_extent(crowd, apart) + margin;
    for (const struct tier *tier = crowd->tiers; tier < crowd->tiers + crowd->tier_count; tier++) {
        if (tier->count > 0) {
            search_tier(crowd, tier, on_grid(crowd, presence->foot), (double)(range + tier->widest), visit, user);
        }
    }
}
