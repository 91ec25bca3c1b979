import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Button, Camera, Mesh, World, keys, modes, presets } from 'amble-controller';
import { DT, near, run, v, yard } from './support.js';

const east = v(1, 0, 0);

test('it walks, jumps and tells of both', (t) => {
  const { world, floor, hero } = yard(t, { jumpSpeed: 6 });
  hero.steer({ move: east, jump: true });
  run(world, 30);
  assert.equal(hero.view().mode, 'air');
  run(world, 60);
  const events = world.events();
  assert.deepEqual(
    events.slice(0, 2).map(({ type }) => type),
    ['jumped', 'landed'],
  );
  near(events[0].value, 6);
  assert.equal(world.character(events[1].tag), hero);
  assert.equal(world.level.body(events[1].other.body), floor);
  assert.equal(hero.touches()[0].surface.body, floor.id);
  near(hero.gait().speed, 5);
  near(hero.jumpArc().height, 36 / (2 * 9.81));
});

test('every key has its default, and every preset can be made', (t) => {
  const { world, hero } = yard(t);
  const values = hero.describe();
  // The types were generated from the same table as the list that is read now.
  const types = readFileSync('dist/generated/library.d.ts', 'utf8');
  for (const { name } of keys())
    assert.ok(types.includes(`@default ${JSON.stringify(values[name])} */\n    ${name}:`), name);
  for (const preset of presets) assert.deepEqual(world.addCharacter({ preset }).describe(), world.defaults(preset));
  const changes = { platforming: true, wallJump: [3, 7.1], runSpeed: 8.2, airJumps: 2 };
  hero.configure(changes);
  assert.deepEqual(hero.describe(), { ...values, ...changes });
  hero.configure({ runSpeed: null });
  assert.equal(hero.describe().runSpeed, null);
});

test('a lift carries it, and a trigger hears of that', (t) => {
  const { world, hero } = yard(t);
  const lift = world.level.add({ kind: 'kinematic', position: v(0, -0.5, 0) });
  const goal = world.triggers.add({ shape: 'sphere', position: v(0, 4, 0) });
  for (let tick = 1; tick <= 60; tick++) {
    lift.move(v(0, tick / 20 - 0.5, 0));
    world.step(DT);
  }
  near(hero.view().feet.y, 3);
  near(lift.motion().position, v(0, 2.5, 0));
  assert.equal(world.triggers.body(world.events().find(({ type }) => type === 'entered').other.body), goal);
  lift.configure({ surfaceVelocity: v(0.25, 0, 0) });
  run(world, 60);
  near(hero.view().feet.x, 0.25);
  lift.dispose();
  run(world, 90);
  near(hero.view().feet.y, 0);
});

test('meshes, hulls and terrains hold it up', (t) => {
  const world = new World();
  t.after(() => world.dispose());
  const mesh = new Mesh({
    vertices: new Float32Array([-2, 0, -2, 0, 0, 2, 2, 0, -2]),
    indices: new Uint16Array([0, 1, 2]),
    materials: [7],
  });
  world.level.add({ mesh, position: v(20, 1, 0) });
  mesh.dispose();
  world.level.add({
    mesh: { vertices: [-1, 0, -1, 1, 0, -1, 0, 0, 1, 0, -1, 0], convex: true },
    position: v(30, 2, 0),
  });
  world.addTerrain({ samples: [3, 3, 3, 3], columns: 2, rows: 2, cell: 4, origin: v(38, 0, -2) });
  const hill = world.addTerrain({ height: (x) => (x > 45 ? 4 : -9) });
  const characters = [20, 30, 40, 50].map((x) => world.addCharacter({ feet: v(x, 5, 0) }));
  run(world, 90);
  characters.forEach((character, index) => near(character.view().feet.y, index + 1));
  assert.equal(characters[0].view().ground.material, 7);
  hill.dispose();
  run(world, 30);
  assert.equal(characters[3].view().grounded, false);
});

