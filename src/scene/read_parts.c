// An object's body, trigger, path, hinge, gravity and water.
#include "scene/reader.h"

#include "geometry/hull.h"
#include "math/pose.h"
#include "math/wide.h"
#include "scene/units.h"

#define SHAPE_KEYS "shape half radius half_height offset"

struct part_reader {
    struct reader *reader;
    const amble_scene *scene;
    struct scene_object *object;
    const struct toml_value *table;
};

static const struct toml_value *key(const struct part_reader *part, const char *name) {
    return amb_toml_find(part->table, name);
}

// Moves on to one of the object's tables, and returns zeroed memory for it; or NULL if it is not there.
static void *open_part(struct part_reader *part, const struct toml_value *object, const char *name, const char *keys,
                       size_t size) {
    part->table = amb_toml_find(object, name);
    if (!amb_read_table(part->reader, part->table)) {
        return NULL;
    }
    amb_check_keys(part->reader, part->table, keys, "color colour material sound");
    return amb_arena_take(part->reader->kept, 1, size);
}

static void refuse_part(const struct part_reader *part, const char *message) {
    amb_note(part->reader, AMBLE_INVALID, part->table->key_place, "%s", message);
}

// The box round its scaled mesh. With no mesh, that of a block.
static struct scene_shape box_of(const struct scene_object *object) {
    bool has_mesh = object->mesh != NULL && object->mesh->triangle_count > 0;
    wide3 low = w3_times(has_mesh ? w3_of(object->mesh->min) : (wide3){-0.5, -0.5, -0.5}, w3_of(object->scale));
    wide3 high = w3_times(has_mesh ? w3_of(object->mesh->max) : (wide3){0.5, 0.5, 0.5}, w3_of(object->scale));
    vec3 half = w3_round(w3_scale(w3_sub(high, low), 0.5));
    return (struct scene_shape){.offset = w3_round(w3_scale(w3_add(low, high), 0.5)),
                                .half = v3_max(half, v3_neg(half))};
}

static struct scene_shape read_shape(const struct part_reader *part) {
    static const char *const words[] = {"box", "sphere", "capsule", "cylinder", "hull", "mesh", NULL};
    struct reader *reader = part->reader;
    struct scene_shape shape = box_of(part->object);
    uint32_t kind = SCENE_SHAPE_BOX;
    amb_read_word(reader, key(part, "shape"), words, &kind);
    shape.kind = (enum scene_shape_kind)kind;
    if (amb_read_lengths(reader, key(part, "half"), SCENE_MAX_SIZE, &shape.half)) {
        if (min_f(shape.half.x, min_f(shape.half.y, shape.half.z)) <= 0) {
            amb_note(reader, AMBLE_INVALID, key(part, "half")->start, "each part of half must be more than 0");
        }
        shape.half = amb_upright_vector(reader->units, shape.half);
        shape.half.z = abs_f(shape.half.z);
    }
    shape.radius = max_f(max_f(shape.half.x, shape.half.z), kind == SCENE_SHAPE_SPHERE ? shape.half.y : 0);
    amb_read_length(reader, key(part, "radius"), SCENE_MIN_SIZE, SCENE_MAX_SIZE, &shape.radius);
    shape.half_height =
        kind == SCENE_SHAPE_CYLINDER ? max_f(shape.half.y, 1e-6f) : max_f(shape.half.y - shape.radius, 0);
    amb_read_length(reader, key(part, "half_height"), kind == SCENE_SHAPE_CYLINDER ? 2 * SCENE_MIN_SIZE : 0,
                    SCENE_MAX_SIZE, &shape.half_height);
    if (kind >= SCENE_SHAPE_HULL) {
        shape.offset = v3_zero();
        if (part->object->mesh == NULL) {
            refuse_part(part, "a hull or mesh shape needs the object to have a mesh");
        }
    } else if (kind != SCENE_SHAPE_BOX) {
        shape.half_height = kind == SCENE_SHAPE_SPHERE ? 0 : shape.half_height;
        shape.half =
            v3(shape.radius, shape.half_height + (kind == SCENE_SHAPE_CYLINDER ? 0 : shape.radius), shape.radius);
    }
    if (amb_read_lengths(reader, key(part, "offset"), SCENE_MAX_SIZE, &shape.offset)) {
        shape.offset = amb_upright_vector(reader->units, shape.offset);
    }
    return shape;
}

