// Box2D's spelling of the adapter. Each polygon and segment is a prism along Z, too deep for its ends to be met.
#include "joints.h"
#include "units.h"

#define BOX_DEFAULT amble_default_box2d
#define BOX_ADAPTER amble_box2d
#define BOX(name) amble_box2d_##name
#define ENGINE(name) b2##name
#include "../box/shared_calls.h"

// Half of the angle, from whichever form is the more exact.
static amble_quat turn_of(b2Rot rotation) {
    b2Vec2 half =
        b2Normalize(rotation.c >= 0 ? (b2Vec2){1 + rotation.c, rotation.s} : (b2Vec2){rotation.s, 1 - rotation.c});
    return (amble_quat){0, 0, half.y, half.x};
}

static void visit(const amble_bounds *bounds, struct box_visit *visit) {
    double scale = (double)unit();
    b2AABB box = {{box_below(scale * bounds->min.x), box_below(scale * bounds->min.y)},
                  {box_above(scale * bounds->max.x), box_above(scale * bounds->max.y)}};
    b2QueryFilter all = b2DefaultQueryFilter();
    all.categoryBits = all.maskBits = UINT64_MAX;
    b2World_OverlapAABB(desc_of(visit->adapter)->world, QUERY_ORIGIN box, all, visit_shape, visit);
}

static bool read_shape(const struct box_adapter *adapter, uint64_t shape, amble_body *body) {
    if (!identify(shape, body)) {
        return false;
    }
    b2BodyId id = body_of(shape);
    b2Rot rotation = b2Body_GetRotation(id);
    amble_point at = point_of((double)b2Body_GetPosition(id).x, (double)b2Body_GetPosition(id).y, 0);
    body->pose = body->from = (amble_pose){at, turn_of(rotation)};
    b2SurfaceMaterial material = b2Shape_GetSurfaceMaterial(b2LoadShapeId(shape));
    body->material = (uint32_t)material.userMaterialId;
    body->surface_velocity = from_box((b2Vec2){material.tangentSpeed, 0}); // On its top.

    amble_vec3 velocity = from_box(b2Body_GetLinearVelocity(id));
    float spin = b2Body_GetAngularVelocity(id);
    if (body->kind == AMBLE_BODY_KINEMATIC) {
        uint32_t steps = desc_of(adapter)->sub_steps;
        for (uint32_t i = 0; i < steps && spin * adapter->dt != 0; i++) {
            rotation = b2IntegrateRotation(rotation, spin * adapter->dt / (float)steps);
        }
        body->pose =
            (amble_pose){{at.x + (double)(velocity.x * adapter->dt), at.y + (double)(velocity.y * adapter->dt), 0},
                         turn_of(rotation)};
    } else if (body->kind == AMBLE_BODY_DYNAMIC) {
        b2MassData mass = b2Body_GetMassData(id);
        amble_vec3 arm = from_box(b2RotateVector(rotation, mass.center));
        body->centre_of_mass = (amble_point){at.x + (double)arm.x, at.y + (double)arm.y, 0};
        body->velocity = velocity;
        body->spin.z = spin;
        body->inverse_mass = mass.mass > 0 ? 1 / mass.mass : 0;
        body->inverse_inertia[2].z = mass.rotationalInertia > 0 ? unit() * unit() / mass.rotationalInertia : 0;
    }
    return true;
}

static amble_bounds bounds(uint64_t shape) {
    return bounds_of(b2Shape_GetAABB(b2LoadShapeId(shape)));
}

// A belt runs clockwise round its shape, however its body is turned.
static float belt(uint64_t shape, amble_point at, amble_vec3 normal, amble_vec3 *velocity) {
    b2ShapeId id = b2LoadShapeId(shape);
    *velocity = from_box(b2MulSV(b2Shape_GetSurfaceMaterial(id).tangentSpeed, (b2Vec2){normal.y, -normal.x}));
    b2Pos place = place_of(at);
    b2Pos nearest = b2Shape_GetClosestPoint(id, place);
    return b2Length((b2Vec2){(float)(nearest.x - place.x), (float)(nearest.y - place.y)}) / unit();
}

// Two points make a wall with no inside.
static void collect_prism(amble_collector *collector, const b2Vec2 *points, uint32_t count) {
    float depth = 16;
    for (uint32_t i = 1; i < count && count > 2; i++) {
        depth = b2MaxFloat(depth, 16 + b2Distance(points[0], points[i]) / unit());
    }
    amble_vec3 corners[2 * B2_MAX_POLYGON_VERTICES];
    uint32_t indices[12 * B2_MAX_POLYGON_VERTICES];
    uint32_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners[2 * i] = corners[2 * i + 1] = from_box(points[i]);
        corners[2 * i].z = -depth;
        corners[2 * i + 1].z = depth;
        uint32_t a = 2 * i;
        uint32_t b = 2 * ((i + 1) % count);
        const uint32_t side_and_ends[12] = {a, b, a + 1, a + 1, b, b + 1, 0, a, b, 1, a + 1, b + 1};
        uint32_t taken = a != 0 && b != 0 ? 12 : 6;
        memcpy(indices + used, side_and_ends, taken * sizeof *indices);
        used += taken;
    }
    if (count == 2) {
        amble_collect_triangles(
            collector, (const amble_vec3[]){corners[0], corners[2], corners[1], corners[1], corners[2], corners[3]}, 2);
    } else {
        amble_collect_hull(collector, corners, 2 * count, indices, used / 3);
    }
}