test('water, ladders, materials and gravity act on it', (t) => {
  const { world, hero } = yard(t);
  world.setMaterials([{ speed: 0.5 }]);
  world.level.add({ position: v(4, 5, 0), half: v(0.1, 5, 1), ladder: true });
  hero.steer({ move: east });
  run(world, 30);
  near(hero.view().velocity.x, 2.5);
  run(world, 90);
  assert.equal(hero.view().mode, 'climb');
  world.setWaters([{ position: v(-20, 0, 0), half: v(5, 3, 5) }]);
  hero.reset(v(-20, 1, 0));
  run(world, 30);
  assert.equal(hero.view().mode, 'swim');
  world.setGravity(v(0, 0, 0));
  world.setGravitySources([{ position: v(0, 50, 50), strength: 10, radius: 20 }]);
  hero.reset(v(15, 50, 50));
  run(world, 60);
  near(hero.view().up, east);
});

test('queries give points in the world, and see characters when asked', (t) => {
  const { world, floor, hero } = yard(t);
  const [above, down] = [v(0, 5, 0), v(0, -10, 0)];
  const capsule = { a: v(0, 0, 0), b: v(0, 1, 0), radius: 1 };
  const hit = world.castRay(above, down);
  near(hit.point, v(0, 0, 0));
  assert.equal(hit.surface.body, floor.id);
  assert.equal(world.castRay(above, v(0, 1, 0)), null);
  near(world.castSphere(above, 2, down).fraction, 0.3, 0.001);
  near(world.castCapsule(above, capsule, down).fraction, 0.4, 0.001);
  near(world.castRay(above, down, { characters: true }).point.y, 1.8, 0.05);
  near(world.castRay(above, down, { characters: true, tag: hero.tag }).point.y, 0);
  const from = world.save();
  hero.teleport(v(9, 0, 0));
  near(world.castRay(above, down, { from }).point.y, 1.8, 0.05);
  const [plane] = world.collide(v(3, 0.75, 0), capsule);
  near(plane, { depth: 0.25, point: v(3, 0, 0), normal: v(0, 1, 0) });
});

test('the camera keeps clear of a wall, and turns a stick into a move', (t) => {
  const { world, hero } = yard(t);
  world.level.add({ position: v(0, 0, -2.5), half: v(10, 10, 0.5) });
  const camera = new Camera({ distance: 6, pitch: 0 });
  camera.update(hero, DT);
  near(camera.position.z, -1.8);
  near(camera.move(0, 1), v(0, 0, 1));
  camera.look(Math.PI / 2, 0);
  camera.zoom(0.5);
  camera.update(hero, DT);
  near(camera.move(0, 1), v(-1, 0, 0));
  assert.equal(camera.distance, 3);
});

test('commands move it', (t) => {
  const { world, hero } = yard(t);
  const after = (command, ticks) => {
    hero.reset(v(0, 0, 0));
    command();
    run(world, ticks);
    return hero.view();
  };
  near(after(() => hero.dash(v(12, 0, 0), 0.25), 15).feet.x, 3);
  near(after(() => hero.launch(v(0, 9.81, 0), { set: true }), 60).feet.y, 4.905);
  near(after(() => hero.displace(v(0.1, 0, 0)), 1).feet.x, 0.1, 0.001);
  near(after(() => hero.addMotion(v(0, 0, 0.1)), 1).feet.z, 0.1, 0.001);
  near(after(() => hero.drive(v(6, 0, 0)), 1).feet.x, 0.1, 0.001);
  near(after(() => hero.shift(v(2, 0, 0)), 0).feet.x, 2);
  near(after(() => hero.standAt(v(4, 9, 0), 10), 0).feet, v(4, 0, 0));
  near(after(() => hero.watch(v(9, 0, 0)), 30).forward, east);
  near(after(() => (hero.steer({ move: east }), hero.hold('talk')), 30).feet.x, 0);
  near(after(() => (hero.steer({ move: east }), hero.setCondition({ pace: 0.2 })), 30).velocity.x, 1);
  near(after(() => (hero.board(), hero.carry({ position: v(0, 7, 0) })), 30).feet.y, 7);
  assert.equal(after(() => hero.sit(), 5).mode, 'sit');
});

