// The characters' capsules in Jolt.
#include "adapter.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

#include <new>

namespace {

JPH::Shape::ShapeResult shape_of(const adapter_capsule &capsule) {
    JPH::Array<JPH::Vec3> points;
    for (uint32_t i = 0; i < capsule.drive.corner_count; i++) {
        points.push_back(to_jolt(capsule.drive.corners[i]));
    }
    if (points.empty() && capsule.is_box) {
        return JPH::BoxShapeSettings(JPH::Vec3(capsule.radius, capsule.half_height, capsule.radius), 0).Create();
    }
    return points.empty() ? JPH::CapsuleShapeSettings(capsule.half_height, capsule.radius).Create()
                          : JPH::ConvexHullShapeSettings(points, 0).Create();
}

void place_capsule(amble_jolt &jolt, JPH::BodyID id, jolt_character &own, float dt) {
    JPH::BodyInterface &bodies = jolt.desc.system->GetBodyInterface();
    const adapter_capsule &capsule = own.capsule;
    if (adapter_update_capsule(&own.capsule, own.character)) {
        bodies.SetShape(id, shape_of(capsule).Get(), false, JPH::EActivation::Activate);
    }
    adapter_rewind(&own.capsule, dt);
    bodies.SetPositionRotationAndVelocity(id, to_jolt(capsule.pose.position), to_jolt(capsule.pose.rotation),
                                          to_jolt(capsule.velocity), JPH::Vec3::sZero());
    const JPH::BodyLockWrite lock(jolt.desc.system->GetBodyLockInterface(), id);
    if (lock.Succeeded()) {
        lock.GetBody().SetIsSensor(!capsule.is_solid);
        lock.GetBody().GetMotionProperties()->SetInverseMass(1 / capsule.mass);
    }
}

amble_status place_capsules(amble_jolt &jolt, float dt, amble_error *error) try {
    for (auto &[id, own] : jolt.characters) {
        place_capsule(jolt, id, own, dt);
    }
    return AMBLE_OK;
} catch (const std::bad_alloc &) {
    return adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
}

} // namespace

amble_status amble_jolt_add_character(amble_jolt *jolt, amble_character *character, JPH::BodyID *body,
                                      amble_error *error) {
    const adapter_capsule capsule = adapter_capsule_of(character);
    JPH::BodyInterface &bodies = jolt->desc.system->GetBodyInterface();
    JPH::BodyID id;
    try {
        const JPH::Shape::ShapeResult shape = shape_of(capsule);
        if (!shape.IsValid()) {
            return adapter_fail(error, AMBLE_INVALID,
                                ("Jolt refuses the character's shape: " + shape.GetError()).c_str());
        }
        JPH::BodyCreationSettings settings(shape.Get(), to_jolt(capsule.pose.position), to_jolt(capsule.pose.rotation),
                                           JPH::EMotionType::Dynamic, jolt->desc.layer);
        settings.mAllowedDOFs =
            JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY | JPH::EAllowedDOFs::TranslationZ;
        settings.mMotionQuality = capsule.is_mover ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = capsule.mass;
        settings.mGravityFactor = settings.mFriction = settings.mLinearDamping = 0;
        settings.mMaxLinearVelocity = AMBLE_MAX_SPEED;
        settings.mEnhancedInternalEdgeRemoval = capsule.is_mover;
        settings.mAllowSleeping = false;
        id = bodies.CreateAndAddBody(settings, JPH::EActivation::Activate);
        if (id.IsInvalid()) {
            return adapter_fail(error, AMBLE_OVERFLOW, "Jolt has no room for another body");
        }
        const uint64_t tag = amble_character_view(character).tag;
        const jolt_character &own = jolt->characters[id] = {character, tag, capsule, {}};
        jolt->tags[tag] = &own;
    } catch (const std::bad_alloc &) {
        if (!id.IsInvalid()) {
            jolt->characters.erase(id);
            bodies.RemoveBody(id);
            bodies.DestroyBody(id);
        }
        return adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    if (body != nullptr) {
        *body = id;
    }
    return AMBLE_OK;
}

void amble_jolt_remove_character(amble_jolt *jolt, amble_character *character) {
    for (auto it = jolt->characters.begin(); it != jolt->characters.end(); ++it) {
        if (it->second.character == character) {
            jolt->desc.system->GetBodyInterface().RemoveBody(it->first);
            jolt->desc.system->GetBodyInterface().DestroyBody(it->first);
            jolt->tags.erase(it->second.tag);
            jolt->characters.erase(it);
            return;
        }
    }
}

amble_character *amble_jolt_character(const amble_jolt *jolt, JPH::BodyID body) {
    const auto found = jolt->characters.find(body);
    return found != jolt->characters.end() ? found->second.character : nullptr;
}

amble_status amble_jolt_before_step(amble_jolt *jolt, amble_error *error) {
    return place_capsules(*jolt, jolt->dt, error);
}

amble_status amble_jolt_after_step(amble_jolt *jolt, amble_error *error) {
    const JPH::BodyInterface &bodies = jolt->desc.system->GetBodyInterface();
    amble_status status = AMBLE_OK;
    for (auto &[id, own] : jolt->characters) {
        const amble_status followed =
            adapter_follow(own.character, &own.capsule, point_from_jolt(bodies.GetPosition(id)),
                           from_jolt(bodies.GetLinearVelocity(id)), status == AMBLE_OK ? error : nullptr);
        status = status == AMBLE_OK ? followed : status;
    }
    return status == AMBLE_OK ? place_capsules(*jolt, 0, error) : status;
}
