import type { Character } from './character.js';
import { heapBytes } from './memory.js';
import { Resource } from './resource.js';
import { allocate, c, error, failure } from './wasm.js';

// Each member's bytes in each of the arrays, which lie one after another in one block, the widest numbers first.
const widths = {
  feet: 24,
  rotations: 16,
  velocities: 12,
  stridePhases: 4,
  moves: 12,
  buttons: 4,
  members: 4,
  modes: 1,
};
type Places = Record<keyof typeof widths | 'end', number>;

function placesFor(count: number): Places {
  let end = 0;
  const starts = Object.entries(widths).map(([name, width]) => [name, (end += width * count) - width * count]);
  return { ...Object.fromEntries(starts), end } as Places;
}

/**
 * Many characters as typed arrays. Fill in `moves` and `buttons`; the world's `step()` then steers them all, steps,
 * and fills in the rest. Disposing of it leaves its characters in the world.
 */
export class Crowd extends Resource {
  readonly characters: readonly Character[];
  /** Three numbers for each. */
  readonly moves: Float32Array;
  /** The bits of `Button`. The upper sixteen are the game's own. */
  readonly buttons: Uint32Array;
  /** Three numbers for each. */
  readonly feet: Float64Array;
  /** A quaternion for each, with w last. */
  readonly rotations: Float32Array;
  /** Three numbers for each: its own, without what carries it. */
  readonly velocities: Float32Array;
  readonly stridePhases: Float32Array;
  /** Indices into `modes`. */
  readonly modes: Uint8Array;

  readonly #at: Places;
  readonly #members: Uint32Array;
  readonly #crowds: Crowd[];
  // The arrays above are views of this copy of the block, so they outlast any growth of the library's memory.
  readonly #copy: Uint8Array;
  #block: Uint8Array;

  /** @internal */
  constructor(world: Resource, characters: readonly Character[], crowds: Crowd[]) {
    const count = characters.length;
    const at = placesFor(count);
    super('crowd', allocate(at.end), world);
    this.characters = [...characters];
    this.#at = at;
    this.#copy = new Uint8Array(at.end);
    this.#block = heapBytes.subarray(this.address, this.address + at.end);
    const { buffer } = this.#copy;
    this.feet = new Float64Array(buffer, at.feet, 3 * count);
    this.rotations = new Float32Array(buffer, at.rotations, 4 * count);
    this.velocities = new Float32Array(buffer, at.velocities, 3 * count);
    this.stridePhases = new Float32Array(buffer, at.stridePhases, count);
    this.moves = new Float32Array(buffer, at.moves, 3 * count);
    this.buttons = new Uint32Array(buffer, at.buttons, count);
    this.modes = new Uint8Array(buffer, at.modes, count);
    this.#members = new Uint32Array(buffer, at.members, count);
    this.#members.set(characters.map((character) => character.address));
    (this.#crowds = crowds).push(this);
    this.read();
  }

  #liveBlock(): Uint8Array {
    if (this.#block.length === 0) this.#block = heapBytes.subarray(this.address, this.address + this.#at.end);
    return this.#block;
  }

  /** @internal */
  steer(): void {
    const block = this.address;
    const at = this.#at;
    const count = this.characters.length;
    this.#liveBlock().set(this.#copy);
    const refused = c.glue_steer_crowd(block + at.members, count, block + at.moves, block + at.buttons, error);
    if (refused < count) throw failure(`member ${String(refused)} of the crowd: `);
  }

  /** Fills in the arrays now, as after a teleport. */
  read(): void {
    const block = this.address;
    const at = this.#at;
    this.#liveBlock().set(this.#copy);
    c.glue_read_crowd(
      block + at.members,
      this.characters.length,
      block + at.feet,
      block + at.rotations,
      block + at.velocities,
      block + at.stridePhases,
      block + at.modes,
    );
    this.#copy.set(this.#block);
  }

  /** @internal A member that is disposed of keeps its place, and its last readings. */
  forget(character: Character): void {
    const index = this.characters.indexOf(character);
    if (index >= 0) this.#members[index] = 0;
  }

  /** @internal */
  protected destroy(address: number): void {
    this.#crowds.splice(this.#crowds.indexOf(this), 1);
    c.free(address);
  }
}
