import * as lib from './generated/library.js';
import { c, check, error, putText, slotD } from './wasm.js';

/** Between a world's own vectors and units and the library's three dimensions in metres. Each `put` returns `at`. */
export interface Space<Vector> {
  readonly origin: Vector;
  putPoint(at: number, point: Vector, what: string): number;
  putVector(at: number, vector: Vector, what: string): number;
  putDefaults(at: number, preset: string | undefined): number;
  create(desc: number, feet: Vector): number;
  describe(character: number, desc: number): void;
  configure(character: number, desc: number): number;
}

const descBytes = lib.CharacterDescLayout.sizeOf;

export function space3D(world: number): Space<lib.Vec3> {
  return {
    origin: { x: 0, y: 0, z: 0 },
    putPoint: lib.writePoint,
    putVector: lib.writeVec3,
    putDefaults(at, preset) {
      c.amble_character_desc_init(at, descBytes);
      if (preset !== undefined) check(c.amble_character_preset(at, putText(slotD, preset, 'preset'), error));
      return at;
    },
    create: (desc, feet) => c.amble_character_create(world, desc, lib.writePoint(slotD, feet, 'feet'), error),
    describe: (character, desc) => {
      c.amble_character_describe(character, desc);
    },
    configure: (character, desc) => c.amble_character_configure(character, desc, error),
  };
}

export function space2D(world: number): Space<lib.Vec2> {
  return {
    origin: { x: 0, y: 0 },
    putPoint(at, point, what) {
      c.amble2_to_point(at, world, lib.writeVec2(slotD, point, what));
      return at;
    },
    putVector(at, vector, what) {
      c.amble2_to_vector(at, world, lib.writeVec2(slotD, vector, what));
      return at;
    },
    putDefaults(at, preset) {
      check(
        c.amble2_character_desc_init(
          world,
          at,
          descBytes,
          preset === undefined ? 0 : putText(slotD, preset, 'preset'),
          error,
        ),
      );
      return at;
    },
    create: (desc, feet) => c.amble2_character_create(world, desc, lib.writeVec2(slotD, feet, 'feet'), error),
    describe: (character, desc) => {
      c.amble2_character_describe(world, character, desc);
    },
    configure: (character, desc) => c.amble2_character_configure(world, character, desc, error),
  };
}
