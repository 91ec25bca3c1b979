// Jolt's CharacterVirtual, with stairs and floor sticking, on a welded mesh.
import initJolt from 'jolt-physics';
import { DT, GRAVITY, Velocity, like, type MakeSide, type Triangles } from '../side.js';

const Jolt = await initJolt();
const [STILL, MOVING] = [0, 1];

function makeEngine(): initJolt.JoltInterface {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(STILL, MOVING);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STILL, MOVING]) layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  const settings = new Jolt.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  return new Jolt.JoltInterface(settings);
}

function addLevel(system: initJolt.PhysicsSystem, { vertices, indices }: Triangles): void {
  const triangles = new Jolt.TriangleList();
  triangles.resize(indices.length / 3);
  indices.forEach((index, i) => {
    const corner = triangles.at(Math.floor(i / 3)).get_mV(i % 3);
    [corner.x, corner.y, corner.z] = vertices.subarray(3 * index, 3 * index + 3);
  });
  const shape = new Jolt.MeshShapeSettings(triangles, new Jolt.PhysicsMaterialList()).Create().Get();
  const body = new Jolt.BodyCreationSettings(
    shape,
    new Jolt.RVec3(0, 0, 0),
    new Jolt.Quat(0, 0, 0, 1),
    Jolt.EMotionType_Static,
    STILL,
  );
  system.GetBodyInterface().CreateAndAddBody(body, Jolt.EActivation_DontActivate);
  system.OptimizeBroadPhase();
}

export const jolt: MakeSide = (level, count) => {
  const engine = makeEngine();
  const system = engine.GetPhysicsSystem();
  addLevel(system, level);

  const [upright, place, vector, gravity] = [
    new Jolt.Quat(0, 0, 0, 1),
    new Jolt.RVec3(0, 0, 0),
    new Jolt.Vec3(0, 0, 0),
    new Jolt.Vec3(0, -GRAVITY, 0),
  ];
  const capsule = new Jolt.CapsuleShapeSettings(like.height / 2 - like.radius, like.radius);
  const settings = new Jolt.CharacterVirtualSettings();
  settings.mShape = new Jolt.RotatedTranslatedShapeSettings(new Jolt.Vec3(0, like.height / 2, 0), upright, capsule)
    .Create()
    .Get();
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -like.radius);
  settings.mMaxSlopeAngle = like.maxClimb;
  settings.mCharacterPadding = like.skin;
  const update = new Jolt.ExtendedUpdateSettings();
  update.mStickToFloorStepDown = new Jolt.Vec3(0, -like.snap, 0);
  update.mWalkStairsStepUp = new Jolt.Vec3(0, like.maxStep, 0);
  const broad = new Jolt.DefaultBroadPhaseLayerFilter(engine.GetObjectVsBroadPhaseLayerFilter(), MOVING);
  const narrow = new Jolt.DefaultObjectLayerFilter(engine.GetObjectLayerPairFilter(), MOVING);
  const [bodies, shapes, scratch] = [new Jolt.BodyFilter(), new Jolt.ShapeFilter(), engine.GetTempAllocator()];
  const characters = Array.from({ length: count }, () => ({
    character: new Jolt.CharacterVirtual(settings, place, upright, system),
    velocity: new Velocity(),
  }));
  return {
    place(index, x, y, z) {
      const { character } = Object.assign(characters[index], { velocity: new Velocity() });
      place.Set(x, y, z);
      character.SetPosition(place);
      character.RefreshContacts(broad, narrow, bodies, shapes, scratch);
    },
    tick(wishes, feet) {
      characters.forEach(({ character, velocity }, i) => {
        velocity.steer(wishes[i], character.GetGroundState() === Jolt.EGroundState_OnGround && velocity.y < 0.1);
        vector.Set(velocity.x, velocity.y, velocity.z);
        character.SetLinearVelocity(vector);
        character.ExtendedUpdate(DT, gravity, update, broad, narrow, bodies, shapes, scratch);
        const at = character.GetPosition();
        feet[3 * i] = at.GetX();
        feet[3 * i + 1] = at.GetY();
        feet[3 * i + 2] = at.GetZ();
      });
    },
  };
};
