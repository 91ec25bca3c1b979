// The 3D course. Coins lead up the stairs and the ladder, over the ferry, and down into the water.
import type { WorldEvent } from 'amble-controller';
import * as THREE from 'three';
import { Coins } from '../draw/coins.js';
import { colours } from '../draw/paint.js';
import { sign } from '../draw/sign.js';
import type { Controls } from '../ui/controls.js';
import { Builder, drum, shuttle, slab, type Triple } from './builder.js';
import { DT } from './game.js';
import { Game3D } from './game3d.js';
import { REACH, addIsland } from './island.js';
import { addTrain } from './train.js';
import { Walkers } from './walkers.js';

const TERRACE = 2.5;
const TOWER = 7;
const PAD: Triple = [5, 0, 9];

// prettier-ignore
const coinPlaces: Triple[] = [
  ...[8, 5.5].map((z): Triple => [0.4, 0.8, z]),
  [0.4, 1.5, 3], [0.4, 2.5, 0.5], [0.4, 3.3, -2.5], [0.4, 3.3, -5.5], [0.4, 5.6, -8.5], [0.4, 7.8, -11.5],
  [6, 7.8, -11.5], [9, 7.8, -11.5], [14, 7.8, -11.5], [13.4, 8.6, -7], [12.5, 4, -3.5], [12, -0.1, 1],
  [-7.4, 2, -0.2], [-10.6, 3.3, -3], [-8, 3.3, -8], [-4.2, 7.8, -11.5], [-15, 2.2, -1], [-10, 5.6, -11.5],
  [5, 3.5, 9], [5, 6.8, 9], [0, 2, -23], [-23, 2, 0], [23, 2, 0],
];

function addTerrace(builder: Builder): void {
  builder.building([16, TERRACE, 12], [-4.2, 0, -8]);
  for (let step = 1; step <= 10; step++) {
    builder.block(step % 2 ? colours.wall : colours.stone, [4.8, step / 4, 0.6], [0, step / 8, 4.3 - 0.6 * step]);
  }
  [
    [colours.mint, 20],
    [colours.gold, 35],
    [colours.pink, 60],
  ].forEach(([colour, degrees], index) => {
    const x = -4.2 - 3.2 * index;
    builder.ramp(colour, 2.8, TERRACE, degrees, [x, 0, -2]);
    builder.group.add(sign(degrees > 50 ? '60°: too steep' : `${String(degrees)}°`, x, 4.3, -2));
  });
  builder.block(colours.violet, [1.6, 1.4, 1.6], [-15, 0.7, -1]);
  builder.block(colours.blue, [1.2, 0.7, 1.2], [-14.6, 0.35, 0.8]);
  builder.block(colours.violet, [2, 2.2, 2], [-10, TERRACE + 1.1, -11.5]);
}

function addHeights(builder: Builder): void {
  builder.building([5.4, TOWER - TERRACE, 5], [0.4, TERRACE, -11.5]);
  builder.ladder(TOWER - TERRACE, [0.4, TERRACE, -8.93]);
  builder.block(colours.wall, [5.3, 0.6, 0.4], [0.4, TOWER + 0.3, -13.75]);
  for (const x of [-1.8, -0.33, 1.13, 2.6]) builder.block(colours.stone, [0.9, 1, 0.5], [x, TOWER + 0.5, -13.75]);
  builder.cylinder(colours.stone, 0.06, 3, [-1.8, TOWER + 1.5, -13.75]);
  builder.group.add(slab(colours.hero, [1.4, 0.85, 0.1], [-1.05, TOWER + 2.5, -13.75]));

  // A lift that is solid only from above crushes no one. It must sink into the floor to pick up whoever stands there.
  builder.mover(
    (lift, time) =>
      lift.position.set(-4, THREE.MathUtils.lerp(TERRACE - 0.17, TOWER - 0.15, shuttle(time + 1.5, 7)), -11.5),
    () => {
      builder.block(colours.mint, [3, 0.3, 3], [0, 0, 0], { oneWay: true });
      builder.group.add(slab(colours.mint, [2.9, 0.2, 2.9], [0, 0.1, 0]), sign('Lift', 0, 2.4, 0));
    },
  );
  builder.mover(
    (ferry, time) => ferry.position.set(4.7 + 5 * shuttle(time, 6), TOWER - 0.2, -11.5),
    () => {
      builder.block(colours.blue, [2.8, 0.4, 2.8], [0, 0, 0]);
    },
  );
  builder.cylinder(colours.wall, 0.9, TOWER, [14, TOWER / 2 - 0.4, -11.5]);
  const spin = (wheel: THREE.Object3D, time: number): void => {
    wheel.position.set(14, TOWER - 0.2, -11.5);
    wheel.rotation.y = 0.8 * time;
  };
  builder.mover(spin, () => {
    builder.cylinder(colours.violet, 2.6, 0.4, [0, 0, 0]);
    builder.group.add(
      slab(colours.stone, [4.6, 0.42, 0.5], [0, 0, 0]),
      slab(colours.stone, [0.5, 0.42, 4.6], [0, 0, 0]),
    );
  });
  builder.group.add(sign('Ladder', 2.1, 5.4, -8.3), sign('Swim', 12, 1.6, -2));
}

export class Course extends Game3D {
  override coins = new Coins(coinPlaces.map((place) => new THREE.Vector3(...place)));
  readonly #builder = new Builder(this.world.level, this.group);
  readonly #sea = addIsland(this.world, this.group);
  readonly #walkers: Walkers;
  readonly #pad: number;

  constructor() {
    super();
    addTerrace(this.#builder);
    addHeights(this.#builder);
    addTrain(this.#builder);
    this.coins.places.forEach((position, index) =>
      this.world.triggers.add({ shape: 'sphere', radius: 0.65, position, id: index + 1 }),
    );
    this.#pad = this.world.triggers.add({
      shape: 'cylinder',
      radius: 0.8,
      halfHeight: 0.25,
      position: new THREE.Vector3(...PAD),
    }).id;
    this.start.set(0.4, 0, 11);
    this.restart();
    this.#walkers = new Walkers(this.world);
    this.characters += this.#walkers.crowd.characters.length;
    this.group.add(
      this.coins,
      this.#walkers.figures,
      drum(colours.white, 1.15, 0.12, PAD),
      drum(colours.pink, 1.01, 0.2, PAD),
      drum(colours.white, 0.4, 0.22, PAD),
    );
  }

  protected override step(controls: Controls): void {
    this.#builder.send(this.time);
    this.#walkers.steer();
    super.step(controls);
    if (Math.hypot(this.after.x, this.after.z) > REACH) this.restart();
  }

  protected override happened(event: WorldEvent): void {
    super.happened(event);
    if (event.type !== 'entered') return;
    if (event.other.body !== this.#pad) {
      this.take(event.other.body - 1);
      return;
    }
    const { x, z } = this.hero.view().velocity;
    const gravity = 9.81 * Math.max(this.hero.describe().gravityScale, 0);
    this.hero.launch({ x, y: Math.sqrt(2 * gravity * 6.5), z }, { set: true });
    this.puffs.burst(this.after, 14, 5, colours.pink);
  }

  protected override frame(camera: THREE.PerspectiveCamera, controls: Controls, time: number, seconds: number): void {
    super.frame(camera, controls, time, seconds);
    this.#builder.show(time);
    this.#walkers.draw(1 - (this.time - time) / DT);
    this.#sea.time = time;
  }
}
