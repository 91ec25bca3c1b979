import { BaseWorld, putWorldDesc, type WorldSettings } from './base-world.js';
import { Character } from './character.js';
import type { Checkpoint } from './checkpoint.js';
import { asNumber, checkArray, checkObject, refuse } from './checks.js';
import { Crowd } from './crowd.js';
import { AmbleError } from './error.js';
import * as lib from './generated/library.js';
import type { CharacterOptions } from './keys.js';
import { Level, rest } from './level.js';
import { heap } from './memory.js';
import { putQuery, takeHit, toWorld, type QueryOptions } from './query.js';
import { addressOf } from './resource.js';
import { space3D } from './space.js';
import { Terrain, type TerrainOptions } from './terrain.js';
import { c, check, error, made, slotA, slotB, slotC, slotD, withList, withMemory } from './wasm.js';

export interface WorldOptions extends WorldSettings {
  /** 9.81 down Y by default. Up is against it. */
  gravity?: lib.Vec3;
}

const MOST_PLANES = 256;

function putCapsule(at: number, capsule: lib.Capsule): number {
  checkObject(capsule, 'capsule');
  lib.writeVec3(at + lib.CapsuleLayout.a, capsule.a, 'a');
  lib.writeVec3(at + lib.CapsuleLayout.b, capsule.b, 'b');
  heap.setFloat32(at + lib.CapsuleLayout.radius, asNumber(capsule.radius, 'radius'), true);
  return at;
}

/** A level, gravity and characters, in metres. */
export class World extends BaseWorld<lib.Vec3, Character, lib.WorldEvent> {
  readonly level: Level;
  readonly #level: number;
  readonly #crowds: Crowd[] = [];
  #triggers: Level | undefined;
  #triggerLevel = 0;

