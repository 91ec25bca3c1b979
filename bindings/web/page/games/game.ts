// What the levels share: a hero that is tuned, drawn between its ticks, and heard of through events.
import {
  keys,
  type Character,
  type Character2D,
  type CharacterOptions,
  type EventType,
  type Keys,
  type Mode,
  type Preset,
  type World,
  type World2D,
} from 'amble-controller';
import * as THREE from 'three';
import type { Coins } from '../draw/coins.js';
import { Figures, Look } from '../draw/figures.js';
import { colours } from '../draw/paint.js';
import { Puffs } from '../draw/puffs.js';
import type { Controls } from '../ui/controls.js';
import { tell } from '../ui/dom.js';

export const DT = 1 / 60;

const DASH_SPEED = 19;
const DASH_SECONDS = 0.17;

/** The platformer's preset, with some more moves to try. */
export const heroOptions = {
  preset: 'platformer',
  airJumps: 1,
  crouchHeight: 0.9,
  crouchSpeed: 3,
  climbSpeed: 4.5,
  swimSpeed: 4,
  swimDepth: 1,
  standDepth: 0.85,
} satisfies CharacterOptions<never>;

export abstract class Game {
  abstract readonly world: World | World2D;
  abstract hero: Character | Character2D;
  readonly group = new THREE.Group();
  readonly look = new Look();
  preset: Preset | undefined = heroOptions.preset;
  coins: Coins | undefined;
  characters = 1;

  /** Where the hero's last tick began and ended. */
  protected readonly before = new THREE.Vector3();
  readonly after = new THREE.Vector3();
  protected time = 0;
  protected readonly puffs = new Puffs();
  readonly #figure = new Figures([colours.hero], 24);
  readonly #dash = new THREE.Vector3();
  #gait: ReturnType<Character['gait']> | undefined;
  #dashAge = Infinity;
  #dashSpent = false;

  constructor() {
    this.group.add(this.#figure, this.puffs);
  }

  abstract restart(): void;
  /** Steers the hero, steps the world, and sets `after`, and the mode and size in `look`. */
  protected abstract step(controls: Controls): void;
  /** Makes the hero anew where it stands. */
  protected abstract remake(values: Keys): void;
  /** Draws the level as it was at `time`, turns `look`, and aims the camera. */
  protected abstract frame(camera: THREE.PerspectiveCamera, controls: Controls, time: number, seconds: number): void;

  tune(changes: Partial<Keys>): void {
    const old = this.hero.describe();
    const values = { ...old, ...changes };
    if (keys().some((key) => key.forLife && values[key.name] !== old[key.name])) this.remake(values);
    else this.hero.configure(changes);
    this.showShape();
  }

  protected showShape(): void {
    this.#figure.setShape(this.hero.describe().shape === 'box' ? 'box' : 'capsule');
  }

  tick(controls: Controls): void {
    if (controls.pressed('restart')) this.restart();
    this.before.copy(this.after);
    this.time += DT;
    this.#dashAge += DT;
    this.step(controls);
    if (this.look.mode !== 'air') this.#dashSpent = false;
    if (this.#dashAge < DASH_SECONDS)
      this.puffs.burst(this.#dash.copy(this.before).setY(this.before.y + 0.6), 2, 0.5, colours.white);
  }

  /** `share` is how far the clock has got from the last tick but one to the last. */
  draw(camera: THREE.PerspectiveCamera, controls: Controls, share: number, seconds: number): void {
    const { look } = this;
    const gait = (this.#gait = this.hero.gait(this.#gait));
    const swimming = look.mode === 'swim' || look.mode === 'dive';
    const time = this.time + (share - 1) * DT;
    const lean =
      this.#dashAge < DASH_SECONDS ? 0.7 : swimming ? 0.3 * Math.min(gait.speed, 3) : 0.025 * Math.min(gait.speed, 10);
    const stretch =
      look.mode === 'air'
        ? 1 + Math.min(Math.abs(gait.verticalSpeed) / 70, 0.18)
        : 1 - Math.min(gait.landing / 50, 0.3) + 0.012 * Math.sin(3 * time);
    look.feet.lerpVectors(this.before, this.after, share).y += gait.stepOffset;
    look.phase = swimming ? gait.swimPhase : look.mode === 'climb' ? look.feet.y / 1.4 : gait.stridePhase;
    look.speed = gait.speed;
    look.lean = THREE.MathUtils.damp(look.lean, lean, 16, seconds);
    look.stretch = THREE.MathUtils.damp(look.stretch, stretch, 30, seconds);
    this.frame(camera, controls, time, seconds);
    look.feet.y -= gait.groundDrop;
    this.#figure.pose(0, look);
    this.puffs.advance(seconds);
    this.coins?.turn(time);
  }

  dispose(): void {
    this.world.dispose();
    this.group.traverse((part) => {
      if (!(part instanceof THREE.Mesh || part instanceof THREE.Sprite)) return;
      const { geometry, material } = part as THREE.Mesh;
      geometry.dispose();
      for (const each of [material].flat()) {
        for (const value of Object.values(each)) if (value instanceof THREE.Texture) value.dispose();
        each.dispose();
      }
    });
  }

  /** Once in each jump, along a direction. */
  protected dash(x: number, z: number): void {
    if (this.#dashSpent || this.#dashAge < 2 * DASH_SECONDS) return;
    this.hero.dash(this.#dash.set(x, 0, z).setLength(DASH_SPEED), DASH_SECONDS);
    [this.#dashAge, this.#dashSpent] = [0, true];
  }

  protected settle(mode: Mode, radius: number, height: number): void {
    this.look.mode = mode;
    this.look.radius = radius;
    this.look.height = THREE.MathUtils.lerp(this.look.height, height, 0.4);
  }

  protected hear(type: EventType, value: number): void {
    if (type === 'jumped' || type === 'wallJumped') this.puffs.burst(this.before, 6, 2, colours.white);
    else if (type === 'landed' && value > 5) this.puffs.burst(this.after, 10, 3.5, colours.white);
    else if (type === 'footfall' && value > 5) this.puffs.burst(this.before, 1, 0.4, colours.white);
    else if (type === 'startedSwimming')
      this.puffs.burst(this.after.clone().setY(this.after.y + 1), 16, 4, colours.haze);
    else if (type === 'crushed') this.restart();
  }

  protected take(index: number): void {
    const { coins } = this;
    if (!coins || coins.taken.has(index)) return;
    coins.taken.add(index);
    this.puffs.burst(coins.places[index], 8, 3, colours.gold);
    if (coins.taken.size === coins.count)
      tell(`Every coin, in ${this.time.toFixed(0)} seconds. Now tune it to feel like your game.`);
  }
}
