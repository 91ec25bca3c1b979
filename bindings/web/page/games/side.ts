// The 2D level, seen from the side.
import { World2D, type Character2D, type Keys, type View2D, type WorldEvent2D } from 'amble-controller';
import * as THREE from 'three';
import { Coins } from '../draw/coins.js';
import { colours, dice } from '../draw/paint.js';
import { sign } from '../draw/sign.js';
import type { Controls } from '../ui/controls.js';
import { shuttle, slab } from './builder.js';
import { DT, Game, heroOptions } from './game.js';
import { COLUMNS, SPIKES, SPRING, addMap, placesOf } from './side-map.js';

const { clamp, damp } = THREE.MathUtils;
const spikes = placesOf('^');
// It is solid only from above, so it must sink into the ground to pick up whoever stands there.
const liftAt = (time: number, into: THREE.Vector3): THREE.Vector3 => into.set(31.5, 3.83 + 9 * shuttle(time, 7), 0);

function makeHills(): THREE.Object3D[] {
  const roll = dice(3);
  return [0x8fd8b4, 0xb4e4dc].flatMap((colour, layer) =>
    Array.from({ length: 12 }, (_, i) => {
      const hill = new THREE.Mesh(
        new THREE.CircleGeometry(1, 64),
        new THREE.MeshBasicMaterial({ color: new THREE.Color(colour).offsetHSL(0, 0, 0.04 * roll()) }),
      );
      hill.position.set((14 + 6 * layer) * (i + roll()) - 40 - 30 * layer, -6, -30 - 35 * layer - roll());
      hill.scale.set(13 + 7 * layer, 12 + 6 * roll() + 8 * layer, 1);
      return hill;
    }),
  );
}

export class Side extends Game {
  readonly world = new World2D();
  hero: Character2D = this.world.addCharacter({
    ...heroOptions,
    shape: 'box',
    wallSlide: 3,
    wallJump: [7, 11],
    wallJumpLock: 0.12,
  });
  override coins = new Coins(placesOf('o'));

  readonly #lift = slab(colours.mint, [3, 0.42, 2], [0, 0, 0]);
  readonly #liftBody = this.world.addBox(
    { x: 1.5, y: 0.15 },
    { kind: 'kinematic', oneWay: true, position: liftAt(0, this.#lift.position) },
  );
  readonly #start = placesOf('S')[0];
  readonly #lastSafe = this.#start.clone();
  readonly #focus = this.#start.clone();
  readonly #intent = { move: new THREE.Vector2(), jump: false, run: false, crouch: false };
  readonly #view: View2D = this.hero.view();
  #event: WorldEvent2D | undefined;
  #yaw = 1;

  constructor() {
    super();
    addMap(this.world, this.group);
    this.group.add(this.coins, this.#lift, ...makeHills());
    this.group.add(
      sign('Jump twice', 23.5, 8.2, -1),
      sign('Push up to climb', 43.2, 13, -1),
      sign('Jump off walls', 52.6, 9, -1),
    );
    this.showShape();
    this.restart();
  }

  restart(): void {
    this.#putAt(this.#lastSafe.copy(this.#start));
  }

  #putAt(feet: THREE.Vector3): void {
    this.hero.reset(feet);
    this.hero.face({ x: 1, y: 0 });
    this.before.copy(this.after.copy(feet));
  }

  protected remake(values: Keys): void {
    const old = this.hero;
    this.hero = this.world.addCharacter({ ...values, feet: this.after });
    old.dispose();
  }

  protected step(controls: Controls): void {
    const [intent, view] = [this.#intent, this.#view];
    // A thumb is never quite level, and should not slow a run or grab a ladder by that.
    const { x, y } = controls.stick;
    intent.move.set(clamp(1.5 * x, -1, 1), Math.abs(y) > 0.5 && Math.abs(y) > 0.9 * Math.abs(x) ? Math.sign(y) : 0);
    intent.jump = controls.held('jump');
    intent.run = controls.held('run');
    intent.crouch = controls.held('crouch');
    this.hero.steer(intent);
    if (controls.pressed('dash')) this.dash(Math.sign(x || view.forward.x), 0);
    this.#liftBody.move(liftAt(this.time, this.#lift.position));

    this.world.step(DT);

    const { feet, mode, radius, height } = this.hero.view(view);
    this.after.set(feet.x, feet.y, 0);
    this.settle(mode, radius, height);
    if (
      view.grounded &&
      spikes.every((spike) => Math.abs(spike.x - feet.x) > 2.5) &&
      view.ground.body !== this.#liftBody.id
    )
      this.#lastSafe.copy(this.after);
    for (let event; (event = this.world.nextEvent(this.#event)); this.#event = event) this.#happened(event);
    this.coins.places.forEach((coin, index) => {
      if (Math.abs(coin.x - feet.x) < radius + 0.4 && coin.y > feet.y - 0.4 && coin.y < feet.y + height + 0.4)
        this.take(index);
    });
    if (feet.y < -5) this.restart();
  }

  #happened({ type, value, other }: WorldEvent2D): void {
    this.hear(type, value);
    if (type === 'entered' && other.material === SPIKES) {
      this.puffs.burst(this.after, 16, 6, colours.hero);
      this.#putAt(this.#lastSafe);
    } else if (type === 'entered' && other.material === SPRING) {
      this.puffs.burst(this.after, 12, 4, colours.pink);
      this.hero.launch(
        { x: this.#view.velocity.x, y: Math.sqrt(2 * 9.81 * Math.max(this.hero.describe().gravityScale, 0) * 8) },
        { set: true },
      );
    }
  }

  protected frame(camera: THREE.PerspectiveCamera, _controls: Controls, time: number, seconds: number): void {
    const { feet, rotation, mode } = this.look;
    const facing = Math.sign(this.#view.forward.x);
    // Turned a little toward us, it shows its face.
    this.#yaw = damp(this.#yaw, mode === 'climb' ? facing * Math.PI : facing, 20, seconds);
    rotation.setFromAxisAngle(THREE.Object3D.DEFAULT_UP, this.#yaw);
    liftAt(time, this.#lift.position);

    const distance = camera.aspect < 1 ? 13 : 12;
    const margin = 0.9 * distance * camera.aspect * Math.tan(THREE.MathUtils.degToRad(camera.fov / 2));
    const focus = this.#focus;
    focus.x = clamp(damp(focus.x, feet.x + 1.5 * facing, 5, seconds), margin, COLUMNS - margin);
    focus.y = damp(focus.y, feet.y + 2.4, 4, seconds);
    camera.position.set(focus.x, focus.y + 1.2, distance);
    camera.lookAt(focus);
  }
}
