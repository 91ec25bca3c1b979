// A hero with a camera over its shoulder, on whatever is in the world's level.
import { Camera, World, type Character, type Keys, type View, type WorldEvent } from 'amble-controller';
import * as THREE from 'three';
import type { Controls } from '../ui/controls.js';
import { DT, Game, heroOptions } from './game.js';

const north = { x: 0, y: 0, z: -1 };

export class Game3D extends Game {
  readonly world = new World();
  hero: Character = this.world.addCharacter({ ...heroOptions, mantleHeight: 1.2, mantleTime: 0.22 });
  protected readonly start = new THREE.Vector3();
  /** Below this it has fallen off the level. */
  protected floor = -20;

  #camera = new Camera();
  #view: View = this.hero.view();
  #event: WorldEvent | undefined;
  #eyeLevel = 0;
  readonly #intent = { move: new THREE.Vector3(), jump: false, run: false, crouch: false };
  readonly #aim = new THREE.Vector3();
  readonly #turn = new THREE.Quaternion();

  restart(): void {
    this.hero.reset(this.start);
    this.hero.face(north);
    this.before.copy(this.after.copy(this.start));
    this.look.rotation.copy(this.hero.view().rotation);
    this.#eyeLevel = this.start.y;
    this.#camera = new Camera({
      distance: 7.5,
      maxDistance: 24,
      pitch: -0.24,
      pivotHeight: 1.9,
      sideShare: 0,
      minSide: 0,
      heading: north,
      settleTime: 4,
    });
  }

  protected remake(values: Keys): void {
    const old = this.hero;
    this.hero = this.world.addCharacter({ ...values, feet: this.after });
    this.hero.face(this.#view.forward);
    old.dispose();
  }

  protected step(controls: Controls): void {
    const intent = this.#intent;
    this.#camera.move(controls.stick.x, controls.stick.y, intent.move);
    intent.jump = controls.held('jump');
    intent.run = controls.held('run');
    intent.crouch = controls.held('crouch');
    this.hero.steer(intent);
    const way = intent.move.lengthSq() > 0 ? intent.move : this.#view.forward;
    if (controls.pressed('dash')) this.dash(way.x, way.z);

    this.world.step(DT);

    const view = this.hero.view(this.#view);
    this.after.copy(view.feet);
    this.settle(view.mode, view.radius, view.height);
    for (let event; (event = this.world.nextEvent(this.#event)); this.#event = event) {
      if (event.tag === this.hero.tag) this.happened(event);
    }
    if (view.feet.y < this.floor) this.restart();
  }

  protected happened(event: WorldEvent): void {
    this.hear(event.type, event.value);
  }

  // From a height it looks further down, to show where a jump will land.
  #stoop(level: number): number {
    return 0.035 * THREE.MathUtils.clamp(level - this.start.y, 0, 8);
  }

  protected frame(camera: THREE.PerspectiveCamera, controls: Controls, _time: number, seconds: number): void {
    const { feet, rotation } = this.look;
    rotation.slerp(this.#turn.copy(this.#view.rotation), 1 - Math.exp(-25 * seconds));

    // The view lags a little behind a jump, or the whole world would bounce.
    const lastLevel = this.#eyeLevel;
    this.#eyeLevel = THREE.MathUtils.clamp(
      THREE.MathUtils.damp(this.#eyeLevel, feet.y, 7, seconds),
      feet.y - 1.2,
      feet.y + 1.2,
    );
    const rig = this.#camera;
    if (controls.look.lengthSq() > 0) rig.look(controls.look.x, controls.look.y);
    rig.zoom(controls.zoom);
    rig.pitch += this.#stoop(lastLevel) - this.#stoop(this.#eyeLevel);
    rig.pivotHeight = 1.9 + this.#eyeLevel - feet.y;
    rig.update(this.hero, seconds, feet);
    camera.position.copy(rig.position);
    camera.lookAt(this.#aim.copy(rig.position).add(rig.forward));
  }
}
