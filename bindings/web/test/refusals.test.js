import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Camera, Mesh, World, World2D, decodePosture } from 'amble-controller';
import { DT, near, refused, run, v, yard } from './support.js';

test('bad input is named, and changes nothing', (t) => {
  const { world, hero } = yard(t);
  const flat = new World2D();
  t.after(() => flat.dispose());
  const before = [hero.encode(), hero.describe()];
  const triangle = [0, 0, 0, 1, 0, 0, 0, 0, 1];
  for (const [call, message, status] of [
    [() => hero.configure({ speed: 9, maxStep: 5 }), /^maxStep is 5, but must be less than height/],
    [() => hero.configure({ jump_speed: 5 }), /no property "jump_speed"; it is spelt jumpSpeed/],
    [() => hero.configure({ speed: '5' }), /^speed is "5", but must be a number/],
    [() => hero.configure({ speed: null }), /^speed is null/],
    [() => hero.configure({ airJumps: 1.5 }), /^airJumps is 1.5, but must be a whole number/],
    [() => hero.configure({ careful: 'no' }), /^careful is "no", but must be true or false/],
    [() => hero.steer({ move: [1, 0, 0] }), /^move is an array of 3, but must be { x, y, z }/],
    [() => hero.steer({ move: v(NaN, 0, 0) }), /move/],
    [() => hero.steer({ jmup: true }), /an intent has no property "jmup"/],
    [() => hero.teleport({ x: 1, y: 2 }), /^feet is { x, y }/],
    [() => hero.decode(new ArrayBuffer(528)), /must be a Uint8Array/],
    [() => hero.decode(new Uint8Array(1e6)), /more than any packet/],
    [() => hero.lookAhead(1e9, DT), /at most 3600/],
    [() => decodePosture(new Uint8Array(25)), /posture/],
    [() => world.step(), /^dt is undefined/],
    [() => world.step(16), /dt/],
    [() => world.addCharacter({ preset: 'ninja' }), /preset must be explorer/, 'notFound'],
    [() => world.addCharacter({ mover: 'dynamic' }), /no rigid-body engine/],
    [() => world.addCharacter({ tag: hero.tag }), /tag/],
    [() => world.level.add({ shape: 'cube' }), /^shape is "cube", but must be one of "box"/],
    [() => world.level.add({ mesh: { vertices: triangle, indices: [0, 1, 3] } }), /vertex|index/],
    [() => world.level.add({ mesh: { vertices: triangle, indices: [0, 1, -1] } }), /one of the indices is -1/],
    [() => world.level.add({ mesh: { vertices: triangle, materials: [] } }), /0 materials for 1 triangles/],
    [() => new Mesh({ vertices: triangle.slice(1) }), /8 numbers, which is not a multiple of 9/],
    [() => world.addTerrain({ samples: [0, 0, 0], columns: 2, rows: 2 }), /3 samples/],
    [() => world.restore(hero), /must be a Checkpoint/],
    [() => world.addCrowd([yard(t).hero]), /another world/],
    [() => new Camera().update(world, DT), /must be a Character/],
    [() => flat.addTiles({ tiles: [1, 1, 1], columns: 2 }), /not a multiple of 2/],
    [() => flat.addTiles({ tiles: [257], columns: 1 }), /at most 255/],
    [() => flat.addTiles({ tiles: [1], columns: 1 }).get(-0.5, 0), /^column is -0.5, but must be a whole number/],
    [() => hero.launch(v(0, 1, 0), { sett: true }), /a launch has no property "sett"/],
    [() => hero.launch(v(0, 1, 0), true), /^a launch is true/],
    [() => new Camera().move(undefined, 1), /^right is undefined/],
    [() => new Camera().look(0, '1'), /^up is "1"/],
    [() => new Camera().zoom(), /^factor is undefined/],
    [() => new Mesh({ vertices: triangle.with(4, null) }), /^one of the vertices is null/],
    [
      () => world.addTerrain({ samples: [0, 0, 0, undefined], columns: 2, rows: 2 }),
      /^one of the samples is undefined/,
    ],
    [() => world.setMaterials([0.5]), /^a material is 0.5/],
    [() => world.setGravitySources([9.81]), /^a source of gravity is 9.81/],
    [() => world.setWaters([{ position: v(0, 0, 0) }]), /^half is undefined/],
    [() => world.addCharacter(null), /^a character is null/],
    [() => world.addCrowd(100), /^characters is 100, but must be an array/],
    [() => world.addCrowd([hero, hero]), /in a crowd already/],
    [() => [world.addCrowd([hero]), world.addCrowd([hero])], /in a crowd already/],
    [() => world.addMode(1), /^a mode is undefined/],
    [() => world.addMode(1, {}), /^step is undefined/],
    [() => world.setHook(), /^hook is undefined/],
    [() => world.collide(v(0, 0, 0)), /^capsule is undefined/],
    [() => new World({ gravity: -9.81 }), /^gravity is -9.81, but must be { x, y, z }/],
  ]) {
    refused(call, message, status);
  }
  assert.deepEqual([hero.encode(), hero.describe()], before);
});

test('a world takes with it all that was added, and none of that can be used', (t) => {
  const { world, floor, hero } = yard(t);
  const [checkpoint, crowd] = [world.save(), world.addCrowd([hero])];
  world[Symbol.dispose]();
  hero.dispose();
  for (const call of [
    () => hero.view(),
    () => floor.motion(),
    () => world.level.add(),
    () => crowd.read(),
    () => checkpoint.encodeDelta(hero),
  ]) {
    refused(call, /has been disposed of/);
  }
});

test('disposal gives the memory back', () => {
  const memoryAfterAGame = () => {
    const world = new World();
    world.level.add({ mesh: { vertices: Array.from({ length: 900 }, (_, i) => Math.sin(i * i)) } });
    world.triggers.add();
    world.addTerrain({ samples: new Float32Array(100 ** 2), columns: 100, rows: 100 });
    const hero = world.addCharacter({ feet: v(0, 5, 0) });
    world.addCrowd([hero]);
    world.save();
    const bytes = hero.data.buffer.byteLength;
    world.dispose();
    return bytes;
  };
  const sizes = Array.from({ length: 200 }, memoryAfterAGame);
  assert.equal(sizes.at(-1), sizes[2]);
});

test("a callback's exception comes out of step(), and the world goes on", (t) => {
  const { world, hero } = yard(t);
  hero.steer({ move: v(1, 0, 0) });
  let kept;
  world.setHook((tick) => {
    kept = tick;
    throw new RangeError('mine');
  });
  assert.throws(() => world.step(DT), RangeError);
  assert.equal(hero.view().feet.x, 0);
  refused(() => kept.moveBy(v(1, 0, 0)), /only as long as its callback/);
  world.setHook(() => hero.dispose());
  refused(() => world.step(DT), /a callback may use only its tick/);
  world.setHook((tick) => (tick.velocty = v(0, 1, 0)));
  refused(() => world.step(DT), /a tick has no property "velocty"/);
  world.setHook(() => {});
  run(world, 60);
  near(hero.view().feet.x, 4.79);
});
