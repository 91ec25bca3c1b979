// The half of the collector that deals with bodies. Shapes are in collect_shapes.c.
#include "geometry/collector.h"

#include "base/error.h"
#include "geometry/own_source.h"
#include "geometry/triangle_tree.h"
#include "math/bounds.h"
#include "math/pose.h"

void amble_body_init(amble_body *body, uint32_t size) {
    static const amble_body defaults = {
        .size = sizeof defaults,
        .pose.rotation.w = 1.0f,
        .from.rotation.w = 1.0f,
        .layers.mask = UINT32_MAX,
        .push_limit = AMBLE_NONE,
    };
    if (size == sizeof defaults) {
        *body = defaults;
    } else {
        amb_write_sized(body, size, &defaults, sizeof defaults);
    }
}

void amb_collector_run(amble_collector *collector, const amble_source *source) {
    collector->stage = COLLECT_NO_BODY;
    collector->amend = NULL;
    collector->borrows = collector->may_borrow && own_source_of(source) != NULL;
    source->gather(source->user, &collector->gather, collector);
}

void amb_collector_refuse(amble_collector *collector, amble_status status, const char *what) {
    if (collector->failure->status != AMBLE_OK) {
        return;
    }
    if (collector->stage == COLLECT_TAKING) {
        amb_fail(collector->failure, status, "source %u, body %llu: %s", (unsigned)collector->source,
                 (unsigned long long)collector->owner.surface.body, what);
    } else {
        amb_fail(collector->failure, status, "source %u: %s", (unsigned)collector->source, what);
    }
    collector->stage = COLLECT_PASSING;
}

static void leave_out(const amble_collector *collector, const char *message) {
    struct unread *unread = collector->unread;
    amble_surface surface = collector->owner.surface;
    if (unread->error.status == AMBLE_OK && !amb_unread_is_known(collector->reported, surface)) {
        unread->surface = surface;
        unread->fresh = true;
        amb_fail(&unread->error, AMBLE_UNSUPPORTED, "source %u, body %llu is left out: %s", (unsigned)surface.source,
                 (unsigned long long)surface.body, message);
    }
}

void amble_collect_failure(amble_collector *collector, amble_status status, const char *message) {
    message = message != NULL ? message : "failed";
    if (status == AMBLE_UNSUPPORTED && collector->stage == COLLECT_TAKING) {
        leave_out(collector, message);
        return;
    }
    collector->stage = COLLECT_PASSING; // It need not be about the last body.
    amb_collector_refuse(collector, status == AMBLE_OK ? AMBLE_INVALID : status, message);
}

bool amb_collector_is_taking(amble_collector *collector) {
    if (collector->stage == COLLECT_NO_BODY) {
        amb_collector_refuse(collector, AMBLE_INVALID, "amble_collect_body() must come before the body's shapes");
    }
    return collector->stage == COLLECT_TAKING;
}

static void collector_overflow(amble_collector *collector, uint32_t capacity, const char *things) {
    const amble_bounds *box = &collector->gather.bounds;
    double half = 0.5 * (double)collector->per_metre;
    amb_fail(collector->failure, AMBLE_OVERFLOW,
             "more than %u %s are in reach of (%.2f, %.2f, %.2f); raise the world's max_primitives", (unsigned)capacity,
             things, half * (box->min.x + box->max.x), half * (box->min.y + box->max.y),
             half * (box->min.z + box->max.z));
    collector->stage = COLLECT_PASSING;
}

bool amb_collector_reserve(amble_collector *collector, uint32_t count) {
    struct primitive_set *set = collector->set;
    if (count > set->capacity - set->count) {
        collector_overflow(collector, set->capacity, "primitives");
        return false;
    }
    // Each owner has a primitive, so there is room for it too.
    if (!collector->owner_stored) {
        set->owners[set->owner_count++] = collector->owner;
        set->traits |= collector->owner.traits;
        collector->owner_stored = true;
    }
    return true;
}

// Round all that is under a node.
static struct extent placed_bounds(const amble_collector *collector, const struct tree_node *node) {
    struct extent own = extent_empty();
    for (int i = 0; i < 4; i++) {
        own = node->min[0][i] <= node->max[0][i] ? extent_join(own, tree_child_box(node, i)) : own;
    }
    const struct shape_frame *frame = &collector->frame;
    wide3 middle = w3_times(w3_scale(w3_add(w3_of(own.min), w3_of(own.max)), 0.5), collector->scale);
    wide3 half = w3_times(w3_scale(w3_sub(w3_of(own.max), w3_of(own.min)), 0.5), w3_sizes(collector->scale));
    wide3 reach = w3_along(w3_along(w3_scale(w3_sizes(frame->axis[0]), half.x), w3_sizes(frame->axis[1]), half.y),
                           w3_sizes(frame->axis[2]), half.z);
    middle = frame_place(frame, middle);
    return (struct extent){w3_round(w3_sub(middle, reach)), w3_round(w3_add(middle, reach))};
}

