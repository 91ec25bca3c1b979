#include "scenery.h"

#include "base/error.h"
#include "geometry/hull.h"

#include <stdlib.h>

// Square metres. A larger floor counts as no more, or a ground plane would draw every bot away from the buildings.
#define LARGEST_FLOOR 16.0

// A face wound downward is more likely a ceiling's back than a floor.
#define DOWNWARD_ODDS 0.05

static const amble_pose no_pose = {{0, 0, 0}, {0, 0, 0, 1}};

// Where one object's pieces go.
struct target {
    struct pieces *pieces;
    uint32_t object;
    const amble_pose *pose;
    xyz offset;
};

static xyz placed(const struct target *target, amble_vec3 vertex, amble_vec3 scale) {
    xyz point = xyz_from(vertex);
    xyz factor = xyz_from(scale);
    point = (xyz){point.x * factor.x, point.y * factor.y, point.z * factor.z};
    return pose_outward(target->pose, xyz_add(point, target->offset));
}

// With `solid`, the triangles are wound outward round a convex inside. A mirroring scale keeps their winding.
static bool add_triangles(const struct target *target, const amble_vec3 *vertices, const uint32_t *indices,
                          uint32_t count, amble_vec3 scale, bool solid) {
    bool mirrored = ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0);
    for (size_t i = 0; i < count; i++) {
        struct piece piece = {.kind = PIECE_TRIANGLE, .object = target->object};
        for (size_t corner = 0; corner < 3; corner++) {
            piece.points[mirrored ? 2 - corner : corner] = placed(target, vertices[indices[3 * i + corner]], scale);
        }
        if (!pieces_add(target->pieces, piece)) {
            return false;
        }
    }
    struct piece filling = {.kind = PIECE_FILLING, .object = target->object, .face_count = count};
    return !solid || pieces_add(target->pieces, filling);
}

