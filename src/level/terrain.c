// Triangles on a lattice that is fixed in the world. Where a function jumps between two samples, the jump is found by
// bisection and becomes a wall, so that a deck's edge is where the game put it.
#include "base/error.h"
#include "base/memory.h"
#include "base/units.h"
#include "geometry/box_tree.h"
#include "level/level.h"
#include "math/pose.h"

#include <amble/units.h>

#define TERRAIN_LEAST_JUMP 0.01f // Metres.
#define TERRAIN_BISECTIONS 8
#define TERRAIN_MAX_CELLS (1 << 22) // In one gather.
#define TERRAIN_STRIP 32            // Columns whose samples are shared from row to row.

// It works in its own units, with heights along Y.
struct amble_terrain {
    struct own_source own;
    amble_terrain_desc desc;
    amble_obstacle *obstacles;
    struct box_tree tree; // Of the obstacles.
};

struct terrain_visit {
    const amble_terrain_desc *desc;
    amble_collector *collector;
    double lowest, highest; // The heights that are asked about.
};

// Where the height jumps along one side of a cell.
struct terrain_jump {
    bool found;
    float before, after; // Shares of the side.
    float height_before, height_after;
};

// Between its own axes and the world's, either way.
static wide3 swap_up(const amble_terrain_desc *desc, wide3 v) {
    return desc->units.up == AMBLE_UP_Z ? (wide3){v.x, v.z, v.y} : v;
}

static wide3 terrain_to_world(const amble_terrain_desc *desc, wide3 v) {
    return amble_point_to_metres(desc->units, swap_up(desc, v));
}

static wide3 world_to_terrain(const amble_terrain_desc *desc, wide3 v) {
    return swap_up(desc, amble_point_from_metres(desc->units, v));
}

// In cells from the origin.
static float sample_terrain(const struct terrain_visit *visit, double column, double row) {
    const amble_terrain_desc *desc = visit->desc;
    if (desc->height == NULL) {
        bool within = column >= 0.0 && row >= 0.0 && column < desc->columns && row < desc->rows;
        return within ? desc->samples[(size_t)row * desc->columns + (size_t)column] : NAN;
    }
    double x = desc->origin.x + column * (double)desc->cell;
    double z = desc->origin.z + row * (double)desc->cell;
    float height = desc->height(desc->user, x, z);
    const char *fault = "the height function gave a number that is not finite";
    if (desc->bed != NULL && height <= desc->surface(desc->user, x, z)) {
        height = desc->bed(desc->user, x, z);
        fault = "the bed function gave a number that is not finite";
    }
    if (!finite_f(height)) {
        amble_collect_failure(visit->collector, AMBLE_INVALID, fault);
        return 0.0f;
    }
    return height;
}

// Along the side from a lattice point toward +X or +Z, so that both of its cells get the same answer.
static struct terrain_jump find_jump(const struct terrain_visit *visit, double column, double row, bool along_x,
                                     float start, float end) {
    struct terrain_jump jump = {false, 0.0f, 1.0f, start, end};
    for (int i = 0; i < TERRAIN_BISECTIONS; i++) {
        float change = abs_f(jump.height_after - jump.height_before);
        if (visit->desc->height == NULL || change < TERRAIN_LEAST_JUMP * visit->desc->units.per_metre) {
            return jump;
        }
        float share = 0.5f * (jump.before + jump.after);
        float height =
            sample_terrain(visit, column + (along_x ? (double)share : 0.0), row + (along_x ? 0.0 : (double)share));
        float first = abs_f(height - jump.height_before);
        float second = abs_f(jump.height_after - height);
        // Once the halves are alike it is a slope: across the whole side, or between the two shares.
        if (max_f(first, second) < 0.6f * change) {
            jump.found = i > 0;
            return jump;
        }
        *(first > second ? &jump.after : &jump.before) = share;
        *(first > second ? &jump.height_after : &jump.height_before) = height;
    }
    jump.found = true;
    return jump;
}

static void collect_fan(const struct terrain_visit *visit, const vec3 *rim, int rim_count, int first, int count) {
    for (int i = 1; i + 1 < count; i++) {
        vec3 corners[3] = {rim[first % rim_count], rim[(first + i) % rim_count], rim[(first + i + 1) % rim_count]};
        for (int k = 0; k < 3 && visit->desc->units.up == AMBLE_UP_Z; k++) {
            corners[k] = v3(corners[k].x, corners[k].z, corners[k].y);
        }
        amble_collect_triangles(visit->collector, corners, 1);
    }
}

