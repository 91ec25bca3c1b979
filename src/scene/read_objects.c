// The [[object]] tables: names, meshes, parents and poses.
#include "scene/reader.h"

#include "math/pose.h"
#include "math/trig.h"
#include "math/wide.h"
#include "scene/units.h"

#include <amble/units.h>

#include <stdio.h>

static const char object_keys[] =
    "name id mesh at rotate scale parent hidden body trigger path hinge gravity water character";
static const char drawing_keys[] =
    "material materials color colour tint texture light lights camera sound sounds audio emitter "
    "particles shadow shadows cast_shadow cast_shadows two_sided animation animate label text "
    "content face_camera alpha_cutoff opacity emissive visible clip recolor pick dynamic authoring";

static const char *read_name(struct reader *reader, const struct toml_value *table, uint32_t index) {
    char fallback[32];
    (void)snprintf(fallback, sizeof fallback, "object %u", (unsigned)index + 1);
    const struct toml_value *id = amb_toml_find(table, "id");
    const char *name = id != NULL && id->type == TOML_TEXT ? id->text : fallback;
    const struct toml_value *value = amb_toml_find(table, "name");
    amb_read_text(reader, value, &name);
    if (name[0] == '\0' || strlen(name) > SCENE_MAX_NAME_BYTES) {
        amb_note(reader, AMBLE_INVALID, value != NULL ? value->start : table->start,
                 "name must have from 1 to %u bytes", SCENE_MAX_NAME_BYTES);
    }
    const char *kept = amb_arena_text(reader->kept, name, strlen(name));
    return kept != NULL ? kept : "";
}

static uint32_t read_reference(struct reader *reader, const struct toml_value *value, const struct names *names,
                               const char *what) {
    struct nearest_name nearest = {0};
    if (!amb_read_text(reader, value, &nearest.wanted)) {
        return SCENE_NONE;
    }
    uint32_t index = amb_names_find(names, nearest.wanted);
    for (uint32_t i = 0; index == SCENE_NONE && i < names->count && reader->finding_count < 50; i++) {
        amb_nearest_offer(&nearest, names->items[i].text);
    }
    if (index == SCENE_NONE) {
        nearest.best = nearest.best != NULL || names->count == 0 ? nearest.best : names->items[0].text;
        amb_note_unknown(reader, value->start, what, &nearest);
    }
    return index;
}

static amble_quat turn_about(vec3 axis, double degrees) {
    struct sin_cos half = amb_sin_cos_degrees(0.5 * degrees);
    return (amble_quat){axis.x * (float)half.sin, axis.y * (float)half.sin, axis.z * (float)half.sin, (float)half.cos};
}

static double least_scale(const struct reader *reader) {
    return SCENE_MIN_SIZE * (double)reader->units.per_metre;
}

static double most_scale(const struct reader *reader) {
    return SCENE_MAX_SIZE * (double)reader->units.per_metre;
}

static bool scale_is_sound(const struct reader *reader, vec3 scale) {
    vec3 size = v3_max(scale, v3_neg(scale));
    return (double)min_f(size.x, min_f(size.y, size.z)) >= 0.99 * least_scale(reader) &&
           (double)max_f(size.x, max_f(size.y, size.z)) <= most_scale(reader);
}

static void read_placement(struct reader *reader, const struct toml_value *table, struct scene_object *object) {
    amble_point degrees = {0};
    amb_read_point(reader, amb_toml_find(table, "at"), AMBLE_MAX_COORDINATE * (double)reader->units.per_metre,
                   &object->pose.position);
    amb_read_point(reader, amb_toml_find(table, "rotate"), SCENE_MAX_DEGREES, &degrees);
    object->pose.rotation = quat_mul(turn_about(v3(0, 0, 1), degrees.z),
                                     quat_mul(turn_about(v3(0, 1, 0), degrees.y), turn_about(v3(1, 0, 0), degrees.x)));

    const struct toml_value *scale = amb_toml_find(table, "scale");
    object->scale = v3(1, 1, 1);
    if (scale != NULL && scale->type == TOML_ARRAY) {
        amb_read_vector(reader, scale, most_scale(reader), &object->scale);
    } else if (amb_read_float(reader, scale, -most_scale(reader), most_scale(reader), &object->scale.x)) {
        object->scale.y = object->scale.z = object->scale.x;
    }
    if (scale != NULL && !scale_is_sound(reader, object->scale)) {
        amb_note(reader, AMBLE_INVALID, scale->start, "no part of scale may be smaller than %g", least_scale(reader));
        object->scale = v3(1, 1, 1);
    }
}