static double hull_volume(const struct part_reader *part) {
    const struct scene_mesh *mesh = part->object->mesh;
    struct convex_hull hull;
    amble_error error;
    if (mesh == NULL || mesh->triangle_count == 0) {
        return 1;
    }
    if (amb_convex_hull_build(&hull, mesh->vertices, mesh->vertex_count, &part->reader->options.allocator, &error) !=
        AMBLE_OK) {
        amb_note(part->reader, error.status, part->table->key_place, "%s", error.message);
        return 1;
    }
    double volume = 0;
    for (const uint32_t *index = hull.indices; index < hull.indices + 3 * (size_t)hull.triangle_count && !hull.flat;
         index += 3) {
        volume += w3_dot(w3_of(hull.vertices[index[0]]),
                         w3_cross(w3_of(hull.vertices[index[1]]), w3_of(hull.vertices[index[2]]))) /
                  6;
    }
    amb_convex_hull_release(&hull, &part->reader->options.allocator);
    wide3 scale = w3_of(part->object->scale);
    return fabs(volume * scale.x * scale.y * scale.z);
}

static double volume_of(const struct part_reader *part, const struct scene_shape *shape) {
    wide3 half = w3_of(shape->half);
    double disc = (double)AMB_PI * half.x * half.x;
    switch (shape->kind) {
    case SCENE_SHAPE_SPHERE:
    case SCENE_SHAPE_CAPSULE:
        return disc * (2 * (double)shape->half_height + 4 * half.x / 3);
    case SCENE_SHAPE_CYLINDER:
        return disc * 2 * half.y;
    case SCENE_SHAPE_HULL:
        return hull_volume(part);
    default:
        return 8 * half.x * half.y * half.z;
    }
}

static void read_matter(const struct part_reader *part, struct scene_body *body) {
    struct reader *reader = part->reader;
    double volume = volume_of(part, &body->shape);
    amb_read_float(reader, key(part, "density"), 1e-6, 1e6, &body->density);
    body->mass = (float)fmin(fmax((double)body->density * volume, 1e-9), 1e12);
    amb_read_float(reader, key(part, "mass"), 1e-6, 1e12, &body->mass);
    amb_read_float(reader, key(part, "friction"), 0, 1e3, &body->friction);
    amb_read_float(reader, key(part, "restitution"), 0, 1, &body->restitution);
    amb_read_float(reader, key(part, "gravity_scale"), -1e3, 1e3, &body->gravity_scale);
    const struct toml_value *damping = key(part, "damping");
    double both[2] = {0, 0};
    if (damping != NULL && damping->type != TOML_ARRAY) {
        amb_read_double(reader, damping, 0, 1e3, &both[0]);
        both[1] = both[0];
    } else if (damping != NULL && amb_read_doubles(reader, damping, 2, 1e3, both) && (both[0] < 0 || both[1] < 0)) {
        amb_note(reader, AMBLE_INVALID, damping->start, "damping must not be negative");
    }
    body->linear_damping = (float)both[0];
    body->angular_damping = (float)both[1];
    if (amb_read_bool(reader, key(part, "ccd"), &body->ccd)) {
        body->ccd_place = key(part, "ccd")->key_place;
    }
    if (body->kind == AMBLE_BODY_DYNAMIC && (body->shape.kind == SCENE_SHAPE_MESH || volume <= 0)) {
        refuse_part(part, volume <= 0 ? "a dynamic body's shape must not be flat"
                                      : "a mesh shape cannot be dynamic; set kind, or use a hull");
    }
}

