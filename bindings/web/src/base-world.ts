import type { BaseCharacter, Home } from './base-character.js';
import { register, unregister } from './callbacks.js';
import { Checkpoint } from './checkpoint.js';
import { asWhole, refuse } from './checks.js';
import * as lib from './generated/library.js';
import { readKeys } from './keys.js';
import { Resource, addressOf } from './resource.js';
import type { Space } from './space.js';
import { callbacksOf, type OwnMode, type TickCallback } from './tick.js';
import { c, check, checkReady, error, failure, made, slotA, withList } from './wasm.js';

export type WorldSettings = Partial<
  Pick<lib.WorldDesc, 'maxPrimitives' | 'keptPrimitives' | 'maxEvents' | 'charactersMeet'>
>;

export function putWorldDesc(at: number, settings: Partial<lib.WorldDesc>): number {
  checkReady();
  c.amble_world_desc_init(at, lib.WorldDescLayout.sizeOf);
  return lib.writeWorldDesc(at, settings, 'a world');
}

const HOOK = 0;

/** What worlds have in common in 2D and 3D. Disposing of one disposes of all that was added to it. */
export abstract class BaseWorld<Vector, Member extends BaseCharacter<Vector>, Happening> extends Resource {
  /** @internal */
  protected readonly home: Home<Vector>;
  readonly #characters = new Map<number, Member>();
  // By the mode's number.
  readonly #callbacks = new Map<number, number>();

  /** @internal */
  constructor(address: number, space: Space<Vector>) {
    super('world', address);
    this.home = {
      world: this,
      space,
      left: (tag) => {
        this.left(tag);
      },
    };
  }

  /** @internal */
  protected join(character: Member): Member {
    this.#characters.set(character.tag, character);
    // A height function may have thrown while it was put down.
    check(0);
    return character;
  }

  /** @internal */
  protected left(tag: number): void {
    this.#characters.delete(tag);
  }

  /** The character that an event or a hit names. */
  character(tag: number): Member | undefined {
    return this.#characters.get(tag);
  }

  /** Every key's default in this world's units, or its value in a preset. */
  defaults(preset?: lib.Preset): lib.Keys {
    this.checkAlive();
    return readKeys(this.home.space.putDefaults(slotA, preset));
  }

  /** Takes the oldest event off the queue. Given an earlier event, it fills that in and makes no garbage. */
  abstract nextEvent(into?: Happening): Happening | null;

  /** Takes them all. */
  events(): Happening[] {
    const events = [];
    for (let event; (event = this.nextEvent());) events.push(event);
    return events;
  }

  /** How many events found the queue full since the last call. */
  takeDroppedEvents(): number {
    return Number(c.amble_world_take_dropped_events(this.address));
  }

  /** A table that a surface's `material` indexes: factors on the speed and the acceleration of whoever stands there. */
  setMaterials(materials: readonly Partial<lib.Material>[]): void {
    const world = this.address;
    const write = (at: number, material: Partial<lib.Material>): number =>
      lib.writeMaterial(lib.writeMaterial(at, { speed: 1, grip: 1 }, ''), material, 'a material');
    withList(materials, lib.MaterialLayout.sizeOf, write, (list) => {
      check(c.amble_world_set_materials(world, list, materials.length, error));
    });
  }

  /** Calls `hook` on every tick of every character, before its mode's step, to change what it wants. Null stops that. */
  setHook(hook: TickCallback | null): void {
    const world = this.address;
    if (hook !== null && typeof hook !== 'function') refuse('hook', hook, 'a function or null');
    const user = hook === null ? 0 : register(callbacksOf({ step: hook }));
    c.glue_set_hook(world, user);
    this.#keep(HOOK, user);
  }

  /** Its number, from 1 to 32, must be the same on every machine. */
  addMode(number: number, mode: OwnMode): void {
    const world = this.address;
    asWhole(number, 'number');
    const user = register(callbacksOf(mode));
    if (c.glue_add_mode(world, number, user, error) !== 0) {
      unregister(user);
      throw failure();
    }
    this.#keep(number, user);
  }

  #keep(number: number, user: number): void {
    unregister(this.#callbacks.get(number) ?? 0);
    this.#callbacks.set(number, user);
  }

  /** A snapshot to roll back to. Given an earlier one, it fills that in and makes no garbage. */
  save(into?: Checkpoint): Checkpoint {
    if (into === undefined)
      return new Checkpoint('checkpoint', made(c.amble_checkpoint_create(this.address, error)), this);
    check(c.amble_world_save(this.address, addressOf(into, Checkpoint, 'into'), error));
    return into;
  }

  /** Characters and bodies are matched by tag and id. It makes and removes none. */
  restore(checkpoint: Checkpoint): void {
    check(c.amble_world_restore(this.address, addressOf(checkpoint, Checkpoint, 'checkpoint'), error));
  }

  /** @internal */
  protected forgetCallbacks(): void {
    this.#callbacks.forEach(unregister);
  }
}
