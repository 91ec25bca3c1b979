// Jolt's CharacterVirtual, driven as its header and sample advise; and Amble through the adapter on the same world.
#include "../adapters/jolt/adapter.hpp"
#include "side.h"
#include "simulation/engines/jolt_setup.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

#include <memory>

namespace {

JPH::Shape::ShapeResult mesh_shape(const amble_mesh_desc &level) {
    const auto *vertices = static_cast<const JPH::Float3 *>(level.vertices);
    JPH::IndexedTriangleList triangles;
    triangles.reserve(level.triangle_count);
    for (const uint32_t *index = level.indices; index < level.indices + 3 * static_cast<size_t>(level.triangle_count);
         index += 3) {
        triangles.emplace_back(index[0], index[1], index[2], 0);
    }
    return JPH::MeshShapeSettings(JPH::VertexList(vertices, vertices + level.vertex_count), std::move(triangles))
        .Create();
}

// Jolt tells an edge inside a surface by its shared vertices, so the level is welded first.
bool add_level(jolt_setup &jolt, const amble_mesh_desc &level) {
    const auto *vertices = static_cast<const JPH::Float3 *>(level.vertices);
    JPH::TriangleList triangles;
    for (const uint32_t *index = level.indices; index < level.indices + 3 * static_cast<size_t>(level.triangle_count);
         index += 3) {
        triangles.emplace_back(vertices[index[0]], vertices[index[1]], vertices[index[2]]);
    }
    const JPH::Shape::ShapeResult shape = JPH::MeshShapeSettings(triangles).Create();
    if (shape.IsValid()) {
        jolt.system.GetBodyInterface().CreateAndAddBody(
            {shape.Get(), JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Static, jolt_setup::still},
            JPH::EActivation::DontActivate);
        jolt.system.OptimizeBroadPhase();
    }
    return shape.IsValid();
}

struct virtual_character {
    JPH::Ref<JPH::CharacterVirtual> character;
    amble_vec3 steered;
    bool jump_held;
};

struct virtual_side {
    jolt_setup jolt{16};
    JPH::CharacterVirtual::ExtendedUpdateSettings update;
    std::vector<virtual_character> characters;
};

void *create_virtual(const amble_mesh_desc *level, uint32_t count) {
    auto side = std::make_unique<virtual_side>();
    const amble_character_desc desc = amble_default_character();
    JPH::CharacterVirtualSettings settings;
    settings.mShape =
        new JPH::RotatedTranslatedShape({0, desc.height / 2, 0}, JPH::Quat::sIdentity(),
                                        new JPH::CapsuleShape(desc.height / 2 - desc.radius, desc.radius));
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -desc.radius);
    settings.mMaxSlopeAngle = JPH::DegreesToRadians(desc.max_climb);
    settings.mCharacterPadding = desc.skin;
    side->update.mStickToFloorStepDown = {0, -desc.snap, 0};
    side->update.mWalkStairsStepUp = {0, desc.max_step, 0};
    for (uint32_t i = 0; i < count; i++) {
        side->characters.push_back(
            {new JPH::CharacterVirtual(&settings, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), &side->jolt.system),
             {},
             false});
    }
    return add_level(side->jolt, *level) ? side.release() : nullptr;
}

void place_virtual(void *self, uint32_t index, amble_point feet) {
    auto &side = *static_cast<virtual_side *>(self);
    virtual_character &own = side.characters[index];
    own = {own.character, {}, false};
    own.character->SetPosition(to_jolt(feet));
    own.character->SetLinearVelocity(JPH::Vec3::sZero());
    own.character->RefreshContacts({}, {}, {}, {}, side.jolt.scratch);
}

void tick_virtual(void *self, uint32_t index, const amble_intent *intent) {
    auto &side = *static_cast<virtual_side *>(self);
    virtual_character &own = side.characters[index];
    JPH::CharacterVirtual &character = *own.character;
    float rise = character.GetLinearVelocity().GetY();
    const bool grounded = character.GetGroundState() == JPH::CharacterVirtual::EGroundState::OnGround && rise < 0.1F;
    if (grounded) {
        rise = intent->jump != 0 && !own.jump_held ? 5 : 0;
    }
    own.jump_held = intent->jump != 0;
    own.steered = steer_like_amble(own.steered, intent->move, grounded);
    character.SetLinearVelocity({own.steered.x, rise - BENCH_GRAVITY * BENCH_DT, own.steered.z});
    character.ExtendedUpdate(BENCH_DT, {0, -BENCH_GRAVITY, 0}, side.update,
                             side.jolt.system.GetDefaultBroadPhaseLayerFilter(jolt_setup::moving),
                             side.jolt.system.GetDefaultLayerFilter(jolt_setup::moving), {}, {}, side.jolt.scratch);
}

amble_point feet_virtual(void *self, uint32_t index) {
    return point_from_jolt(static_cast<virtual_side *>(self)->characters[index].character->GetPosition());
}

void destroy_virtual(void *self) {
    delete static_cast<virtual_side *>(self);
}

struct adapted_side {
    walkers own;
    jolt_setup *jolt;
    amble_jolt *adapter;
};

void destroy_adapted(void *self) {
    auto *side = static_cast<adapted_side *>(self);
    walkers_release(&side->own);
    amble_jolt_destroy(side->adapter);
    delete side->jolt;
    delete side;
}

void *create_adapted(const amble_mesh_desc *level, uint32_t count) {
    auto *side = new adapted_side{{}, new jolt_setup(16), nullptr};
    amble_jolt_desc desc = amble_default_jolt(&side->jolt->system, jolt_setup::moving);
    desc.keep_statics = 1;
    side->adapter = add_level(*side->jolt, *level) ? amble_jolt_create(&desc, nullptr) : nullptr;
    if (side->adapter == nullptr || !walkers_create(&side->own, amble_jolt_source(side->adapter), count)) {
        destroy_adapted(side);
        return nullptr;
    }
    return side;
}

void tick_adapted(void *self, uint32_t index, const amble_intent *intent) {
    if (index == 0) {
        amble_jolt_sync(static_cast<adapted_side *>(self)->adapter, BENCH_DT, nullptr);
    }
    walkers_tick(self, index, intent);
}

} // namespace

size_t jolt_build_mesh(const amble_mesh_desc *level) {
    const jolt_library library;
    const JPH::Shape::ShapeResult shape = mesh_shape(*level);
    return shape.IsValid() ? shape.Get()->GetStats().mSizeBytes : 0;
}

const side jolt_side = {"jolt", create_virtual, destroy_virtual, place_virtual, tick_virtual, feet_virtual};
const side amble_on_jolt_side = {"amble-on-jolt", create_adapted, destroy_adapted,
                                 walkers_place,   tick_adapted,   walkers_feet};
