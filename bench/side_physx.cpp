// PhysX's capsule controller, driven as its guide advises: the game adds gravity, and reads the collision flags.
#include "side.h"

#include <PxPhysicsAPI.h>

#include <memory>
#include <vector>

namespace {

using namespace physx;

// Each has a scene to itself, which shares the mesh. In one scene every move would spend time on passing the others by.
struct physx_character {
    PxScene *scene;
    PxControllerManager *manager;
    PxController *controller;
    amble_vec3 velocity;
    bool grounded, jump_held;
};

struct physx_world {
    PxDefaultAllocator allocator;
    PxDefaultErrorCallback errors;
    PxFoundation *foundation = PxCreateFoundation(PX_PHYSICS_VERSION, allocator, errors);
    PxPhysics *physics = PxCreatePhysics(PX_PHYSICS_VERSION, *foundation, PxTolerancesScale());
    PxDefaultCpuDispatcher *dispatcher = PxDefaultCpuDispatcherCreate(0);
    PxMaterial *material = physics->createMaterial(0.5F, 0.5F, 0);
    std::vector<physx_character> characters;

    ~physx_world() {
        for (const physx_character &own : characters) {
            own.manager->release();
            own.scene->release();
        }
        dispatcher->release();
        physics->release();
        foundation->release();
    }
};

PxTriangleMesh *cook(PxPhysics &physics, const amble_mesh_desc &level) {
    PxTriangleMeshDesc desc;
    desc.points.count = level.vertex_count;
    desc.points.stride = level.vertex_stride;
    desc.points.data = level.vertices;
    desc.triangles.count = level.triangle_count;
    desc.triangles.stride = 3 * sizeof(uint32_t);
    desc.triangles.data = level.indices;
    return PxCreateTriangleMesh(PxCookingParams(physics.getTolerancesScale()), desc,
                                physics.getPhysicsInsertionCallback());
}

bool add_character(physx_world &world, PxTriangleMesh &mesh) {
    PxSceneDesc scene_desc(world.physics->getTolerancesScale());
    scene_desc.cpuDispatcher = world.dispatcher;
    scene_desc.filterShader = PxDefaultSimulationFilterShader;
    PxScene *scene = world.physics->createScene(scene_desc);
    if (scene == nullptr) {
        return false;
    }
    scene->addActor(
        *PxCreateStatic(*world.physics, PxTransform(PxIdentity), PxTriangleMeshGeometry(&mesh), *world.material));

    const amble_character_desc like = amble_default_character();
    PxCapsuleControllerDesc desc;
    desc.radius = like.radius;
    desc.height = like.height - 2 * like.radius;
    desc.contactOffset = like.skin;
    desc.stepOffset = like.max_step;
    desc.slopeLimit = PxCos(PxDegToRad(like.max_climb));
    desc.material = world.material;
    PxControllerManager *manager = PxCreateControllerManager(*scene);
    world.characters.push_back({scene, manager, manager->createController(desc), {}, false, false});
    return world.characters.back().controller != nullptr;
}

void *create(const amble_mesh_desc *level, uint32_t count) {
    auto world = std::make_unique<physx_world>();
    // Its advice on rigid bodies would go to the standard output, among the results.
    world->foundation->setErrorLevel(PxErrorCode::eINTERNAL_ERROR);
    PxTriangleMesh *mesh = cook(*world->physics, *level);
    bool made = mesh != nullptr;
    for (uint32_t i = 0; made && i < count; i++) {
        made = add_character(*world, *mesh);
    }
    return made ? world.release() : nullptr;
}

void destroy(void *self) {
    delete static_cast<physx_world *>(self);
}

void place(void *self, uint32_t index, amble_point feet) {
    physx_character &own = static_cast<physx_world *>(self)->characters[index];
    own = {own.scene, own.manager, own.controller, {}, false, false};
    own.controller->setFootPosition({feet.x, feet.y, feet.z});
}

void tick(void *self, uint32_t index, const amble_intent *intent) {
    physx_character &own = static_cast<physx_world *>(self)->characters[index];
    if (own.grounded) {
        own.velocity.y = intent->jump != 0 && !own.jump_held ? 5 : 0;
    }
    own.jump_held = intent->jump != 0;
    own.velocity = steer_like_amble(own.velocity, intent->move, own.grounded);
    own.velocity.y -= BENCH_GRAVITY * BENCH_DT;
    const PxVec3 move = PxVec3(own.velocity.x, own.velocity.y, own.velocity.z) * BENCH_DT;
    const PxControllerCollisionFlags met = own.controller->move(move, 1e-4F, BENCH_DT, PxControllerFilters());
    own.grounded = met.isSet(PxControllerCollisionFlag::eCOLLISION_DOWN) && own.velocity.y <= 0;
    if (met.isSet(PxControllerCollisionFlag::eCOLLISION_UP)) {
        own.velocity.y = PxMin(own.velocity.y, 0.0F);
    }
}

amble_point feet(void *self, uint32_t index) {
    const PxExtendedVec3 at = static_cast<physx_world *>(self)->characters[index].controller->getFootPosition();
    return {at.x, at.y, at.z};
}

} // namespace

const side physx_side = {"physx", create, destroy, place, tick, feet};
