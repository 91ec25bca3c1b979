import { asBit, asNumber, asWhole, checkNames, refuse } from './checks.js';
import { AmbleError } from './error.js';
import * as lib from './generated/library.js';
import { heap } from './memory.js';
import { Resource } from './resource.js';
import { c, checkReady, error, made, slotA, withCopy } from './wasm.js';

export interface MeshOptions {
  /** Three numbers for each. */
  vertices: ArrayLike<number>;
  /** Three for each triangle. Without them the vertices are taken three at a time. */
  indices?: ArrayLike<number>;
  /** One for each triangle. Without them it has its body's. */
  materials?: ArrayLike<number>;
  /** Makes it the convex solid round the vertices. Triangles have two sides and no inside. */
  convex?: boolean;
}

const optionNames = new Set(['vertices', 'indices', 'materials', 'convex']);

function checkList(list: ArrayLike<number>, group: number, what: string): void {
  if (!Array.isArray(list) && !ArrayBuffer.isView(list)) refuse(what, list, 'an array of numbers');
  if (list.length % group !== 0) {
    throw new AmbleError(
      'invalid',
      `${what} has ${String(list.length)} numbers, which is not a multiple of ${String(group)}`,
    );
  }
}

export function floats(list: ArrayLike<number>, group: number, what: string): Float32Array {
  checkList(list, group, what);
  if (ArrayBuffer.isView(list)) return list instanceof Float32Array ? list : new Float32Array(list);
  const each = `one of the ${what}`;
  return Float32Array.from(list, (value) => asNumber(value, each));
}

export function wholes(list: ArrayLike<number>, group: number, what: string): Uint32Array {
  checkList(list, group, what);
  const each = `one of the ${what}`;
  return list instanceof Uint32Array ? list : Uint32Array.from(list, (value) => asWhole(value, each));
}

function withWholes<T>(list: ArrayLike<number> | undefined, group: number, what: string, use: (at: number) => T): T {
  return list === undefined ? use(0) : withCopy(wholes(list, group, what), use);
}

function createMesh(options: MeshOptions): number {
  checkReady();
  checkNames(options, optionNames, 'a mesh');
  const { indices, materials } = options;
  const convex = asBit(options.convex ?? false, 'convex');
  const vertices = floats(options.vertices, convex || indices ? 3 : 9, 'vertices');
  const triangles = indices ? indices.length / 3 : vertices.length / 9;
  if (convex) return withCopy(vertices, (at) => made(c.amble_mesh_create_hull(0, at, vertices.length / 3, error)));
  if (materials && materials.length !== triangles) {
    throw new AmbleError(
      'invalid',
      `there are ${String(materials.length)} materials for ${String(triangles)} triangles`,
    );
  }
  return withCopy(vertices, (vertexList) =>
    withWholes(indices, 3, 'indices', (indexList) =>
      withWholes(materials, 1, 'materials', (materialList) => {
        const at = lib.MeshDescLayout;
        c.amble_mesh_desc_init(slotA, at.sizeOf);
        heap.setUint32(slotA + at.vertexCount, vertices.length / 3, true);
        heap.setUint32(slotA + at.triangleCount, triangles, true);
        heap.setUint32(slotA + at.vertices, vertexList, true);
        heap.setUint32(slotA + at.indices, indexList, true);
        heap.setUint32(slotA + at.materials, materialList, true);
        return made(c.amble_mesh_create(0, slotA, error));
      }),
    ),
  );
}

/** Geometry that many bodies share, in any worlds. They keep it after it is disposed of. */
export class Mesh extends Resource {
  constructor(options: MeshOptions) {
    super('mesh', createMesh(options));
  }

  /** @internal */
  protected destroy(address: number): void {
    c.amble_mesh_destroy(address);
  }
}
