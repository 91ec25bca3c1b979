// The adapter's life, and its source.
#include "adapter.hpp"

#include <Jolt/Physics/Body/BodyLock.h>

#include <new>

namespace {

bool is_travelling(const amble_jolt &jolt, const JPH::Body &body) {
    if (body.IsDynamic()) {
        return body.GetLinearVelocity().Length() * jolt.dt > ADAPTER_FAST && jolt.characters.count(body.GetID()) == 0;
    }
    return jolt.dt > 0 && body.IsKinematic() && body.IsActive() &&
           !(body.GetLinearVelocity().IsNearZero(0) && body.GetAngularVelocity().IsNearZero(0));
}

// The same sums as Jolt's own step, so that the body ends just where its riders were told.
amble_pose pose_after(const JPH::Body &body, float dt) {
    const JPH::Vec3 turn = body.GetAngularVelocity() * dt;
    const float angle = turn.Length();
    const JPH::Quat rotation = angle > 1.0e-6F
                                   ? (JPH::Quat::sRotation(turn / angle, angle) * body.GetRotation()).Normalized()
                                   : body.GetRotation();
    return {point_from_jolt(body.GetCenterOfMassPosition() + body.GetLinearVelocity() * dt), from_jolt(rotation)};
}

bool describe(const amble_jolt &jolt, const JPH::Body &from, amble_body *body) {
    if (from.IsSensor() || !from.IsInBroadPhase() || (!from.IsStatic() && jolt.characters.count(from.GetID()) > 0)) {
        return false;
    }
    body->id = jolt_source_id(from.GetID());
    body->pose = body->from = {point_from_jolt(from.GetCenterOfMassPosition()), from_jolt(from.GetRotation())};
    if (from.IsKinematic()) {
        body->kind = AMBLE_BODY_KINEMATIC;
        body->pose = is_travelling(jolt, from) ? pose_after(from, jolt.dt) : body->pose;
    } else if (from.IsDynamic()) {
        body->kind = AMBLE_BODY_DYNAMIC;
        body->centre_of_mass = body->pose.position;
        body->velocity = from_jolt(from.GetLinearVelocity());
        body->spin = from_jolt(from.GetAngularVelocity());
        body->inverse_mass = from.GetMotionProperties()->GetInverseMass();
        const JPH::Mat44 inverse_inertia = from.IsRigidBody() ? from.GetInverseInertia() : JPH::Mat44::sZero();
        for (unsigned i = 0; i < 3; i++) {
            body->inverse_inertia[i] = from_jolt(inverse_inertia.GetColumn3(i));
        }
    }
    return jolt.desc.describe == nullptr || jolt.desc.describe(jolt.desc.user, from, body);
}

const JPH::CollisionGroup &group_of(const amble_jolt &jolt, uint64_t tag) {
    const auto found = jolt.tags.find(tag);
    return found != jolt.tags.end() ? found->second->group : JPH::CollisionGroup::sInvalid;
}

class body_collector final : public JPH::CollideShapeBodyCollector {
public:
    body_collector(const amble_jolt &from, const amble_gather &gather, amble_collector *to)
        : jolt(from), kinds(gather.kinds), group(group_of(from, gather.tag)), collector(to) {}

    void take(const JPH::BodyID &id, bool traveller) {
        const JPH::Body *from = jolt.desc.system->GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (from == nullptr || (kinds & (from->IsStatic() ? AMBLE_GATHER_FIXED : AMBLE_GATHER_MOVING)) == 0 ||
            is_travelling(jolt, *from) != traveller || !group.CanCollide(from->GetCollisionGroup())) {
            return;
        }
        amble_body body = amble_default_body();
        if (describe(jolt, *from, &body) && amble_collect_body(collector, &body)) {
            amb_jolt_collect(*from->GetShape(), collector);
        }
    }

