#include "reach/atlas.h"

#include "base/memory.h"
#include "math/pose.h"

// Metres that two places on one floor may differ in height by, whatever the character's step.
#define ATLAS_ROUGHNESS 0.03f

// Open water has many cells and few surprises.
static double cell_size(const amble_reach *reach, enum standing standing) {
    bool in_water = standing == STANDING_AFLOAT || standing == STANDING_UNDER_WATER;
    return (double)reach->desc.cell * (in_water ? 2.0 : 1.0);
}

static int nearest_axis(vec3 way) {
    vec3 size = v3_max(way, v3_neg(way));
    // Ties go to Y, so that rounding does not choose.
    if (1.001f * size.y >= size.x && 1.001f * size.y >= size.z) {
        return 1;
    }
    return 1.001f * size.z >= size.x ? 2 : 0;
}

struct cell amb_cell_of(const amble_reach *reach, const struct bearing *bearing) {
    struct cell cell = {.size = cell_size(reach, bearing->standing), .upright = nearest_axis(bearing->up)};
    wide3 at = bearing->vehicle.body != 0 ? bearing->at : w3_sub(bearing->at, reach->start_at);
    const double parts[3] = {at.x, at.y, at.z};
    const float up[3] = {bearing->up.x, bearing->up.y, bearing->up.z};
    const float normal[3] = {bearing->normal.x, bearing->normal.y, bearing->normal.z};
    uint64_t sort = (uint64_t)bearing->standing << 8 | (uint64_t)cell.upright << 1 | (up[cell.upright] < 0.0f);
    if (bearing->standing == STANDING_AT_WALL) {
        int facing = nearest_axis(bearing->normal);
        sort |= (uint64_t)facing << 5 | (uint64_t)(normal[facing] < 0.0f) << 4;
    }
    cell.key = key_with(key_with(key_with(0, sort), bearing->vehicle.body), bearing->vehicle.source);
    for (int i = 0; i < 3; i++) {
        double cells = parts[i] / cell.size + 0.5;
        cell.index[i] = floor_d(cells);
        cell.within[i] = cells - (double)cell.index[i];
        bool whole_column = i == cell.upright && bearing->standing == STANDING_ON_GROUND;
        cell.key = key_with(cell.key, whole_column ? 0 : (uint64_t)cell.index[i]);
    }
    return cell;
}

static uint64_t block_key_beside(const amble_reach *reach, amble_point at, double size, const int offset[3]) {
    wide3 blocks = w3_scale(w3_sub(at, reach->start_at), 1.0 / size);
    const double parts[3] = {blocks.x, blocks.y, blocks.z};
    uint64_t key = 0;
    for (int i = 0; i < 3; i++) {
        key = key_with(key, (uint64_t)(floor_d(parts[i] + 0.5) + offset[i]));
    }
    return key;
}

uint64_t amb_block_key(const amble_reach *reach, amble_point at, double size) {
    return block_key_beside(reach, at, size, (const int[3]){0});
}

void amb_note_block(amble_reach *reach, struct roster *roster, amble_point at, double size, uint64_t sort) {
    reach->exhausted |=
        !amb_roster_put(roster, &reach->desc.allocator, key_with(amb_block_key(reach, at, size), sort), 0);
}

bool amb_block_is_near(const amble_reach *reach, const struct roster *roster, amble_point at, double size,
                       uint64_t sort) {
    for (int i = 0; i < 27; i++) {
        uint64_t key = block_key_beside(reach, at, size, (const int[3]){i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1});
        if (amb_roster_get(roster, key_with(key, sort)) != UINT32_MAX) {
            return true;
        }
    }
    return false;
}

// To take a pit's floor for its rim, or one side of a fence for the other, would hide a trap.
static bool is_as_good(struct scout *scout, const struct bearing *bearing, vec3 apart) {
    const amble_character_desc *desc = &scout->character.desc;
    float step = max_f(desc->max_step, ATLAS_ROUGHNESS);
    if (bearing->standing == STANDING_ON_GROUND && abs_f(v3_dot(apart, bearing->up)) > step &&
        abs_f(v3_dot(apart, bearing->normal)) > 0.5f * step) {
        return false;
    }
    if (v3_length(apart) < 2.0f * desc->radius) {
        return true;
    }
    vec3 knee = v3_scale(quat_rotate(bearing->turn, bearing->up), min_f(step + desc->radius, 0.75f * desc->height));
    return amb_scout_probe(scout, point_add(bearing->feet, knee), 0.25f * desc->radius,
                           quat_rotate(bearing->turn, apart), TRAIT_ONE_WAY | TRAIT_CLIMBABLE) == 0;
}

