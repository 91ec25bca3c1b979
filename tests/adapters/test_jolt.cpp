#include <amble/jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/RegisterTypes.h>

#include <memory>

#include "probe.h"

namespace {

using Shape = JPH::RefConst<JPH::Shape>;

// Layer 0 meets itself, and layer 1 meets nothing.
struct Rig {
    JPH::BroadPhaseLayerInterfaceTable layers{2, 1};
    JPH::ObjectVsBroadPhaseLayerFilter broad_phase_pairs;
    JPH::ObjectLayerPairFilterTable pairs{2};
    JPH::PhysicsSystem system;
    JPH::TempAllocatorMalloc scratch;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    amble_jolt *adapter = nullptr;
    JPH::BodyID last;
    JPH::CollisionGroup kin{new JPH::GroupFilterTable(1), 5, 0}; // Its bodies pass through each other.
};

std::unique_ptr<Rig> rig;

// `user` is not null to keep statics.
const amble_source *open_rig(void *user) {
    rig = std::make_unique<Rig>();
    rig->pairs.EnableCollision(0, 0);
    rig->system.Init(64, 0, 64, 64, rig->layers, rig->broad_phase_pairs, rig->pairs);
    amble_jolt_desc desc = amble_default_jolt(&rig->system, 0);
    desc.keep_statics = user != nullptr;
    rig->adapter = amble_jolt_create(&desc, nullptr);
    return amble_jolt_source(rig->adapter);
}

void close_rig(void * /*user*/) {
    amble_jolt_destroy(rig->adapter);
    rig.reset();
}

JPH::Vec3 vector_of(amble_vec3 v) {
    return {v.x, v.y, v.z};
}

Shape shape_of(const amble_specimen &specimen) {
    JPH::Array<JPH::Vec3> points;
    JPH::TriangleList triangles;
    for (uint32_t i = 0; i < 3 * specimen.triangle_count; i++) {
        points.push_back(vector_of(specimen.corners[i]));
        if (i % 3 == 2) {
            triangles.emplace_back(points[i - 2], points[i - 1], points[i]);
        }
    }
    switch (specimen.shape) {
    case AMBLE_SHAPE_BOX:
        return new JPH::BoxShape(vector_of(specimen.half), 0);
    case AMBLE_SHAPE_SPHERE:
        return new JPH::SphereShape(specimen.radius);
    case AMBLE_SHAPE_CAPSULE:
        return new JPH::CapsuleShape(specimen.half_height, specimen.radius);
    case AMBLE_SHAPE_CYLINDER:
        return new JPH::CylinderShape(specimen.half_height, specimen.radius, 0);
    default:
        return specimen.hull != 0 ? JPH::ConvexHullShapeSettings(points, 0).Create().Get()
                                  : JPH::MeshShapeSettings(triangles).Create().Get();
    }
}

void add_body(const JPH::BodyCreationSettings &settings) {
    rig->last = rig->system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
    amble_jolt_statics_changed(rig->adapter);
}

bool add(void * /*user*/, const amble_specimen *specimen) {
    const JPH::EMotionType motions[] = {JPH::EMotionType::Static, JPH::EMotionType::Kinematic,
                                        JPH::EMotionType::Dynamic};
    const amble_point at = specimen->pose.position;
    const amble_quat q = specimen->pose.rotation;
    JPH::BodyCreationSettings settings(shape_of(*specimen),
                                       JPH::RVec3(JPH::Real(at.x), JPH::Real(at.y), JPH::Real(at.z)),
                                       JPH::Quat(q.x, q.y, q.z, q.w), motions[specimen->kind], 0);
    settings.mLinearVelocity = vector_of(specimen->velocity);
    settings.mAngularVelocity = vector_of(specimen->spin);
    settings.mFriction = 0.5F;
    if (specimen->kind == AMBLE_BODY_DYNAMIC) {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = specimen->mass;
    }
    add_body(settings);
    return true;
}

// Jolt's sensors and belts are whole bodies.
bool add_part(void * /*user*/, const amble_test_part *part) {
    JPH::BodyCreationSettings settings(new JPH::BoxShape(vector_of(part->half)),
                                       rig->system.GetBodyInterface().GetPosition(rig->last) + vector_of(part->offset),
                                       JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0);
    settings.mCollisionGroup = rig->kin;
    add_body(settings);
    return part->filtered != 0;
}

void add_character(void * /*user*/, amble_character *character) {
    assert_int_equal(amble_jolt_add_character(rig->adapter, character, &rig->last, nullptr), AMBLE_OK);
    rig->system.GetBodyInterface().SetCollisionGroup(rig->last, rig->kin);
}

void remove_last(void * /*user*/) {
    rig->system.GetBodyInterface().RemoveBody(rig->last);
    rig->system.GetBodyInterface().DestroyBody(rig->last);
    amble_jolt_statics_changed(rig->adapter);
}

void before(void * /*user*/, float dt) {
    assert_int_equal(amble_jolt_sync(rig->adapter, dt, nullptr), AMBLE_OK);
}

void after(void * /*user*/, float dt) {
    assert_int_equal(amble_jolt_before_step(rig->adapter, nullptr), AMBLE_OK);
    rig->system.Update(dt, 1, &rig->scratch, &rig->jobs);
    assert_int_equal(amble_jolt_after_step(rig->adapter, nullptr), AMBLE_OK);
}

void it_conforms(void **unused) {
    amble_test_engine engine = {sizeof engine, 0,      nullptr, open_rig, close_rig,    add,
                                remove_last,   before, after,   add_part, add_character};
    assert_conforms(&engine, 3);
    engine.user = static_cast<void *>(unused);
    assert_conforms(&engine, 3);
}

// Where Jolt's own ray lands, or NO_HEIGHT.
double jolts_height(float x, float z) {
    JPH::RayCastResult hit;
    const bool found = rig->system.GetNarrowPhaseQuery().CastRay({JPH::RVec3(x, 10, z), JPH::Vec3(0, -20, 0)}, hit);
    return found ? 10 - 20 * static_cast<double>(hit.mFraction) : NO_HEIGHT;
}

void every_other_shape_is_where_jolt_has_it(void ** /*unused*/) {
    float heights[64];
    for (int i = 0; i < 64; i++) {
        heights[i] = 0.1F * static_cast<float>(i * i % 7);
    }
    const Shape box = new JPH::BoxShape({1.5F, 0.5F, 2}, 0);
    const Shape mesh =
        JPH::MeshShapeSettings({{JPH::Vec3(-3, 0, -3), JPH::Vec3(0, 1, 4), JPH::Vec3(3, 0, -3)}}).Create().Get();
    JPH::StaticCompoundShapeSettings compound;
    compound.AddShape({-1, 0, 0}, JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), 0.2F), box);
    compound.AddShape({1, 0.2F, 0}, JPH::Quat::sIdentity(), new JPH::SphereShape(1.6F));
    const Shape shapes[] = {
        JPH::HeightFieldShapeSettings(heights, {-3, 0, -3}, {1, 1, 0.9F}, 8).Create().Get(),
        new JPH::ScaledShape(mesh, {-2, 0.5F, 1.5F}),
        new JPH::ScaledShape(compound.Create().Get(), JPH::Vec3::sReplicate(1.5F)),
        new JPH::OffsetCenterOfMassShape(box, {1, 2, 3}),
        new JPH::PlaneShape(JPH::Plane(JPH::Vec3(0, 0.8F, 0.6F), 0.5F), nullptr, 50),
        new JPH::ScaledShape(JPH::TaperedCapsuleShapeSettings(0.5F, 2, 2.4F).Create().Get(),
                             JPH::Vec3::sReplicate(1.5F)),
    };
    for (const Shape &shape : shapes) {
        const amble_source *source = open_rig(nullptr);
        add_body({shape, JPH::RVec3(0.2F, 1, 0), JPH::Quat::sRotation(JPH::Vec3::sAxisY(), 0.4F),
                  JPH::EMotionType::Static, 0});
        // Jolt gives a round shape that Amble lacks as facets.
        const double tolerance = &shape == &shapes[5] ? 0.12 : 0.01;
        for (int i = 0; i < 9; i++) {
            const float x = 0.23F * static_cast<float>(i - 4);
            const float z = 0.6F * static_cast<float>(i % 3 - 1);
            assert_true(jolts_height(x, z) > NO_HEIGHT);
            assert_float_equal(height_of(source, static_cast<double>(x), static_cast<double>(z), UINT32_MAX, nullptr),
                               jolts_height(x, z), tolerance);
        }
        close_rig(nullptr);
    }
}

