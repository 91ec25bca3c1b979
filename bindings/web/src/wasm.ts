// Loading the library, and calling it.
import { callbackImports, inCallback, throwWhatWasKept } from './callbacks.js';
import { checkArray, refuse, respell } from './checks.js';
import { AmbleError } from './error.js';
import { AMBLE_DELTA_BYTES, ErrorLayout, StatusWords, type Functions } from './generated/library.js';
import { getText, heap, heapBytes, viewMemory } from './memory.js';

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): number;
  free(at: number): void;
}

/** Where amble.wasm is, or the thing itself. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

export let c: Exports;

// Room for one call's arguments and results. Each holds any struct or packet.
const SLOT_BYTES = 2 * AMBLE_DELTA_BYTES;
export let slotA: number, slotB: number, slotC: number, slotD: number, tickSlot: number, error: number;

let loading: Promise<void> | undefined;
let loaded = false;

interface NodeProcess {
  getBuiltinModule(name: 'node:fs/promises'): { readFile(path: URL): Promise<BufferSource> };
}

async function read(url: string | URL): Promise<BufferSource> {
  // Node's fetch reads no files. Asked for in this way, its module for them is hidden from bundlers.
  const { process } = globalThis as { process?: Partial<NodeProcess> };
  if (String(url).startsWith('file:') && process?.getBuiltinModule) {
    return process.getBuiltinModule('node:fs/promises').readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP status ${String(response.status)}`);
  return response.arrayBuffer();
}

async function load(source: WasmSource): Promise<void> {
  const code = typeof source === 'string' || source instanceof URL ? await read(source) : source;
  const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code);
  // snprintf brings in three calls for files, which are never made.
  const unsupported = (): number => 52;
  const { exports } = await WebAssembly.instantiate(module, {
    js: {
      ...callbackImports,
      grew: () => {
        viewMemory(c.memory);
      },
    },
    wasi_snapshot_preview1: { fd_close: unsupported, fd_seek: unsupported, fd_write: unsupported },
  });
  c = exports as unknown as Exports;
  viewMemory(c.memory);
  c._initialize();
  [slotA, slotB, slotC, slotD, tickSlot, error] = Array.from({ length: 6 }, () => c.malloc(SLOT_BYTES));
  loaded = true;
}

/** Loads the library: await it before anything else, once on each thread. With no source it looks beside this module. */
export function init(source: WasmSource = new URL('./amble.wasm', import.meta.url)): Promise<void> {
  return (loading ??= load(source).catch((cause: unknown) => {
    loading = undefined;
    const place = typeof source === 'string' || source instanceof URL ? ` from ${String(source)}` : '';
    throw new AmbleError('io', `cannot load amble.wasm${place}: ${String(cause)}`, { cause });
  }));
}

export function checkReady(): void {
  if (!loaded) throw new AmbleError('invalid', 'Amble is not loaded: await init() first');
  if (inCallback) throw new AmbleError('invalid', 'a callback may use only its tick, and nothing else of Amble');
}

/** What the last call reported. */
export function failure(prefix = ''): AmbleError {
  const message = respell(getText(error + ErrorLayout.message));
  return new AmbleError(StatusWords[heap.getUint32(error + ErrorLayout.status, true)], prefix + message);
}

export function check(status: number): void {
  throwWhatWasKept();
  if (status !== 0) throw failure();
}

/** For a call that gives a new object or id, or else zero. */
export function made<T extends number | bigint>(result: T): T {
  check(result ? 0 : 1);
  return result;
}

/** Zeroed memory, to give back with c.free(). */
export function allocate(bytes: number): number {
  const at = bytes < 2 ** 31 ? c.malloc(bytes || 1) : 0;
  if (at === 0) throw new AmbleError('noMemory', `out of memory for ${String(bytes)} bytes`);
  heapBytes.fill(0, at, at + bytes);
  return at;
}

export function withMemory<T>(bytes: number, use: (at: number) => T): T {
  const at = allocate(bytes);
  try {
    return use(at);
  } finally {
    c.free(at);
  }
}

export function copyIn(at: number, array: ArrayBufferView): number {
  heapBytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
  return at;
}

export function withCopy<T>(array: ArrayBufferView, use: (at: number) => T): T {
  return withMemory(array.byteLength, (at) => use(copyIn(at, array)));
}

/** Lays out a list of structs for one call. */
export function withList<Item, T>(
  items: readonly Item[],
  stride: number,
  write: (at: number, item: Item) => void,
  use: (at: number) => T,
): T {
  checkArray(items, 'the list');
  return withMemory(items.length * stride, (at) => {
    items.forEach((item, index) => {
      write(at + index * stride, item);
    });
    return use(at);
  });
}

export function putText(at: number, text: string, what: string): number {
  const bytes = typeof text === 'string' ? new TextEncoder().encode(`${text}\0`) : refuse(what, text, 'a string');
  if (bytes.length > SLOT_BYTES)
    throw new AmbleError('invalid', `${what} is longer than ${String(SLOT_BYTES - 1)} bytes`);
  return copyIn(at, bytes);
}

export function putPacket(at: number, packet: Uint8Array): number {
  if (!(packet instanceof Uint8Array)) refuse('the packet', packet, 'a Uint8Array');
  if (packet.length > SLOT_BYTES)
    throw new AmbleError('invalid', `${String(packet.length)} bytes are more than any packet has`);
  heapBytes.set(packet, at);
  return at;
}

export function takePacket(at: number, count: number): Uint8Array<ArrayBuffer> {
  return heapBytes.slice(at, at + count);
}
