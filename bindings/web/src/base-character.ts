import { asBit, asNumber, checkNames, checkObject } from './checks.js';
import { AmbleError } from './error.js';
import * as lib from './generated/library.js';
import { readKeys, writeKeys, type CharacterOptions, type CharacterSettings } from './keys.js';
import { getId, heap } from './memory.js';
import { Resource } from './resource.js';
import type { Space } from './space.js';
import { dataAt } from './tick.js';
import { c, check, checkReady, error, failure, putPacket, putText, slotA, slotB, takePacket } from './wasm.js';

/** What a character needs of its world. */
export interface Home<Vector> {
  readonly world: Resource;
  readonly space: Space<Vector>;
  left(tag: number): void;
}

const launchNames = new Set(['set', 'lock']);

function createIn<Vector>(space: Space<Vector>, options: CharacterOptions<Vector>): number {
  checkObject(options, 'a character');
  const { feet = space.origin, preset, tag, ...settings } = options;
  const address = space.create(writeKeys(space.putDefaults(slotA, preset), settings, tag), feet);
  if (address === 0) check(1);
  return address;
}

function putPosture(at: number, posture: lib.Posture): number {
  c.amble_posture_init(at, lib.PostureLayout.sizeOf);
  return lib.writePosture(at, posture, 'a posture');
}

/** Reads what a character's `encodePosture()` wrote, here or in a native program. */
export function decodePosture(packet: Uint8Array, into?: lib.Posture): lib.Posture {
  checkReady();
  c.amble_posture_init(slotA, lib.PostureLayout.sizeOf);
  if (c.amble_posture_decode(slotA, putPacket(slotB, packet), packet.length, error) !== 0) throw failure();
  const posture = lib.readPosture(slotA, into);
  if (Number.isSafeInteger(posture.tag) && Number.isSafeInteger(posture.frame.body)) return posture;
  throw new AmbleError('unsupported', 'the posture has a tag or an id past 2 ** 53, which a number cannot hold');
}

/** What characters have in common in 2D and 3D. One's position is its feet. */
export abstract class BaseCharacter<Vector> extends Resource {
  /** Its name in events and packets. */
  readonly tag: number;
  /** @internal */
  readonly wideTag: bigint;
  readonly #home: Home<Vector>;
  readonly #space: Space<Vector>;

  /** @internal */
  constructor(home: Home<Vector>, options: CharacterOptions<Vector>) {
    super('character', createIn(home.space, options), home.world);
    this.#home = home;
    this.#space = home.space;
    this.tag = getId(this.#readDesc() + lib.CharacterDescLayout.tag);
    this.wideTag = BigInt(this.tag);
  }

  #readDesc(): number {
    const address = this.address;
    heap.setUint32(slotA, lib.CharacterDescLayout.sizeOf, true);
    this.#space.describe(address, slotA);
    return slotA;
  }

