// The 2D API. Each shape is a prism along Z, too deep for its ends to be met.
#include "base/error.h"
#include "base/memory.h"
#include "character/fields.h"
#include "level/tiles.h"
#include "math/pose.h"
#include "planar/maps.h"
#include "world/world.h"

#include <amble/planar.h>
#include <amble/triggers.h>

#define PLANAR_MAX_POINTS 1000000u

// The first bit of the buttons that is the game's own.
#define PLANAR_OWN_BUTTONS 16

struct amble2_world {
    amble_allocator allocator;
    float unit;
    bool y_down;
    amble_world *world;
    amble_level *level;
    struct planar_maps maps;
};

amble2_world *amble2_world_create(amble_vec2 gravity, float unit, const amble_world_desc *desc, amble_error *error) {
    amble_world_desc own = amble_default_world();
    if (AMB_READ_SIZED(amble_world_desc, &own, desc, error) != AMBLE_OK) {
        return NULL;
    }
    if (!(unit >= 1e-6f && unit <= 1e6f)) {
        amb_fail(error, AMBLE_INVALID, "unit must be from 1e-6 to 1e6");
        return NULL;
    }
    own.gravity = v3(gravity.x / unit, gravity.y / unit, 0.0f);
    amble_world *inner = amble_world_create(&own, error);
    amble_level *level = inner != NULL ? amble_level_create(&own.allocator, error) : NULL;
    amble2_world *world = level != NULL ? amb_allocate(&own.allocator, 1, sizeof *world) : NULL;
    if (world == NULL) {
        amb_fail(level != NULL ? error : NULL, AMBLE_NO_MEMORY, "out of memory for the world");
        amble_world_destroy(inner);
        amble_level_destroy(level);
        return NULL;
    }
    *world = (amble2_world){own.allocator, unit, gravity.y >= 0.0f, inner, level, .maps.own_count = 0};
    inner->sources.units.per_metre = unit;
    amble_world_add_source(inner, amble_level_source(level), NULL);
    return world;
}

void amble2_world_destroy(amble2_world *world) {
    if (world != NULL) {
        amble_allocator allocator = world->allocator;
        amble_world_destroy(world->world);
        amble_level_destroy(world->level);
        amb_maps_release(&world->maps);
        amb_release(&allocator, world);
    }
}

amble_status amble2_world_step(amble2_world *world, float dt, amble_error *error) {
    amble_status status = amble_level_step(world->level, dt, error);
    return status == AMBLE_OK ? amble_world_step(world->world, dt, error) : status;
}

amble_world *amble2_world_3d(const amble2_world *world) {
    return world->world;
}

amble_level *amble2_world_level(const amble2_world *world) {
    return world->level;
}

amble_point amble2_to_point(const amble2_world *world, amble_vec2 position) {
    return (amble_point){(double)position.x / (double)world->unit, (double)position.y / (double)world->unit, 0.0};
}

amble_vec3 amble2_to_vector(const amble2_world *world, amble_vec2 vector) {
    return v3(vector.x / world->unit, vector.y / world->unit, 0.0f);
}

amble_vec2 amble2_from_point(const amble2_world *world, amble_point point) {
    return (amble_vec2){(float)(point.x * (double)world->unit), (float)(point.y * (double)world->unit)};
}

static amble_pose planar_pose(const amble2_world *world, amble_vec2 position, float angle) {
    amble_quat turn = abs_f(angle) < 1e6f ? amb_quat_from_spin(v3(0.0f, 0.0f, angle), 1.0) : (amble_quat){0};
    return (amble_pose){amble2_to_point(world, position), turn};
}

// `body` has its shape. A mesh is given up, whether or not the body is made.
static uint64_t add_planar_body(amble2_world *world, const amble2_body_desc *desc, amble_body_desc body,
                                amble_error *error) {
    amble2_body_desc own = amble2_default_body((amble_vec2){0.0f, 0.0f});
    uint64_t id = 0;
    if (AMB_READ_SIZED(amble2_body_desc, &own, desc, error) == AMBLE_OK) {
        body.kind = own.kind;
        body.pose = planar_pose(world, own.position, own.angle);
        body.velocity = amble2_to_vector(world, own.velocity);
        body.spin.z = own.spin;
        body.surface_velocity = amble2_to_vector(world, own.surface_velocity);
        body.flags = own.flags;
        body.material = own.material;
        body.layers = own.layers;
        body.id = own.id;
        body.push_limit = own.push_limit == AMBLE_NONE ? AMBLE_NONE : own.push_limit / world->unit;
        id = amble_level_add(world->level, &body, error);
    }
    amble_mesh_destroy(body.mesh);
    return id;
}