// Each object is placed from its own and its parents' local placements, so the order of the file does not matter.
static void place_in_world(struct reader *reader, const struct scene_object *locals, struct scene_object *object) {
    uint32_t depth = 0;
    for (uint32_t parent = object->parent; parent != SCENE_NONE; parent = locals[parent].parent) {
        const struct scene_object *outer = &locals[parent];
        object->pose.position = amb_pose_to_world(&outer->pose, w3_times(object->pose.position, w3_of(outer->scale)));
        object->pose.rotation = amb_quat_unit(quat_mul(outer->pose.rotation, object->pose.rotation));
        object->scale = w3_round(w3_times(w3_of(object->scale), w3_of(outer->scale)));
        const char *fault = !point_in_range(amble_point_to_metres(reader->units, object->pose.position)) ||
                                    !scale_is_sound(reader, object->scale)
                                ? "put it or its scale out of range"
                                : NULL;
        fault = ++depth > SCENE_MAX_PARENTS ? "form a loop, or a chain of more than 256" : fault;
        if (fault != NULL) {
            amb_note(reader, AMBLE_INVALID, object->place, "the parents of \"%s\" %s", object->name, fault);
            object->pose = (amble_pose){.rotation = quat_identity()};
            object->scale = v3(1, 1, 1);
            return;
        }
    }
}

// A parent may be given by its name or by its id.
static struct names list_names(struct reader *reader, amble_scene *scene, const struct toml_value *list) {
    struct names both = {amb_arena_take(&reader->scratch, 2 * (size_t)list->count, sizeof *both.items), 0};
    for (uint32_t i = 0; i < list->count; i++) {
        struct scene_object *object = &scene->objects[i];
        const struct toml_value *id = amb_toml_find(&list->items[i], "id");
        object->place = list->items[i].start;
        object->name = read_name(reader, &list->items[i], i);
        scene->object_names.items[scene->object_names.count++] = (struct name){object->name, i};
        if (both.items != NULL) {
            both.items[both.count++] = (struct name){object->name, i};
            both.items[both.count++] = (struct name){id != NULL && id->type == TOML_TEXT ? id->text : object->name, i};
        }
    }
    amb_names_sort(&scene->object_names);
    amb_names_sort(&both);
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t first = scene_find_object(scene, scene->objects[i].name);
        if (first != i) {
            amb_note(reader, AMBLE_INVALID, scene->objects[i].place,
                     "the name \"%s\" is taken by the object on line %u", scene->objects[i].name,
                     (unsigned)scene->objects[first].place.line);
        }
    }
    return both;
}

// So may a mesh.
static struct names with_mesh_ids(struct reader *reader, struct names names, const struct toml_value *table) {
    uint32_t count = names.count > 0 && table != NULL && table->type == TOML_TABLE ? table->count : 0;
    struct names both = {amb_arena_take(&reader->scratch, (size_t)names.count + count, sizeof *both.items), 0};
    for (; both.items != NULL && both.count < names.count; both.count++) {
        both.items[both.count] = names.items[both.count];
    }
    for (uint32_t i = 0; both.items != NULL && i < count; i++) {
        const char *id = NULL;
        if (amb_read_text(reader, amb_toml_find(&table->items[i], "id"), &id)) {
            both.items[both.count++] = (struct name){id, i};
        }
    }
    amb_names_sort(&both);
    return both;
}

static bool has_any_part(const struct scene_object *object) {
    return object->body != NULL || object->character != NULL || object->trigger != NULL || object->gravity != NULL ||
           object->water != NULL;
}

