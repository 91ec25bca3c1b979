import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'amble-controller';
import { addObject } from 'amble-controller/three';
import * as THREE from 'three';
import { near, refused, run, v, yard } from './support.js';

function emptyWorld(t) {
  const world = new World();
  t.after(() => world.dispose());
  return world;
}

const cube = (name = '') =>
  Object.assign(
    new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshBasicMaterial({ side: THREE.DoubleSide })),
    { name },
  );
const topAt = (world, x, z) => world.castRay(v(x, 50, z), v(0, -100, 0))?.point.y;

test("rays meet nested, mirrored, sheared, morphed and instanced meshes where three's own do", (t) => {
  const [mirrored, sheared, morphed, partial] = [cube(), cube(), cube(), cube()];
  mirrored.scale.set(-1.5, 1, 0.5);
  mirrored.rotation.set(0.3, 0.5, 0);
  sheared.rotation.z = 0.6;
  const squeezed = new THREE.Group().add(sheared).translateX(5);
  squeezed.scale.set(1, 3, 1);
  morphed.geometry.morphAttributes.position = [new THREE.BoxGeometry(2, 8, 2).attributes.position];
  morphed.morphTargetInfluences = [0.5];
  partial.geometry.setDrawRange(18, 6);
  const instances = new THREE.InstancedMesh(cube().geometry, mirrored.material, 3);
  [1, 0, 0.5].forEach((size, i) =>
    instances.setMatrixAt(i, new THREE.Matrix4().makeScale(size, size, size).setPosition(4 * i - 4, i, 5)),
  );
  const root = new THREE.Group().add(mirrored, squeezed, morphed.translateX(-5), partial.translateZ(-5), instances);
  new THREE.Group().add(root).translateY(2).rotateY(0.2);

  const world = emptyWorld(t);
  const added = addObject(world.level, root);
  assert.deepEqual(
    added.filter(({ mesh }) => mesh === instances).map(({ instance }) => instance),
    [0, 2],
  );
  let hits = 0;
  for (let x = -7.01; x < 7; x += 0.37) {
    for (let z = -7.01; z < 7; z += 0.37) {
      const [theirs] = new THREE.Raycaster(new THREE.Vector3(x, 50, z), new THREE.Vector3(0, -1, 0)).intersectObject(
        root,
      );
      near(topAt(world, x, z) ?? 99, theirs?.point.y ?? 99, 0.005);
      hits += theirs ? 1 : 0;
    }
  }
  assert.ok(hits > 100);
});

test('options choose the meshes, and give them properties', (t) => {
  const root = new THREE.Group().add(
    cube('ice'),
    cube('grass').translateX(5),
    Object.assign(cube().translateX(10), { visible: false }),
  );
  const [plain, all] = [emptyWorld(t), emptyWorld(t)];
  addObject(plain.level, root, { body: ({ name }) => name !== 'grass' && { material: 3 } });
  addObject(all.level, root, { invisible: true });
  assert.equal(plain.castRay(v(0, 5, 0), v(0, -9, 0)).surface.material, 3);
  assert.deepEqual([topAt(plain, 5, 0), topAt(plain, 10, 0)], [undefined, undefined]);
  near(topAt(all, 10, 0), 1);
});

test('a bad mesh is named, and nothing is left in the level', (t) => {
  const [world, broken] = [emptyWorld(t), cube('roof')];
  broken.geometry.attributes.position.setX(3, NaN);
  refused(() => addObject(world.level, new THREE.Group().add(cube(), broken)), /^"roof": /);
  assert.equal(topAt(world, 0, 0), undefined);
});

test('of an LOD it takes the finest level, wherever the camera was', (t) => {
  const [world, fine, coarse] = [emptyWorld(t), cube(), cube()];
  const lod = new THREE.LOD().addLevel(coarse, 50).addLevel(fine, 0);
  const taken = (options) => addObject(world.level, lod, options).map(({ mesh }) => mesh.id);
  assert.deepEqual(taken(), [fine.id]);
  fine.visible = false;
  assert.deepEqual([taken(), taken({ invisible: true })], [[fine.id], [fine.id]]);
});

test('a convex trigger has an inside', (t) => {
  const { world, hero } = yard(t);
  const room = cube().translateX(5);
  room.scale.setScalar(3);
  addObject(world.triggers, room, { convex: true });
  hero.steer({ move: v(1, 0, 0) });
  run(world, 150);
  const crossings = world.events().filter(({ type }) => type === 'entered' || type === 'exited');
  assert.deepEqual(
    crossings.map(({ at }) => Math.round(at.x)),
    [2, 8],
  );
});

test('wrong arguments are named', (t) => {
  const world = emptyWorld(t);
  refused(() => addObject(world, cube()), /^level is .*, but must be a world's level/);
  refused(() => addObject(world.level, { scene: cube() }), /^object is { scene }, but must be an Object3D/);
  refused(() => addObject(world.level, cube(), { hidden: true }), /no property "hidden"/);
});
