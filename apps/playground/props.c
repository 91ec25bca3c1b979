#include "props.h"

#include "base/memory.h"
#include "math/pose.h"
#include "math/wide.h"
#include "palette.h"

#define FIELD_COLOUR 0x93B87AFFu
#define FIELD_QUARTER 30 // Square metres: a plain body over four times as broad is green.
#define RUNG_GAP 0.35f
#define MOST_RUNGS 64

void props_add(struct picture *picture, struct prop prop) {
    vec3 corner = v3_max(v3_neg(prop.mesh->min), prop.mesh->max);
    float radius = v3_length(v3(corner.x * prop.scale.x, corner.y * prop.scale.y, corner.z * prop.scale.z));
    if (!lens_may_see(&picture->lens, prop.pose.position, radius, picture->aspect)) {
        return;
    }
    struct prop *props =
        amb_grow(&(amble_allocator){0}, picture->props, &picture->capacity, picture->count + 1, sizeof prop);
    if (props != NULL) {
        picture->props = props;
        props[picture->count++] = prop;
    }
}

static amble_pose pose_within(const amble_pose *frame, vec3 offset) {
    return (amble_pose){amb_pose_to_world(frame, w3_of(offset)), frame->rotation};
}

void props_add_capsule(struct picture *picture, const amble_pose *frame, vec3 a, vec3 b, float radius,
                       uint32_t colour) {
    struct prop prop = {&picture->solids[SOLID_BALL], pose_within(frame, a), v3_scale(v3(2, 2, 2), radius), colour,
                        (colour & 255) == 255 ? FINISH_PLAIN : FINISH_GLASS};
    props_add(picture, prop);
    if (v3_equal(a, b)) {
        return;
    }
    prop.pose = pose_within(frame, b);
    props_add(picture, prop);
    prop.mesh = &picture->solids[SOLID_CYLINDER];
    prop.pose = pose_within(frame, v3_scale(v3_add(a, b), 0.5f));
    prop.pose.rotation = quat_mul(frame->rotation, amb_quat_between(v3(0, 1, 0), v3_unit(v3_sub(b, a))));
    prop.scale.y = v3_length(v3_sub(b, a));
    props_add(picture, prop);
}

// What collides is drawn, which need not be the object's mesh.
static void add_shape(struct picture *picture, const struct scene_object *object, const struct scene_shape *shape,
                      const amble_pose *pose, uint32_t colour, enum finish finish) {
    static const enum solid solids[] = {
        [SCENE_SHAPE_BOX] = SOLID_BLOCK, [SCENE_SHAPE_SPHERE] = SOLID_BALL, [SCENE_SHAPE_CYLINDER] = SOLID_CYLINDER};
    vec3 reach = v3(0, shape->half_height, 0);
    if (shape->kind == SCENE_SHAPE_CAPSULE) {
        props_add_capsule(picture, pose, v3_sub(shape->offset, reach), v3_add(shape->offset, reach), shape->radius,
                          colour);
    } else if (shape->kind == SCENE_SHAPE_HULL || shape->kind == SCENE_SHAPE_MESH) {
        props_add(picture,
                  (struct prop){object->mesh, pose_within(pose, shape->offset), object->scale, colour, finish});
    } else {
        props_add(picture, (struct prop){&picture->solids[solids[shape->kind]], pose_within(pose, shape->offset),
                                         v3_scale(shape->half, 2), colour, finish});
    }
}

static uint32_t with_alpha(uint32_t colour, uint32_t alpha) {
    return (colour & ~255U) | alpha;
}

// It is seen through, since it is not solid, and has rungs.
static void add_region(struct picture *picture, const struct scene_object *object, const amble_pose *pose,
                       uint32_t colour) {
    const struct scene_shape *shape = &object->body->shape;
    add_shape(picture, object, shape, pose, with_alpha(colour, 0x50), FINISH_GLASS);
    int count = shape->kind == SCENE_SHAPE_BOX ? (int)clamp_f(2 * shape->half.y / RUNG_GAP, 1, MOST_RUNGS) : 0;
    float gap = 2 * shape->half.y / (float)(count > 0 ? count : 1);
    for (int i = 0; i < count; i++) {
        struct scene_shape rung = *shape;
        rung.offset.y += shape->half.y - gap * ((float)i + 0.1f);
        rung.half.y = 0.08f * gap;
        add_shape(picture, object, &rung, pose, with_alpha(colour, 0xC0), FINISH_GLASS);
    }
}

