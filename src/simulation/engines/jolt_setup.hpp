// A Jolt system with the usual two layers, for the simulation, the benchmark and the tests.
#ifndef AMB_SIMULATION_ENGINES_JOLT_SETUP_HPP
#define AMB_SIMULATION_ENGINES_JOLT_SETUP_HPP

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <optional>

// Jolt's globals, unless the game has set them up. They last as long as the process.
struct jolt_library {
    jolt_library() {
        static const bool started = [] {
            if (JPH::Factory::sInstance == nullptr) {
                JPH::RegisterDefaultAllocator();
                JPH::Factory::sInstance = new JPH::Factory;
                JPH::RegisterTypes();
            }
            return true;
        }();
        (void)started;
    }
};

struct jolt_setup : jolt_library {
    static constexpr JPH::ObjectLayer still = 0;
    static constexpr JPH::ObjectLayer moving = 1;

    JPH::ObjectLayerPairFilterTable pairs{2};
    JPH::BroadPhaseLayerInterfaceTable broad_phase{2, 2};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> broad_phase_pairs;
    JPH::TempAllocatorImplWithMallocFallback scratch{4U << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;

    explicit jolt_setup(unsigned most_bodies) {
        pairs.EnableCollision(moving, still);
        pairs.EnableCollision(moving, moving);
        broad_phase.MapObjectToBroadPhaseLayer(still, JPH::BroadPhaseLayer(0));
        broad_phase.MapObjectToBroadPhaseLayer(moving, JPH::BroadPhaseLayer(1));
        broad_phase_pairs.emplace(broad_phase, 2, pairs, 2);
        system.Init(most_bodies, 0, 4 * most_bodies, 2 * most_bodies, broad_phase, *broad_phase_pairs, pairs);
    }

    bool update(float dt) {
        return system.Update(dt, 1, &scratch, &jobs) == JPH::EPhysicsUpdateError::None;
    }
};

#endif