static void collect(const struct box_adapter *adapter, uint64_t shape, amble_collector *collector) {
    (void)adapter;
    b2ShapeId id = b2LoadShapeId(shape);
    b2ShapeType type = b2Shape_GetType(id);
    if (type == b2_circleShape) {
        b2Circle circle = b2Shape_GetCircle(id);
        amble_collect_sphere(collector, from_box(circle.center), circle.radius / unit());
    } else if (type == b2_capsuleShape) {
        b2Capsule capsule = b2Shape_GetCapsule(id);
        amble_collect_capsule(collector, from_box(capsule.center1), from_box(capsule.center2), capsule.radius / unit());
    } else if (type == b2_segmentShape || type == b2_chainSegmentShape) {
        b2Segment segment = type == b2_segmentShape ? b2Shape_GetSegment(id) : b2Shape_GetChainSegment(id).segment;
        collect_prism(collector, (const b2Vec2[]){segment.point1, segment.point2}, 2);
    } else if (type == b2_polygonShape) {
        b2Polygon polygon = b2Shape_GetPolygon(id);
        collect_prism(collector, polygon.vertices, (uint32_t)polygon.count);
        for (int i = 0; i < polygon.count && polygon.radius > 0; i++) {
            amble_collect_capsule(collector, from_box(polygon.vertices[i]),
                                  from_box(polygon.vertices[(i + 1) % polygon.count]), polygon.radius / unit());
        }
    } else {
        amble_collect_failure(collector, AMBLE_UNSUPPORTED, "this kind of Box2D shape cannot be read");
    }
}

static void apply_impulse(void *adapter, uint64_t shape, amble_point at, amble_vec3 impulse) {
    (void)adapter;
    b2Body_ApplyLinearImpulse(body_of(shape), to_box(impulse), place_of(at), true);
}

// Box2D makes a circle of a capsule that is shorter than its slop.
static b2Capsule outline_of(const struct adapter_capsule *capsule) {
    float half = unit() * b2MaxFloat(capsule->half_height, 0.005f);
    return (b2Capsule){{0, -half}, {0, half}, unit() * capsule->radius};
}

static b2Polygon rectangle_of(const struct adapter_capsule *capsule) {
    return b2MakeBox(unit() * capsule->radius, unit() * capsule->half_height);
}

// A 2D character's hull has each point of its outline twice. With too many or too few, the count is 0.
static b2Hull hull_of(const amble_drive *drive) {
    b2Vec2 points[AMBLE_MAX_BODY_CORNERS];
    int count = 0;
    for (uint32_t i = 0; i < drive->corner_count; i++) {
        points[count] = to_box(drive->corners[i]);
        count += drive->corners[i].z >= 0;
    }
    return count >= 3 && count <= B2_MAX_POLYGON_VERTICES ? b2ComputeHull(points, count) : (b2Hull){0};
}

static uint64_t make_capsule(const struct box_adapter *adapter, const struct adapter_capsule *capsule) {
    b2BodyDef body = capsule_body();
    b2ShapeDef shape = capsule_shape(adapter);
    shape.material.friction = 0;
    if (capsule->drive.corner_count == 0 && !capsule->is_box) {
        b2Capsule outline = outline_of(capsule);
        return b2StoreShapeId(b2CreateCapsuleShape(b2CreateBody(desc_of(adapter)->world, &body), &shape, &outline));
    }
    b2Hull hull = hull_of(&capsule->drive);
    if (hull.count == 0 && capsule->drive.corner_count > 0) {
        return 0;
    }
    b2Polygon polygon = hull.count > 0 ? b2MakePolygon(&hull, 0) : rectangle_of(capsule);
    return b2StoreShapeId(b2CreatePolygonShape(b2CreateBody(desc_of(adapter)->world, &body), &shape, &polygon));
}

static void place_capsule(uint64_t shape, const struct adapter_capsule *capsule, bool reshaped) {
    b2BodyId body = body_of(shape);
    if (reshaped && capsule->is_box) {
        b2Polygon rectangle = rectangle_of(capsule);
        b2Shape_SetPolygon(b2LoadShapeId(shape), &rectangle);
    } else if (reshaped) {
        b2Capsule outline = outline_of(capsule);
        b2Shape_SetCapsule(b2LoadShapeId(shape), &outline);
    }
    keep_mass(body, capsule->mass);
    enable_capsule(body, capsule->is_solid);
    amble_quat q = capsule->pose.rotation;
    b2Vec2 up = b2Normalize((b2Vec2){2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z)});
    b2Body_SetTransform(body, place_of(capsule->pose.position),
                        b2IsNormalized(up) ? (b2Rot){up.y, -up.x} : b2Rot_identity);
    b2Body_SetLinearVelocity(body, to_box(capsule->velocity));
}

static const struct box_engine engine = {visit,    visit_hidden, visit_awake,   top_speed,    read_shape,
                                         describe, stored_body,  bounds,        collect,      apply_impulse,
                                         belt,     make_capsule, place_capsule, destroy_body, BOX2D_JOINTS};

#include "../box/public_calls.h"
