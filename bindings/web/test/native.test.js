import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as amble from 'amble-controller';
import { fingerprint, start } from './replay.js';
import { near, recording, refused, v } from './support.js';

const run = recording();

function playTo(t, ticks) {
  const game = start(amble, run);
  t.after(() => game.world.dispose());
  for (let tick = 0; tick < ticks; tick++) game.tick();
  return game;
}

test('a recorded run gives the native fingerprint, and a changed one does not', () => {
  assert.equal(fingerprint(amble, run), run.fingerprint);
  const nudged = structuredClone(run);
  nudged.intents[40].move.x += 1e-6;
  assert.notEqual(fingerprint(amble, nudged), run.fingerprint);
});

test('a native state restores to the bit', (t) => {
  const [hero] = playTo(t, 0).characters;
  hero.decode(Uint8Array.from(run.state));
  assert.deepEqual(hero.view().feet, run.feet);
  assert.deepEqual([...hero.encode()], run.state);
  refused(() => hero.decode(Uint8Array.from(run.state.slice(0, 100))), /cut off/);
});

test('a native delta corrects a client that guessed wrong', (t) => {
  const {
    world,
    characters: [hero],
    tick,
  } = playTo(t, run.baseline);
  const baseline = world.save();
  hero.launch(v(3, 4, 0));
  for (let ticks = run.baseline; ticks < run.sent; ticks++) tick();
  const guess = world.save();
  assert.equal(guess.applyDelta(Uint8Array.from(run.delta), baseline), true);
  assert.equal(guess.applyDelta(Uint8Array.from(run.delta), baseline), false);
  world.restore(guess);
  assert.deepEqual([...hero.encode()], run.state);
  assert.deepEqual([...guess.encodeDelta(hero, baseline)], run.delta);
});

test('a native posture places a remote character', (t) => {
  const {
    world,
    characters: [hero],
  } = playTo(t, run.sent);
  assert.deepEqual([...hero.encodePosture()], run.posture);
  const remote = world.addCharacter({ feet: v(30, 5, 30) });
  remote.pose(amble.decodePosture(Uint8Array.from(run.posture)));
  near(remote.view().feet, run.feet, 0.001);
});

test("the package's version is the library's", () => {
  const parts = readFileSync('../../include/amble/base.h', 'utf8').match(/(?<=define AMBLE_VERSION_\w+ )\d+/g);
  assert.equal(JSON.parse(readFileSync('package.json', 'utf8')).version, parts.join('.'));
});