    void AddHit(const JPH::BodyID &id) override {
        take(id, false);
    }

private:
    const amble_jolt &jolt;
    uint32_t kinds;
    const JPH::CollisionGroup &group;
    amble_collector *collector;
};

void gather(void *user, const amble_gather *gather, amble_collector *collector) {
    const amble_jolt &jolt = *static_cast<const amble_jolt *>(user);
    if ((gather->kinds & AMBLE_GATHER_FIXED) == 0 && !jolt.has_moving_bodies) {
        return;
    }
    const JPH::PhysicsSystem &system = *jolt.desc.system;
    body_collector bodies(jolt, *gather, collector);
    system.GetBroadPhaseQuery().CollideAABox(to_jolt(gather->bounds), bodies,
                                             system.GetDefaultBroadPhaseLayerFilter(jolt.desc.layer),
                                             system.GetDefaultLayerFilter(jolt.desc.layer));
    for (const jolt_traveller &traveller : jolt.travellers) {
        if (adapter_bounds_meet(&traveller.bounds, &gather->bounds)) {
            bodies.take(traveller.id, true);
        }
    }
}

bool find_body(void *user, uint64_t id, float dt, amble_body *body) {
    const amble_jolt &jolt = *static_cast<const amble_jolt *>(user);
    const JPH::Body *from = jolt.desc.system->GetBodyLockInterfaceNoLock().TryGetBody(amble_jolt_body(id));
    const bool found = from != nullptr && describe(jolt, *from, body);
    body->pose = found && dt == 0 ? body->from : body->pose;
    return found;
}

uint64_t revision(void *user) {
    return static_cast<const amble_jolt *>(user)->revision;
}

void apply_impulse(void *user, uint64_t id, amble_point at, amble_vec3 impulse) {
    static_cast<amble_jolt *>(user)->desc.system->GetBodyInterface().AddImpulse(amble_jolt_body(id), to_jolt(impulse),
                                                                                to_jolt(at));
}

amble_bounds swept_bounds(const JPH::Body &body, float dt) {
    JPH::AABox box = body.GetWorldSpaceBounds();
    const JPH::Vec3 centre(body.GetCenterOfMassPosition());
    const float arm = JPH::Vec3::sMax(box.mMax - centre, centre - box.mMin).Length();
    box.ExpandBy(JPH::Vec3::sReplicate(arm * body.GetAngularVelocity().Length() * dt + 1e-3F));
    const JPH::Vec3 step = body.GetLinearVelocity() * dt;
    return {point_from_jolt(JPH::RVec3(box.mMin + JPH::Vec3::sMin(step, JPH::Vec3::sZero()))),
            point_from_jolt(JPH::RVec3(box.mMax + JPH::Vec3::sMax(step, JPH::Vec3::sZero())))};
}

void read_groups(amble_jolt &jolt) {
    for (auto &[id, own] : jolt.characters) {
        const JPH::CollisionGroup &group = jolt.desc.system->GetBodyInterfaceNoLock().GetCollisionGroup(id);
        if (group.GetGroupFilter() != own.group.GetGroupFilter() || group.GetGroupID() != own.group.GetGroupID() ||
            group.GetSubGroupID() != own.group.GetSubGroupID()) {
            own.group = group;
            amble_jolt_statics_changed(&jolt);
        }
    }
}

// Where statics are kept and nothing moves, a tick need not ask the broad phase at all. Counting visits every body, so
// it is done only after a change, and never again once one has been seen that can move.
void look_for_moving_bodies(amble_jolt &jolt) {
    const JPH::PhysicsSystem &system = *jolt.desc.system;
    if (jolt.revision == 0 || jolt.has_had_moving_bodies ||
        (jolt.counted_revision == jolt.revision && jolt.counted_bodies == system.GetNumBodies())) {
        return;
    }
    const JPH::BodyManager::BodyStats stats = system.GetBodyStats();
    jolt.has_moving_bodies = jolt.has_had_moving_bodies =
        stats.mNumBodies > stats.mNumBodiesStatic + jolt.characters.size();
    jolt.counted_revision = jolt.revision;
    jolt.counted_bodies = stats.mNumBodies;
}

} // namespace

amble_jolt *amble_jolt_create(const amble_jolt_desc *desc, amble_error *error) {
    amble_jolt_desc own = amble_default_jolt(nullptr, 0);
    if (!adapter_read_sized(&own, sizeof own, ADAPTER_FIRST_SIZE(amble_jolt_desc, user), desc) ||
        own.system == nullptr) {
        adapter_fail(error, AMBLE_INVALID, "start from amble_default_jolt(), with a system");
        return nullptr;
    }
    auto *jolt =
        new (std::nothrow) amble_jolt{own, {}, own.keep_statics != 0 ? 1U : 0U, 0, true, false, 0, 0, {}, {}, {}};
    if (jolt == nullptr) {
        adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
        return nullptr;
    }
    jolt->source = {sizeof jolt->source, 0, jolt, gather, find_body, revision, apply_impulse, nullptr};
    return jolt;
}

void amble_jolt_destroy(amble_jolt *jolt) {
    while (jolt != nullptr && !jolt->characters.empty()) {
        amble_jolt_remove_character(jolt, jolt->characters.begin()->second.character);
    }
    delete jolt;
}

const amble_source *amble_jolt_source(const amble_jolt *jolt) {
    return &jolt->source;
}

void amble_jolt_statics_changed(amble_jolt *jolt) {
    jolt->revision += jolt->revision != 0 ? 1 : 0;
}

amble_status amble_jolt_sync(amble_jolt *jolt, float dt, amble_error *error) try {
    if (!(dt >= 0 && dt <= AMBLE_MAX_DT)) {
        return adapter_fail(error, AMBLE_INVALID, "dt must be from 0 to 1");
    }
    const JPH::PhysicsSystem &system = *jolt->desc.system;
    read_groups(*jolt);
    look_for_moving_bodies(*jolt);
    jolt->dt = dt;
    jolt->travellers.clear();
    const JPH::BodyID *active = system.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
    for (uint32_t i = 0; i < system.GetNumActiveBodies(JPH::EBodyType::RigidBody); i++) {
        const JPH::Body *body = system.GetBodyLockInterfaceNoLock().TryGetBody(active[i]);
        if (body != nullptr && is_travelling(*jolt, *body) &&
            system.GetDefaultLayerFilter(jolt->desc.layer).ShouldCollide(body->GetObjectLayer())) {
            jolt->travellers.push_back({active[i], swept_bounds(*body, dt)});
        }
    }
    return AMBLE_OK;
} catch (const std::bad_alloc &) {
    return adapter_fail(error, AMBLE_NO_MEMORY, "out of memory");
}
