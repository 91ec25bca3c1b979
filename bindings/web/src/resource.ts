/// <reference lib="esnext.disposable" preserve="true" />
import { refuse } from './checks.js';
import { AmbleError } from './error.js';
import { checkReady } from './wasm.js';

/** Something in the library's memory, which the garbage collector cannot free. */
export abstract class Resource {
  #address: number;
  #owned: Set<Resource> | undefined;
  readonly #owner: Resource | undefined;
  readonly #noun: string;

  /** @internal */
  constructor(noun: string, address: number, owner?: Resource) {
    this.#noun = noun;
    this.#address = address;
    this.#owner = owner;
    if (owner) (owner.#owned ??= new Set()).add(this);
  }

  /** @internal Every call starts here, so none can reach memory that was freed. */
  checkAlive(): void {
    checkReady();
    if (this.#address === 0) throw new AmbleError('invalid', `the ${this.#noun} has been disposed of`);
  }

  /** @internal */
  get address(): number {
    this.checkAlive();
    return this.#address;
  }

  get disposed(): boolean {
    return this.#address === 0;
  }

  /** Frees it, and all that was added to it. A second call does nothing. */
  dispose(): void {
    if (this.disposed) return;
    const address = this.address;
    for (const owned of [...(this.#owned ?? [])].reverse()) owned.dispose();
    if (this.#owner) this.#owner.#owned?.delete(this);
    this.destroy(address);
    this.#address = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  protected abstract destroy(address: number): void;
}

/** The address of an argument, which must be of this class: to the library, one pointer looks like another. */
export function addressOf(value: unknown, type: abstract new (...values: never[]) => Resource, what: string): number {
  return value instanceof type ? value.address : refuse(what, value, `a ${type.name}`);
}

/** A base for a class whose properties are generated from one of the library's structs. It must assign them itself. */
export function withProperties<T>(): new () => T {
  return Object as unknown as new () => T;
}
