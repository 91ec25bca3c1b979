// A character in a Jolt world that the game owns, pushing a crate.
#include <amble/jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>

static float push_crate(JPH::PhysicsSystem &system) {
    const float dt = 1.0F / 60;
    const JPH::ObjectLayer layer = 0;
    JPH::BodyInterface &bodies = system.GetBodyInterface();
    bodies.CreateAndAddBody(
        {new JPH::BoxShape({20, 0.5F, 20}), {0, -0.5F, 0}, JPH::Quat::sIdentity(), JPH::EMotionType::Static, layer},
        JPH::EActivation::DontActivate);
    JPH::BodyCreationSettings settings(new JPH::BoxShape({0.4F, 0.4F, 0.4F}), {1.5F, 0.4F, 0}, JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Dynamic, layer);
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = 10;
    const JPH::BodyID crate = bodies.CreateAndAddBody(settings, JPH::EActivation::Activate);

    amble_jolt_desc desc = amble_default_jolt(&system, layer);
    desc.keep_statics = 1;
    amble_jolt *adapter = amble_jolt_create(&desc, nullptr);
    amble_world *world = amble_world_create(nullptr, nullptr);
    amble_world_add_source(world, amble_jolt_source(adapter), nullptr);
    amble_character *hero = amble_character_create(world, nullptr, {0, 0, 0}, nullptr);
    amble_jolt_add_character(adapter, hero, nullptr, nullptr);
    amble_intent intent = amble_default_intent();
    intent.move.x = 0.4F;
    amble_character_steer(hero, &intent, nullptr);

    JPH::TempAllocatorMalloc scratch;
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    for (int tick = 0; tick < 120; tick++) {
        amble_jolt_sync(adapter, dt, nullptr);
        amble_world_step(world, dt, nullptr);
        amble_jolt_before_step(adapter, nullptr);
        system.Update(dt, 1, &scratch, &jobs);
        amble_jolt_after_step(adapter, nullptr);
    }
    amble_jolt_destroy(adapter);
    amble_world_destroy(world);
    return static_cast<float>(bodies.GetPosition(crate).GetX()) - 1.5F;
}

int main() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();

    // One layer, which meets itself.
    JPH::BroadPhaseLayerInterfaceTable layers(1, 1);
    const JPH::ObjectVsBroadPhaseLayerFilter broad_phase_pairs;
    const JPH::ObjectLayerPairFilter pairs;
    JPH::PhysicsSystem system;
    system.Init(64, 0, 64, 64, layers, broad_phase_pairs, pairs);

    const float pushed = push_crate(system);
    std::printf("the crate was pushed %.2f m\n", static_cast<double>(pushed));
    JPH::UnregisterTypes();
    return pushed > 2 ? 0 : 1;
}
