#include "sync.h"

#include <amble/jolt.h>

#include "simulation/engines/jolt_setup.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>

#include <memory>

namespace {

std::unique_ptr<jolt_setup> jolt;
amble_jolt *adapter = nullptr;

const amble_source *open_engine(int boxes) {
    jolt = std::make_unique<jolt_setup>(static_cast<unsigned>(boxes) + 2);
    JPH::BodyInterface &bodies = jolt->system.GetBodyInterface();
    JPH::BodyCreationSettings body(new JPH::BoxShape(JPH::Vec3::sReplicate(0.5F)), JPH::RVec3::sZero(),
                                   JPH::Quat::sIdentity(), JPH::EMotionType::Kinematic, jolt_setup::moving);
    body.mLinearVelocity = JPH::Vec3::sAxisY();
    bodies.CreateAndAddBody(body, JPH::EActivation::Activate);
    body.mMotionType = JPH::EMotionType::Static;
    body.mObjectLayer = jolt_setup::still;
    JPH::BodyIDVector fixed;
    for (int i = 0; i < boxes; i++) {
        body.mPosition = JPH::RVec3(sync_box_place(i).x, sync_box_place(i).y, 0);
        fixed.push_back(bodies.CreateBody(body)->GetID());
    }
    bodies.AddBodiesFinalize(fixed.data(), boxes, bodies.AddBodiesPrepare(fixed.data(), boxes),
                             JPH::EActivation::DontActivate);
    amble_jolt_desc desc = amble_default_jolt(&jolt->system, jolt_setup::moving);
    desc.keep_statics = 1;
    adapter = amble_jolt_create(&desc, nullptr);
    return amble_jolt_source(adapter);
}

void add_character(amble_character *character) {
    amble_jolt_add_character(adapter, character, nullptr, nullptr);
}

void sync_adapter() {
    amble_jolt_sync(adapter, SYNC_DT, nullptr);
}

void step_engine() {
    amble_jolt_before_step(adapter, nullptr);
    jolt->update(SYNC_DT);
    amble_jolt_after_step(adapter, nullptr);
}

void close_engine() {
    amble_jolt_destroy(adapter);
    jolt.reset();
}

} // namespace

const sync_engine sync_jolt = {"Jolt", open_engine, add_character, sync_adapter, step_engine, close_engine};