static void read_body(const struct part_reader *part, struct scene_body *body) {
    static const char *const kinds[] = {"fixed", "kinematic", "dynamic", NULL};
    const double fastest = 0.5 * (double)AMBLE_MAX_SPEED;
    struct reader *reader = part->reader;
    *body = (struct scene_body){.kind = AMBLE_BODY_DYNAMIC,
                                .shape = read_shape(part),
                                .layers.mask = UINT32_MAX,
                                .material = {1, 1},
                                .density = 1,
                                .friction = 0.5f,
                                .gravity_scale = 1,
                                .push_limit = AMBLE_NONE,
                                .place = part->table->key_place};
    amb_read_word(reader, key(part, "kind"), kinds, &body->kind);
    read_matter(part, body);
    amb_read_layer(reader, part->scene, key(part, "layer"), &body->layers);
    amb_read_lengths(reader, key(part, "velocity"), fastest, &body->velocity);
    amb_read_vector(reader, key(part, "spin"), 1e5, &body->spin);
    body->spin = w3_round(w3_scale(w3_of(body->spin), SCENE_DEGREE));
    amb_read_lengths(reader, key(part, "surface_velocity"), fastest, &body->surface_velocity);
    amb_read_length(reader, key(part, "push_limit"), 0, fastest, &body->push_limit);
    amb_read_float(reader, key(part, "pace"), 0, 1e3, &body->material.speed);
    amb_read_float(reader, key(part, "grip"), 0, 1e3, &body->material.grip);
    bool one_way = false;
    bool ladder = false;
    bool climbable = false;
    amb_read_bool(reader, key(part, "one_way"), &one_way);
    amb_read_bool(reader, key(part, "ladder"), &ladder);
    amb_read_bool(reader, key(part, "climbable"), &climbable);
    body->flags = (one_way ? AMBLE_BODY_ONE_WAY : 0U) | (ladder ? AMBLE_BODY_LADDER : 0U) |
                  (climbable ? AMBLE_BODY_CLIMBABLE : 0U);
    if (climbable && ladder) {
        amb_note(reader, AMBLE_INVALID, body->place, "a ladder is solid and a climbable body is not; choose one");
    }
    if (body->kind == AMBLE_BODY_FIXED && (!v3_is_zero(body->velocity) || !v3_is_zero(body->spin))) {
        amb_note(reader, AMBLE_OK, body->place,
                 "a fixed body does not move; make it kinematic, or give it a surface_velocity");
    }
}

static void read_trigger(const struct part_reader *part, struct scene_trigger *trigger) {
    *trigger = (struct scene_trigger){read_shape(part), {0, UINT32_MAX}, false};
    amb_read_layer(part->reader, part->scene, key(part, "layer"), &trigger->layers);
    const struct toml_value *mask = key(part, "mask");
    if (mask == NULL) {
        return;
    }
    trigger->has_mask = true;
    trigger->layers.mask = 0;
    for (uint32_t i = 0; i < (mask->type == TOML_ARRAY ? mask->count : 1); i++) {
        amble_layers sensed = {0, 0};
        amb_read_layer(part->reader, part->scene, mask->type == TOML_ARRAY ? &mask->items[i] : mask, &sensed);
        trigger->layers.mask |= sensed.membership;
    }
}

static void read_path(const struct part_reader *part, struct scene_path *path) {
    const struct scene_object *object = part->object;
    bool read = amb_read_place(part->reader, key(part, "to"), &path->to);
    read = amb_read_double(part->reader, key(part, "period"), 1e-3, 1e9, &path->period) && read;
    if (key(part, "to") == NULL || key(part, "period") == NULL) {
        refuse_part(part, "a path needs to and period");
    } else if (object->body == NULL || object->body->kind != AMBLE_BODY_KINEMATIC) {
        refuse_part(part, "a path needs a kinematic body");
    } else if (read &&
               2 * w3_length(w3_sub(path->to, object->pose.position)) > path->period * (double)AMBLE_MAX_SPEED) {
        refuse_part(part, "the path is faster than 10,000 m/s");
    }
}

