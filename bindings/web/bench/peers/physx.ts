// PhysX's capsule controller. Each has a scene to itself, since in one scene every move would pass all the others by.
import initPhysX from 'physx-js-webidl';
import { DT, Velocity, like, type MakeSide, type Triangles } from '../side.js';

const PhysX = await initPhysX();
const scale = new PhysX.PxTolerancesScale();
const foundation = PhysX.CreateFoundation(
  PhysX.PHYSICS_VERSION,
  new PhysX.PxDefaultAllocator(),
  new PhysX.PxDefaultErrorCallback(),
);
const physics = PhysX.CreatePhysics(PhysX.PHYSICS_VERSION, foundation, scale);
const material = physics.createMaterial(0.5, 0.5, 0);
const dispatcher = PhysX.DefaultCpuDispatcherCreate(0);

function copyIn(into: initPhysX.PxBoundedData, array: Float32Array | Uint32Array): void {
  const at = PhysX._malloc(array.byteLength);
  PhysX.HEAPU8.set(new Uint8Array(array.buffer), at);
  Object.assign(into, { count: array.length / 3, stride: 12, data: at });
}

function cook({ vertices, indices }: Triangles): initPhysX.PxTriangleMeshGeometry {
  const desc = new PhysX.PxTriangleMeshDesc();
  copyIn(desc.points, vertices);
  copyIn(desc.triangles, indices);
  return new PhysX.PxTriangleMeshGeometry(PhysX.CreateTriangleMesh(new PhysX.PxCookingParams(scale), desc));
}

function makeController(level: initPhysX.PxTriangleMeshGeometry): initPhysX.PxController {
  const scene = physics.createScene(
    Object.assign(new PhysX.PxSceneDesc(scale), {
      cpuDispatcher: dispatcher,
      filterShader: PhysX.DefaultFilterShader(),
    }),
  );
  const origin = new PhysX.PxTransform(PhysX.PxIDENTITYEnum.PxIdentity);
  scene.addActor(PhysX.CreateStatic(physics, origin, level, material, origin));
  const desc = Object.assign(new PhysX.PxCapsuleControllerDesc(), {
    radius: like.radius,
    height: like.height - 2 * like.radius,
    contactOffset: like.skin,
    stepOffset: like.maxStep,
    slopeLimit: Math.cos(like.maxClimb),
    material,
  });
  return PhysX.CreateControllerManager(scene).createController(desc);
}

export const physx: MakeSide = (level, count) => {
  const geometry = cook(level);
  const characters = Array.from({ length: count }, () => ({
    controller: makeController(geometry),
    velocity: new Velocity(),
    grounded: false,
  }));
  const [move, place, filters] = [
    new PhysX.PxVec3(0, 0, 0),
    new PhysX.PxExtendedVec3(0, 0, 0),
    new PhysX.PxControllerFilters(),
  ];
  const down = PhysX.PxControllerCollisionFlagEnum.eCOLLISION_DOWN;
  return {
    place(index, x, y, z) {
      Object.assign(characters[index], { velocity: new Velocity(), grounded: false }).controller.setFootPosition(
        Object.assign(place, { x, y, z }),
      );
    },
    tick(wishes, feet) {
      characters.forEach((own, i) => {
        const { controller, velocity } = own;
        velocity.steer(wishes[i], own.grounded);
        move.x = velocity.x * DT;
        move.y = velocity.y * DT;
        move.z = velocity.z * DT;
        own.grounded = controller.move(move, 1e-4, DT, filters).isSet(down) && velocity.y <= 0;
        const at = controller.getFootPosition();
        feet[3 * i] = at.x;
        feet[3 * i + 1] = at.y;
        feet[3 * i + 2] = at.z;
      });
    },
  };
};
