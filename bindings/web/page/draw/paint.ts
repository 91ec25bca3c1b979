import { MeshLambertMaterial, type Object3D } from 'three';

export const colours = {
  sky: 0x4aa5f2,
  haze: 0xdff3fb,
  grass: 0x8ed46a,
  leaves: 0x3fae6c,
  sand: 0xf6e3ae,
  wood: 0xb9805a,
  stone: 0xfffaf0,
  wall: 0xffd9b0,
  hero: 0xff5d47,
  gold: 0xffc629,
  mint: 0x56d1b3,
  blue: 0x4f8df5,
  violet: 0x9a82f0,
  pink: 0xff8fa8,
  ink: 0x28345a,
  white: 0xffffff,
};

const paints = new Map<number, MeshLambertMaterial>();

export function paint(color: number): MeshLambertMaterial {
  const material = paints.get(color) ?? new MeshLambertMaterial({ color });
  paints.set(color, material);
  return material;
}

export function shadowed<T extends Object3D>(object: T): T {
  object.traverse((part) => (part.castShadow = part.receiveShadow = true));
  return object;
}

/** The same numbers from 0 to 1 on every visit. */
export function dice(seed: number): () => number {
  return () => (seed = (seed * 16807) % 2147483647) / 2147483647;
}
