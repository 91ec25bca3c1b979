import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { AmbleError, World, init } from 'amble-controller';

await init();

export const DT = 1 / 60;
export const v = (x, y, z) => ({ x, y, z });
export const recording = () => JSON.parse(readFileSync('../../build-web/recording.json', 'utf8'));

/** A floor whose top is at y = 0, with a character at the origin. The test disposes of it. */
export function yard(t, options) {
  const world = new World();
  t.after(() => world.dispose());
  const floor = world.level.add({ position: v(0, -0.5, 0), half: v(100, 0.5, 100) });
  return { world, floor, hero: world.addCharacter(options) };
}

export function run(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) world.step(DT);
}

export function near(found, wanted, within = 0.03) {
  if (typeof wanted === 'object') for (const axis in wanted) near(found[axis], wanted[axis], within);
  else assert.ok(Math.abs(found - wanted) <= within, `${found} is not within ${within} of ${wanted}`);
}

export function refused(call, message, status = 'invalid') {
  assert.throws(call, (error) => {
    assert.ok(error instanceof AmbleError, error);
    assert.match(error.message, message);
    return error.status === status;
  });
}
