// Triggers. Each visitor is a capsule or a box, swept along its path as the trigger sees it.
#include "math/bounds.h"
#include "math/pose.h"
#include "query/passage.h"
#include "scene/outline.h"
#include "simulation/simulation.h"

#include <amble/mover.h>

struct visitor {
    amble_capsule capsule; // In the entity's frame. For a box, the ball round it.
    amble_layers layers;
    bool is_box;
    struct box box; // In the world.
};

// A body that is not round counts as the capsule that fills its box.
static struct visitor visitor_of(const struct entity *entity) {
    if (entity->actor.character != NULL) {
        amble_view view = amble_character_view(entity->actor.character);
        amble_character_desc desc = {.size = sizeof desc};
        amble_character_describe(entity->actor.character, &desc);
        if (desc.shape == AMBLE_SHAPE_BOX) {
            vec3 half = v3(view.radius, 0.5f * view.height, view.radius);
            vec3 centre = v3(0, desc.skin + half.y, 0);
            return (struct visitor){{centre, centre, v3_length(half)}, desc.layers, true, amb_box_along(view.up, half)};
        }
        return (struct visitor){
            .capsule = {{0, desc.skin + view.radius, 0}, {0, desc.skin + view.height - view.radius, 0}, view.radius},
            .layers = desc.layers};
    }
    const struct scene_shape *shape = &entity->object->body->shape;
    vec3 half = shape->half;
    float radius = min_f(half.x, min_f(half.y, half.z));
    float longest = max_f(half.x, max_f(half.y, half.z));
    vec3 axis = v3(half.x == longest, half.x != longest && half.y == longest, half.x != longest && half.y != longest);
    return (struct visitor){.capsule = {v3_along(shape->offset, axis, radius - longest),
                                        v3_along(shape->offset, axis, longest - radius), radius},
                            .layers = entity->object->body->layers};
}

static bool senses(const struct scene_trigger *trigger, amble_layers visitor) {
    return trigger->has_mask ? visitor.membership == 0 || (trigger->layers.mask & visitor.membership) != 0
                             : amble_layers_meet(trigger->layers, visitor);
}

static bool is_that_trigger(void *user, uint64_t tag, amble_surface surface) {
    (void)user;
    return surface.body == tag;
}

static amble_point as_seen_by(const amble_pose *trigger, const amble_pose *visitor, vec3 local) {
    return amb_pose_to_local(trigger, amb_pose_to_world(visitor, w3_of(local)));
}

// Whether a visitor is in it at the end of the tick, or else has passed through.
static bool sense(const amble_simulation *simulation, const struct entity *trigger, const struct entity *visitor,
                  const struct visitor *form, bool *stays) {
    amble_capsule capsule = form->capsule;
    amble_point end = as_seen_by(&trigger->state.pose, &visitor->state.pose, capsule.a);
    amble_point start = as_seen_by(&trigger->state.previous, &visitor->state.previous, capsule.a);
    amble_bounds path = bounds_join((amble_bounds){start, start}, (amble_bounds){end, end});
    path = bounds_grow(path, (double)(v3_length(v3_sub(capsule.b, capsule.a)) + capsule.radius));
    amble_bounds shape = amb_shape_bounds(trigger->object, &trigger->object->trigger->shape);
    if (!bounds_meet(&path, &shape)) {
        return false;
    }
    amble_body_desc placed = {.size = sizeof placed};
    amble_level_describe(simulation->trigger_level, trigger->trigger, &placed, NULL);
    amble_query query = amble_default_query(w3_add(end, placed.pose.position));
    query.tag = trigger->trigger;
    query.filter = is_that_trigger;
    vec3 back = v3_limit(point_sub(start, end), 0.99f * AMBLE_MAX_CAST);
    if (form->is_box) {
        struct box box = form->box;
        for (int i = 0; i < 3; i++) {
            box.axes[i] = quat_rotate(quat_inverse(trigger->state.pose.rotation), box.axes[i]);
        }
        box.turned = true;
        enum passage passage;
        amb_find_passage(simulation->trigger_world, &query, box, back, &passage, NULL);
        *stays = passage == PASSAGE_INSIDE;
        return passage != PASSAGE_NONE;
    }
    amble_capsule local = {v3_zero(), point_sub(as_seen_by(&trigger->state.pose, &visitor->state.pose, capsule.b), end),
                           capsule.radius};

    amble_plane plane;
    uint32_t inside = 0;
    amble_hit hit = {.fraction = 1};
    amble_collide(simulation->trigger_world, &query, local, 0, 0, &plane, 1, &inside, NULL);
    if (inside == 0) {
        // Backward from the end, which is known to be outside.
        amble_cast_capsule(simulation->trigger_world, &query, local, back, &hit, NULL);
    }
    *stays = inside > 0;
    return inside > 0 || hit.surface.body != 0;
}

