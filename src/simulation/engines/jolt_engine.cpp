// A scene on Jolt.
#include "../../../adapters/jolt/adapter.hpp"
#include "simulation/engine.h"
#include "simulation/engines/jolt_setup.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/EstimateCollisionResponse.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>

#include <memory>

namespace {

constexpr unsigned spare_bodies = 4096; // For spawned copies.

// What a Jolt body's user data points to.
struct party {
    uint64_t entity;
    const engine_body *body; // Null for a character.
    amble_character *character;
    JPH::BodyID id;
    JPH::Ref<JPH::Constraint> hinge;
};

const party &party_of(const JPH::Body &body) {
    return *reinterpret_cast<const party *>(body.GetUserData()); // NOLINT(performance-no-int-to-ptr)
}

struct rules {
    amble_layers layers;
    bool loose; // The engine moves it.
};

rules rules_of(const party &side) {
    if (side.body != nullptr) {
        return {side.body->object->body->layers, side.body->object->body->kind == AMBLE_BODY_DYNAMIC};
    }
    amble_character_desc desc;
    desc.size = sizeof desc;
    amble_character_describe(side.character, &desc);
    return {desc.layers, desc.mover == AMBLE_MOVER_DYNAMIC};
}

struct jolt_engine final : JPH::ContactListener {
    jolt_setup jolt;
    amble_jolt *adapter = nullptr;
    engine_contacts *contacts = nullptr;

    explicit jolt_engine(unsigned bodies) : jolt(bodies) {}

    JPH::ValidateResult OnContactValidate(const JPH::Body &first, const JPH::Body &second, JPH::RVec3Arg /*offset*/,
                                          const JPH::CollideShapeResult & /*result*/) override {
        const party &a = party_of(first);
        const party &b = party_of(second);
        const bool solid = engine_keeps_apart(a.body != nullptr ? a.body->object->body : nullptr,
                                              b.body != nullptr ? b.body->object->body : nullptr);
        const bool meets = (rules_of(a).loose || rules_of(b).loose) && solid &&
                           amble_layers_meet(rules_of(a).layers, rules_of(b).layers);
        return meets ? JPH::ValidateResult::AcceptAllContactsForThisBodyPair
                     : JPH::ValidateResult::RejectAllContactsForThisBodyPair;
    }

    // Jolt reports a contact before it solves it, so the impulse is its own estimate.
    void OnContactAdded(const JPH::Body &first, const JPH::Body &second, const JPH::ContactManifold &manifold,
                        JPH::ContactSettings &settings) override {
        if (settings.mIsSensor) {
            return;
        }
        JPH::CollisionEstimationResult estimate;
        JPH::EstimateCollisionResponse(first, second, manifold, estimate, settings.mCombinedFriction,
                                       settings.mCombinedRestitution);
        for (unsigned i = 0; i < manifold.mRelativeContactPointsOn1.size(); i++) {
            const engine_contact contact = {party_of(second).entity, party_of(first).entity,
                                            point_from_jolt(manifold.GetWorldSpaceContactPointOn1(i)),
                                            from_jolt(manifold.mWorldSpaceNormal),
                                            estimate.mImpulses[i].mContactImpulse};
            amb_engine_contact(contacts, &contact);
        }
    }

    void OnContactPersisted(const JPH::Body &first, const JPH::Body &second, const JPH::ContactManifold &manifold,
                            JPH::ContactSettings &settings) override {
        OnContactAdded(first, second, manifold, settings);
    }
};

jolt_engine &engine_of(void *self) {
    return *static_cast<jolt_engine *>(self);
}

JPH::BodyInterface &bodies_of(void *self) {
    return engine_of(self).jolt.system.GetBodyInterface();
}

JPH::BodyID id_of(const engine_body *body) {
    return static_cast<const party *>(body->handle)->id;
}

bool describe(void * /*user*/, const JPH::Body &from, amble_body *body) {
    const engine_body *own = party_of(from).body;
    amb_engine_describe(own, body);
    body->layers = own->object->body->layers;
    return true;
}

void destroy(void *self) {
    amble_jolt_destroy(engine_of(self).adapter);
    delete &engine_of(self);
}

void *create(const engine_setup *setup, amble_error *error) try {
    auto engine = std::make_unique<jolt_engine>(setup->scene->object_count + spare_bodies);
    JPH::PhysicsSystem &system = engine->jolt.system;
    JPH::PhysicsSettings settings;
    settings.mPenetrationSlop = 0.002F;
    settings.mNumVelocitySteps = 40; // A character outweighs the crates that it stands on.
    settings.mAllowSleeping = false; // Sleeping bodies would report no contacts.
    system.SetPhysicsSettings(settings);
    system.SetGravity(JPH::Vec3::sZero());
    system.SetContactListener(engine.get());
    amble_jolt_desc desc = amble_default_jolt(&system, jolt_setup::moving);
    desc.keep_statics = 1;
    desc.describe = describe;
    engine->adapter = amble_jolt_create(&desc, error);
    return engine->adapter != nullptr ? engine.release() : nullptr;
} catch (const std::bad_alloc &) {
    adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
    return nullptr;
}

JPH::Shape::ShapeResult make_mesh(const scene_object &object, bool hull) {
    const scene_mesh &mesh = *object.mesh;
    const JPH::Vec3 scale = to_jolt(object.scale);
    JPH::Array<JPH::Vec3> points;
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        points.push_back(to_jolt(mesh.vertices[i]) * scale);
    }
    if (hull) {
        return JPH::ConvexHullShapeSettings(points, 0).Create();
    }
    const bool mirrored = scale.GetX() * scale.GetY() * scale.GetZ() < 0;
    JPH::TriangleList triangles;
    for (const uint32_t *index = mesh.indices; index < mesh.indices + 3 * static_cast<size_t>(mesh.triangle_count);
         index += 3) {
        triangles.emplace_back(points[index[0]], points[index[mirrored ? 2 : 1]], points[index[mirrored ? 1 : 2]]);
    }
    // Jolt drops triangles that have no area, and refuses a mesh that has no others.
    const JPH::MeshShapeSettings settings(triangles);
    return settings.mIndexedTriangles.empty() ? JPH::EmptyShapeSettings().Create() : settings.Create();
}