  /** Every key's value. */
  describe(): lib.Keys {
    return readKeys(this.#readDesc());
  }

  /** Changes some keys. A new size keeps the feet, and one that does not fit is refused as `noRoom`. */
  configure(settings: CharacterSettings): void {
    check(this.#space.configure(this.address, writeKeys(this.#readDesc(), settings)));
  }

  /** Advances it alone while the others stand still, as a client does to predict its own player. */
  step(dt: number): void {
    check(c.amble_character_step(this.address, asNumber(dt, 'dt'), error));
  }

  /** For whoever animates it. In metres. */
  gait(into?: lib.Gait): lib.Gait {
    c.amble_character_read_gait(this.address, slotA, lib.GaitLayout.sizeOf);
    return lib.readGait(slotA, into);
  }

  /** Puts it down elsewhere, at rest. */
  teleport(feet: Vector): void {
    check(c.amble_character_teleport(this.address, this.#space.putPoint(slotA, feet, 'feet'), error));
  }

  /** Teleports it onto a safe spot near a point, or is refused as `noRoom`. */
  teleportSafely(near: Vector): void {
    check(c.amble_character_teleport_safely(this.address, this.#space.putPoint(slotA, near, 'near'), error));
  }

  /** Teleports it, and forgets its intent, condition, holds and lost breath. */
  reset(feet: Vector): void {
    check(c.amble_character_reset(this.address, this.#space.putPoint(slotA, feet, 'feet'), error));
  }

  /** Moves it without a sweep and keeps all else, as through a portal. */
  shift(offset: Vector): void {
    check(c.amble_character_shift(this.address, this.#space.putVector(slotA, offset, 'offset'), error));
  }

  /** Adds to its velocity, or with `set` replaces it, and ignores its move for `lock` seconds. */
  launch(velocity: Vector, options?: { set?: boolean; lock?: number }): void {
    if (options !== undefined) checkNames(options, launchNames, 'a launch');
    const lock = asNumber(options?.lock ?? 0, 'lock');
    check(
      c.amble_character_launch(
        this.address,
        this.#space.putVector(slotA, velocity, 'velocity'),
        asBit(options?.set ?? false, 'set'),
        lock,
        error,
      ),
    );
  }

  /** Exactly this velocity for so long, with no gravity, steering or jumping. */
  dash(velocity: Vector, seconds: number): void {
    check(
      c.amble_character_dash(
        this.address,
        this.#space.putVector(slotA, velocity, 'velocity'),
        asNumber(seconds, 'seconds'),
        error,
      ),
    );
  }

  /** Ends a dash and a lock. */
  cancel(): void {
    c.amble_character_cancel(this.address);
  }

  /** Takes away its own velocity, its move and its dash. */
  halt(): void {
    c.amble_character_halt(this.address);
  }

  /** Root motion: on the next tick it goes this far across up, in place of its move. */
  displace(distance: Vector): void {
    check(c.amble_character_displace(this.address, this.#space.putVector(slotA, distance, 'distance'), error));
  }

  /** Root motion: on the next tick it goes this far on top of whatever else it does. */
  addMotion(distance: Vector): void {
    check(c.amble_character_add_motion(this.address, this.#space.putVector(slotA, distance, 'distance'), error));
  }

  /** On the next tick it has this velocity, with no gravity, steering or jumping. */
  drive(velocity: Vector): void {
    check(c.amble_character_drive(this.address, this.#space.putVector(slotA, velocity, 'velocity'), error));
  }

  /** Turns it now. */
  face(way: Vector): void {
    check(c.amble_character_face(this.address, this.#space.putVector(slotA, way, 'way'), error));
  }

  /** While any reason holds it, its intent is ignored. */
  hold(reason: string): void {
    check(c.amble_character_hold(this.address, putText(slotA, reason, 'reason'), error));
  }

  release(reason: string): void {
    c.amble_character_release(this.address, putText(slotA, reason, 'reason'));
  }

  /** What it is capable of just now. */
  condition(into?: lib.Condition): lib.Condition {
    c.amble_character_read_condition(this.address, slotA, lib.ConditionLayout.sizeOf);
    return lib.readCondition(slotA, into);
  }

  setCondition(changes: Partial<lib.Condition>): void {
    c.amble_character_read_condition(this.address, slotA, lib.ConditionLayout.sizeOf);
    check(c.amble_character_set_condition(this.address, lib.writeCondition(slotA, changes, 'a condition'), error));
  }

  /** The game's own 256 bytes, which roll back with it. Ask for them each time: the view does not last. */
  get data(): DataView {
    return dataAt(c.amble_character_data(this.address));
  }

  /** Its state and data, as bytes that every platform and every later version reads. */
  encode(): Uint8Array<ArrayBuffer> {
    return takePacket(slotA, c.amble_character_encode(this.address, slotA));
  }

  /** Restores those. With the same keys, world and intents, the same ticks follow. */
  decode(packet: Uint8Array): void {
    check(c.amble_character_decode(this.address, putPacket(slotA, packet), packet.length, error));
  }

  /** Enough for another machine to draw it and bump into it, in about 25 bytes. */
  encodePosture(): Uint8Array<ArrayBuffer> {
    return takePacket(slotA, c.amble_posture_encode(this.address, slotA));
  }

  /** Makes it remote, a `share` of the way from one posture to another. With null it moves itself again. */
  pose(from: lib.Posture | null, to?: lib.Posture, share = 0): void {
    check(
      c.amble_character_pose(
        this.address,
        from ? putPosture(slotA, from) : 0,
        to ? putPosture(slotB, to) : 0,
        asNumber(share, 'share'),
        error,
      ),
    );
  }

  /** @internal */
  protected destroy(address: number): void {
    this.#home.left(this.tag);
    c.amble_character_destroy(address);
  }
}