struct patch *amb_collector_borrow(amble_collector *collector, const struct triangle_tree *tree, uint32_t node) {
    struct primitive_set *set = collector->set;
    if (collector->stage != COLLECT_TAKING) {
        return NULL;
    }
    if (set->patch_count == set->capacity / SET_PATCH_SHARE) {
        collector_overflow(collector, set->patch_count, "fine meshes");
        return NULL;
    }
    wide3 reach = w3_times(w3_of(v3_max(tree->box.max, v3_neg(tree->box.min))), w3_sizes(collector->scale));
    set->traits |= collector->owner.traits;
    set->patches[set->patch_count] = (struct patch){placed_bounds(collector, &tree->nodes[node]),
                                                    tree,
                                                    node,
                                                    collector->owner,
                                                    collector->frame,
                                                    collector->scale,
                                                    .size = (float)max_d(reach.x, max_d(reach.y, reach.z))};
    return &set->patches[set->patch_count++];
}

static const char *dynamic_body_fault(const amble_body *body) {
    if (!point_in_range(body->centre_of_mass)) {
        return "centre_of_mass is not finite, or is out of range";
    }
    if (!speed_in_range(body->velocity) || !speed_in_range(body->spin)) {
        return "velocity or spin is not finite, or is too great";
    }
    if (!finite_f(body->inverse_mass) || body->inverse_mass < 0.0f) {
        return "inverse_mass must be finite and not negative";
    }
    const vec3 *rows = body->inverse_inertia;
    return v3_finite(rows[0]) && v3_finite(rows[1]) && v3_finite(rows[2]) ? NULL : "inverse_inertia is not finite";
}

static const char *collected_body_fault(const amble_body *body) {
    if (body->id == 0) {
        return "id must not be 0";
    }
    if (!pose_valid(&body->pose)) {
        return "pose needs a finite position in range and a unit quaternion";
    }
    if (body->push_limit != AMBLE_NONE && (!finite_f(body->push_limit) || body->push_limit < 0.0f)) {
        return "push_limit must be AMBLE_NONE, or finite and not negative";
    }
    if (!speed_in_range(body->surface_velocity)) {
        return "surface_velocity is not finite, or is too great";
    }
    switch (body->kind) {
    case AMBLE_BODY_FIXED:
        return NULL;
    case AMBLE_BODY_KINEMATIC:
        return pose_valid(&body->from) ? NULL : "from needs a finite position in range and a unit quaternion";
    case AMBLE_BODY_DYNAMIC:
        return dynamic_body_fault(body);
    default:
        return "kind is not one of AMBLE_BODY_FIXED, _KINEMATIC and _DYNAMIC";
    }
}

bool amb_find_body(const struct source_list *sources, amble_surface surface, float dt, amble_body *body,
                   const char **fault) {
    const amble_source *source = surface.source < sources->count ? &sources->items[surface.source] : NULL;
    amble_body_init(body, sizeof *body);
    if (source == NULL || source->find_body == NULL || !source->find_body(source->user, surface.body, dt, body)) {
        return false;
    }
    *fault = collected_body_fault(body);
    return *fault == NULL;
}

vec3 amb_belt_at(const struct source_list *sources, amble_surface surface, const amble_body *body, amble_point at,
                 vec3 normal) {
    const amble_source *source = &sources->items[surface.source];
    vec3 belt = source->surface_velocity != NULL ? source->surface_velocity(source->user, surface.body, at, normal)
                                                 : body->surface_velocity;
    return speed_in_range(belt) ? belt : v3_zero();
}

static uint32_t collected_body_traits(const amble_body *body) {
    uint32_t traits = (body->flags & (TRAIT_ONE_WAY | TRAIT_LADDER)) | (body->push_limit >= 0.0f ? TRAIT_SOFT : 0U);
    traits = (body->flags & TRAIT_CLIMBABLE) != 0 ? TRAIT_CLIMBABLE | TRAIT_ONE_WAY : traits;
    traits |= (uint32_t)TRAIT_FIXED << body->kind;
    return traits | (v3_is_zero(body->surface_velocity) ? 0U : TRAIT_CONVEYOR);
}

static inline struct shape_frame frame_of(amble_quat rotation, wide3 position) {
    if (rotation.x == 0.0f && rotation.y == 0.0f && rotation.z == 0.0f) {
        return (struct shape_frame){{{1.0, 0.0, 0.0}, {0.0, 1.0, 0.0}, {0.0, 0.0, 1.0}}, position, false};
    }
    struct rotation turn = amb_rotation(rotation);
    struct shape_frame frame = {.position = position, .turned = true};
    for (int i = 0; i < 3; i++) {
        frame.axis[i] = (wide3){turn.row[0][i], turn.row[1][i], turn.row[2][i]};
    }
    return frame;
}