// Deep enough that the way out along Z is never the short one, and no deeper, since long triangles cost more.
static float planar_depth(float size) {
    return clamp_f(size + 16.0f, 16.0f, 1e6f);
}

uint64_t amble2_add_box(amble2_world *world, const amble2_body_desc *desc, amble_vec2 half, amble_error *error) {
    amble_body_desc body = amble_default_body_desc();
    body.half = amble2_to_vector(world, half);
    body.half.z = planar_depth(min_f(body.half.x, body.half.y));
    return add_planar_body(world, desc, body, error);
}

uint64_t amble2_add_circle(amble2_world *world, const amble2_body_desc *desc, float radius, amble_error *error) {
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_SPHERE;
    body.radius = radius / world->unit;
    return add_planar_body(world, desc, body, error);
}

static amble_mesh *make_strip(amble2_world *world, const vec3 *corners, uint32_t count, amble_error *error) {
    static const uint32_t quad[6] = {0, 1, 2, 2, 1, 3};
    uint32_t *indices = amb_allocate(&world->allocator, count - 1, sizeof quad);
    if (indices == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the segments");
        return NULL;
    }
    for (uint32_t i = 0; i < 6 * (count - 1); i++) {
        indices[i] = i / 6 * 2 + quad[i % 6];
    }
    amble_mesh *mesh = amble_mesh_create(world->level,
                                         &(amble_mesh_desc){sizeof(amble_mesh_desc), sizeof *corners, 2 * count,
                                                            2 * (count - 1), corners, indices, NULL},
                                         error);
    amb_release(&world->allocator, indices);
    return mesh;
}

static uint64_t add_prism(amble2_world *world, const amble2_body_desc *desc, const amble_vec2 *points, uint32_t count,
                          bool solid, amble_error *error) {
    if (points == NULL || count < (solid ? 3U : 2U) || count > PLANAR_MAX_POINTS) {
        amb_fail(error, AMBLE_INVALID, "it needs from %d to %u points", solid ? 3 : 2, PLANAR_MAX_POINTS);
        return 0;
    }
    vec3 *corners = amb_allocate(&world->allocator, count, 2 * sizeof *corners);
    if (corners == NULL) {
        amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the points");
        return 0;
    }
    float size = 0.0f;
    for (uint32_t i = 0; solid && i < count; i++) {
        size = max_f(size, v3_length(v3_sub(amble2_to_vector(world, points[i]), amble2_to_vector(world, points[0]))));
    }
    for (uint32_t i = 0; i < 2 * count; i++) {
        corners[i] = amble2_to_vector(world, points[i / 2]);
        corners[i].z = i % 2 == 0 ? -planar_depth(size) : planar_depth(size);
    }
    amble_body_desc body = amble_default_body_desc();
    body.shape = AMBLE_SHAPE_MESH;
    body.mesh = solid ? amble_mesh_create_hull(world->level, corners, 2 * count, error)
                      : make_strip(world, corners, count, error);
    amb_release(&world->allocator, corners);
    return body.mesh != NULL ? add_planar_body(world, desc, body, error) : 0;
}

uint64_t amble2_add_polygon(amble2_world *world, const amble2_body_desc *desc, const amble_vec2 *points, uint32_t count,
                            amble_error *error) {
    return add_prism(world, desc, points, count, true, error);
}

uint64_t amble2_add_segments(amble2_world *world, const amble2_body_desc *desc, const amble_vec2 *points,
                             uint32_t count, amble_error *error) {
    return add_prism(world, desc, points, count, false, error);
}

amble_status amble2_move(amble2_world *world, uint64_t body, amble_vec2 position, float angle, amble_error *error) {
    return amble_level_move(world->level, body, planar_pose(world, position, angle), error);
}

amble_tiles *amble2_add_tiles(amble2_world *world, amble_vec2 origin, float size, uint32_t columns, uint32_t rows,
                              const amble_tile *tiles, amble_error *error) {
    amble_tiles_desc desc = amble_default_tiles();
    desc.columns = columns;
    desc.rows = rows;
    desc.y_down = world->y_down;
    desc.width = desc.height = size;
    desc.origin = (amble_point){(double)origin.x, (double)origin.y, 0.0};
    desc.tiles = tiles;
    return amble2_add_tile_map(world, &desc, error);
}

