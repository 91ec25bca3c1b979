import { register, unregister } from './callbacks.js';
import { refuse } from './checks.js';
import { AmbleError } from './error.js';
import * as lib from './generated/library.js';
import { heap } from './memory.js';
import { floats } from './mesh.js';
import { Resource } from './resource.js';
import { allocate, c, copyIn, error, failure, slotA } from './wasm.js';

/** Give either `height`, or `samples` with their `columns` and `rows`. */
export interface TerrainOptions extends Partial<
  Pick<lib.TerrainDesc, 'cell' | 'columns' | 'rows' | 'origin' | 'layers'>
> {
  /** It must give the same answer until the terrain's `changed()`. */
  height?: (x: number, z: number) => number;
  /** Rows along X, one after another along Z. They are copied. NaN is a hole. */
  samples?: ArrayLike<number>;
}

function createTerrain(
  world: Resource,
  { height, samples, ...desc }: TerrainOptions,
): { terrain: number; copy: number; user: number } {
  world.checkAlive();
  c.amble_terrain_desc_init(slotA, lib.TerrainDescLayout.sizeOf);
  lib.writeTerrainDesc(slotA, desc, 'a terrain');
  heap.setUint32(slotA + lib.TerrainDescLayout.obstacleCount, 0, true);
  if (height !== undefined && typeof height !== 'function') refuse('height', height, 'a function');
  const heights = samples && floats(samples, 1, 'samples');
  if (heights && heights.length !== (desc.columns ?? 0) * (desc.rows ?? 0)) {
    throw new AmbleError('invalid', `there are ${String(heights.length)} samples, which is not columns times rows`);
  }

  const copy = heights ? copyIn(allocate(heights.byteLength), heights) : 0;
  const user = register({ height });
  heap.setUint32(slotA + lib.TerrainDescLayout.samples, copy, true);
  if (height) c.glue_set_height(slotA, user);
  const terrain = c.amble_terrain_create(slotA, error);
  if (terrain === 0 || c.amble_world_add_source(world.address, c.amble_terrain_source(terrain), error) !== 0) {
    c.amble_terrain_destroy(terrain);
    c.free(copy);
    unregister(user);
    throw failure();
  }
  return { terrain, copy, user };
}

/** Ground made from heights over the XZ plane. */
export class Terrain extends Resource {
  readonly #world: number;
  readonly #samples: number;
  readonly #user: number;

  /** @internal */
  constructor(world: Resource, options: TerrainOptions) {
    const { terrain, copy, user } = createTerrain(world, options);
    super('terrain', terrain, world);
    this.#world = world.address;
    this.#samples = copy;
    this.#user = user;
  }

  /** Call it when the function's answers have changed. */
  changed(): void {
    c.amble_terrain_changed(this.address);
  }

  /** @internal */
  protected destroy(address: number): void {
    c.amble_world_remove_source(this.#world, c.amble_terrain_source(address), 0);
    c.amble_terrain_destroy(address);
    c.free(this.#samples);
    unregister(this.#user);
  }
}