// The corners go round the cell: (0, 0), (0, 1), (1, 1), (1, 0). Positions are shares of it.
static void collect_cell(const struct terrain_visit *visit, double column, double row, const float heights[4]) {
    static const vec3 corner[4] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}};
    vec3 rim[12];
    int count = 0;
    int jumps[4];
    int jump_count = 0;
    for (int side = 0; side < 4; side++) {
        rim[count++] = v3(corner[side].x, heights[side], corner[side].z);
        bool forward = side < 2;
        int start = forward ? side : (side + 1) % 4;
        int end = forward ? side + 1 : side;
        struct terrain_jump jump = find_jump(visit, column + (double)corner[start].x, row + (double)corner[start].z,
                                             side % 2 == 1, heights[start], heights[end]);
        if (jump.found) {
            vec3 way = v3_sub(corner[end], corner[start]);
            jumps[jump_count++] = count;
            rim[count + !forward] = v3_add(v3_along(corner[start], way, jump.before), v3(0, jump.height_before, 0));
            rim[count + forward] = v3_add(v3_along(corner[start], way, jump.after), v3(0, jump.height_after, 0));
            count += 2;
        }
    }
    if (jump_count != 2) {
        collect_fan(visit, rim, count, 0, count);
        return;
    }
    vec3 wall[4] = {rim[jumps[0]], rim[jumps[0] + 1], rim[jumps[1]], rim[jumps[1] + 1]};
    collect_fan(visit, wall, 4, 0, 4);
    collect_fan(visit, rim, count, jumps[0] + 1, jumps[1] - jumps[0]);
    collect_fan(visit, rim, count, jumps[1] + 1, count - (jumps[1] - jumps[0]));
}

static void visit_cell(const struct terrain_visit *visit, double column, double row, const float heights[4]) {
    const amble_terrain_desc *desc = visit->desc;
    if (!finite_f(heights[0] + heights[1] + heights[2] + heights[3])) {
        return;
    }
    // Only a function that jumps can pass the heights of a cell's corners.
    float lowest = min_f(min_f(heights[0], heights[1]), min_f(heights[2], heights[3]));
    float highest = max_f(max_f(heights[0], heights[1]), max_f(heights[2], heights[3]));
    if (desc->height == NULL && ((double)lowest > visit->highest || (double)highest < visit->lowest)) {
        return;
    }
    double cell = (double)desc->cell;
    amble_pose frame = {terrain_to_world(desc, (wide3){column * cell, 0.0, row * cell}), quat_identity()};
    amble_collect_frame(visit->collector, frame, w3_round(terrain_to_world(desc, (wide3){cell, 1.0, cell})));
    if (desc->material != NULL) {
        amble_collect_material(visit->collector, desc->material(desc->user, desc->origin.x + (column + 0.5) * cell,
                                                                desc->origin.z + (row + 0.5) * cell));
    }
    collect_cell(visit, column, row, heights);
}

static void visit_strip(const struct terrain_visit *visit, int64_t first, int64_t count, int64_t first_row,
                        int64_t last_row) {
    float before[TERRAIN_STRIP + 1] = {0};
    float after[TERRAIN_STRIP + 1] = {0};
    for (int64_t row = first_row; row <= last_row + 1; row++) {
        for (int64_t i = 0; i <= count; i++) {
            after[i] = sample_terrain(visit, (double)(first + i), (double)row);
        }
        for (int64_t i = 0; i < count && row > first_row; i++) {
            visit_cell(visit, (double)(first + i), (double)(row - 1),
                       (const float[]){before[i], after[i], after[i + 1], before[i + 1]});
        }
        memcpy(before, after, sizeof before);
    }
}

static void gather_obstacles(const amble_terrain *terrain, const struct terrain_visit *visit,
                             const amble_bounds *bounds, amble_body *body) {
    struct box_walk walk;
    box_walk_start(&walk, &terrain->tree, bounds);
    for (uint32_t i; box_walk_next(&walk, &i);) {
        const amble_obstacle *obstacle = &terrain->obstacles[i];
        amble_point origin = terrain->desc.origin;
        double cell = (double)terrain->desc.cell;
        float ground = sample_terrain(visit, (obstacle->x - origin.x) / cell, (obstacle->z - origin.z) / cell);
        body->id = i + (uint64_t)2;
        body->pose.position =
            terrain_to_world(visit->desc, (wide3){obstacle->x, origin.y + (double)ground, obstacle->z});
        // It goes on below the ground, which may fall away round it.
        if (finite_f(ground) && amble_collect_body(visit->collector, body)) {
            vec3 up = w3_round(swap_up(visit->desc, (wide3){0.0, 1.0, 0.0}));
            float radius = obstacle->radius / visit->desc->units.per_metre;
            amble_collect_cylinder(visit->collector, v3_scale(up, -1.0f - 4.0f * radius),
                                   v3_scale(up, obstacle->height / visit->desc->units.per_metre), radius);
        }
    }
}

