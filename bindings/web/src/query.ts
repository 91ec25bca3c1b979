import { asBit, asNumber, checkNames } from './checks.js';
import { checkpointOrNull, type Checkpoint } from './checkpoint.js';
import * as lib from './generated/library.js';
import { getId, heap, setId } from './memory.js';
import { c } from './wasm.js';

export interface QueryOptions {
  layers?: Partial<lib.Layers>;
  /** Sees characters too. */
  characters?: boolean;
  /** The tag of a character to pass over, such as the one that shoots. */
  tag?: number;
  /** For lag compensation: sees the characters as they were in `from`, a `share` of the way to `to`. */
  from?: Checkpoint;
  to?: Checkpoint;
  share?: number;
}

const optionNames = new Set(['layers', 'characters', 'tag', 'from', 'to', 'share']);

export function putQuery(at: number, origin: number, options: QueryOptions | undefined): number {
  const query = lib.QueryLayout;
  c.amble_query_init(at, query.sizeOf, origin);
  if (options === undefined) return at;
  checkNames(options, optionNames, 'a query');
  if (options.layers !== undefined) lib.writeLayers(at + query.layers, options.layers, 'layers');
  setId(at + query.tag, options.tag ?? 0, 'tag');
  heap.setUint32(at + query.characters, asBit(options.characters ?? options.from !== undefined, 'characters'), true);
  heap.setUint32(at + query.from, checkpointOrNull(options.from, 'from'), true);
  heap.setUint32(at + query.to, checkpointOrNull(options.to, 'to'), true);
  heap.setFloat32(at + query.share, asNumber(options.share ?? 0, 'share'), true);
  return at;
}

/** The library's points are relative to the query's origin. These are in the world. */
export function toWorld(point: lib.Vec3, query: number): void {
  const origin = query + lib.QueryLayout.origin;
  point.x += heap.getFloat64(origin, true);
  point.y += heap.getFloat64(origin + 8, true);
  point.z += heap.getFloat64(origin + 16, true);
}

export function takeHit(at: number, query: number, into: lib.Hit | undefined): lib.Hit | null {
  if (getId(at + lib.HitLayout.surface + lib.SurfaceLayout.body) === 0) return null;
  const hit = lib.readHit(at, into);
  toWorld(hit.point, query);
  return hit;
}