amble_tiles *amble2_add_tile_map(amble2_world *world, const amble_tiles_desc *desc, amble_error *error) {
    amble_tiles *map = amb_tiles_create_in_units(desc, world->unit, &world->allocator, error);
    if (map == NULL || (map->has_triggers && amble_world_set_tile_triggers(world->world, true, error) != AMBLE_OK) ||
        amb_maps_add(&world->maps, world->world, map, error) != AMBLE_OK) {
        amble_tiles_destroy(map);
        return NULL;
    }
    return map;
}

amble_status amble2_remove_tiles(amble2_world *world, amble_tiles *tiles, amble_error *error) {
    if (amb_maps_remove(&world->maps, world->world, tiles)) {
        return AMBLE_OK;
    }
    return amb_fail(error, AMBLE_NOT_FOUND, "that map is not in this world");
}

amble_status amble2_character_desc_init(const amble2_world *world, amble_character_desc *desc, uint32_t size,
                                        const char *preset, amble_error *error) {
    amble_character_desc own = amble_default_character();
    own.kind = AMBLE_KIND_2D;
    amble_status status = preset != NULL ? amble_character_preset(&own, preset, error) : AMBLE_OK;
    amb_scale_lengths(&own, (double)world->unit);
    amb_write_sized(desc, size, &own, sizeof own);
    return status;
}

static amble_status desc_in_metres(const amble2_world *world, const amble_character_desc *given,
                                   amble_character_desc *desc, amble_error *error) {
    *desc = amble2_default_character(world, NULL);
    amble_status status = AMB_READ_SIZED(amble_character_desc, desc, given, error);
    if (status == AMBLE_OK && (desc->kind != AMBLE_KIND_2D || desc->plane != AMBLE_PLANE_XY)) {
        return amb_fail(error, AMBLE_INVALID,
                        "kind must be 2D, in the XY plane; start from amble2_default_character()");
    }
    return status == AMBLE_OK ? amb_desc_to_metres(desc, world->unit, error) : status;
}

amble_character *amble2_character_create(amble2_world *world, const amble_character_desc *desc, amble_vec2 feet,
                                         amble_error *error) {
    amble_character_desc own;
    return desc_in_metres(world, desc, &own, error) == AMBLE_OK
               ? amble_character_create(world->world, &own, amble2_to_point(world, feet), error)
               : NULL;
}

amble_status amble2_character_configure(const amble2_world *world, amble_character *character,
                                        const amble_character_desc *desc, amble_error *error) {
    amble_character_desc own;
    amble_status status = desc_in_metres(world, desc, &own, error);
    return status == AMBLE_OK ? amble_character_configure(character, &own, error) : status;
}

void amble2_character_describe(const amble2_world *world, const amble_character *character,
                               amble_character_desc *desc) {
    amble_character_desc own = {.size = sizeof own};
    amble_character_describe(character, &own);
    amb_scale_lengths(&own, (double)world->unit);
    amb_write_sized(desc, desc->size, &own, sizeof own);
}

amble_status amble2_character_steer(amble_character *character, amble_vec2 move, uint32_t buttons, amble_error *error) {
    amble_intent intent = {sizeof intent,
                           {move.x, move.y, 0.0f},
                           v3_zero(),
                           (buttons & AMBLE2_JUMP) != 0,
                           (buttons & AMBLE2_RUN) != 0,
                           (buttons & AMBLE2_SNEAK) != 0,
                           (buttons & AMBLE2_CROUCH) != 0,
                           buttons >> PLANAR_OWN_BUTTONS};
    return amble_character_steer(character, &intent, error);
}

static amble_vec2 planar_vector(vec3 v, float factor) {
    return (amble_vec2){v.x * factor, v.y * factor};
}

void amble2_character_read(const amble2_world *world, const amble_character *character, amble2_view *view,
                           uint32_t size) {
    amble_view full = amble_character_view(character);
    amble2_view own = {
        .mode = full.mode,
        .ground = full.ground,
        .feet = amble2_from_point(world, full.feet),
        .centre = amble2_from_point(world, full.centre),
        .velocity = planar_vector(full.velocity, world->unit),
        .carried = planar_vector(full.carried, world->unit),
        .up = planar_vector(full.up, 1.0f),
        .forward = planar_vector(full.forward, 1.0f),
        .ground_normal = planar_vector(full.ground_normal, 1.0f),
        .wall_normal = planar_vector(full.wall_normal, 1.0f),
        .ceiling_normal = planar_vector(full.ceiling_normal, 1.0f),
        .radius = full.radius * world->unit,
        .height = full.height * world->unit,
        .grounded = full.grounded,
        .on_wall = full.on_wall,
    };
    amb_write_sized(view, size, &own, sizeof own);
}