  constructor(options: WorldOptions = {}) {
    const desc = putWorldDesc(slotA, options);
    const world = made(c.amble_world_create(desc, error));
    super(world, space3D(world));
    this.#level = made(c.amble_level_create(0, error));
    this.level = new Level(this, this.#level);
    check(c.amble_world_add_source(world, c.amble_level_source(this.#level), error));
  }

  /** Bodies that stop no one, and give `entered` and `exited` events. */
  get triggers(): Level {
    if (!this.#triggers) {
      const world = this.address;
      this.#triggerLevel = made(c.amble_level_create(0, error));
      check(c.amble_world_set_triggers(world, this.#triggerLevel, error));
      this.#triggers = new Level(this, this.#triggerLevel);
    }
    return this.#triggers;
  }

  addTerrain(options: TerrainOptions): Terrain {
    return new Terrain(this, options);
  }

  addCharacter(options: CharacterOptions<lib.Vec3> = {}): Character {
    this.checkAlive();
    return this.join(new Character(this.home, options));
  }

  /** From now on these are steered by the crowd's arrays. */
  addCrowd(characters: readonly Character[]): Crowd {
    this.checkAlive();
    checkArray(characters, 'characters');
    const members = new Set(this.#crowds.flatMap((crowd) => crowd.characters));
    for (const character of characters) {
      addressOf(character, Character, 'a member of a crowd');
      if (this.character(character.tag) !== character)
        throw new AmbleError('invalid', 'a member of the crowd is in another world');
      if (members.has(character))
        throw new AmbleError('invalid', `character ${String(character.tag)} is in a crowd already`);
      members.add(character);
    }
    return new Crowd(this, characters, this.#crowds);
  }

  /** Moves the kinematic bodies, and then every character, by `dt` seconds. Only a fixed `dt` replays. */
  step(dt: number): void {
    const world = this.address;
    asNumber(dt, 'dt');
    this.#crowds.forEach(steerCrowd);
    check(c.amble_level_step(this.#level, dt, error));
    if (this.#triggers) check(c.amble_level_step(this.#triggerLevel, dt, error));
    // One whose tick fails stays as it was, but the others have moved.
    const status = c.amble_world_step(world, dt, error);
    this.#crowds.forEach(readCrowd);
    check(status);
  }

  override restore(checkpoint: Checkpoint): void {
    super.restore(checkpoint);
    this.#crowds.forEach(readCrowd);
  }

  nextEvent(into?: lib.WorldEvent): lib.WorldEvent | null {
    return c.amble_world_next_event(this.address, slotA) === 0 ? null : lib.readWorldEvent(slotA, into);
  }

  setGravity(gravity: lib.Vec3): void {
    check(c.amble_world_set_gravity(this.address, lib.writeVec3(slotA, gravity, 'gravity'), error));
  }

  /** Planets, which have a `strength` and a `radius`, and zones, which have a `vector` and `half` sizes. They add up. */
  setGravitySources(sources: readonly Partial<lib.Gravity>[]): void {
    const world = this.address;
    const write = (at: number, source: Partial<lib.Gravity>): number =>
      lib.writeGravity(lib.writeGravity(at, rest, ''), source, 'a source of gravity');
    withList(sources, lib.GravityLayout.sizeOf, write, (list) => {
      check(c.amble_world_set_gravity_sources(world, list, sources.length, error));
    });
  }

  /** Boxes of water, in place of the last. */
  setWaters(waters: readonly (Partial<lib.Water> & Pick<lib.Water, 'half'>)[]): void {
    const world = this.address;
    const write = (at: number, water: Partial<lib.Water>): number => {
      lib.writeWater(lib.writeWater(at, rest, ''), water, 'water');
      return water.half ? at : refuse('half', water.half, '{ x, y, z }');
    };
    withList(waters, lib.WaterLayout.sizeOf, write, (list) => {
      check(c.amble_world_set_waters(world, list, waters.length, error));
    });
  }

  #putQuery(origin: lib.Vec3, options: QueryOptions | undefined): number {
    return putQuery(slotA, lib.writePoint(slotB, origin, 'origin'), options);
  }

  /** The first thing from `origin` to `origin + translation`, or null. A hit's point is in the world. */
  castRay(origin: lib.Vec3, translation: lib.Vec3, options?: QueryOptions, into?: lib.Hit): lib.Hit | null {
    check(
      c.amble_cast_ray(
        this.address,
        this.#putQuery(origin, options),
        lib.writeVec3(slotB, translation, 'translation'),
        slotC,
        error,
      ),
    );
    return takeHit(slotC, slotA, into);
  }

  /** Surfaces that it overlaps at the start are passed over. */
  castSphere(
    origin: lib.Vec3,
    radius: number,
    translation: lib.Vec3,
    options?: QueryOptions,
    into?: lib.Hit,
  ): lib.Hit | null {
    check(
      c.amble_cast_sphere(
        this.address,
        this.#putQuery(origin, options),
        asNumber(radius, 'radius'),
        lib.writeVec3(slotB, translation, 'translation'),
        slotC,
        error,
      ),
    );
    return takeHit(slotC, slotA, into);
  }

  /** The centres of its caps are relative to `origin`. */
  castCapsule(
    origin: lib.Vec3,
    capsule: lib.Capsule,
    translation: lib.Vec3,
    options?: QueryOptions,
    into?: lib.Hit,
  ): lib.Hit | null {
    check(
      c.amble_cast_capsule(
        this.address,
        this.#putQuery(origin, options),
        putCapsule(slotD, capsule),
        lib.writeVec3(slotB, translation, 'translation'),
        slotC,
        error,
      ),
    );
    return takeHit(slotC, slotA, into);
  }

  /** The planes of all that is within `margin` of a capsule, deepest first. */
  collide(origin: lib.Vec3, capsule: lib.Capsule, margin = 0, options?: QueryOptions): lib.Plane[] {
    const world = this.address;
    return withMemory(MOST_PLANES * lib.PlaneLayout.sizeOf, (planes) => {
      check(
        c.amble_collide(
          world,
          this.#putQuery(origin, options),
          putCapsule(slotD, capsule),
          asNumber(margin, 'margin'),
          0,
          planes,
          MOST_PLANES,
          slotC,
          error,
        ),
      );
      return Array.from({ length: heap.getUint32(slotC, true) }, (_, index) => {
        const plane = lib.readPlane(planes + index * lib.PlaneLayout.sizeOf);
        toWorld(plane.point, slotA);
        return plane;
      });
    });
  }

  /** @internal */
  protected override left(tag: number): void {
    const character = this.character(tag);
    if (character) for (const crowd of this.#crowds) crowd.forget(character);
    super.left(tag);
  }

  /** @internal */
  protected destroy(address: number): void {
    this.forgetCallbacks();
    c.amble_world_destroy(address);
    c.amble_level_destroy(this.#level);
    c.amble_level_destroy(this.#triggerLevel);
  }
}

function steerCrowd(crowd: Crowd): void {
  crowd.steer();
}

function readCrowd(crowd: Crowd): void {
  crowd.read();
}