static bool add_box(const struct target *target, amble_vec3 half) {
    static const amble_vec3 corners[8] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                          {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
    static const uint32_t faces[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    return add_triangles(target, corners, faces, 12, half, true);
}

static bool add_round(const struct target *target, enum piece_kind kind, float radius, float half_height) {
    const amble_vec3 unscaled = {1, 1, 1};
    struct piece piece = {.kind = kind, .object = target->object, .radius = (double)radius};
    piece.points[0] = placed(target, (amble_vec3){0, -half_height, 0}, unscaled);
    piece.points[1] = placed(target, (amble_vec3){0, half_height, 0}, unscaled);
    return pieces_add(target->pieces, piece);
}

static amble_status add_object(const struct target *target, const struct scene_object *object, amble_error *error) {
    const struct scene_shape *shape = &object->body->shape;
    const struct scene_mesh *mesh = object->mesh;
    struct convex_hull hull;
    bool added = false;
    switch (shape->kind) {
    case SCENE_SHAPE_BOX:
        added = add_box(target, shape->half);
        break;
    case SCENE_SHAPE_SPHERE:
        added = add_round(target, PIECE_ROD, shape->radius, 0);
        break;
    case SCENE_SHAPE_CAPSULE:
        added = add_round(target, PIECE_ROD, shape->radius, shape->half_height);
        break;
    case SCENE_SHAPE_CYLINDER:
        added = add_round(target, PIECE_CYLINDER, shape->radius, shape->half_height);
        break;
    case SCENE_SHAPE_MESH:
        added = add_triangles(target, mesh->vertices, mesh->indices, mesh->triangle_count, object->scale, false);
        break;
    case SCENE_SHAPE_HULL: {
        amble_status status =
            amb_convex_hull_build(&hull, mesh->vertices, mesh->vertex_count, &(amble_allocator){0}, error);
        if (status != AMBLE_OK) {
            return status;
        }
        added = add_triangles(target, hull.vertices, hull.indices, hull.triangle_count, object->scale, !hull.flat);
        amb_convex_hull_release(&hull, &(amble_allocator){0});
    }
    }
    return added ? AMBLE_OK : amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the checker's copy of the level");
}

static bool is_restless(const struct scene_body *body) {
    return body->kind == AMBLE_BODY_DYNAMIC || body->push_limit >= 0 ||
           xyz_length(xyz_from(body->surface_velocity)) > 0;
}

static amble_status add_objects(struct scenery *scenery, uint32_t count, amble_error *error) {
    scenery->parts[0].object = SCENE_NONE;
    scenery->start_poses[0] = no_pose;
    scenery->part_count = 1;
    amble_status status = AMBLE_OK;
    for (uint32_t i = 0; i < count && status == AMBLE_OK; i++) {
        const struct scene_object *object = &scenery->objects[i];
        if (!object->body) {
            continue;
        }
        scenery->has_restless = scenery->has_restless || is_restless(object->body);
        scenery->has_climbable = scenery->has_climbable || (object->body->flags & AMBLE_BODY_CLIMBABLE) != 0;
        struct target target = {&scenery->parts[0].pieces, i, &object->pose, xyz_from(object->body->shape.offset)};
        if (object->body->kind != AMBLE_BODY_FIXED) {
            scenery->start_poses[scenery->part_count] = object->pose;
            struct part *part = &scenery->parts[scenery->part_count++];
            part->object = i;
            target.pieces = &part->pieces;
            target.pose = &no_pose;
        }
        status = add_object(&target, object, error);
    }
    return status;
}

static double floor_odds(const struct piece *piece, xyz up) {
    if (piece->kind == PIECE_FILLING) {
        return 0;
    }
    if (piece->kind != PIECE_TRIANGLE) {
        return 4 * piece->radius * piece->radius; // Uncapped, since it may be a planet.
    }
    xyz normal = xyz_cross(xyz_sub(piece->points[1], piece->points[0]), xyz_sub(piece->points[2], piece->points[0]));
    return lesser(xyz_length(normal) / 2, LARGEST_FLOOR) * (xyz_dot(normal, up) > 0 ? 1 : DOWNWARD_ODDS);
}

amble_bounds scenery_bounds(const struct scenery *scenery, const amble_pose *poses) {
    amble_bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < scenery->part_count; i++) {
        const struct pieces *pieces = &scenery->parts[i].pieces;
        for (int corner = 0; corner < 8 && pieces->count > 0; corner++) {
            const amble_bounds *box = &pieces->branches[0].bounds;
            xyz point = {corner & 1 ? box->max.x : box->min.x, corner & 2 ? box->max.y : box->min.y,
                         corner & 4 ? box->max.z : box->min.z};
            bounds = bounds_joined(bounds, bounds_around(pose_outward(&poses[i], point), 0));
        }
    }
    return bounds;
}

void scenery_weigh_floors(struct scenery *scenery, xyz up) {
    double total = 0;
    scenery->floor_count = 0;
    for (uint32_t i = 0; i < scenery->part_count; i++) {
        const struct pieces *pieces = &scenery->parts[i].pieces;
        bool loose = i > 0 && scenery->objects[scenery->parts[i].object].body->kind == AMBLE_BODY_DYNAMIC;
        xyz own_up = pose_inward(&(amble_pose){.rotation = scenery->start_poses[i].rotation}, up);
        for (uint32_t k = 0; k < pieces->count && !loose; k++) {
            total += floor_odds(&pieces->items[k], own_up);
            scenery->floors[scenery->floor_count++] = (struct floor){&pieces->items[k], i, total};
        }
    }
}

static bool index_parts(struct scenery *scenery) {
    size_t piece_count = 0;
    for (uint32_t i = 0; i < scenery->part_count; i++) {
        if (!pieces_index(&scenery->parts[i].pieces)) {
            return false;
        }
        piece_count += scenery->parts[i].pieces.count;
    }
    scenery->bounds = scenery_bounds(scenery, scenery->start_poses);
    scenery->floors = calloc(piece_count + 1, sizeof *scenery->floors);
    if (scenery->floors != NULL) {
        scenery_weigh_floors(scenery, (xyz){0, 1, 0});
    }
    return scenery->floors != NULL;
}

amble_status scenery_create(struct scenery *scenery, const struct scene_object *objects, uint32_t count,
                            amble_error *error) {
    *scenery = (struct scenery){.objects = objects};
    scenery->parts = calloc(count + (size_t)1, sizeof *scenery->parts);
    scenery->start_poses = calloc(count + (size_t)1, sizeof *scenery->start_poses);
    bool allocated = scenery->parts && scenery->start_poses;
    amble_status status = allocated ? add_objects(scenery, count, error) : AMBLE_OK;
    if (status == AMBLE_OK && !(allocated && index_parts(scenery))) {
        status = amb_fail(error, AMBLE_NO_MEMORY, "out of memory for the checker's index of the level");
    }
    if (status != AMBLE_OK) {
        scenery_release(scenery);
    }
    return status;
}

void scenery_release(struct scenery *scenery) {
    for (uint32_t i = 0; i < scenery->part_count; i++) {
        pieces_release(&scenery->parts[i].pieces);
    }
    free(scenery->parts);
    free(scenery->start_poses);
    free(scenery->floors);
    *scenery = (struct scenery){0};
}

static bool surveyed(const void *context, uint32_t object) {
    const struct survey *survey = context;
    const struct scene_body *body = survey->scenery->objects[object].body;
    bool rigid = body->kind != AMBLE_BODY_DYNAMIC && body->push_limit < 0 &&
                 !(body->flags & (AMBLE_BODY_ONE_WAY | AMBLE_BODY_CLIMBABLE));
    return (rigid || !survey->rigid_only) && amble_layers_meet(survey->layers, body->layers);
}

struct segment survey_inward(const struct survey *survey, uint32_t part, struct segment segment) {
    return (struct segment){pose_inward(&survey->poses[part], segment.a), pose_inward(&survey->poses[part], segment.b)};
}

struct nearest survey_nearest_in(const struct survey *survey, uint32_t part, struct segment segment, double limit) {
    struct nearest nearest = {limit, SCENE_NONE};
    pieces_find_nearer(&survey->scenery->parts[part].pieces, segment, surveyed, survey, &nearest);
    return nearest;
}

struct nearest survey_nearest_moving(const struct survey *survey, struct segment segment, double limit) {
    struct nearest nearest = {limit, SCENE_NONE};
    for (uint32_t i = 1; i < survey->scenery->part_count; i++) {
        const struct pieces *pieces = &survey->scenery->parts[i].pieces;
        pieces_find_nearer(pieces, survey_inward(survey, i, segment), surveyed, survey, &nearest);
    }
    return nearest;
}

struct nearest survey_nearest(const struct survey *survey, struct segment segment, double limit) {
    struct nearest nearest = survey_nearest_moving(survey, segment, limit);
    pieces_find_nearer(&survey->scenery->parts[0].pieces, segment, surveyed, survey, &nearest);
    return nearest;
}

static bool surveyed_and_restless(const void *context, uint32_t object) {
    const struct survey *survey = context;
    return is_restless(survey->scenery->objects[object].body) && surveyed(survey, object);
}

static bool surveyed_and_climbable(const void *context, uint32_t object) {
    const struct survey *survey = context;
    return (survey->scenery->objects[object].body->flags & AMBLE_BODY_CLIMBABLE) != 0 && surveyed(survey, object);
}

static struct nearest nearest_among(const struct survey *survey, struct segment segment, double limit,
                                    bool (*wanted)(const void *context, uint32_t object)) {
    struct nearest nearest = {limit, SCENE_NONE};
    for (uint32_t i = 0; i < survey->scenery->part_count; i++) {
        const struct pieces *pieces = &survey->scenery->parts[i].pieces;
        pieces_find_nearer(pieces, survey_inward(survey, i, segment), wanted, survey, &nearest);
    }
    return nearest;
}

struct nearest survey_nearest_restless(const struct survey *survey, struct segment segment, double limit) {
    return nearest_among(survey, segment, limit, surveyed_and_restless);
}

struct nearest survey_nearest_climbable(const struct survey *survey, struct segment segment, double limit) {
    return nearest_among(survey, segment, limit, surveyed_and_climbable);
}

uint32_t survey_overlap(const struct survey *survey, const struct block *block, uint32_t part_count) {
    struct nearest nearest = {xyz_distance(block_corner(block, 0), block->centre), SCENE_NONE};
    for (uint32_t part = 0; part < part_count; part++) {
        struct block own = {.centre = pose_inward(&survey->poses[part], block->centre)};
        for (int i = 0; i < 3; i++) {
            own.arms[i] =
                xyz_sub(pose_inward(&survey->poses[part], xyz_add(block->centre, block->arms[i])), own.centre);
        }
        pieces_find_overlap(&survey->scenery->parts[part].pieces, &own, surveyed, survey, &nearest);
    }
    return nearest.object;
}
