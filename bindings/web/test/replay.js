// Plays what tests/web/record.c recorded. It runs in node, in a page and in a worker.

export function start({ World }, run) {
  const world = new World();
  world.level.add({ mesh: { vertices: run.vertices } });
  for (const body of run.bodies) world.level.add(body);
  const characters = run.characters.map((options) => world.addCharacter(options));
  let ticks = 0;
  return {
    world,
    characters,
    tick() {
      const turn = Math.floor(ticks++ / 20);
      characters.forEach((character, i) => character.steer(run.intents[turn * characters.length + i]));
      world.step(1 / 60);
    },
  };
}

export function fingerprint(amble, run) {
  const { world, characters, tick } = start(amble, run);
  let hash = 2166136261;
  for (let ticks = 0; ticks < run.ticks; ticks++) {
    tick();
    for (const character of characters) for (const byte of character.encode()) hash = Math.imul(hash ^ byte, 16777619);
  }
  world.dispose();
  return hash >>> 0;
}
