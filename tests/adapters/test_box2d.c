#include <amble/box2d.h>

#define BOX_ADAPTER amble_box2d
#define BOX(name) amble_box2d_##name
#define ENGINE(name) b2##name
#define DEFAULT_DESC amble_default_box2d
#define FLAT true
#include "box_rig.h"

static void set_motion(const amble_specimen *specimen, b2BodyDef *body) {
    amble_quat q = specimen->pose.rotation;
    body->position.x = (float)specimen->pose.position.x;
    body->position.y = (float)specimen->pose.position.y;
    body->rotation = b2NormalizeRot((b2Rot){1 - 2 * q.z * q.z, 2 * q.w * q.z});
    body->linearVelocity = (b2Vec2){specimen->velocity.x, specimen->velocity.y};
    body->angularVelocity = specimen->spin.z;
}

// The specimen's section at Z = 0 is the triangle of its shadow.
static bool add_outline(const amble_specimen *specimen, const b2ShapeDef *shape) {
    b2Vec2 points[B2_MAX_POLYGON_VERTICES];
    for (int i = 0; i < B2_MAX_POLYGON_VERTICES; i++) {
        points[i] = (b2Vec2){specimen->corners[i].x, specimen->corners[i].y};
    }
    b2Hull hull = b2ComputeHull(points, B2_MAX_POLYGON_VERTICES);
    b2Polygon polygon = b2MakePolygon(&hull, 0);
    for (int i = 0; i < hull.count && !specimen->hull; i++) {
        b2CreateSegmentShape(rig.last, shape, &(b2Segment){hull.points[i], hull.points[(i + 1) % hull.count]});
    }
    return !specimen->hull || B2_IS_NON_NULL(b2CreatePolygonShape(rig.last, shape, &polygon));
}

static bool add_shapes(const amble_specimen *specimen, b2ShapeDef *shape) {
    if (specimen->shape == AMBLE_SHAPE_BOX) {
        b2Polygon box = b2MakeBox(specimen->half.x, specimen->half.y);
        b2CreatePolygonShape(rig.last, shape, &box);
    } else if (specimen->shape == AMBLE_SHAPE_SPHERE) {
        b2CreateCircleShape(rig.last, shape, &(b2Circle){{0, 0}, specimen->radius});
    } else if (specimen->shape == AMBLE_SHAPE_CAPSULE) {
        b2CreateCapsuleShape(rig.last, shape,
                             &(b2Capsule){{0, -specimen->half_height}, {0, specimen->half_height}, specimen->radius});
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