static void gather_terrain(void *user, const amble_gather *gather, amble_collector *collector) {
    const amble_terrain *terrain = user;
    const amble_terrain_desc *desc = &terrain->desc;
    if ((gather->kinds & AMBLE_GATHER_FIXED) == 0) {
        return;
    }
    amble_body body = amble_default_body();
    body.id = 1;
    body.pose.position = terrain_to_world(desc, desc->origin);
    body.layers = desc->layers;
    if (!amble_collect_body(collector, &body)) {
        return;
    }
    amble_bounds bounds = {world_to_terrain(desc, gather->bounds.min), world_to_terrain(desc, gather->bounds.max)};
    wide3 low = w3_scale(w3_sub(bounds.min, desc->origin), 1.0 / (double)desc->cell);
    wide3 high = w3_scale(w3_sub(bounds.max, desc->origin), 1.0 / (double)desc->cell);
    if ((high.x - low.x + 1.0) * (high.z - low.z + 1.0) > TERRAIN_MAX_CELLS) {
        amble_collect_failure(collector, AMBLE_OVERFLOW, "the terrain's cell is too small for a query of this size");
        return;
    }
    struct terrain_visit visit = {desc, collector, bounds.min.y - desc->origin.y, bounds.max.y - desc->origin.y};
    for (int64_t column = floor_d(low.x); column <= floor_d(high.x); column += TERRAIN_STRIP) {
        int64_t left = floor_d(high.x) + 1 - column;
        visit_strip(&visit, column, left < TERRAIN_STRIP ? left : TERRAIN_STRIP, floor_d(low.z), floor_d(high.z));
    }
    gather_obstacles(terrain, &visit, &bounds, &body);
}

void amble_terrain_desc_init(amble_terrain_desc *desc, uint32_t size) {
    static const amble_terrain_desc defaults = {.cell = 0.25f, .layers.mask = UINT32_MAX, .units.per_metre = 1.0f};
    amb_write_sized(desc, size, &defaults, sizeof defaults);
}

static amble_status check_terrain(const amble_terrain_desc *desc, amble_error *error) {
    if ((desc->height == NULL) == (desc->samples == NULL)) {
        return amb_fail(error, AMBLE_INVALID, "height: give either a function or samples");
    }
    if ((desc->bed == NULL) != (desc->surface == NULL) || (desc->bed != NULL && desc->height == NULL)) {
        return amb_fail(error, AMBLE_INVALID, "bed and surface go together, and with a height function");
    }
    if (desc->samples != NULL && (desc->columns < 2 || desc->rows < 2)) {
        return amb_fail(error, AMBLE_INVALID, "columns and rows must each be at least 2");
    }
    if (units_check(desc->units, error) != AMBLE_OK) {
        return AMBLE_INVALID;
    }
    float least = 1e-3f * desc->units.per_metre;
    float most = 1e4f * desc->units.per_metre;
    if (!(desc->cell >= least && desc->cell <= most) || !point_in_range(terrain_to_world(desc, desc->origin))) {
        return amb_fail(error, AMBLE_INVALID, "cell must be from %g to %g, and origin in range", (double)least,
                        (double)most);
    }
    for (uint32_t i = 0; i < desc->obstacle_count; i++) {
        const amble_obstacle *it = desc->obstacles != NULL ? &desc->obstacles[i] : NULL;
        if (it == NULL ||
            !point_in_range(terrain_to_world(desc, (wide3){it->x, (double)(it->radius + it->height), it->z})) ||
            it->radius <= 0.0f || it->height <= 0.0f) {
            return amb_fail(error, AMBLE_INVALID, "obstacle %u needs a place in range, a radius and a height",
                            (unsigned)i);
        }
    }
    return amb_allocator_check(&desc->allocator, error);
}

amble_terrain *amble_terrain_create(const amble_terrain_desc *desc, amble_error *error) {
    amble_terrain_desc own = amble_default_terrain();
    if (AMB_READ_SIZED(amble_terrain_desc, &own, desc, error) != AMBLE_OK || check_terrain(&own, error) != AMBLE_OK) {
        return NULL;
    }
    amble_terrain *terrain = amb_allocate(&own.allocator, 1, sizeof *terrain);
    bool made = terrain != NULL;
    if (made) {
        *terrain = (amble_terrain){.desc = own};
        terrain->desc.origin = swap_up(&own, own.origin);
        amb_own_source_open(&terrain->own);
        terrain->own.port.gather = gather_terrain;
        terrain->obstacles = amb_allocate(&own.allocator, own.obstacle_count, sizeof *own.obstacles);
        made = terrain->obstacles != NULL;
    }
    for (uint32_t i = 0; made && i < own.obstacle_count; i++) {
        amble_obstacle it = terrain->obstacles[i] = own.obstacles[i];
        made = amb_box_tree_reserve(&terrain->tree, &own.allocator);
        if (made) {
            wide3 half = {(double)it.radius, 2.0 * AMBLE_MAX_COORDINATE * (double)own.units.per_metre,
                          (double)it.radius};
            amb_box_tree_insert(&terrain->tree, bounds_about((amble_point){it.x, 0.0, it.z}, half), i);
        }
    }
    if (!made) {
        amble_terrain_destroy(terrain);
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the terrain");
        return NULL;
    }
    return terrain;
}

void amble_terrain_destroy(amble_terrain *terrain) {
    if (terrain != NULL) {
        amble_allocator allocator = terrain->desc.allocator;
        amb_release(&allocator, terrain->obstacles);
        amb_release(&allocator, terrain->tree.nodes);
        amb_release(&allocator, terrain);
    }
}

const amble_source *amble_terrain_source(const amble_terrain *terrain) {
    return &terrain->own.port;
}

void amble_terrain_changed(amble_terrain *terrain) {
    amb_note_edit(&terrain->own, NULL);
}