test('a hook, a mode and their data roll back and can be looked ahead through', (t) => {
  const { world, hero } = yard(t);
  const rise = v(0, 3, 0);
  world.setHook((tick) => {
    if (tick.pressed & 1) tick.ownMode = 2;
  });
  world.addMode(2, {
    enter: (tick) => tick.emit(1030, tick.probe(v(0, 1, 0), v(0, -2, 0)).normal.y),
    step(tick) {
      tick.velocity = rise;
      tick.moveBy(v(0, 3 * tick.dt, 0));
      tick.data.setUint8(0, tick.data.getUint8(0) + 1);
      if (tick.data.getUint8(0) === 20) tick.ownMode = 0;
    },
  });
  const before = world.save();
  const { path, landing } = hero.lookAhead(120, DT, [{ buttons: 1 }]);
  hero.steer({ buttons: 1 });
  run(world, 10);
  assert.deepEqual(hero.view().feet, path[9].position);
  near(path[9].position.y, 0.5);
  near(landing.at.y, 0);
  near(world.events()[0], { type: 1030, value: 1 });
  assert.deepEqual([hero.view().mode, hero.data.getUint8(0), rise], ['custom', 10, v(0, 3, 0)]);
  world.restore(before);
  assert.deepEqual([hero.view().mode, hero.data.getUint8(0)], ['ground', 0]);
});

test('a crowd gives the bits of its members steered one by one, while the memory grows', (t) => {
  const [one, other] = [yard(t).world, yard(t).world];
  const fill = (world) => Array.from({ length: 20 }, (_, i) => world.addCharacter({ feet: v(i - 9.5, 0, 2) }));
  const [singles, crowd] = [fill(one), other.addCrowd(fill(other))];
  singles.forEach((single, i) => {
    single.steer({ move: v(i < 10 ? 1 : -1, 0, 0), jump: i % 3 === 0 });
    crowd.moves[3 * i] = i < 10 ? 1 : -1;
    crowd.buttons[i] = i % 3 === 0 ? Button.jump : 0;
  });
  run(one, 20);
  run(other, 10);
  one.addTerrain({ samples: new Float32Array(2000 ** 2), columns: 2000, rows: 2000 }).dispose();
  run(other, 10);
  singles.forEach((single, i) => {
    const { feet, rotation, velocity, mode } = single.view();
    assert.deepEqual([...crowd.feet.subarray(3 * i, 3 * i + 3)], Object.values(feet));
    assert.deepEqual([...crowd.rotations.subarray(4 * i, 4 * i + 4)], Object.values(rotation));
    assert.deepEqual(
      [crowd.velocities[3 * i], crowd.stridePhases[i], modes[crowd.modes[i]]],
      [velocity.x, single.gait().stridePhase, mode],
    );
  });
  const last = crowd.feet[0];
  crowd.characters[0].dispose();
  run(other, 10);
  assert.equal(crowd.feet[0], last);
});

test('a body that is moved keeps its rotation, unless it is given one', (t) => {
  const { world } = yard(t);
  const rotation = { x: 0, y: 0.6, z: 0, w: 0.8 };
  const deck = world.level.add({ kind: 'kinematic', position: v(9, 0, 0), rotation });
  deck.teleport(v(8, 0, 0));
  deck.move(v(8, 0.1, 0));
  world.step(DT);
  near(deck.motion(), { position: v(8, 0.1, 0), rotation }, 1e-6);
  deck.move(v(8, 0.1, 0), { x: 0, y: 0, z: 0, w: 1 });
  world.step(DT);
  near(deck.motion().rotation, { y: 0, w: 1 }, 1e-6);
});

test('a mode may be an instance of a class', (t) => {
  class Jet {
    lift = 3;
    step(tick) {
      tick.moveBy(v(0, this.lift * tick.dt, 0));
    }
  }
  const { world, hero } = yard(t);
  world.addMode(1, new Jet());
  world.setHook((tick) => (tick.ownMode = 1));
  run(world, 60);
  near(hero.feet().y, 3);
});

test('a reader fills in the whole of an empty object', (t) => {
  const { hero } = yard(t);
  assert.deepEqual(hero.view({}), hero.view());
});
