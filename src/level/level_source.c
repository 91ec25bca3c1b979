// The level as a source.
#include "geometry/collector.h"
#include "level/level.h"
#include "math/pose.h"

static void describe_level_body(const struct level_body *from, amble_body *body) {
    const amble_body_desc *desc = &from->desc;
    body->kind = desc->kind;
    body->id = from->id;
    body->pose = desc->pose;
    body->from = from->from;
    body->layers = desc->layers;
    body->flags = desc->flags;
    body->material = desc->material;
    body->push_limit = desc->push_limit;
    body->surface_velocity = desc->surface_velocity;
}

// A share of its size, and metres. Rounding might turn a face of a thinner or a larger hull inside out, or put a corner
// out of range, and only the collector knows what to make of that.
#define LEVEL_THINNEST_LENT 1e-2
#define LEVEL_LARGEST_LENT 1e4

static bool lend_hull(amble_collector *collector, const amble_mesh *mesh) {
    if (mesh->depth <= 0.0f || !collector->borrows || !collector->may_borrow_hulls) {
        return false;
    }
    wide3 scale = collector->scale;
    double depth = (double)mesh->depth * min_d(fabs(scale.x), min_d(fabs(scale.y), fabs(scale.z)));
    double size = w3_length(w3_times(w3_of(v3_sub(mesh->box.max, mesh->box.min)), scale));
    if (depth < LEVEL_THINNEST_LENT * max_d(size, 0.1) || size > LEVEL_LARGEST_LENT) {
        return false;
    }
    struct patch *patch = amb_collector_borrow(collector, &mesh->tree, 0);
    if (patch != NULL) {
        patch->is_hull = true;
        patch->inside_out = scale.x * scale.y * scale.z < 0.0;
        patch->middle = w3_round(frame_place_scaled(&patch->frame, scale, mesh->middle));
    }
    return true;
}

void amble_collect_mesh(amble_collector *collector, const amble_mesh *mesh) {
    const struct convex_hull *hull = &mesh->hull;
    if (hull->triangle_count > 0) {
        if (!lend_hull(collector, mesh)) {
            amble_collect_hull(collector, hull->vertices, hull->vertex_count, hull->indices, hull->triangle_count);
        }
    } else if (amb_collector_is_taking(collector)) {
        amble_bounds local = amble_collector_bounds(collector);
        // Rounding never takes a bound past a float that it held.
        struct extent box = {v3_max(w3_round(local.min), mesh->box.min), v3_min(w3_round(local.max), mesh->box.max)};
        amb_triangle_tree_gather(&mesh->tree, box, collector);
    }
}

static void gather_shape(const amble_body_desc *desc, amble_collector *collector) {
    if (desc->shape == AMBLE_SHAPE_BOX) {
        amble_collect_box(collector, desc->offset, desc->half);
    } else if (desc->shape == AMBLE_SHAPE_MESH) {
        amble_collect_frame(collector, (amble_pose){w3_of(desc->offset), quat_identity()}, desc->scale);
        amble_collect_mesh(collector, desc->mesh);
    } else {
        vec3 arm = v3_scale(v3_unit(desc->axis), desc->shape == AMBLE_SHAPE_SPHERE ? 0.0f : desc->half_height);
        amble_collect_frame(collector, (amble_pose){w3_of(desc->offset), quat_identity()}, v3(1.0f, 1.0f, 1.0f));
        (desc->shape == AMBLE_SHAPE_CYLINDER ? amble_collect_cylinder : amble_collect_capsule)(collector, v3_neg(arm),
                                                                                               arm, desc->radius);
    }
}

static void gather_level(void *user, const amble_gather *gather, amble_collector *collector) {
    const amble_level *level = user;
    for (uint32_t kind = AMBLE_BODY_FIXED; kind <= AMBLE_BODY_KINEMATIC; kind++) {
        if ((gather->kinds & (kind == AMBLE_BODY_FIXED ? AMBLE_GATHER_FIXED : AMBLE_GATHER_MOVING)) == 0) {
            continue;
        }
        struct box_walk walk;
        box_walk_start(&walk, &level->trees[kind], &gather->bounds);
        for (uint32_t slot; box_walk_next(&walk, &slot);) {
            amble_body body;
            amble_body_init(&body, sizeof body);
            describe_level_body(&level->bodies[slot], &body);
            if (amble_collect_body(collector, &body)) {
                gather_shape(&level->bodies[slot].desc, collector);
            }
        }
    }
}

static bool find_level_body(void *user, uint64_t id, float dt, amble_body *body) {
    (void)dt;
    const struct level_body *found = amb_level_find(user, id, NULL);
    if (found != NULL) {
        describe_level_body(found, body);
    }
    return found != NULL;
}

amble_level *amb_level_of_source(const amble_source *source) {
    return source->gather == gather_level ? source->user : NULL;
}

void amb_level_open_source(amble_level *level) {
    amb_own_source_open(&level->own);
    level->own.port.gather = gather_level;
    level->own.port.find_body = find_level_body;
    level->own.clip = amb_level_clip;
}
