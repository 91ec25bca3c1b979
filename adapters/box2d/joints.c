// The dynamic mover on Box2D's own mover and pogo joints, which the solver weighs together with its contacts. Both are
// made for one step, so that the game may destroy any body between two.
#include "joints.h"

#ifdef AMBLE_BOX2D_HAS_MOVER_JOINTS
#include "units.h"

#include <math.h>

// The mover joint has a limit for X and one for Y, so up must be within this sine of one of them.
#define SQUARE_TO_AXES 1e-3f

static b2Vec2 up_of(const struct box_note *note) {
    return b2Rot_GetYAxis(b2Body_GetRotation(b2LoadBodyId(note->id)));
}

// Another source's ids may look like Box2D's, so the shape's body must be there too.
static b2BodyId ground_of(const amble_foothold *foothold, b2WorldId world) {
    b2ShapeId shape = b2LoadShapeId(foothold->surface.body);
    if (!b2Shape_IsValid(shape) || b2StoreWorldId(b2Shape_GetWorld(shape)) != b2StoreWorldId(world)) {
        return b2_nullBodyId;
    }
    b2BodyId body = b2Shape_GetBody(shape);
    b2AABB box = b2Body_GetType(body) == b2_staticBody ? b2Shape_GetAABB(shape) : b2Body_ComputeAABB(body);
    amble_bounds near = adapter_bounds_grown((amble_bounds){foothold->at, foothold->at}, BELT_REACH);
    amble_bounds own = bounds_of(box);
    return adapter_bounds_meet(&own, &near) ? body : b2_nullBodyId;
}

static b2JointId make_pogo(const struct box_note *note, b2BodyId ground) {
    const amble_drive *drive = &note->capsule.drive;
    amble_character_desc desc = {.size = sizeof desc};
    amble_character_describe(note->character, &desc);
    b2BodyId body = b2LoadBodyId(note->id);
    b2Pos at = place_of(drive->foothold.at);
    b2Vec2 up = up_of(note);

    // The joint bears on the ground by itself, so the tick's own impulse is taken back.
    b2Body_ApplyLinearImpulse(ground, b2MulSV(drive->given * unit(), up), at, false);
    b2Body_ApplyForceToCenter(body, b2MulSV(-drive->weight * unit(), up), true);

    b2PogoJointDef pogo = b2DefaultPogoJointDef();
    pogo.base.bodyIdA = ground;
    pogo.base.bodyIdB = body;
    pogo.base.localFrameA.p = b2Body_GetLocalPoint(ground, at);
    pogo.base.localFrameB.p = b2Body_GetLocalVector(body, to_box(note->capsule.to_feet));
    pogo.base.collideConnected = true;
    pogo.normal = (b2Vec2){drive->foothold.normal.x, drive->foothold.normal.y};
    pogo.restLength = 0;
    pogo.hertz = desc.pogo_hertz;
    pogo.dampingRatio = desc.pogo_damping;
    pogo.maxCompressionForce = drive->push * unit();
    pogo.maxTensionForce = drive->pull * unit();
    pogo.impulse = note->joints.pogo_impulse;
    pogo.velocity = note->joints.pogo_speed;
    return b2CreatePogoJoint(b2Body_GetWorld(body), &pogo);
}

static b2JointId make_mover(struct box_adapter *adapter, b2BodyId body, b2Vec2 velocity, b2Vec2 force) {
    b2WorldId world = b2Body_GetWorld(body);
    if (!b2Body_IsValid(b2LoadBodyId(adapter->anchor))) {
        b2BodyDef fixed = b2DefaultBodyDef();
        adapter->anchor = b2StoreBodyId(b2CreateBody(world, &fixed));
    }
    b2MoverJointDef mover = b2DefaultMoverJointDef();
    mover.base.bodyIdA = b2LoadBodyId(adapter->anchor);
    mover.base.bodyIdB = body;
    mover.base.collideConnected = true;
    mover.linearVelocity = velocity;
    mover.maxVelocityForce = force;
    return b2CreateMoverJoint(world, &mover);
}

void amb_box2d_join(struct box_adapter *adapter, struct box_note *note, amble_vec3 last_velocity) {
    const amble_drive *drive = &note->capsule.drive;
    b2BodyId body = b2LoadBodyId(note->id);
    b2Vec2 up = up_of(note);
    bool stands = drive->foothold.surface.body != 0;
    b2BodyId ground = stands ? ground_of(&drive->foothold, b2Body_GetWorld(body)) : b2_nullBodyId;
    if (fminf(fabsf(up.x), fabsf(up.y)) > SQUARE_TO_AXES || (stands && B2_IS_NULL(ground))) {
        return;
    }
    // The joint gives as much of the change as its force can. More than that, such as a launch, is given at once.
    b2Vec2 across = b2RightPerp(up);
    b2Vec2 wanted = to_box(note->capsule.velocity);
    b2Vec2 change = b2Sub(wanted, to_box(last_velocity));
    float force = drive->force * unit();
    float most = force / note->capsule.mass * adapter->dt;
    b2Vec2 start = b2MulSub(wanted, b2ClampFloat(b2Dot(change, across), -most, most), across);
    b2Body_SetLinearVelocity(body, stands ? b2MulSub(start, b2Dot(change, up), up) : start);
    note->joints.mover = b2StoreJointId(make_mover(adapter, body, wanted, b2MulSV(force, b2Abs(across))));
    note->joints.pogo = stands ? b2StoreJointId(make_pogo(note, ground)) : 0;
}

void amb_box2d_unjoin(struct box_note *note) {
    b2JointId mover = b2LoadJointId(note->joints.mover);
    b2JointId pogo = b2LoadJointId(note->joints.pogo);
    note->joints = (struct box_joints){0};
    if (b2Joint_IsValid(pogo)) {
        note->joints.pogo_impulse = b2PogoJoint_GetImpulse(pogo);
        note->joints.pogo_speed = b2PogoJoint_GetVelocity(pogo);
        b2DestroyJoint(pogo);
    }
    if (b2Joint_IsValid(mover)) {
        b2DestroyJoint(mover);
    }
}
#endif
