#include "world/crowd.h"

#include "base/memory.h"
#include "math/bounds.h"
#include "math/wide.h"

// In widths of the widest character, so that most searches stay within four cells.
#define CROWD_CELL_WIDTHS 5.0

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
        crowd->bucket_mask = 2 * capacity - 1;
    }
    return block != NULL;
}

static int32_t crowd_cell(const struct crowd *crowd, double coordinate) {
    return (int32_t)floor_d(coordinate / crowd->cell_size);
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

// Cells that are neighbours along X are neighbours in memory too.
static uint32_t crowd_bucket(const struct crowd *crowd, int32_t x, int32_t z) {
    return ((uint32_t)x + ((uint32_t)z * 0x9E3779B1U >> 7)) & crowd->bucket_mask;
}

void amb_crowd_sort(struct crowd *crowd) {
    crowd->upright = upright_axis(crowd);
    crowd->widest = 0.0f;
    crowd->least_move = crowd->most_move = crowd->listed[0].frame;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const struct presence *presence = &crowd->listed[i];
        float lean = level_extent(crowd, presence->spine);
        crowd->widest = max_f(crowd->widest, lean + presence->radius + presence->skin);
        float most = presence->travel;
        crowd->least_move = v3_min(crowd->least_move, v3_sub(presence->frame, v3(most, most, most)));
        crowd->most_move = v3_max(crowd->most_move, v3_add(presence->frame, v3(most, most, most)));
    }
    crowd->cell_size = max_d(CROWD_CELL_WIDTHS * (double)crowd->widest, 1.0);
    memset(crowd->bucket_ends, 0, ((size_t)crowd->bucket_mask + 1) * sizeof *crowd->bucket_ends);
    for (struct presence *presence = crowd->listed; presence < crowd->listed + crowd->count; presence++) {
        wide3 foot = on_grid(crowd, presence->foot);
        presence->cell[0] = crowd_cell(crowd, foot.x);
        presence->cell[1] = crowd_cell(crowd, foot.z);
        crowd->bucket_ends[crowd_bucket(crowd, presence->cell[0], presence->cell[1])]++;
    }
    uint32_t start = 0;
    for (uint32_t bucket = 0; bucket <= crowd->bucket_mask; bucket++) {
        uint32_t count = crowd->bucket_ends[bucket];
        crowd->bucket_ends[bucket] = start;
        start += count;
    }
    for (const struct presence *presence = crowd->listed; presence < crowd->listed + crowd->count; presence++) {
        crowd->sorted[crowd->bucket_ends[crowd_bucket(crowd, presence->cell[0], presence->cell[1])]++] = *presence;
    }
}

void amb_crowd_search(const struct crowd *crowd, amble_point at, double range, crowd_visitor *visit, void *user) {
    double side = 2.0 * range / crowd->cell_size + 1.0;
    if (side * side > crowd->count) {
        for (uint32_t i = 0; i < crowd->count; i++) {
            visit(user, &crowd->sorted[i]);
        }
        return;
    }
    at = on_grid(crowd, at);
    int32_t first_x = crowd_cell(crowd, at.x - range);
    int32_t last_x = crowd_cell(crowd, at.x + range);
    int32_t last_z = crowd_cell(crowd, at.z + range);
    for (int32_t z = crowd_cell(crowd, at.z - range); z <= last_z; z++) {
        for (int32_t x = first_x; x <= last_x; x++) {
            uint32_t bucket = crowd_bucket(crowd, x, z);
            for (uint32_t i = bucket > 0 ? crowd->bucket_ends[bucket - 1] : 0; i < crowd->bucket_ends[bucket]; i++) {
                if (crowd->sorted[i].cell[0] == x && crowd->sorted[i].cell[1] == z) {
                    visit(user, &crowd->sorted[i]);
                }
            }
        }
    }
}

float amb_crowd_range(const struct crowd *crowd, const struct presence *presence) {
    vec3 apart = v3_max(v3_sub(crowd->most_move, presence->frame), v3_sub(presence->frame, crowd->least_move));
    return 2.0f * crowd->widest + presence->travel + level_extent(crowd, apart);
}
