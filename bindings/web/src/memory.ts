// The library's memory, as JavaScript sees it.
import { asBit, refuse } from './checks.js';

export let heap: DataView;
export let heapBytes: Uint8Array;

/** Call it whenever the memory has grown, which empties every view of it. */
export function viewMemory(memory: WebAssembly.Memory): void {
  heap = new DataView(memory.buffer);
  heapBytes = new Uint8Array(memory.buffer);
}

export function getText(at: number): string {
  return new TextDecoder().decode(heapBytes.subarray(at, heapBytes.indexOf(0, at)));
}

// Ids and tags are numbers, and not bigints, since reading one of those makes garbage. The library's own ids at
// the very top of the range are exact as negative numbers.

export function getId(at: number): number {
  return heap.getUint32(at, true) + heap.getInt32(at + 4, true) * 2 ** 32;
}

export function setId(at: number, id: number, what: string): void {
  if (!Number.isSafeInteger(id) || id < 0) refuse(what, id, 'a whole number from 0 to 2 ** 53 - 1');
  heap.setUint32(at, id >>> 0, true);
  heap.setUint32(at + 4, id / 2 ** 32, true);
}

export function setFlag(at: number, flag: number, on: boolean, what: string): void {
  heap.setUint32(at, (heap.getUint32(at, true) & ~flag) | (flag * asBit(on, what)), true);
}
