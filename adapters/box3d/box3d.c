// Box3D's spelling of the adapter.
#include <amble/box3d.h>

#include "../box/box.h"

static float unit(void) {
    return b3GetLengthUnitsPerMeter();
}

#define BOX_DEFAULT amble_default_box3d
#define BOX_ADAPTER amble_box3d
#define BOX(name) amble_box3d_##name
#define ENGINE(name) b3##name
#include "../box/shared_calls.h"

static amble_vec3 scaled(b3Vec3 v, float factor) {
    return (amble_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static amble_vec3 from_box(b3Vec3 v) {
    return (amble_vec3){v.x / unit(), v.y / unit(), v.z / unit()};
}

static b3Vec3 to_box(amble_vec3 v) {
    return (b3Vec3){v.x * unit(), v.y * unit(), v.z * unit()};
}

static amble_quat turn_of(b3Quat q) {
    return (amble_quat){q.v.x, q.v.y, q.v.z, q.s};
}

static amble_point beside(amble_point at, b3Vec3 offset) {
    amble_vec3 metres = from_box(offset);
    return (amble_point){at.x + (double)metres.x, at.y + (double)metres.y, at.z + (double)metres.z};
}

static amble_point times_unit(amble_point point) {
    return (amble_point){point.x * (double)unit(), point.y * (double)unit(), point.z * (double)unit()};
}

static b3Pos place_of(amble_point metres) {
    amble_point point = times_unit(metres);
#ifdef BOX3D_DOUBLE_PRECISION
    return (b3Pos){point.x, point.y, point.z};
#else
    return (b3Pos){(float)point.x, (float)point.y, (float)point.z};
#endif
}

static b3AABB box_of(amble_bounds bounds) {
    amble_point min = times_unit(bounds.min);
    amble_point max = times_unit(bounds.max);
    return (b3AABB){{box_below(min.x), box_below(min.y), box_below(min.z)},
                    {box_above(max.x), box_above(max.y), box_above(max.z)}};
}

// Of a shape with several materials, the first that is a conveyor's.
static b3Vec3 some_belt(b3ShapeId shape) {
    b3Vec3 velocity = b3Shape_GetSurfaceMaterial(shape).tangentVelocity;
    for (int i = 1; i < b3Shape_GetMeshMaterialCount(shape) && b3LengthSquared(velocity) == 0; i++) {
        velocity = b3Shape_GetMeshSurfaceMaterial(shape, i).tangentVelocity;
    }
    return velocity;
}

static void visit(const amble_bounds *bounds, struct box_visit *visit) {
    b3QueryFilter all = b3DefaultQueryFilter();
    all.categoryBits = all.maskBits = UINT64_MAX;
    b3World_OverlapAABB(desc_of(visit->adapter)->world, box_of(*bounds), all, visit_shape, visit);
}

static bool read_shape(const struct box_adapter *adapter, uint64_t shape, amble_body *body) {
    if (!identify(shape, body)) {
        return false;
    }
    b3BodyId id = body_of(shape);
    b3WorldTransform frame = b3Body_GetTransform(id);
    double scale = (double)unit();
    amble_point at = {(double)frame.p.x / scale, (double)frame.p.y / scale, (double)frame.p.z / scale};
    body->pose = body->from = (amble_pose){at, turn_of(frame.q)};
    body->material = (uint32_t)b3Shape_GetSurfaceMaterial(b3LoadShapeId(shape)).userMaterialId;
    body->surface_velocity = from_box(b3RotateVector(frame.q, some_belt(b3LoadShapeId(shape))));

    b3Vec3 velocity = b3Body_GetLinearVelocity(id);
    b3Vec3 spin = b3Body_GetAngularVelocity(id);
    if (body->kind == AMBLE_BODY_KINEMATIC) {
        uint32_t steps = desc_of(adapter)->sub_steps;
        b3Quat step = {b3MulSV(0.5f * adapter->dt / (float)steps, spin), 1};
        for (uint32_t i = 0; i < steps && b3LengthSquared(step.v) > 0; i++) {
            frame.q = b3NormalizeQuat(b3MulQuat(step, frame.q));
        }
        body->pose = (amble_pose){beside(at, b3MulSV(adapter->dt, velocity)), turn_of(frame.q)};
    } else if (body->kind == AMBLE_BODY_DYNAMIC) {
        b3Matrix3 inverse = b3Body_GetWorldInverseRotationalInertia(id);
        body->centre_of_mass = beside(at, b3RotateVector(frame.q, b3Body_GetMassData(id).center));
        body->velocity = from_box(velocity);
        body->spin = scaled(spin, 1);
        body->inverse_mass = b3Body_GetInverseMass(id);
        body->inverse_inertia[0] = scaled(inverse.cx, unit() * unit());
        body->inverse_inertia[1] = scaled(inverse.cy, unit() * unit());
        body->inverse_inertia[2] = scaled(inverse.cz, unit() * unit());
    }
    return true;
}

static amble_bounds bounds(uint64_t shape) {
    b3AABB box = b3Shape_GetAABB(b3LoadShapeId(shape));
    return (amble_bounds){beside((amble_point){0}, box.lowerBound), beside((amble_point){0}, box.upperBound)};
}

// A ray finds the triangle's own material. It can miss at the very edge, or from a mesh's back, so there are two.
static float belt(uint64_t shape, amble_point at, amble_vec3 normal, amble_vec3 *velocity) {
    b3ShapeId id = b3LoadShapeId(shape);
    b3Vec3 out = b3MulSV((float)BELT_REACH, to_box(normal));
    b3WorldCastOutput hit = b3Shape_RayCast(id, place_of(beside(at, out)), b3MulSV(-2, out));
    int count = b3Shape_GetMeshMaterialCount(id);
    if (!hit.hit && count > 1) {
        hit = b3Shape_RayCast(id, place_of(beside(at, b3Neg(out))), b3MulSV(2, out));
    }
    b3SurfaceMaterial material = hit.hit && count > 1
                                     ? b3Shape_GetMeshSurfaceMaterial(id, b3ClampInt(hit.materialIndex, 0, count - 1))
                                     : b3Shape_GetSurfaceMaterial(id);
    *velocity = from_box(b3RotateVector(b3Body_GetRotation(body_of(shape)), material.tangentVelocity));
    return (float)BELT_REACH * (hit.hit ? b3AbsFloat(2 * hit.fraction - 1) : 1);
}

// A hull numbers its corners and half-edges in a byte, and has fewer triangles than half-edges.
static void collect_hull(amble_collector *collector, const b3HullData *hull) {
    amble_vec3 corners[256];
    uint32_t indices[3 * 256];
    uint32_t used = 0;
    for (int i = 0; i < hull->vertexCount; i++) {
        corners[i] = from_box(b3GetHullPoints(hull)[i]);
    }
    const b3HullHalfEdge *edges = b3GetHullEdges(hull);
    for (int face = 0; face < hull->faceCount; face++) {
        const b3HullHalfEdge *first = &edges[b3GetHullFaces(hull)[face].edge];
        for (const b3HullHalfEdge *edge = &edges[first->next]; &edges[edge->next] != first; edge = &edges[edge->next]) {
            indices[used++] = first->origin;
            indices[used++] = edge->origin;
            indices[used++] = edges[edge->next].origin;
        }
    }
    amble_collect_hull(collector, corners, (uint32_t)hull->vertexCount, indices, used / 3);
}

struct reading {
    amble_collector *collector;
    b3ShapeId shape;
    const uint8_t *materials; // Or NULL.
    int triangles_each;       // For one entry of those.
    const int *renumbered;    // For a compound's mesh: from its own materials to the shape's.
};

static bool collect_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int index, void *context) {
    const struct reading *reading = context;
    int material = reading->materials != NULL ? reading->materials[index / reading->triangles_each] : 0;
    if (reading->renumbered != NULL) {
        material = reading->renumbered[b3MinInt(material, B3_MAX_COMPOUND_MESH_MATERIALS - 1)];
    }
    if (reading->materials != NULL && material < b3Shape_GetMeshMaterialCount(reading->shape)) {
        amble_collect_material(reading->collector,
                               (uint32_t)b3Shape_GetMeshSurfaceMaterial(reading->shape, material).userMaterialId);
    }
    amble_collect_triangles(reading->collector, (const amble_vec3[]){from_box(a), from_box(b), from_box(c)}, 1);
    return true;
}

static void collect_part(struct reading *reading, const b3ChildShape *part) {
    amble_collector *collector = reading->collector;
    if (part->type == b3_sphereShape) {
        amble_collect_sphere(collector, from_box(part->sphere.center), part->sphere.radius / unit());
    } else if (part->type == b3_capsuleShape) {
        amble_collect_capsule(collector, from_box(part->capsule.center1), from_box(part->capsule.center2),
                              part->capsule.radius / unit());
    } else if (part->type == b3_hullShape) {
        collect_hull(collector, part->hull);
    } else if (part->type == b3_meshShape) {
        b3QueryMesh(&part->mesh, box_of(amble_collector_bounds(collector)), collect_triangle, reading);
    } else {
        amble_collect_failure(collector, AMBLE_UNSUPPORTED, "this kind of Box3D shape cannot be read");
    }
}

static bool collect_child(const b3CompoundData *compound, int index, void *context) {
    const struct reading *reading = context;
    b3ChildShape child = b3GetCompoundChild(compound, index);
    amble_collect_frame(reading->collector,
                        (amble_pose){beside((amble_point){0}, child.transform.p), turn_of(child.transform.q)},
                        (amble_vec3){1, 1, 1});
    amble_collect_material(reading->collector,
                           (uint32_t)b3GetCompoundMaterials(compound)[child.materialIndices[0]].userMaterialId);
    const uint8_t *materials = child.type == b3_meshShape ? b3GetMeshMaterialIndices(child.mesh.data) : NULL;
    collect_part(&(struct reading){reading->collector, reading->shape, materials, 1, child.materialIndices}, &child);
    return true;
}

static void collect(const struct box_adapter *adapter, uint64_t shape, amble_collector *collector) {
    b3ShapeId id = b3LoadShapeId(shape);
    struct reading reading = {collector, id, NULL, 1, NULL};
    b3ChildShape part = {.type = b3Shape_GetType(id)};
    bool many_materials = b3Shape_GetMeshMaterialCount(id) > 1;
    const struct box_note *registered = amb_box_find(&adapter->registered, shape);
    switch (part.type) {
    case b3_compoundShape:
        if (registered != NULL) {
            b3QueryCompound(registered->data, box_of(amble_collector_bounds(collector)), collect_child, &reading);
        } else {
            amble_collect_failure(collector, AMBLE_UNSUPPORTED, "a compound needs amble_box3d_register_compound()");
        }
        return;
    case b3_heightShape:
        reading.materials = many_materials ? b3GetHeightFieldMaterialIndices(b3Shape_GetHeightField(id)) : NULL;
        reading.triangles_each = 2;
        b3QueryHeightField(b3Shape_GetHeightField(id), box_of(amble_collector_bounds(collector)), collect_triangle,
                           &reading);
        return;
    case b3_sphereShape:
        part.sphere = b3Shape_GetSphere(id);
        break;
    case b3_capsuleShape:
        part.capsule = b3Shape_GetCapsule(id);
        break;
    case b3_hullShape:
        part.hull = b3Shape_GetHull(id);
        break;
    case b3_meshShape:
        part.mesh = b3Shape_GetMesh(id);
        reading.materials = many_materials ? b3GetMeshMaterialIndices(part.mesh.data) : NULL;
        break;
    default:
        break;
    }
    collect_part(&reading, &part);
}

static void apply_impulse(void *adapter, uint64_t shape, amble_point at, amble_vec3 impulse) {
    (void)adapter;
    b3Body_ApplyLinearImpulse(body_of(shape), to_box(impulse), place_of(at), true);
}

// Box3D makes a sphere of a capsule that is shorter than its slop.
static b3Capsule outline_of(const struct adapter_capsule *capsule) {
    float half = unit() * b3MaxFloat(capsule->half_height, 0.005f);
    return (b3Capsule){{0, -half, 0}, {0, half, 0}, unit() * capsule->radius};
}

static b3BoxHull block_of(const struct adapter_capsule *capsule) {
    return b3MakeBoxHull(unit() * capsule->radius, unit() * capsule->half_height, unit() * capsule->radius);
}

static uint64_t make_capsule(const struct box_adapter *adapter, const struct adapter_capsule *capsule) {
    b3BodyDef body = capsule_body();
    body.motionLocks = (b3MotionLocks){.angularX = true, .angularY = true, .angularZ = true};
    b3ShapeDef shape = capsule_shape(adapter);
    shape.baseMaterial.friction = 0;
    const amble_drive *drive = &capsule->drive;
    if (drive->corner_count == 0 && capsule->is_box) {
        b3BoxHull block = block_of(capsule);
        return b3StoreShapeId(b3CreateHullShape(b3CreateBody(desc_of(adapter)->world, &body), &shape, &block.base));
    }
    if (drive->corner_count == 0) {
        b3Capsule outline = outline_of(capsule);
        return b3StoreShapeId(b3CreateCapsuleShape(b3CreateBody(desc_of(adapter)->world, &body), &shape, &outline));
    }
    b3Vec3 points[AMBLE_MAX_BODY_CORNERS];
    for (uint32_t i = 0; i < drive->corner_count; i++) {
        points[i] = to_box(drive->corners[i]);
    }
    b3HullData *hull = b3CreateHull(points, (int)drive->corner_count, (int)drive->corner_count);
    if (hull == NULL) {
        return 0;
    }
    b3ShapeId made = b3CreateHullShape(b3CreateBody(desc_of(adapter)->world, &body), &shape, hull);
    b3DestroyHull(hull);
    return b3StoreShapeId(made);
}

static void place_capsule(uint64_t shape, const struct adapter_capsule *capsule, bool reshaped) {
    b3BodyId body = body_of(shape);
    if (reshaped && capsule->is_box) {
        b3BoxHull block = block_of(capsule);
        b3Shape_SetHull(b3LoadShapeId(shape), &block.base);
    } else if (reshaped) {
        b3Capsule outline = outline_of(capsule);
        b3Shape_SetCapsule(b3LoadShapeId(shape), &outline);
    }
    keep_mass(body, capsule->mass);
    enable_capsule(body, capsule->is_solid);
    amble_quat q = capsule->pose.rotation;
    b3Body_SetTransform(body, place_of(capsule->pose.position), b3NormalizeQuat((b3Quat){{q.x, q.y, q.z}, q.w}));
    b3Body_SetLinearVelocity(body, to_box(capsule->velocity));
}

static const struct box_engine engine = {
    visit,   visit_hidden,  visit_awake, top_speed,    read_shape,    describe,     stored_body, bounds,
    collect, apply_impulse, belt,        make_capsule, place_capsule, destroy_body, NULL,        NULL};

#include "../box/public_calls.h"

amble_status amble_box3d_register_compound(amble_box3d *adapter, b3ShapeId shape, const b3CompoundData *compound,
                                           amble_error *error) {
    struct box_notes *notes = &adapter->common.registered;
    struct box_note *note = compound != NULL ? amb_box_insert(notes, b3StoreShapeId(shape)) : NULL;
    if (compound == NULL) {
        amb_box_erase(notes, amb_box_find(notes, b3StoreShapeId(shape)));
    } else if (note != NULL) {
        note->data = compound;
    } else {
        return adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    amble_box3d_statics_changed(adapter);
    return AMBLE_OK;
}
