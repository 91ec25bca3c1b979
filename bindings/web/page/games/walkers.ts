// A crowd, steered and read through typed arrays. Some go round the stairs and a ramp, and the rest mill about.
import { Button, modes, type Crowd, type World } from 'amble-controller';
import * as THREE from 'three';
import { Figures, Look } from '../draw/figures.js';
import { colours, dice } from '../draw/paint.js';

const COUNT = 40;
const MARCHERS = 12;
const [RADIUS, HEIGHT] = [0.22, 0.95];
const tints = [colours.blue, colours.violet, colours.gold, colours.mint, colours.pink];
// prettier-ignore
const round = [[-1.3, 6], [-1.3, -4], [-4.2, -4], [-4.2, 7]];

export class Walkers {
  readonly figures = new Figures(
    Array.from({ length: COUNT }, (_, i) => tints[i % tints.length]),
    12,
  );
  readonly crowd: Crowd;
  readonly #roll = dice(20260);
  readonly #goals: { at: THREE.Vector2; leg: number; patience: number }[] = [];
  readonly #before = new Float64Array(3 * COUNT);
  readonly #look = Object.assign(new Look(), { radius: RADIUS, height: HEIGHT });
  readonly #after = new THREE.Vector3();
  readonly #way = new THREE.Vector2();

  constructor(world: World) {
    const characters = Array.from({ length: COUNT }, (_, i) => {
      const marcher = i < MARCHERS;
      const at = marcher
        ? new THREE.Vector2(round[2 * (i % 2)][0], 6 - 1.8 * (i >> 1))
        : this.#somewhere(new THREE.Vector2());
      this.#goals.push({ at, leg: marcher ? 2 * (i % 2) : -1, patience: 0 });
      const keys = {
        radius: RADIUS,
        height: HEIGHT,
        speed: marcher ? 2.2 : 1.2 + this.#roll(),
        acceleration: 12,
        turnSpeed: 420,
        snap: 0.35,
        gravityScale: 2,
        pushLimit: 3,
        swimDepth: 0.7,
        standDepth: 0.6,
      };
      const character = world.addCharacter({ ...keys, feet: { x: at.x, y: 10, z: at.y } });
      character.standAt({ x: at.x, y: 6, z: at.y }, 10);
      return character;
    });
    this.crowd = world.addCrowd(characters);
    this.#before.set(this.crowd.feet);
  }

  #somewhere(at: THREE.Vector2): THREE.Vector2 {
    return at.set(-17 + 12 * this.#roll(), 2.5 + 10 * this.#roll());
  }

  steer(): void {
    const { feet, moves, buttons } = this.crowd;
    this.#before.set(feet);
    this.#goals.forEach((goal, i) => {
      const way = this.#way.set(goal.at.x - feet[3 * i], goal.at.y - feet[3 * i + 2]);
      if (way.length() < 0.6 || --goal.patience < 0) {
        goal.patience = 600;
        if (goal.leg < 0) this.#somewhere(goal.at);
        else goal.at.fromArray(round[(goal.leg = (goal.leg + 1) % round.length)]);
      }
      moves[3 * i] = way.normalize().x;
      moves[3 * i + 2] = way.y;
      buttons[i] = this.#roll() < 0.001 ? Button.jump : 0;
    });
  }

  draw(share: number): void {
    const { feet, rotations, velocities, stridePhases } = this.crowd;
    const look = this.#look;
    for (let i = 0; i < COUNT; i++) {
      look.feet.fromArray(this.#before, 3 * i).lerp(this.#after.fromArray(feet, 3 * i), share);
      look.rotation.fromArray(rotations, 4 * i);
      look.mode = modes[this.crowd.modes[i]];
      look.phase = stridePhases[i];
      look.speed = 1.5 * Math.hypot(velocities[3 * i], velocities[3 * i + 2]);
      this.figures.pose(i, look);
    }
  }
}