uint32_t amb_find_place(const amble_reach *reach, struct scout *scout, const struct bearing *bearing, float range) {
    uint32_t index = amb_roster_get(&reach->columns, amb_cell_of(reach, bearing).key);
    while (index != NO_PLACE) {
        const struct place *place = place_at(reach, index);
        vec3 apart = point_sub(place->at, bearing->at);
        if (v3_length(apart) <= range && is_as_good(scout, bearing, apart)) {
            break;
        }
        index = place->next_in_column;
    }
    return index;
}

// From 1, or 0 for none.
static uint16_t number_vehicle(amble_reach *reach, amble_surface body) {
    if (body.body == 0) {
        return 0;
    }
    uint32_t i = 0;
    while (i < reach->vehicle_count && !same_body(&reach->vehicles[i].body, &body)) {
        i++;
    }
    if (i == reach->vehicle_count) {
        void *grown = i + 1 < UINT16_MAX ? amb_grow(&reach->desc.allocator, reach->vehicles, &reach->vehicle_capacity,
                                                    i + 1, sizeof *reach->vehicles)
                                         : NULL;
        if (grown == NULL) {
            reach->exhausted = true;
            return 0;
        }
        reach->vehicles = grown;
        reach->vehicles[reach->vehicle_count++] = (struct vehicle){body, amb_scout_first_pose(reach->scouts, body)};
    }
    return (uint16_t)(i + 1);
}

uint32_t amb_add_end(amble_reach *reach, uint32_t parent, const struct finding *finding) {
    uint32_t packed[PACKED_MOST];
    uint32_t length = amb_moment_pack(&finding->moment, &reach->start, packed);
    uint32_t *words = amb_pile_add(&reach->words, &reach->desc.allocator, length);
    struct place *place = words != NULL ? amb_pile_add(&reach->places, &reach->desc.allocator, 1) : NULL;
    if (place == NULL) {
        reach->exhausted = true;
        return NO_PLACE;
    }
    uint32_t index = reach->places.count - 1;
    *place = (struct place){.at = finding->bearing.at,
                            .packed = memcpy(words, packed, length * sizeof *packed),
                            .move = finding->move,
                            .parent = parent,
                            .next_in_column = NO_PLACE,
                            .last_edge = UINT32_MAX,
                            .region = index,
                            .region_size = 1,
                            .vehicle = number_vehicle(reach, finding->bearing.vehicle),
                            .standing = (uint8_t)finding->bearing.standing,
                            .flags = PLACE_IS_END};
    return index;
}

// On stairs and beside a wall, one floor can have two places in a column.
static bool shares_floor(const amble_reach *reach, const struct place *place) {
    for (uint32_t index = place->next_in_column; index != NO_PLACE; index = place_at(reach, index)->next_in_column) {
        if (v3_length(point_sub(place_at(reach, index)->at, place->at)) <
            1.5f * reach->desc.cell + 0.25f * reach->scouts->character.desc.height) {
            return true;
        }
    }
    return false;
}

uint32_t amb_add_place(amble_reach *reach, uint32_t parent, const struct finding *finding) {
    uint64_t key = amb_cell_of(reach, &finding->bearing).key;
    uint32_t index = amb_add_end(reach, parent, finding);
    if (index != NO_PLACE) {
        struct place *place = place_at(reach, index);
        place->next_in_column = amb_roster_get(&reach->columns, key);
        place->flags = shares_floor(reach, place) ? PLACE_IS_SPARE : 0;
        reach->exhausted |= !amb_roster_put(&reach->columns, &reach->desc.allocator, key, index);
    }
    return index;
}

void amb_add_edge(amble_reach *reach, uint32_t from, uint32_t to) {
    struct place *place = place_at(reach, to);
    const struct edge *last = place->last_edge != UINT32_MAX ? pile_at(&reach->edges, place->last_edge) : NULL;
    if (from == to || (last != NULL && last->from == from)) {
        return;
    }
    struct edge *edge = amb_pile_add(&reach->edges, &reach->desc.allocator, 1);
    reach->exhausted |= edge == NULL;
    if (edge != NULL) {
        *edge = (struct edge){from, place->last_edge};
        place->last_edge = reach->edges.count - 1;
    }
}

uint32_t amb_region_of(const amble_reach *reach, uint32_t place) {
    while (place_at(reach, place)->region != place) {
        place = place_at(reach, place)->region;
    }
    return place;
}

// The smaller goes under the larger, which keeps the chains short.
void amb_join_regions(amble_reach *reach, uint32_t first, uint32_t second) {
    struct place *a = place_at(reach, amb_region_of(reach, first));
    struct place *b = place_at(reach, amb_region_of(reach, second));
    if (a != b) {
        struct place *larger = a->region_size >= b->region_size ? a : b;
        larger->region_size = a->region_size + b->region_size;
        a->region = b->region = larger->region;
    }
}

amble_point amb_place_point(const amble_reach *reach, const struct place *place) {
    return place->vehicle != 0 ? amb_pose_to_world(&reach->vehicles[place->vehicle - 1].first_pose, place->at)
                               : place->at;
}
