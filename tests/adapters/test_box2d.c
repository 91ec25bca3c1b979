#include <amble/box2d.h>

#define BOX_ADAPTER amble_box2d
#define BOX(name) amble_box2d_##name
#define ENGINE(name) b2##name
#define DEFAULT_DESC amble_default_box2d
#define VECTOR b2Vec2
#define SET_FILTER b2Shape_SetFilter
#define FLAT true
#include "box_rig.h"

static b2Vec2 to_box(amble_vec3 v) {
    return (b2Vec2){v.x * unit(), v.y * unit()};
}

static void set_motion(const amble_specimen *specimen, b2BodyDef *body) {
    amble_quat q = specimen->pose.rotation;
    body->position.x = unit() * (float)specimen->pose.position.x;
    body->position.y = unit() * (float)specimen->pose.position.y;
    body->rotation = b2NormalizeRot((b2Rot){1 - 2 * q.z * q.z, 2 * q.w * q.z});
    body->linearVelocity = to_box(specimen->velocity);
    body->angularVelocity = specimen->spin.z;
}

static void add_box(b2ShapeDef *shape, amble_vec3 offset, amble_vec3 half, float belt) {
    b2Polygon box = b2MakeOffsetBox(to_box(half).x, to_box(half).y, to_box(offset), b2Rot_identity);
    shape->material.tangentSpeed = belt * unit();
    b2CreatePolygonShape(rig.last, shape, &box);
}

// A chain is solid on its right. Its ends only guide.
static bool add_upright_chain(const amble_specimen *specimen) {
    b2Vec2 low = to_box(specimen->corners[0]);
    b2Vec2 high = to_box(specimen->corners[1]);
    b2ChainDef chain = b2DefaultChainDef();
    chain.points = (const b2Vec2[]){b2Lerp(low, high, -1), low, high, b2Lerp(low, high, 2)};
    chain.count = 4;
    return B2_IS_NON_NULL(b2CreateChain(rig.last, &chain));
}

// The specimen's section at Z = 0 is the triangle of its shadow.
static bool add_outline(const amble_specimen *specimen, const b2ShapeDef *shape) {
    b2Vec2 points[B2_MAX_POLYGON_VERTICES];
    for (int i = 0; i < B2_MAX_POLYGON_VERTICES; i++) {
        points[i] = to_box(specimen->corners[i]);
    }
    b2Hull hull = b2ComputeHull(points, B2_MAX_POLYGON_VERTICES);
    b2Polygon polygon = b2MakePolygon(&hull, 0);
    for (int i = 0; i < hull.count && !specimen->hull; i++) {
        b2CreateSegmentShape(rig.last, shape, &(b2Segment){hull.points[i], hull.points[(i + 1) % hull.count]});
    }
    return !specimen->hull || B2_IS_NON_NULL(b2CreatePolygonShape(rig.last, shape, &polygon));
}

static bool add_shapes(const amble_specimen *specimen, b2ShapeDef *shape) {
    float radius = unit() * specimen->radius;
    float half = unit() * specimen->half_height;
    if (specimen->shape == AMBLE_SHAPE_BOX) {
        add_box(shape, (amble_vec3){0}, specimen->half, 0);
    } else if (specimen->shape == AMBLE_SHAPE_SPHERE) {
        b2CreateCircleShape(rig.last, shape, &(b2Circle){{0, 0}, radius});
    } else if (specimen->shape == AMBLE_SHAPE_CAPSULE) {
        b2CreateCapsuleShape(rig.last, shape, &(b2Capsule){{0, -half}, {0, half}, radius});
    } else if (specimen->triangle_count == 1) {
        return add_upright_chain(specimen);
    }
    return specimen->shape == AMBLE_SHAPE_MESH ? add_outline(specimen, shape) : specimen->shape != AMBLE_SHAPE_CYLINDER;
}

static void it_reads_its_other_shapes(void **unused) {
    (void)unused;
    const amble_source *source = open_rig(NULL);
    b2BodyDef body = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(rig.physics, &body);
    b2ShapeDef shape = b2DefaultShapeDef();
    b2Polygon rounded = b2MakeRoundedBox(1, 1, 0.5f);
    b2CreatePolygonShape(ground, &shape, &rounded);
    assert_height(source, 0, 0, 1.5);
    assert_height(source, 1.3, 0, 1.4);

    b2ChainDef chain = b2DefaultChainDef();
    chain.points = (const b2Vec2[]){{9, 0}, {9, 2}, {5, 4}, {5, 0}};
    chain.count = 4;
    chain.isLoop = true;
    b2CreateChain(ground, &chain);
    assert_height(source, 7, 0, 3);
    close_rig(NULL);
}

// Along a slope of 3 in 4, on a body that is not turned.
static void a_belt_follows_its_surface(void **unused) {
    (void)unused;
    amble_world *world = open_world();
    b2BodyDef body = b2DefaultBodyDef();
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.tangentSpeed = 1;
    b2CreateSegmentShape(b2CreateBody(rig.physics, &body), &shape, &(b2Segment){{8, 6}, {-8, -6}});
    amble_character *hero = enter(world, AMBLE_MOVER_KINEMATIC, 0, 0.08);
    assert_float_equal(play(hero, 0, false, 60).feet.x, 0.8, 0.02);
    close_world(world);
}
