import { asNumber, asWhole, checkNames, refuse } from './checks.js';
import * as lib from './generated/library.js';
import { heap } from './memory.js';
import { wholes } from './mesh.js';
import { Resource } from './resource.js';
import { c, check, error, made, slotA, withCopy, withList } from './wasm.js';

/** What one value of a map means. It needs a `shape`, which is a value of `Tile`, or `corners`. */
export interface TileKindOptions extends Partial<Omit<lib.TileKind, 'cornerCount'>> {
  /** Round a convex polygon, from (0, 0) at the top left to (1, 1). */
  corners?: readonly lib.Vec2[];
}

export interface TileMapOptions {
  /** Row after row from the top. Each is a value of `Tile`, or one that `kinds` describes. */
  tiles: ArrayLike<number>;
  columns: number;
  /** Of one tile. 1 by default. */
  size?: number;
  /** The top left corner. */
  origin?: lib.Vec2;
  /** By value, from 1 to 255. */
  kinds?: Readonly<Record<number, TileKindOptions>>;
  layers?: lib.Layers;
}

const optionNames = new Set(['tiles', 'columns', 'size', 'origin', 'kinds', 'layers']);

function asTile(tile: unknown): number {
  return asWhole(tile, 'a tile') <= 0xff ? (tile as number) : refuse('a tile', tile, 'at most 255');
}

function writeKind(at: number, { corners = [], ...kind }: TileKindOptions = {}): void {
  if (corners.length > lib.AMBLE_MAX_TILE_CORNERS)
    refuse('corners', corners, `at most ${String(lib.AMBLE_MAX_TILE_CORNERS)}`);
  lib.writeTileKind(at, { ...kind, cornerCount: corners.length }, 'a kind of tile');
  corners.forEach((corner, index) =>
    lib.writeVec2(at + lib.TileKindLayout.corners + index * lib.Vec2Layout.sizeOf, corner, 'a corner'),
  );
}

function createMap(world: number, yDown: boolean, options: TileMapOptions): number {
  checkNames(options, optionNames, 'a tile map');
  const { columns, size = 1, origin = { x: 0, y: 0 }, kinds = {}, layers } = options;
  if (asWhole(columns, 'columns') === 0) refuse('columns', columns, 'at least 1');
  const tiles = Uint8Array.from(wholes(options.tiles, columns, 'tiles'), asTile);
  const kindCount = 1 + Math.max(-1, ...Object.keys(kinds).map((value) => asTile(Number(value))));

  const at = lib.TilesDescLayout;
  c.amble_tiles_desc_init(slotA, at.sizeOf);
  const shape = {
    columns,
    rows: tiles.length / columns,
    width: asNumber(size, 'size'),
    height: size,
    origin: { x: origin.x, y: origin.y, z: 0 },
  };
  lib.writeTilesDesc(slotA, { ...shape, yDown, layers, kindCount, kindSize: lib.TileKindLayout.sizeOf }, 'a tile map');
  return withCopy(tiles, (tileList) =>
    withList(
      Array.from({ length: kindCount }, (_, value) => kinds[value]),
      lib.TileKindLayout.sizeOf,
      writeKind,
      (kindList) => {
        heap.setUint32(slotA + at.tiles, tileList, true);
        heap.setUint32(slotA + at.kinds, kindCount > 0 ? kindList : 0, true);
        return made(c.amble2_add_tile_map(world, slotA, error));
      },
    ),
  );
}

export class TileMap extends Resource {
  readonly #world: number;

  /** @internal */
  constructor(owner: Resource, world: number, yDown: boolean, options: TileMapOptions) {
    super('tile map', createMap(world, yDown, options), owner);
    this.#world = world;
  }

  /** Outside the map all is empty. */
  get(column: number, row: number): number {
    const address = this.address;
    if (!Number.isSafeInteger(column)) refuse('column', column, 'a whole number');
    if (!Number.isSafeInteger(row)) refuse('row', row, 'a whole number');
    return column >>> 0 === column && row >>> 0 === row ? c.amble_tiles_get(address, column, row) : lib.Tile.empty;
  }

  set(column: number, row: number, tile: number): void {
    check(c.amble_tiles_set(this.address, asWhole(column, 'column'), asWhole(row, 'row'), asTile(tile), error));
  }

  /** @internal */
  protected destroy(address: number): void {
    check(c.amble2_remove_tiles(this.#world, address, error));
  }
}
