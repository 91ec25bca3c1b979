// The Jolt adapter's own data.
#ifndef AMB_ADAPTERS_JOLT_ADAPTER_HPP
#define AMB_ADAPTERS_JOLT_ADAPTER_HPP

#include "../shared.h"

#include <amble/jolt.h>

#include <map>
#include <vector>

struct jolt_character {
    amble_character *character;
    uint64_t tag;
    adapter_capsule capsule;
    JPH::CollisionGroup group; // Its body's, as of the last sync.
};

// A kinematic body that is under way, which Jolt's broad phase knows only where it starts.
struct jolt_traveller {
    JPH::BodyID id;
    amble_bounds bounds;
};

struct amble_jolt {
    amble_jolt_desc desc;
    amble_source source;
    uint64_t revision;
    float dt;
    bool has_moving_bodies; // It may have, besides the characters' own.
    bool has_had_moving_bodies;
    uint64_t counted_revision; // When its bodies were last counted,
    uint32_t counted_bodies;   // and how many there were.
    std::vector<jolt_traveller> travellers;
    std::map<JPH::BodyID, jolt_character> characters;
    std::map<uint64_t, const jolt_character *> tags;
};

// Hands over the leaves of a body's shape that are in reach, in the frame of its centre of mass.
void amb_jolt_collect(const JPH::Shape &shape, amble_collector *collector);

inline uint64_t jolt_source_id(JPH::BodyID id) {
    return id.GetIndexAndSequenceNumber() + static_cast<uint64_t>(1);
}

inline amble_vec3 from_jolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline amble_quat from_jolt(JPH::QuatArg q) {
    return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

inline amble_point point_from_jolt(JPH::RVec3Arg v) {
    return {static_cast<double>(v.GetX()), static_cast<double>(v.GetY()), static_cast<double>(v.GetZ())};
}

inline JPH::Vec3 to_jolt(amble_vec3 v) {
    return {v.x, v.y, v.z};
}

inline JPH::Quat to_jolt(amble_quat q) {
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}

inline JPH::RVec3 to_jolt(amble_point p) {
    return {static_cast<JPH::Real>(p.x), static_cast<JPH::Real>(p.y), static_cast<JPH::Real>(p.z)};
}

// Rounding may only widen it.
inline JPH::AABox to_jolt(const amble_bounds &box) {
    JPH::AABox own(JPH::Vec3(to_jolt(box.min)), JPH::Vec3(to_jolt(box.max)));
    own.ExpandBy(JPH::Vec3::sMax(own.mMin.Abs(), own.mMax.Abs()) * 2.5e-7F);
    return own;
}

#endif