JPH::Shape::ShapeResult make_shape(const scene_object &object) {
    const scene_shape &shape = object.body->shape;
    switch (shape.kind) {
    case SCENE_SHAPE_BOX:
        return JPH::BoxShapeSettings(to_jolt(shape.half), std::min(0.01F, 0.5F * to_jolt(shape.half).ReduceMin()))
            .Create();
    case SCENE_SHAPE_SPHERE:
    case SCENE_SHAPE_CAPSULE:
        return JPH::CapsuleShapeSettings(shape.half_height, shape.radius).Create();
    case SCENE_SHAPE_CYLINDER:
        return JPH::CylinderShapeSettings(shape.half_height, shape.radius, 0).Create();
    default:
        return make_mesh(object, shape.kind == SCENE_SHAPE_HULL);
    }
}

JPH::BodyCreationSettings settings_of(const engine_body &body, const JPH::Shape *shape) {
    static constexpr JPH::EMotionType types[] = {JPH::EMotionType::Static, JPH::EMotionType::Kinematic,
                                                 JPH::EMotionType::Dynamic};
    const scene_body &own = *body.object->body;
    JPH::BodyCreationSettings settings(shape, to_jolt(body.pose.position), to_jolt(body.pose.rotation), types[own.kind],
                                       own.kind == AMBLE_BODY_FIXED ? jolt_setup::still : jolt_setup::moving);
    settings.mFriction = own.friction;
    settings.mRestitution = own.restitution;
    settings.mLinearDamping = own.linear_damping;
    settings.mAngularDamping = own.angular_damping;
    settings.mMaxLinearVelocity = AMBLE_MAX_SPEED;
    settings.mMaxAngularVelocity = AMBLE_MAX_SPEED;
    settings.mMotionQuality = own.ccd ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
    if (own.kind == AMBLE_BODY_DYNAMIC) {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = own.mass;
        settings.mLinearVelocity = to_jolt(own.velocity);
        settings.mAngularVelocity = to_jolt(own.spin);
    }
    return settings;
}

JPH::Constraint *make_hinge(const scene_hinge &hinge, JPH::Body &body) {
    JPH::HingeConstraintSettings settings;
    settings.mPoint1 = settings.mPoint2 = to_jolt(hinge.anchor);
    settings.mHingeAxis1 = settings.mHingeAxis2 = to_jolt(hinge.axis).Normalized();
    settings.mNormalAxis1 = settings.mNormalAxis2 = settings.mHingeAxis1.GetNormalizedPerpendicular();
    if (hinge.limited) {
        settings.mLimitsMin = hinge.lower;
        settings.mLimitsMax = hinge.upper;
    }
    return settings.Create(JPH::Body::sFixedToWorld, body);
}

amble_status add_body(void *self, engine_body *body, amble_error *error) try {
    JPH::Shape::ShapeResult shape = make_shape(*body->object);
    const JPH::Vec3 offset = to_jolt(body->object->body->shape.offset);
    if (shape.IsValid() && !offset.IsNearZero(0)) {
        shape = JPH::RotatedTranslatedShapeSettings(offset, JPH::Quat::sIdentity(), shape.Get()).Create();
    }
    if (!shape.IsValid()) {
        return adapter_fail(error, AMBLE_INVALID, ("Jolt refuses its shape: " + shape.GetError()).c_str());
    }
    auto own = std::make_unique<party>(party{body->entity, body, nullptr, {}, nullptr});
    JPH::Body *made = bodies_of(self).CreateBody(settings_of(*body, shape.Get()));
    if (made == nullptr) {
        return adapter_fail(error, AMBLE_OVERFLOW, "Jolt has room for 4,096 more bodies than the scene has objects");
    }
    own->id = made->GetID();
    made->SetUserData(reinterpret_cast<uint64_t>(own.get()));
    bodies_of(self).AddBody(own->id, JPH::EActivation::Activate);
    if (body->hinge != nullptr) {
        own->hinge = make_hinge(*body->hinge, *made);
        engine_of(self).jolt.system.AddConstraint(own->hinge);
    }
    amble_jolt_statics_changed(engine_of(self).adapter);
    body->handle = own.release();
    return AMBLE_OK;
} catch (const std::bad_alloc &) {
    return adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
}