void sensors_and_other_layers_are_not_solid_and_a_ray_meets_the_stand_in(void ** /*unused*/) {
    const amble_source *source = open_rig(nullptr);
    JPH::BodyCreationSettings settings(new JPH::SphereShape(1), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Static, 1);
    add_body(settings);
    settings.mObjectLayer = 0;
    settings.mIsSensor = true;
    add_body(settings);
    assert_height(source, 0, 0, NO_HEIGHT);

    amble_world *world = amble_world_create(nullptr, nullptr);
    amble_world_add_source(world, source, nullptr);
    amble_character *hero = amble_character_create(world, nullptr, {5, 0, 0}, nullptr);
    JPH::BodyID stand_in;
    assert_int_equal(amble_jolt_add_character(rig->adapter, hero, &stand_in, nullptr), AMBLE_OK);
    assert_ptr_equal(amble_jolt_character(rig->adapter, stand_in), hero);
    assert_float_equal(jolts_height(5, 0), 1.82, 0.001);
    assert_height(source, 5, 0, NO_HEIGHT);
    close_rig(nullptr);
    amble_world_destroy(world);
}

void a_soft_body_is_reported_once_and_stops_no_one(void ** /*unused*/) {
    amble_world *world = amble_world_create(nullptr, nullptr);
    amble_world_add_source(world, open_rig(nullptr), nullptr);
    add_body({new JPH::BoxShape({9, 1, 9}), JPH::RVec3(0, -1, 0), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0});
    rig->system.GetBodyInterface().CreateAndAddSoftBody(
        {JPH::SoftBodySharedSettings::sCreateCube(2, 0.5F), JPH::RVec3(1, 0.5F, 0), JPH::Quat::sIdentity(), 0},
        JPH::EActivation::Activate);
    before(nullptr, 0);
    amble_character *hero = amble_character_create(world, nullptr, {0, 0, 0}, nullptr);
    amble_error error = {};
    assert_int_equal(walk_a_second(world, hero, &error), 1);
    assert_non_null(strstr(error.message, "soft body"));
    assert_float_equal(amble_character_view(hero).feet.x, 1.967, 0.001);
    close_rig(nullptr);
    amble_world_destroy(world);
}

} // namespace

int main() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
    const CMUnitTest tests[] = {cmocka_unit_test(it_conforms),
                                cmocka_unit_test(a_soft_body_is_reported_once_and_stops_no_one),
                                cmocka_unit_test(every_other_shape_is_where_jolt_has_it),
                                cmocka_unit_test(sensors_and_other_layers_are_not_solid_and_a_ray_meets_the_stand_in)};
    const int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    JPH::UnregisterTypes();
    JPH::Factory::sInstance = nullptr;
    return failures;
}
