// What a world has besides geometry: gravity, water, materials and the game's callbacks.
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/pose.h"
#include "math/wide.h"

// A share of its half depth. A bed is often level with the bottom of its box, and feet on it must not round to dry.
#define WATER_UNDER_BED 0.01

// Waters or gravity sources.
struct zone_list {
    const void *items;
    uint32_t count;
    size_t item_size;
    amble_bounds (*bounds_of)(const void *item);
};

// Copies a list over the last, and returns where it now is. One of the same length takes no memory, and time only for
// those that have moved. NULL if it fails, and then the last stands.
static void *replace_zones(amble_world *world, char *kept, struct zones *zones, struct zone_list list) {
    const amble_allocator *allocator = &world->desc.allocator;
    bool fresh = kept == NULL || zones->count != list.count;
    if (fresh) {
        struct zones made;
        char *block = amb_allocate(allocator, list.count, list.item_size);
        if (block == NULL || !amb_zones_create(&made, allocator, list.count)) {
            amb_release(allocator, block);
            return NULL;
        }
        amb_release(allocator, kept);
        amb_zones_release(zones, allocator);
        kept = block;
        *zones = made;
    }
    for (uint32_t i = 0; i < list.count; i++) {
        const char *item = (const char *)list.items + i * list.item_size;
        if (fresh || memcmp(kept + i * list.item_size, item, list.item_size) != 0) {
            memcpy(kept + i * list.item_size, item, list.item_size);
            amb_zones_place(zones, i, list.bounds_of(item));
        }
    }
    world->epoch++;
    return kept;
}

static amble_bounds gravity_bounds(const void *item) {
    const amble_gravity *it = item;
    amble_bounds zone = amb_bounds_to_world(&it->pose, bounds_about((wide3){0}, w3_of(it->half)));
    amble_bounds middle = {it->pose.position, it->pose.position};
    return bounds_join(zone, bounds_grow(middle, (double)max_f(it->radius, 0.0f)));
}

static amble_bounds water_bounds(const void *item) {
    const amble_water *it = item;
    wide3 half = w3_scale(w3_of(it->half), 1.0 + 2.0 * WATER_UNDER_BED);
    return amb_bounds_to_world(&it->pose, bounds_about((wide3){0}, half));
}

static bool is_bounded(vec3 v) {
    return point_in_range(w3_of(v));
}

static bool is_box(const amble_pose *pose, vec3 half) {
    return pose_valid(pose) && is_bounded(half) && half.x >= 0.0f && half.y >= 0.0f && half.z >= 0.0f;
}

amble_status amble_world_set_gravity(amble_world *world, amble_vec3 gravity, amble_error *error) {
    if (!is_bounded(gravity)) {
        return amb_fail(error, AMBLE_INVALID, "gravity is not finite, or is too great");
    }
    world->desc.gravity = gravity;
    world->epoch++;
    return AMBLE_OK;
}

static amble_status set_gravities(amble_world *world, amble_gravity **kept, struct zones *zones,
                                  const amble_gravity *sources, uint32_t count, amble_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        const amble_gravity *it = &sources[i];
        if (!is_box(&it->pose, it->half) || !is_bounded(it->vector) || !is_bounded(v3(it->strength, it->radius, 0))) {
            return amb_fail(error, AMBLE_INVALID,
                            "gravity source %u has a number that is not finite or is out of range", (unsigned)i);
        }
    }
    amble_gravity *list =
        replace_zones(world, (char *)*kept, zones, (struct zone_list){sources, count, sizeof *list, gravity_bounds});
    *kept = list != NULL ? list : *kept;
    return list != NULL ? AMBLE_OK : amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the gravity sources");
}

amble_status amble_world_set_gravity_sources(amble_world *world, const amble_gravity *sources, uint32_t count,
                                             amble_error *error) {
    return set_gravities(world, &world->gravities, &world->gravity_zones, sources, count, error);
}

amble_status amble_world_set_gravity_overrides(amble_world *world, const amble_gravity *sources, uint32_t count,
                                               amble_error *error) {
    return set_gravities(world, &world->overrides, &world->override_zones, sources, count, error);
}

amble_status amble_world_set_waters(amble_world *world, const amble_water *waters, uint32_t count, amble_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (!is_box(&waters[i].pose, waters[i].half) || !speed_in_range(waters[i].current)) {
            return amb_fail(error, AMBLE_INVALID, "water %u has a number that is not finite or is out of range",
                            (unsigned)i);
        }
    }
    amble_water *list = replace_zones(world, (char *)world->waters, &world->water_zones,
                                      (struct zone_list){waters, count, sizeof *list, water_bounds});
    world->waters = list != NULL ? list : world->waters;
    return list != NULL ? AMBLE_OK : amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the waters");
}

amble_status amble_world_set_materials(amble_world *world, const amble_material *materials, uint32_t count,
                                       amble_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (!(materials[i].speed >= 0.0f && materials[i].speed <= 1e3f && materials[i].grip >= 0.0f &&
              materials[i].grip <= 1e3f)) {
            return amb_fail(error, AMBLE_INVALID, "material %u needs a speed and a grip from 0 to 1000", (unsigned)i);
        }
    }
    if (world->materials == NULL || world->material_count != count) {
        amble_material *list = amb_allocate(&world->desc.allocator, count, sizeof *list);
        if (list == NULL) {
            return amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the materials");
        }
        amb_release(&world->desc.allocator, world->materials);
        world->materials = list;
        world->material_count = count;
    }
    for (uint32_t i = 0; i < count; i++) {
        world->materials[i] = materials[i];
    }
    world->epoch++;
    return AMBLE_OK;
}

