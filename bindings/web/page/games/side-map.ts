// The 2D level's tiles, and how they are drawn. A tile is a metre, and the map's bottom left corner is the origin.
import { Tile, type TileKindOptions, type World2D } from 'amble-controller';
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { colours, paint } from '../draw/paint.js';

const rows = String.raw`
#                                                                                   #
#                                                            o o                    #
#                                                          #######                  #
#                                    o o                   #######H        o o o    #
#                                  #####H              #   #######H       =======   #
#                          o       #####H              # o #######H                 #
#                                  #####H    o  o      #   #######H                 #
#               o o               o#####H              #   #######H          o      #
#              =====               #####H   >>>>>>     # o #######H                 #
#                                  #####H              #   #######H                 #
#         o o                      #####H                  #######H  o              #
#     o  /####cd      o o          #####H                  #######H         ab#\    #
#   S   /#######cd  ##^^^##        #####H  J   ^^^         #######H     J ab####\   #
#####################################################################################
#####################################################################################
#####################################################################################
#####################################################################################`
  .split('\n')
  .slice(1);

export const COLUMNS = rows[0].length;
export const [SPIKES, SPRING] = [20, 21];
const [BELT, RUNGS] = [22, 23];
const DEPTH = 2.4;

// prettier-ignore
const kinds: Record<number, TileKindOptions> = {
  [SPIKES]: { corners: [{ x: 0.2, y: 1 }, { x: 0.5, y: 0.55 }, { x: 0.8, y: 1 }], trigger: true },
  [SPRING]: { shape: Tile.half, trigger: true },
  [BELT]: { shape: Tile.solid, conveyor: 4 },
  [RUNGS]: { shape: Tile.solid, climbable: true },
};

// The heights of a tile's top at its left and its right.
const ground: Record<string, [tile: number, left: number, right: number] | undefined> = {
  '#': [Tile.solid, 1, 1],
  '/': [Tile.risesRight, 0, 1],
  '\\': [Tile.risesLeft, 1, 0],
  a: [Tile.lowRisesRight, 0, 0.5],
  b: [Tile.highRisesRight, 0.5, 1],
  c: [Tile.highRisesLeft, 1, 0.5],
  d: [Tile.lowRisesLeft, 0.5, 0],
};

const box = (width: number, height: number, depth: number, x: number, y: number, z = 0): THREE.BufferGeometry =>
  new THREE.BoxGeometry(width, height, depth).translate(x, y, z).toNonIndexed();

function prism(corners: number[][], depth: number): THREE.BufferGeometry {
  const outline = new THREE.Shape(corners.map(([x, y]) => new THREE.Vector2(x, y)));
  return new THREE.ExtrudeGeometry(outline, { depth, bevelEnabled: false }).translate(0, 0, -depth / 2);
}

type Part = [colour: number, geometry: THREE.BufferGeometry];

const things: Record<string, [tile: number, parts: () => Part[]] | undefined> = {
  '=': [Tile.oneWay, () => [[colours.gold, box(0.94, 0.2, DEPTH, 0.5, 0.9)]]],
  '^': [
    SPIKES,
    () =>
      [-0.6, 0, 0.6].map((z) => [
        colours.ink,
        new THREE.ConeGeometry(0.3, 0.65, 6).translate(0.5, 0.32, z).toNonIndexed(),
      ]),
  ],
  J: [
    SPRING,
    () => [
      [colours.white, box(0.5, 0.25, 0.5, 0.5, 0.12)],
      [colours.pink, box(1, 0.2, 1.2, 0.5, 0.33)],
    ],
  ],
  '>': [
    BELT,
    () => [
      [colours.violet, box(1, 1, DEPTH, 0.5, 0.5)],
      [
        colours.white,
        prism(
          [
            [0.35, 0.25],
            [0.7, 0.5],
            [0.35, 0.75],
          ],
          DEPTH + 0.04,
        ),
      ],
    ],
  ],
  H: [
    RUNGS,
    () => [
      ...[0.12, 0.88].map((x): Part => [colours.blue, box(0.12, 1, 0.12, x, 0.5, -0.5)]),
      ...[0.4, 0.9].map((y): Part => [colours.white, box(0.7, 0.1, 0.1, 0.5, y, -0.5)]),
    ],
  ],
};

function partsAt(column: number, row: number): Part[] {
  const mark = rows[row][column];
  const earth = ground[mark];
  if (!earth) return things[mark]?.[1]() ?? [];
  const [, left, right] = earth;
  const parts: Part[] = [
    [
      (column + row) % 2 ? colours.wall : 0xfacb9e,
      prism(
        [
          [0, 0],
          [1, 0],
          [1, right],
          [0, left],
        ],
        DEPTH,
      ),
    ],
  ];
  if (row > 0 && !ground[rows[row - 1][column]])
    parts.push([
      colours.grass,
      prism(
        [
          [0, left - 0.25],
          [1, right - 0.25],
          [1, right + 0.01],
          [0, left + 0.01],
        ],
        DEPTH + 0.1,
      ),
    ]);
  return parts;
}

const cells = rows.flatMap((line, row) =>
  Array.from(line, (mark, column) => ({ mark, column, row, y: rows.length - 1 - row })),
);

/** The middles of the tiles that have a mark. */
export function placesOf(wanted: string): THREE.Vector3[] {
  return cells
    .filter(({ mark }) => mark === wanted)
    .map(({ column, y }) => new THREE.Vector3(column + 0.5, y + 0.5, 0));
}

export function addMap(world: World2D, group: THREE.Group): void {
  const tiles = cells.map(({ mark }) => (ground[mark] ?? things[mark])?.[0] ?? Tile.empty);
  world.addTiles({ tiles, kinds, columns: COLUMNS, origin: { x: 0, y: rows.length } });

  const parts = cells.flatMap(({ column, row, y }) =>
    partsAt(column, row).map(([colour, geometry]): Part => [colour, geometry.translate(column, y, 0)]),
  );
  parts.push(
    [colours.wall, box(COLUMNS + 40, 20, DEPTH, COLUMNS / 2, -10)],
    ...[-10, COLUMNS + 10].map((x): Part => [colours.wall, box(20, rows.length, DEPTH, x, rows.length / 2)]),
  );
  for (const colour of new Set(parts.map(([each]) => each))) {
    const mesh = new THREE.Mesh(
      mergeGeometries(parts.filter(([each]) => each === colour).map(([, geometry]) => geometry)),
      paint(colour),
    );
    // The faces between tiles would shade their seams.
    group.add(Object.assign(mesh, { receiveShadow: colour === colours.grass, castShadow: colour === colours.gold }));
  }
}