// Teeth that run along a conveyor's top, as its surface does.
static void add_teeth(struct picture *picture, const struct scene_body *body, const amble_pose *pose) {
    const struct scene_shape *shape = &body->shape;
    float speed = quat_rotate(quat_inverse(pose->rotation), body->surface_velocity).x;
    int count = (int)clamp_f(2 * shape->half.x / RUNG_GAP, 1, MOST_RUNGS);
    float gap = 2 * shape->half.x / (float)count;
    float height = min_f(0.4f * gap, shape->half.y);
    float phase = speed * picture->seconds / gap;
    for (int i = 0; i + 1 < count; i++) {
        vec3 at = v3(gap * ((float)i + 0.5f + phase - floorf(phase)) - shape->half.x, shape->half.y - height, 0);
        props_add(picture,
                  (struct prop){&picture->solids[SOLID_WEDGE], pose_within(pose, v3_add(shape->offset, at)),
                                v3(speed < 0 ? 0.7f * gap : -0.7f * gap, height, height), 0xF2F5FAFF, FINISH_PLAIN});
    }
}

static void add_body(struct picture *picture, const struct scene_object *object, const amble_pose *pose,
                     uint32_t colour) {
    const struct scene_body *body = object->body;
    bool flat = picture->lens.flat > 0;
    if ((body->flags & AMBLE_BODY_CLIMBABLE) != 0) {
        add_region(picture, object, pose, colour);
        return;
    }
    bool broad =
        !flat && body->shape.kind != SCENE_SHAPE_MESH && body->shape.half.x * body->shape.half.z > FIELD_QUARTER;
    add_shape(picture, object, &body->shape, pose, broad && colour == SOLID_COLOUR ? FIELD_COLOUR : colour,
              body->kind == AMBLE_BODY_FIXED ? FINISH_FIXED : FINISH_MOVING);
    if (flat && body->shape.kind == SCENE_SHAPE_BOX && !v3_is_zero(body->surface_velocity)) {
        add_teeth(picture, body, pose);
    }
    if (flat && body->shape.kind == SCENE_SHAPE_MESH) {
        // Its triangles may enclose nothing, and be edge on.
        props_add(picture, (struct prop){object->mesh, pose_within(pose, body->shape.offset), object->scale, colour,
                                         FINISH_WIRE});
    }
}

static void add_object(struct picture *picture, const struct scene_object *object, const amble_pose *pose) {
    uint32_t colour = paint_of(object).colour;
    bool flat = picture->lens.flat > 0;
    if (object->water != NULL) {
        // In perspective only its surface, since its sides may lie in the banks' own planes.
        struct scene_shape box = object->water->box;
        box.offset.y += flat ? 0 : box.half.y - 0.004f;
        box.half.y = flat ? box.half.y : 0.001f;
        add_shape(picture, object, &box, pose, with_alpha(colour, flat ? 0x90 : 0x60), FINISH_WATER);
    } else if (object->body != NULL) {
        add_body(picture, object, pose, colour);
    } else if (object->trigger != NULL) {
        add_shape(picture, object, &object->trigger->shape, pose, with_alpha(colour, flat ? 0xA0 : 0x30), FINISH_GLASS);
    } else if (object->gravity != NULL && !v3_is_zero(object->gravity->vector)) {
        add_shape(picture, object, &object->gravity->box, pose, with_alpha(colour, 0x20), FINISH_GLASS);
    } else if (object->mesh != NULL) {
        props_add(picture, (struct prop){object->mesh, *pose, object->scale, with_alpha(colour, 0x80), FINISH_GLASS});
    }
}

void props_list(struct picture *picture, const struct game *game, amble_entity unseen) {
    picture->count = 0;
    picture->metre_grid = amble_scene_grid(game->scene, 0) == NULL;
    picture->z_up = game->scene->units.up == AMBLE_UP_Z;
    for (amble_entity entity = 0; (entity = amble_simulation_next(game->simulation, entity)) != 0;) {
        amble_entity_view view = amble_entity_get_view(game->simulation, entity);
        const struct scene_object *object = &game->scene->objects[view.object];
        amble_pose pose = drawn_pose(game, &view);
        if (view.character != NULL && entity != unseen) {
            props_add_figure(picture, view.character, pose,
                             entity == game_watched(game).entity ? 0xF2683CFF : 0x7C83DBFF);
        } else if (view.character == NULL && !object->hidden) {
            add_object(picture, object, &pose);
        }
        // Where up differs from place to place, the player's says nothing of a slope elsewhere.
        picture->up = object->gravity != NULL ? v3_zero() : picture->up;
    }
}
