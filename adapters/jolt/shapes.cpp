// Jolt's shapes. Compounds and decorators are opened by Jolt itself, which leaves only their leaves to read.
#include "adapter.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <array>
#include <numeric>

namespace {

constexpr int batch_triangles = 64;
constexpr int hull_triangles = 1024; // Jolt's hulls have at most 256 points, and its round shapes fewer facets.

template <int count> using corner_array = std::array<amble_vec3, 3 * static_cast<size_t>(count)>;

int next_triangles(const JPH::Shape &shape, JPH::Shape::GetTrianglesContext &context, amble_vec3 *corners, int most) {
    static_assert(sizeof(JPH::Float3) == sizeof(amble_vec3), "both are three floats");
    return shape.GetTrianglesNext(context, most, reinterpret_cast<JPH::Float3 *>(corners));
}

// Asked for unmoved, the triangles have the same bits whatever the box.
void collect_surface(const JPH::Shape &shape, amble_collector *collector) {
    JPH::Shape::GetTrianglesContext context;
    shape.GetTrianglesStart(context, to_jolt(amble_collector_bounds(collector)), JPH::Vec3::sZero(),
                            JPH::Quat::sIdentity(), JPH::Vec3::sOne());
    corner_array<batch_triangles> corners;
    while (const int count = next_triangles(shape, context, corners.data(), batch_triangles)) {
        amble_collect_triangles(collector, corners.data(), static_cast<uint32_t>(count));
    }
}

void collect_convex(const JPH::Shape &shape, amble_collector *collector) {
    JPH::Shape::GetTrianglesContext context;
    shape.GetTrianglesStart(context, JPH::AABox::sBiggest(), JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                            JPH::Vec3::sOne());
    corner_array<hull_triangles> corners;
    int count = 0;
    for (int more = 1; more > 0; count += more) {
        if (hull_triangles - count < JPH::Shape::cGetTrianglesMinTrianglesRequested) {
            amble_collect_failure(collector, AMBLE_UNSUPPORTED,
                                  "a convex Jolt shape with more than 992 facets is near");
            return;
        }
        more = next_triangles(shape, context, &corners[3 * static_cast<size_t>(count)], hull_triangles - count);
    }
    std::array<uint32_t, corners.size()> indices;
    std::iota(indices.begin(), indices.begin() + 3 * static_cast<ptrdiff_t>(count), 0);
    amble_collect_hull(collector, corners.data(), 3 * static_cast<uint32_t>(count), indices.data(),
                       static_cast<uint32_t>(count));
}

void collect_plane(const JPH::PlaneShape &shape, const JPH::TransformedShape &leaf, amble_collector *collector) {
    const JPH::Plane plane = shape.GetPlane().Scaled(leaf.GetShapeScale());
    const float half = shape.GetHalfExtent();
    const JPH::Vec3 top = leaf.mShapeRotation * (plane.GetNormal() * -plane.GetConstant());
    const JPH::Quat turn = leaf.mShapeRotation * JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), plane.GetNormal());
    amble_collect_frame(collector, {point_from_jolt(leaf.mShapePositionCOM + top), from_jolt(turn)}, {1, 1, 1});
    amble_collect_box(collector, {0, -half, 0}, {half, half, half});
}

void collect_leaf(const JPH::TransformedShape &leaf, amble_collector *collector) {
    using JPH::EShapeSubType;
    const JPH::Shape &shape = *leaf.mShape;
    const JPH::Vec3 size = leaf.GetShapeScale().Abs();
    amble_collect_frame(collector, {point_from_jolt(leaf.mShapePositionCOM), from_jolt(leaf.mShapeRotation)},
                        from_jolt(leaf.GetShapeScale()));
    switch (shape.GetSubType()) {
    case EShapeSubType::Box:
        amble_collect_box(collector, {0, 0, 0}, from_jolt(static_cast<const JPH::BoxShape &>(shape).GetHalfExtent()));
        break;
    case EShapeSubType::Sphere:
        amble_collect_sphere(collector, {0, 0, 0},
                             static_cast<const JPH::SphereShape &>(shape).GetRadius() * size.GetX());
        break;
    case EShapeSubType::Capsule: {
        const auto &capsule = static_cast<const JPH::CapsuleShape &>(shape);
        const float half = capsule.GetHalfHeightOfCylinder() * size.GetX();
        amble_collect_capsule(collector, {0, -half, 0}, {0, half, 0}, capsule.GetRadius() * size.GetX());
        break;
    }
    case EShapeSubType::Cylinder: {
        const auto &cylinder = static_cast<const JPH::CylinderShape &>(shape);
        const float half = cylinder.GetHalfHeight() * size.GetY();
        amble_collect_cylinder(collector, {0, -half, 0}, {0, half, 0}, cylinder.GetRadius() * size.GetX());
        break;
    }
    case EShapeSubType::Plane:
        collect_plane(static_cast<const JPH::PlaneShape &>(shape), leaf, collector);
        break;
    case EShapeSubType::Mesh:
    case EShapeSubType::HeightField:
    case EShapeSubType::Triangle:
        collect_surface(shape, collector);
        break;
    case EShapeSubType::Empty:
        break;
    default:
        if (shape.GetType() == JPH::EShapeType::Convex) {
            collect_convex(shape, collector);
        } else {
            amble_collect_failure(collector, AMBLE_UNSUPPORTED,
                                  "a Jolt soft body or user shape is near, and cannot be read");
        }
    }
}

class leaf_collector final : public JPH::TransformedShapeCollector {
public:
    explicit leaf_collector(amble_collector *to) : collector(to) {}

    void AddHit(const JPH::TransformedShape &leaf) override {
        collect_leaf(leaf, collector);
    }

private:
    amble_collector *collector;
};

} // namespace

void amb_jolt_collect(const JPH::Shape &shape, amble_collector *collector) {
    leaf_collector leaves(collector);
    shape.CollectTransformedShapes(to_jolt(amble_collector_bounds(collector)), JPH::Vec3::sZero(),
                                   JPH::Quat::sIdentity(), JPH::Vec3::sOne(), {}, leaves, {});
}