void amble_world_set_filter(amble_world *world, amble_filter *filter, void *user) {
    world->filter = filter;
    world->filter_user = user;
    world->epoch++;
}

void amble_world_set_gravity_field(amble_world *world, amble_gravity_field *field, void *user) {
    world->gravity_field = field;
    world->gravity_user = user;
    world->epoch++;
}

void amble_world_set_water_field(amble_world *world, amble_water_field *field, void *user) {
    world->water_field = field;
    world->water_user = user;
    world->epoch++;
}

void amble_world_set_pogo_cast(amble_world *world, amble_pogo_cast *cast, void *user) {
    world->pogo_cast = cast;
    world->pogo_user = user;
    world->epoch++;
}

void amble_world_set_hook(amble_world *world, amble_tick_hook *hook, void *user) {
    world->hook = hook;
    world->hook_user = user;
    world->epoch++;
}

amble_status amble_world_add_mode(amble_world *world, const amble_mode_desc *desc, amble_error *error) {
    amble_mode_desc own = amble_default_mode(0, NULL);
    amble_status status = AMB_READ_SIZED(amble_mode_desc, &own, desc, error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (own.number < 1 || own.number > AMBLE_MAX_OWN_MODES || own.step == NULL) {
        return amb_fail(error, AMBLE_INVALID, "number must be from 1 to %d, and step must be given",
                        AMBLE_MAX_OWN_MODES);
    }
    if (world->own_modes == NULL) {
        world->own_modes = amb_allocate(&world->desc.allocator, AMBLE_MAX_OWN_MODES, sizeof own);
        if (world->own_modes == NULL) {
            return amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the modes");
        }
        memset(world->own_modes, 0, AMBLE_MAX_OWN_MODES * sizeof own);
    }
    world->own_modes[own.number - 1] = own;
    return AMBLE_OK;
}

static bool box_holds(amble_point local, vec3 half) {
    return fabs(local.x) <= (double)half.x && fabs(local.y) <= (double)half.y && fabs(local.z) <= (double)half.z;
}

// Adds a source's part at a point, or returns false if the point is not within it.
static bool add_gravity(const amble_gravity *source, amble_point at, vec3 *gravity) {
    vec3 toward = point_sub(source->pose.position, at);
    bool pulls = source->radius > 0.0f && v3_length(toward) <= source->radius;
    bool is_zone = source->radius <= 0.0f || !v3_is_zero(source->vector);
    bool holds = is_zone && box_holds(amb_pose_to_local(&source->pose, at), source->half);
    *gravity = pulls ? v3_along(*gravity, v3_unit(toward), source->strength) : *gravity;
    *gravity = holds ? v3_add(*gravity, source->vector) : *gravity;
    return pulls || holds;
}

amble_vec3 amble_world_gravity_at(const amble_world *world, amble_point at) {
    vec3 gravity = v3_zero();
    struct found_zones found;
    zones_find(&world->override_zones, at, &found);
    for (uint32_t i = found.count; i-- > 0;) {
        if (add_gravity(&world->overrides[found_zone(&found, i)], at, &gravity)) {
            return gravity;
        }
    }
    gravity = world->desc.gravity;
    zones_find(&world->gravity_zones, at, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        add_gravity(&world->gravities[found_zone(&found, i)], at, &gravity);
    }
    return world->gravity_field != NULL ? v3_add(gravity, world->gravity_field(world->gravity_user, at)) : gravity;
}

// The outward normal of its surface, in its own frame.
static wide3 water_top(const amble_world *world, const amble_water *water) {
    vec3 fall = quat_rotate(quat_inverse(water->pose.rotation), amble_world_gravity_at(world, water->pose.position));
    vec3 size = v3_max(fall, v3_neg(fall));
    if (size.y >= size.x && size.y >= size.z) {
        return (wide3){0.0, fall.y > 0.0f ? -1.0 : 1.0, 0.0};
    }
    return size.z >= size.x ? (wide3){0.0, 0.0, fall.z > 0.0f ? -1.0 : 1.0}
                            : (wide3){fall.x > 0.0f ? -1.0 : 1.0, 0.0, 0.0};
}

// How far its surface is above a point, or 0.
static float depth_in(const amble_world *world, const amble_water *water, amble_point at) {
    amble_point local = amb_pose_to_local(&water->pose, at);
    if (!box_holds(local, v3_scale(water->half, (float)(1.0 + 2.0 * WATER_UNDER_BED)))) {
        return 0.0f;
    }
    wide3 top = water_top(world, water);
    double half = fabs(w3_dot(w3_of(water->half), top));
    double height = w3_dot(local, top);
    local = w3_along(local, top, height < 0.0 ? WATER_UNDER_BED * half : 0.0);
    return box_holds(local, water->half) ? (float)(half - height) : 0.0f;
}

float amble_world_water_at(const amble_world *world, amble_point at, amble_vec3 *current) {
    vec3 flow = v3_zero();
    float depth = world->water_field != NULL ? world->water_field(world->water_user, at, &flow) : 0.0f;
    if (depth <= 0.0f) {
        depth = 0.0f;
        flow = v3_zero();
    }
    struct found_zones found;
    zones_find(&world->water_zones, at, &found);
    for (uint32_t i = 0; i < found.count; i++) {
        const amble_water *water = &world->waters[found_zone(&found, i)];
        float under = depth_in(world, water, at);
        if (under > depth) {
            depth = under;
            flow = water->current;
        }
    }
    if (current != NULL) {
        *current = flow;
    }
    return depth;
}
