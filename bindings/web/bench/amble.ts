import { Button, World, init, type Character } from '../dist/index.js';
import { DT, type MakeSide, type Side, type Triangles } from './side.js';

await init();

function populate(mesh: Triangles, count: number): { world: World; characters: Character[]; place: Side['place'] } {
  const world = new World({ charactersMeet: false });
  world.level.add({ mesh });
  const characters = Array.from({ length: count }, () => world.addCharacter());
  return {
    world,
    characters,
    place: (index, x, y, z) => {
      characters[index].reset({ x, y, z });
    },
  };
}

export const ambleCrowd: MakeSide = (level, count) => {
  const { world, characters, place } = populate(level, count);
  const crowd = world.addCrowd(characters);
  return {
    place,
    tick(wishes, feet) {
      wishes.forEach(({ move, jump }, i) => {
        crowd.moves[3 * i] = move.x;
        crowd.moves[3 * i + 2] = move.z;
        crowd.buttons[i] = jump ? Button.jump : 0;
      });
      world.step(DT);
      feet.set(crowd.feet);
    },
  };
};

export const ambleSingly: MakeSide = (level, count) => {
  const { characters, place } = populate(level, count);
  const at = { x: 0, y: 0, z: 0 };
  return {
    place,
    tick(wishes, feet) {
      characters.forEach((character, i) => {
        character.steer(wishes[i]);
        character.step(DT);
        character.feet(at);
        feet[3 * i] = at.x;
        feet[3 * i + 1] = at.y;
        feet[3 * i + 2] = at.z;
      });
    },
  };
};
