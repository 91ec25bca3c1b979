// Bullet's btKinematicCharacterController, set up as in Bullet's own character demo.
#include "side.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <deque>

namespace {

constexpr float centre_height = 0.92F;

struct bullet_character {
    btPairCachingGhostObject ghost;
    btKinematicCharacterController controller;
    amble_vec3 steered{};
    bool jump_held = false;

    explicit bullet_character(btConvexShape *shape) : controller(prepared(ghost, shape), shape, 0.3F, {0, 1, 0}) {
        controller.setMaxSlope(btRadians(45));
        controller.setGravity({0, -BENCH_GRAVITY, 0});
        controller.setFallSpeed(50);
        controller.setJumpSpeed(5);
    }

    static btPairCachingGhostObject *prepared(btPairCachingGhostObject &object, btConvexShape *shape) {
        object.setCollisionShape(shape);
        object.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        return &object;
    }
};

// The members are in the order in which they may be destroyed from last to first.
struct bullet_world {
    btTriangleIndexVertexArray triangles;
    btBvhTriangleMeshShape mesh{&triangles, true};
    btCapsuleShape capsule{0.3F, 1.2F};
    btCollisionObject level;
    btGhostPairCallback ghost_pairs;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    std::deque<bullet_character> characters;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};

    explicit bullet_world(const amble_mesh_desc &from)
        : triangles(static_cast<int>(from.triangle_count),
                    reinterpret_cast<int *>(const_cast<uint32_t *>(from.indices)), 3 * sizeof(int),
                    static_cast<int>(from.vertex_count), static_cast<btScalar *>(const_cast<void *>(from.vertices)),
                    sizeof(amble_vec3)) {}
};

void *create(const amble_mesh_desc *level, uint32_t count) {
    auto *side = new bullet_world(*level);
    side->broad_phase.getOverlappingPairCache()->setInternalGhostPairCallback(&side->ghost_pairs);
    side->world.getDispatchInfo().m_allowedCcdPenetration = 0.0001F;
    side->level.setCollisionShape(&side->mesh);
    side->world.addCollisionObject(&side->level, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
    for (uint32_t i = 0; i < count; i++) {
        side->world.addCollisionObject(&side->characters.emplace_back(&side->capsule).ghost,
                                       btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
    }
    return side;
}

void destroy(void *self) {
    delete static_cast<bullet_world *>(self);
}

void place(void *self, uint32_t index, amble_point feet) {
    auto &side = *static_cast<bullet_world *>(self);
    bullet_character &own = side.characters[index];
    own.steered = {};
    own.controller.reset(&side.world);
    own.controller.warp(
        {static_cast<float>(feet.x), static_cast<float>(feet.y) + centre_height, static_cast<float>(feet.z)});
    side.world.removeCollisionObject(&own.ghost);
    side.world.addCollisionObject(&own.ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
}

void tick(void *self, uint32_t index, const amble_intent *intent) {
    auto &side = *static_cast<bullet_world *>(self);
    bullet_character &own = side.characters[index];
    own.steered = steer_like_amble(own.steered, intent->move, own.controller.onGround());
    own.controller.setWalkDirection(btVector3(own.steered.x, 0, own.steered.z) * BENCH_DT);
    if (intent->jump != 0 && !own.jump_held && own.controller.canJump()) {
        own.controller.jump({0, 5, 0});
    }
    own.jump_held = intent->jump != 0;
    own.controller.updateAction(&side.world, BENCH_DT);
}

amble_point feet(void *self, uint32_t index) {
    const btVector3 &centre =
        static_cast<bullet_world *>(self)->characters[index].ghost.getWorldTransform().getOrigin();
    return {static_cast<double>(centre.x()), static_cast<double>(centre.y() - centre_height),
            static_cast<double>(centre.z())};
}

} // namespace

const side bullet_side = {"bullet", create, destroy, place, tick, feet};
