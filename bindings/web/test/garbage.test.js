import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { Camera, World2D } from 'amble-controller';
import { DT, v, yard } from './support.js';

const FRAMES = 2000;

// The least of several tries: until the compiler has got to a function, JavaScript boxes the numbers in it.
function bytesAFrame(frame) {
  let least = Infinity;
  for (let tries = 0; tries < 100 && least >= 1; tries++) {
    const profiler = new GCProfiler();
    profiler.start();
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < FRAMES; i++) frame(i);
    const bytes = getHeapStatistics().used_heap_size - before;
    if (profiler.stop().statistics.length === 0) least = Math.min(least, bytes / FRAMES);
    if (tries === 20 && least > 100) break;
  }
  return least;
}

test('a frame makes no garbage', (t) => {
  const { world, hero } = yard(t);
  const lift = world.level.add({ kind: 'kinematic' });
  const crowd = world.addCrowd([5, 6].map((z) => world.addCharacter({ feet: v(0, 0, z) })));
  const flat = new World2D();
  t.after(() => flat.dispose());
  flat.addBox({ x: 100, y: 1 });
  const sprite = flat.addCharacter({ feet: { x: 0, y: 1 } });
  world.setHook((tick) => {
    tick.gravity *= 1.5;
  });

  const [camera, checkpoint, view, gait, flatView] = [
    new Camera(),
    world.save(),
    hero.view(),
    hero.gait(),
    sprite.view(),
  ];
  const [intent, place, down] = [{ move: v(0.5, 0.5, 0.5), jump: true }, v(9.5, 0.5, 0.5), v(0, -9, 0)];
  const hit = world.castRay(place, down);
  hero.steer(intent);
  world.step(DT);
  const event = world.nextEvent();
  let events = 0;

  const frame = (i) => {
    intent.move.x = crowd.moves[0] = Math.sin(i / 10);
    intent.jump = i % 50 === 0;
    place.y = 3 + Math.sin(i);
    camera.look(0.05, 0);
    camera.move(0, 1, intent.move);
    hero.steer(intent);
    lift.move(place);
    world.step(DT);
    camera.update(hero, DT, hero.view(view).feet);
    hero.gait(gait);
    while (world.nextEvent(event)) events++;
    world.castRay(place, down, undefined, hit);
    world.save(checkpoint);
    if (i % 16 === 0) world.restore(checkpoint);
    sprite.steer(intent);
    flat.step(DT);
    sprite.view(flatView);
  };
  const bytes = bytesAFrame(frame);
  assert.ok(bytes < 1, `${bytes} bytes a frame`);
  assert.ok(events > 100);

  // The measure does see what is made.
  assert.ok(bytesAFrame(() => hero.view()) > 100);
});