// All that lies within `reach` of the entity's origin at some time in the tick.
static amble_bounds swept_bounds(const struct entity *entity, double reach) {
    amble_point from = entity->state.previous.position;
    amble_point to = entity->state.pose.position;
    return bounds_grow(bounds_join((amble_bounds){from, from}, (amble_bounds){to, to}), 1.001 * reach + 0.01);
}

static bool plant_visitors(amble_simulation *simulation) {
    struct box_tree *tree = &simulation->visitors;
    amb_box_tree_empty(tree);
    for (uint32_t i = 0; i < simulation->active.count; i++) {
        const struct entity *visitor = simulation->active.items[i];
        if (!visitor->state.alive || !entity_moves(visitor)) {
            continue;
        }
        if (!amb_box_tree_reserve(tree, &simulation->allocator)) {
            return false;
        }
        amble_capsule capsule = visitor_of(visitor).capsule;
        float reach = v3_length(capsule.a) + v3_length(v3_sub(capsule.b, capsule.a)) + capsule.radius;
        amb_box_tree_insert(tree, swept_bounds(visitor, (double)reach), i);
    }
    return true;
}

static void sense_visitors(amble_simulation *simulation, const struct entity *trigger) {
    amble_bounds shape = amb_shape_bounds(trigger->object, &trigger->object->trigger->shape);
    double reach = 0.5 * (w3_length(w3_add(shape.min, shape.max)) + w3_length(w3_sub(shape.max, shape.min)));
    amble_bounds swept = swept_bounds(trigger, reach);
    struct box_walk walk;
    box_walk_start(&walk, &simulation->visitors, &swept);
    for (uint32_t i; box_walk_next(&walk, &i);) {
        const struct entity *visitor = simulation->active.items[i];
        struct visitor form = visitor_of(visitor);
        bool stays = false;
        if (trigger != visitor && senses(trigger->object->trigger, form.layers) &&
            sense(simulation, trigger, visitor, &form, &stays)) {
            amb_add_contact(&simulation->contacts,
                            (amble_contact){visitor->id, trigger->id, visitor->state.pose.position, v3_zero(), 0,
                                            stays ? AMBLE_CONTACT_BEGIN : AMBLE_CONTACT_END, true});
        }
    }
}

// The scene's own trigger keeps the place on its parent that it started in. A copy has no parent.
static void follow_parent(const amble_simulation *simulation, struct entity *trigger) {
    const struct entity *parent = living_entity(simulation, trigger->object->carrier);
    if (parent != NULL && trigger->id <= simulation->scene->object_count) {
        const amble_pose *own = &trigger->object->pose;
        const amble_pose *first = &parent->object->pose;
        amble_point at = amb_pose_to_local(first, own->position);
        amble_quat turn = quat_mul(quat_inverse(first->rotation), own->rotation);
        // From where the parent began the tick, so that its teleport sweeps nothing.
        const amble_pose *from = &parent->state.previous;
        const amble_pose *to = &parent->state.pose;
        trigger->state.previous =
            (amble_pose){amb_pose_to_world(from, at), amb_quat_unit(quat_mul(from->rotation, turn))};
        trigger->state.pose = (amble_pose){amb_pose_to_world(to, at), amb_quat_unit(quat_mul(to->rotation, turn))};
    }
}

void amb_sense_triggers(amble_simulation *simulation) {
    if (simulation->triggers.count > 0 && !plant_visitors(simulation)) {
        simulation->contacts.exhausted = true;
    }
    for (uint32_t i = 0; i < simulation->triggers.count; i++) {
        if (simulation->triggers.items[i]->state.alive) {
            follow_parent(simulation, simulation->triggers.items[i]);
            sense_visitors(simulation, simulation->triggers.items[i]);
        }
    }
}

bool amb_trigger_holds(const amble_simulation *simulation, struct entity *trigger, const amble_character *character) {
    struct entity visitor = {.actor.character = (amble_character *)character};
    amb_entity_read_character(&visitor);
    visitor.state.previous = visitor.state.pose;
    struct visitor form = visitor_of(&visitor);
    follow_parent(simulation, trigger);
    bool stays = false;
    return senses(trigger->object->trigger, form.layers) && sense(simulation, trigger, &visitor, &form, &stays) &&
           stays;
}