static void read_hinge(const struct part_reader *part, struct scene_hinge *hinge) {
    const struct scene_object *object = part->object;
    *hinge = (struct scene_hinge){.anchor = object->pose.position,
                                  .axis = part->reader->units.up == AMBLE_UP_Z ? v3(0, -1, 0) : v3(0, 0, 1)};
    amb_read_place(part->reader, key(part, "at"), &hinge->anchor);
    amb_read_vector(part->reader, key(part, "axis"), SCENE_MAX_SIZE, &hinge->axis);
    hinge->axis = v3_unit(hinge->axis);
    double limits[2] = {0, 0};
    hinge->limited = amb_read_doubles(part->reader, key(part, "limits"), 2, 179, limits);
    hinge->lower = (float)limits[0] * AMB_DEGREE;
    hinge->upper = (float)limits[1] * AMB_DEGREE;
    if (object->body == NULL || object->body->kind != AMBLE_BODY_DYNAMIC) {
        refuse_part(part, "a hinge needs a dynamic body");
    } else if (v3_is_zero(hinge->axis) || limits[0] > 0 || limits[1] < 0) {
        refuse_part(part, "a hinge needs an axis that is not zero, and limits on either side of 0");
    }
}

static void read_gravity(const struct part_reader *part, struct scene_gravity *gravity) {
    gravity->box = box_of(part->object);
    amb_read_length(part->reader, key(part, "strength"), -SCENE_MAX_ACCELERATION, SCENE_MAX_ACCELERATION,
                    &gravity->strength);
    amb_read_length(part->reader, key(part, "radius"), 0, AMBLE_MAX_COORDINATE, &gravity->radius);
    amb_read_lengths(part->reader, key(part, "vector"), SCENE_MAX_ACCELERATION, &gravity->vector);
    amb_read_bool(part->reader, key(part, "replace"), &gravity->replaces);
    bool zone = key(part, "vector") != NULL;
    if ((key(part, "strength") != NULL) == zone || (key(part, "radius") != NULL) == zone) {
        refuse_part(part, "gravity needs either strength and radius, or vector");
    }
}

void amb_read_parts(struct reader *reader, const amble_scene *scene, const struct toml_value *table,
                    struct scene_object *object) {
    struct part_reader part = {reader, scene, object, NULL};
    struct scene_body *body =
        open_part(&part, table, "body",
                  "kind " SHAPE_KEYS " density mass friction restitution velocity spin gravity_scale damping ccd "
                  "layer push_limit one_way surface_velocity ladder climbable pace grip",
                  sizeof *body);
    if (body != NULL) {
        read_body(&part, body);
        object->body = body;
    }
    struct scene_trigger *trigger = open_part(&part, table, "trigger", SHAPE_KEYS " layer mask", sizeof *trigger);
    if (trigger != NULL) {
        read_trigger(&part, trigger);
        object->trigger = trigger;
    }
    struct scene_path *path = open_part(&part, table, "path", "to period", sizeof *path);
    if (path != NULL) {
        read_path(&part, path);
        object->path = path;
    }
    struct scene_hinge *hinge = open_part(&part, table, "hinge", "at axis limits", sizeof *hinge);
    if (hinge != NULL) {
        read_hinge(&part, hinge);
        object->hinge = hinge;
    }
    struct scene_gravity *gravity =
        open_part(&part, table, "gravity", "strength radius vector replace", sizeof *gravity);
    if (gravity != NULL) {
        read_gravity(&part, gravity);
        object->gravity = gravity;
    }
    struct scene_water *water = open_part(&part, table, "water", "current", sizeof *water);
    if (water != NULL) {
        water->box = box_of(object);
        amb_read_lengths(reader, key(&part, "current"), 0.5 * (double)AMBLE_MAX_SPEED, &water->current);
        object->water = water;
    }
}
