import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Tile, World2D } from 'amble-controller';
import { DT, near, refused, run } from './support.js';

const at = (x, y) => ({ x, y });

// Sixteen pixels to a tile and a metre, with Y down. The floor's top is at y = 80.
function pixels(t, lines, kinds) {
  const world = new World2D({ unit: 16, gravity: at(0, 9.81 * 16) });
  t.after(() => world.dispose());
  const rows = [...Array(5 - lines.length).fill('0000000000'), ...lines, '1111111111'];
  const map = world.addTiles({
    tiles: [...rows.join('')].map((digit) => parseInt(digit, 36)),
    columns: 10,
    size: 16,
    kinds,
  });
  return { world, map, hero: world.addCharacter({ preset: 'platformer', feet: at(24, 80) }) };
}

test('keys, views, events, commands and rays are in pixels', (t) => {
  const { world, map, hero } = pixels(t, ['0000310001']);
  assert.equal(hero.describe().speed, 7 * 16);
  hero.steer({ move: at(1, 0) });
  run(world, 120);
  near(hero.view().feet, at(144 - 0.32 * 16, 80), 0.1);
  assert.equal(hero.view().onWall, true);
  near(world.castRay(at(88, 0), at(0, 100)), { point: at(88, 64), normal: at(0, -1) });
  world.events();
  hero.steer({ jump: true });
  run(world, 1);
  near(world.nextEvent().at, at(138.9, 80), 4);
  map.set(1, 2, Tile.oneWay);
  assert.equal(map.get(1, 2), Tile.oneWay);
  hero.reset(at(24, 80));
  hero.launch(at(0, -240));
  run(world, 90);
  near(hero.view().feet.y, 32, 0.1);
  refused(() => hero.configure({ crouchHeight: 6 }), /^crouchHeight is 6,/);
});

test('kinds of tile convey, trigger and are climbed', (t) => {
  const kinds = {
    11: { shape: Tile.half, conveyor: 32 },
    12: { corners: [at(0, 1), at(0.5, 0), at(1, 1)], trigger: true, material: 99 },
    13: { shape: Tile.solid, climbable: true },
  };
  const { world, hero } = pixels(t, ['00000000d0', '00000000d0', '0bbb00c0d0'], kinds);
  hero.teleport(at(24, 72));
  run(world, 30);
  near(hero.view().feet, at(40, 72), 0.6);
  hero.teleport(at(104, 80));
  run(world, 1);
  assert.equal(world.events().find(({ type }) => type === 'entered').other.material, 99);
  hero.teleport(at(136, 80));
  hero.steer({ move: at(0, -1) });
  run(world, 20);
  assert.equal(hero.view().mode, 'climb');
});

test('shapes hold it up, and a moving one carries it', (t) => {
  const world = new World2D();
  t.after(() => world.dispose());
  const raft = world.addBox(at(1, 1), { kind: 'kinematic' });
  world.addCircle(2, { position: at(10, 0) });
  world.addPolygon([at(19, 3), at(21, 3), at(20, 0)]);
  world.addSegments([at(29, 4), at(31, 4)]);
  const characters = [0, 10, 20, 30].map((x) => world.addCharacter({ feet: at(x, 4.5) }));
  run(world, 90);
  characters.forEach((character, index) => near(character.view().feet.y, index + 1));
  raft.move(at(0.1, 0));
  world.step(DT);
  near(characters[0].view().feet.x, 0.1, 0.001);
  assert.equal(world.body(characters[0].view().ground.body), raft);
});

test('a body that is moved keeps its angle, unless it is given one', (t) => {
  const world = new World2D({ unit: 16 });
  t.after(() => world.dispose());
  const plank = world.addSegments([at(-48, 0), at(48, 0)], { kind: 'kinematic', angle: Math.PI / 4 });
  const topAfterMove = (...pose) => {
    plank.move(...pose);
    world.step(DT);
    return world.castRay(at(16, 99), at(0, -200)).point.y;
  };
  near(topAfterMove(at(0, 4)), 20);
  near(topAfterMove(at(0, 4), 0), 4);
});

test('a box stands on a ledge by its corner, where a capsule slips off', (t) => {
  const heights = ['box', 'capsule'].map((shape) => {
    const { world, hero } = pixels(t, ['0001000000']);
    hero.configure({ shape });
    hero.teleport(at(64 + 4.5, 63));
    run(world, 60);
    return hero.view().feet.y;
  });
  near(heights, [64, 80], 0.1);
});
