#include "world/census.h"

#include "base/memory.h"
#include "math/bounds.h"

// A cell's side, in sizes of a character and in metres, so that most searches stay within nine cells.
#define CENSUS_CELL_SIZES 4.0
#define CENSUS_LEAST_CELL 4.0

// Moves for each resident after which it is taken afresh, so that one who was once large or fast is forgotten.
#define CENSUS_LIFE 256u

bool amb_census_reserve(struct census *census, const amble_allocator *allocator, uint32_t count) {
    census->is_taken = false;
    if (count <= census->capacity) {
        return true;
    }
    uint32_t capacity = census->capacity == 0 ? 8 : 2 * census->capacity;
    struct resident **block = amb_allocate(allocator, capacity, 2 * sizeof(struct resident *));
    if (block != NULL) {
        amb_release(allocator, census->buckets);
        *census = (struct census){.buckets = block, .all = block + capacity, .capacity = capacity};
    }
    return block != NULL;
}

void amb_census_begin(struct census *census, vec3 axis, float size) {
    vec3 along = v3_max(axis, v3_neg(axis));
    *census = (struct census){
        .buckets = census->buckets,
        .all = census->all,
        .capacity = census->capacity,
        .is_taken = true,
        .upright = along.y >= along.x && along.y >= along.z ? 1 : 2 * (along.z >= along.x),
        .cell_size = max_d(CENSUS_CELL_SIZES * (double)size, CENSUS_LEAST_CELL),
    };
    for (uint32_t i = 0; i < census->capacity; i++) {
        census->buckets[i] = NULL;
    }
}

static void census_cell(const struct census *census, amble_point at, double offset, int32_t cell[2]) {
    cell[0] = (int32_t)floor_d(((census->upright == 0 ? at.y : at.x) + offset) / census->cell_size);
    cell[1] = (int32_t)floor_d(((census->upright == 2 ? at.y : at.z) + offset) / census->cell_size);
}

static struct resident **census_bucket(const struct census *census, int32_t x, int32_t z) {
    return &census->buckets[((uint32_t)x + ((uint32_t)z * 0x9E3779B1U >> 7)) & (census->capacity - 1)];
}

static void census_link(struct census *census, struct resident *resident, float size, float speed) {
    census_cell(census, resident->figure.foot, 0.0, resident->cell);
    struct resident **bucket = census_bucket(census, resident->cell[0], resident->cell[1]);
    resident->next = *bucket;
    *bucket = resident;
    census->largest = max_f(census->largest, size);
    census->fastest = max_f(census->fastest, speed);
}

void amb_census_add(struct census *census, struct resident *resident, float size, float speed) {
    census->all[census->count++] = resident;
    if (2.0 * (double)size <= census->cell_size || census->giant_count == CENSUS_MOST_GIANTS) {
        census_link(census, resident, size, speed);
        return;
    }
    resident->giant_size = size;
    resident->next = census->giants;
    census->giants = resident;
    census->giant_count++;
    census->fastest = max_f(census->fastest, speed);
}

void amb_census_move(struct census *census, struct resident *resident, float size, float speed) {
    census->is_taken = ++census->moves < (uint64_t)CENSUS_LIFE * census->count;
    if (resident->giant_size > 0.0f) {
        resident->giant_size = size;
        census->fastest = max_f(census->fastest, speed);
        return;
    }
    struct resident **link = census_bucket(census, resident->cell[0], resident->cell[1]);
    while (*link != resident) {
        link = &(*link)->next;
    }
    *link = resident->next;
    census_link(census, resident, size, speed);
}

bool amb_census_is_spanned(const struct census *census, double range) {
    double side = 2.0 * range / census->cell_size + 1.0;
    return side * side > census->count;
}

void amb_census_search(const struct census *census, amble_point at, double range, census_visitor *visit, void *user) {
    if (amb_census_is_spanned(census, range)) {
        for (uint32_t i = 0; i < census->count; i++) {
            visit(user, census->all[i]);
        }
        return;
    }
    for (const struct resident *it = census->giants; it != NULL; it = it->next) {
        visit(user, it);
    }
    int32_t first[2];
    int32_t last[2];
    census_cell(census, at, -range, first);
    census_cell(census, at, range, last);
    for (int32_t z = first[1]; z <= last[1]; z++) {
        for (int32_t x = first[0]; x <= last[0]; x++) {
            for (const struct resident *it = *census_bucket(census, x, z); it != NULL; it = it->next) {
                if (it->cell[0] == x && it->cell[1] == z) {
                    visit(user, it);
                }
            }
        }
    }
}
