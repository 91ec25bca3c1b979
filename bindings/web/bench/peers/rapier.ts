// Rapier's KinematicCharacterController. Its world is never stepped, so only the controller is timed.
import RAPIER from '@dimforge/rapier3d-compat';
import { DT, GRAVITY, Velocity, like, type MakeSide } from '../side.js';

await RAPIER.init();

// In the second group, and meeting only the first.
const GROUPS = 0x0002_0001;
const LIFT = like.height / 2 + like.skin;

export const rapier: MakeSide = ({ vertices, indices }, count) => {
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(vertices, indices));
  world.step();
  const controller = world.createCharacterController(like.skin);
  controller.enableAutostep(like.maxStep, like.stepWidth, false);
  controller.enableSnapToGround(like.snap);
  controller.setMaxSlopeClimbAngle(like.maxClimb);
  controller.setMinSlopeSlideAngle(like.maxClimb);
  const capsule = RAPIER.ColliderDesc.capsule(like.height / 2 - like.radius, like.radius).setCollisionGroups(GROUPS);
  const characters = Array.from({ length: count }, () => ({
    collider: world.createCollider(capsule),
    at: { x: 0, y: 0, z: 0 },
    velocity: new Velocity(),
    grounded: false,
  }));
  const move = { x: 0, y: 0, z: 0 };
  return {
    place(index, x, y, z) {
      const own = Object.assign(characters[index], {
        at: { x, y: y + LIFT, z },
        velocity: new Velocity(),
        grounded: false,
      });
      own.collider.setTranslation(own.at);
    },
    tick(wishes, feet) {
      characters.forEach((own, i) => {
        const { collider, at, velocity } = own;
        velocity.steer(wishes[i], own.grounded);
        move.x = velocity.x * DT;
        move.y = velocity.y * DT;
        move.z = velocity.z * DT;
        controller.computeColliderMovement(collider, move, undefined, GROUPS);
        controller.computedMovement(move);
        own.grounded = controller.computedGrounded() && velocity.y <= 0;
        feet[3 * i] = at.x += move.x;
        feet[3 * i + 1] = (at.y += move.y) - LIFT;
        feet[3 * i + 2] = at.z += move.z;
        collider.setTranslation(at);
      });
    },
  };
};