static void note_moving_body(amble_collector *collector, const amble_body *body) {
    struct nearby_bodies *moving = collector->moving;
    if (moving->count == moving->capacity) {
        collector_overflow(collector, moving->capacity, "moving bodies");
        return;
    }
    moving->items[moving->count++] = (struct nearby_body){
        .surface = collector->owner.surface,
        .traits = collector->owner.traits,
        .from = body->kind == AMBLE_BODY_KINEMATIC ? body->from : body->pose,
        .pose = body->pose,
    };
}

// The body itself, or one from an earlier release filled out in `whole`. NULL if it is neither.
static const amble_body *at_full_size(const amble_body *body, amble_body *whole) {
    if (body == NULL || body->size == sizeof *body) {
        return body;
    }
    *whole = amble_default_body();
    return AMB_READ_SIZED(amble_body, whole, body, NULL) == AMBLE_OK ? whole : NULL;
}

bool amble_collect_body(amble_collector *collector, const amble_body *body) {
    collector->stage = COLLECT_PASSING;
    if (collector->failure->status != AMBLE_OK) {
        return false;
    }
    amble_body whole;
    body = at_full_size(body, &whole);
    if (body == NULL) {
        amb_collector_refuse(collector, AMBLE_INVALID, "a body must start from amble_default_body()");
        return false;
    }
    uint32_t kind = body->kind == AMBLE_BODY_FIXED ? AMBLE_GATHER_FIXED : AMBLE_GATHER_MOVING;
    if ((collector->gather.kinds & kind) == 0 || !amble_layers_meet(collector->gather.layers, body->layers)) {
        return false;
    }

    if (collector->set == NULL) {
        collector->failure->status = AMBLE_OVERFLOW;
        return false;
    }

    if (collector->amend != NULL) {
        whole = *body;
        collector->amend(collector->amend_user, &whole);
        body = &whole;
    }
    collector->stage = COLLECT_TAKING;
    collector->owner.surface = (amble_surface){body->id, collector->source, body->material};
    const char *fault = collected_body_fault(body);
    if (fault != NULL) {
        amb_collector_refuse(collector, AMBLE_INVALID, fault);
        return false;
    }
    collector->owner.push_limit = body->push_limit;
    collector->owner.traits = collected_body_traits(body);
    collector->owner_stored = false;
    wide3 position = w3_sub(body->pose.position, collector->origin);
    collector->frame = collector->body = frame_of(
        body->pose.rotation, body->kind == AMBLE_BODY_DYNAMIC ? point_add(position, collector->carry) : position);
    collector->scale = (wide3){1.0, 1.0, 1.0};
    if (kind == AMBLE_GATHER_MOVING) {
        note_moving_body(collector, body);
    }
    return collector->stage == COLLECT_TAKING;
}

void amble_collect_frame(amble_collector *collector, amble_pose frame, amble_vec3 scale) {
    if (!amb_collector_is_taking(collector)) {
        return;
    }
    if (!pose_valid(&frame) || !v3_finite(scale)) {
        amb_collector_refuse(collector, AMBLE_INVALID,
                             "a frame needs a finite position in range, a unit quaternion and a finite scale");
        return;
    }
    collector->frame = frame_of(frame.rotation, frame_place(&collector->body, frame.position));
    for (int i = 0; i < 3; i++) {
        collector->frame.axis[i] = frame_turn(&collector->body, collector->frame.axis[i]);
    }
    collector->frame.turned |= collector->body.turned;
    collector->scale = w3_of(scale);
}

amble_bounds amble_collector_bounds(const amble_collector *collector) {
    if (collector->stage != COLLECT_TAKING) {
        return collector->gather.bounds;
    }
    const amble_bounds *box = &collector->kept_bounds;
    wide3 half = w3_scale(w3_sub(box->max, box->min), 0.5);
    wide3 middle = w3_sub(w3_sub(w3_add(box->min, half), collector->origin), collector->frame.position);
    const double scale[3] = {collector->scale.x, collector->scale.y, collector->scale.z};
    double centre[3];
    double reach[3];
    for (int i = 0; i < 3; i++) {
        wide3 axis = collector->frame.axis[i];
        bool flat = fabs(scale[i]) < 1e-20;
        centre[i] = flat ? 0.0 : w3_dot(axis, middle) / scale[i];
        reach[i] =
            flat ? 1e30 : (fabs(axis.x) * half.x + fabs(axis.y) * half.y + fabs(axis.z) * half.z) / fabs(scale[i]);
    }
    return bounds_about((wide3){centre[0], centre[1], centre[2]}, (wide3){reach[0], reach[1], reach[2]});
}

void amble_collect_material(amble_collector *collector, uint32_t material) {
    if (amb_collector_is_taking(collector) && material != collector->owner.surface.material) {
        collector->owner.surface.material = material;
        collector->owner_stored = false;
    }
}