void remove_body(void *self, engine_body *body) {
    const std::unique_ptr<party> own(static_cast<party *>(body->handle));
    if (own->hinge != nullptr) {
        engine_of(self).jolt.system.RemoveConstraint(own->hinge);
    }
    bodies_of(self).RemoveBody(own->id);
    bodies_of(self).DestroyBody(own->id);
    amble_jolt_statics_changed(engine_of(self).adapter);
}

amble_status teleport_body(void *self, engine_body *body, amble_pose pose, amble_error * /*error*/) {
    bodies_of(self).SetPositionRotationAndVelocity(id_of(body), to_jolt(pose.position), to_jolt(pose.rotation),
                                                   JPH::Vec3::sZero(), JPH::Vec3::sZero());
    amble_jolt_statics_changed(engine_of(self).adapter);
    return AMBLE_OK;
}

amble_status move_body(void *self, engine_body *body, amble_pose pose, float dt, amble_error * /*error*/) {
    bodies_of(self).MoveKinematic(id_of(body), to_jolt(pose.position), to_jolt(pose.rotation), dt);
    return AMBLE_OK;
}

void set_body_gravity(void *self, engine_body *body, amble_vec3 gravity) {
    bodies_of(self).AddForce(id_of(body),
                             to_jolt(gravity) * body->object->body->mass * body->object->body->gravity_scale);
}

amble_status add_character(void *self, engine_character *character, amble_error *error) {
    std::unique_ptr<party> own(new (std::nothrow) party{character->entity, nullptr, character->character, {}, nullptr});
    const amble_status status =
        own != nullptr ? amble_jolt_add_character(engine_of(self).adapter, character->character, &own->id, error)
                       : adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
    if (own != nullptr && status == AMBLE_OK) {
        bodies_of(self).SetUserData(own->id, reinterpret_cast<uint64_t>(own.get()));
        character->handle = own.release();
    }
    return status;
}

void remove_character(void *self, engine_character *character) {
    amble_jolt_remove_character(engine_of(self).adapter, character->character);
    delete static_cast<party *>(character->handle);
}

amble_status step(void *self, float dt, engine_contacts *contacts, amble_error *error) {
    jolt_engine &engine = engine_of(self);
    engine.contacts = contacts;
    amble_status status = amble_jolt_before_step(engine.adapter, error);
    const bool whole = engine.jolt.update(dt);
    status = status == AMBLE_OK ? amble_jolt_after_step(engine.adapter, error) : status;
    return whole ? status : adapter_fail(error, AMBLE_OVERFLOW, "there are more contacts than Jolt was made to hold");
}

void read_body(void *self, const engine_body *body, float /*dt*/, engine_motion *motion) {
    const JPH::BodyInterface &bodies = bodies_of(self);
    const JPH::RVec3 origin = bodies.GetPosition(id_of(body));
    *motion = {{point_from_jolt(origin), from_jolt(bodies.GetRotation(id_of(body)))},
               from_jolt(bodies.GetPointVelocity(id_of(body), origin)),
               from_jolt(bodies.GetAngularVelocity(id_of(body)))};
}

uint64_t source_id_of(void * /*self*/, const engine_body *body) {
    return jolt_source_id(id_of(body));
}

void set_body_motion(void *self, engine_body *body, const amble_vec3 *velocity, const amble_vec3 *spin) {
    if (velocity != nullptr) {
        bodies_of(self).SetLinearVelocity(id_of(body), to_jolt(*velocity));
    }
    if (spin != nullptr) {
        bodies_of(self).SetAngularVelocity(id_of(body), to_jolt(*spin));
    }
}

const amble_source *source(void *self) {
    return amble_jolt_source(engine_of(self).adapter);
}

uint64_t entity_of(void *self, uint64_t id) {
    const JPH::Body *body = engine_of(self).jolt.system.GetBodyLockInterfaceNoLock().TryGetBody(amble_jolt_body(id));
    return body != nullptr ? party_of(*body).entity : 0;
}

amble_status begin_tick(void *self, float dt, amble_error *error) {
    return amble_jolt_sync(engine_of(self).adapter, dt, error);
}

} // namespace

const engine amb_jolt_engine = {"jolt",           false,        create,         destroy,          source,
                                entity_of,        add_body,     remove_body,    teleport_body,    move_body,
                                set_body_gravity, begin_tick,   add_character,  remove_character, step,
                                read_body,        source_id_of, set_body_motion};