// A [[mover]] is pfx's motion for previews. It is mere drawing unless it moves something that can be met.
static void check_movers(struct reader *reader, const amble_scene *scene, const struct toml_value *movers,
                         const struct names *names) {
    bool *matters =
        amb_read_tables(reader, movers) ? amb_arena_take(&reader->scratch, scene->object_count, sizeof *matters) : NULL;
    if (matters == NULL) {
        return;
    }
    for (uint32_t i = 0; i < scene->object_count; i++) {
        for (uint32_t k = i; has_any_part(&scene->objects[i]) && k != SCENE_NONE && !matters[k];
             k = scene->objects[k].parent) {
            matters[k] = true;
        }
    }
    for (uint32_t i = 0; i < movers->count; i++) {
        const struct toml_value *list = amb_toml_find(&movers->items[i], "objects");
        for (uint32_t k = 0; list != NULL && list->type == TOML_ARRAY && k < list->count; k++) {
            uint32_t moved = read_reference(reader, &list->items[k], names, "object");
            if (moved != SCENE_NONE && matters[moved]) {
                amb_note(reader, AMBLE_UNSUPPORTED, list->items[k].start,
                         "mover is not read, and \"%s\" or a child of it would then be met in the wrong place; use a "
                         "kinematic body with a path",
                         scene->objects[moved].name);
            }
        }
    }
}

// A trigger that cannot move by itself goes with the nearest of its parents that can.
static uint32_t carrier_of(const amble_scene *scene, const struct scene_object *object) {
    uint32_t parent =
        object->trigger != NULL && object->body == NULL && object->character == NULL ? object->parent : SCENE_NONE;
    while (parent != SCENE_NONE && !object_moves(&scene->objects[parent])) {
        parent = scene->objects[parent].parent;
    }
    return parent;
}

void amb_read_objects(struct reader *reader, amble_scene *scene, const struct toml_value *root) {
    struct names meshes = {0};
    amb_read_meshes(reader, scene, amb_toml_find(root, "mesh"), &meshes);
    meshes = with_mesh_ids(reader, meshes, amb_toml_find(root, "mesh"));
    const struct toml_value *list = amb_toml_find(root, "object");
    if (!amb_read_tables(reader, list)) {
        scene->objects = amb_arena_take(reader->kept, 0, sizeof *scene->objects); // Empty, but there to be walked.
        return;
    }
    if (list->count > SCENE_MAX_OBJECTS) {
        amb_note(reader, AMBLE_INVALID, list->items[SCENE_MAX_OBJECTS].start, "a scene has at most %u objects",
                 SCENE_MAX_OBJECTS);
        return;
    }
    scene->objects = amb_arena_take(reader->kept, list->count, sizeof *scene->objects);
    scene->object_names.items = amb_arena_take(reader->kept, list->count, sizeof(struct name));
    if (scene->objects == NULL || scene->object_names.items == NULL) {
        return;
    }
    scene->object_count = list->count;
    struct names parents = list_names(reader, scene, list);
    for (uint32_t i = 0; i < list->count; i++) {
        const struct toml_value *table = &list->items[i];
        struct scene_object *object = &scene->objects[i];
        amb_check_keys(reader, table, object_keys, drawing_keys);
        uint32_t mesh = read_reference(reader, amb_toml_find(table, "mesh"), &meshes, "mesh");
        object->mesh = mesh != SCENE_NONE ? &scene->meshes[mesh] : NULL;
        object->names_mesh = amb_toml_find(table, "mesh") != NULL;
        object->parent = read_reference(reader, amb_toml_find(table, "parent"), &parents, "parent");
        amb_read_bool(reader, amb_toml_find(table, "hidden"), &object->hidden);
        read_placement(reader, table, object);
    }
    const struct scene_object *locals = amb_arena_copy(&reader->scratch, scene->objects, list->count, sizeof *locals);
    for (uint32_t i = 0; locals != NULL && i < list->count; i++) {
        place_in_world(reader, locals, &scene->objects[i]);
        amb_convert_placement(reader->units, &scene->objects[i]);
        amb_read_parts(reader, scene, &list->items[i], &scene->objects[i]);
        scene->objects[i].character =
            amb_read_character(reader, scene, amb_toml_find(&list->items[i], "character"), &scene->objects[i]);
        scene->character_count += scene->objects[i].character != NULL;
    }
    check_movers(reader, scene, amb_toml_find(root, "mover"), &parents);
    // Without a fault, no parents form a loop.
    for (uint32_t i = 0; locals != NULL && reader->fault_count == 0 && i < list->count; i++) {
        uint32_t carrier = carrier_of(scene, &scene->objects[i]);
        scene->objects[i].carrier = carrier != SCENE_NONE ? carrier + 1 : 0;
    }
}
