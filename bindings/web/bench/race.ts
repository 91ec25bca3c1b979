// Every side gets the same starts and inputs, and they take turns in each round.
import * as THREE from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { World } from '../dist/index.js';
import type { MakeSide, Side, Triangles, Wish } from './side.js';

const [CHARACTERS, TICKS, ROUNDS] = [32, 180, 6];

export interface Result {
  name: string;
  microseconds: number;
  metres: number;
}

const roll = THREE.MathUtils.seededRandom;

function town(): THREE.BufferGeometry[] {
  const ground = new THREE.PlaneGeometry(80, 80, 64, 64).rotateX(-Math.PI / 2);
  const corners = ground.attributes.position;
  for (let i = 0; i < corners.count; i++)
    corners.setY(i, Math.sin(0.21 * corners.getX(i)) * Math.cos(0.17 * corners.getZ(i)));
  const block = (): THREE.BufferGeometry =>
    new THREE.BoxGeometry(1 + 4 * roll(), 4 * roll(), 1 + 4 * roll())
      .rotateY(6 * roll())
      .translate(76 * roll() - 38, 0, 76 * roll() - 38);
  return [ground, ...Array.from({ length: 150 }, block)].map((geometry) => geometry.toNonIndexed());
}

function weld(obj: string | undefined): THREE.BufferGeometry {
  const parts =
    obj === undefined
      ? town()
      : new OBJLoader()
          .parse(obj)
          .children.flatMap((part) => (part instanceof THREE.Mesh ? [(part as THREE.Mesh).geometry] : []));
  if (parts.length === 0) throw new Error('the level has no triangles: it must be an OBJ file');
  return mergeVertices(
    mergeGeometries(parts.map((part) => new THREE.BufferGeometry().setAttribute('position', part.attributes.position))),
  );
}

/** Places on level ground with room to stand, chosen by area. */
function findStarts(geometry: THREE.BufferGeometry, mesh: Triangles): THREE.Vector3[] {
  const faces = Array.from({ length: mesh.indices.length / 3 }, (_, i) =>
    new THREE.Triangle().setFromAttributeAndIndices(
      geometry.attributes.position,
      mesh.indices[3 * i],
      mesh.indices[3 * i + 1],
      mesh.indices[3 * i + 2],
    ),
  );
  const floors = faces.filter((face) => face.getNormal(new THREE.Vector3()).y > 0.9);
  let area = 0;
  const sums = floors.map((face) => (area += face.getArea()));
  const world = new World();
  world.level.add({ mesh });
  const starts: THREE.Vector3[] = [];
  for (let tries = 0; starts.length < CHARACTERS; tries++) {
    if (tries === 10000 || area === 0) throw new Error('the level has nowhere to stand');
    const pick = area * roll();
    const feet = floors[sums.findIndex((sum) => sum >= pick)].getMidpoint(new THREE.Vector3());
    feet.y += 0.1;
    if (world.collide(feet, { a: { x: 0, y: 0.35, z: 0 }, b: { x: 0, y: 1.6, z: 0 }, radius: 0.35 }).length === 0)
      starts.push(feet);
  }
  world.dispose();
  return starts;
}

/** They turn about once a second, jump every few, and never stand idle, which Amble would skip. */
function makeWishes(): Wish[][] {
  const headings = Array.from({ length: CHARACTERS }, () => 7 * roll());
  return Array.from({ length: TICKS }, () =>
    headings.map((_, i) => {
      if (roll() < 1 / 60) headings[i] = 7 * roll();
      return { move: { x: Math.sin(headings[i]), y: 0, z: Math.cos(headings[i]) }, jump: roll() < 1 / 200 };
    }),
  );
}

export async function race(makers: Record<string, MakeSide>, obj?: string): Promise<Result[]> {
  roll(20);
  const geometry = weld(obj);
  const level = {
    vertices: Float32Array.from(geometry.attributes.position.array),
    indices: Uint32Array.from(geometry.index?.array ?? []),
  };
  const bottom = new THREE.Box3().setFromArray(level.vertices).min.y - 0.5;
  const [starts, wishes] = [findStarts(geometry, level), makeWishes()];
  const [feet, last] = [new Float64Array(3 * CHARACTERS), new Float64Array(3 * CHARACTERS)];

  // Every round plays the same ticks. Each tick counts at its best, which leaves out what else the machine was doing.
  function round(side: Side, best: Float64Array, result: Result): void {
    const place = (start: THREE.Vector3, i: number): void => {
      side.place(i, start.x, start.y, start.z);
      start.toArray(last, 3 * i);
    };
    starts.forEach(place);
    let metres = 0;
    for (let tick = 0; tick < TICKS; tick++) {
      const began = performance.now();
      side.tick(wishes[tick], feet);
      best[tick] = Math.min(best[tick], performance.now() - began);
      for (let i = 0; i < 3 * CHARACTERS; i += 3)
        metres += Math.sqrt((feet[i] - last[i]) ** 2 + (feet[i + 2] - last[i + 2]) ** 2);
      last.set(feet);
      for (let i = 0; i < CHARACTERS; i++) if (feet[3 * i + 1] < bottom) place(starts[i], i);
    }
    result.microseconds = (1000 * best.reduce((sum, each) => sum + each)) / (CHARACTERS * TICKS);
    result.metres = metres;
  }

  const sides = Object.values(makers).map((make) => make(level, CHARACTERS));
  const bests = sides.map(() => new Float64Array(TICKS).fill(Infinity));
  const results = Object.keys(makers).map((name) => ({ name, microseconds: Infinity, metres: 0 }));
  for (let turn = 0; turn < ROUNDS * sides.length; turn++) {
    const k = turn % sides.length;
    round(sides[k], bests[k], results[k]);
    // The browser optimises in the background.
    await new Promise((resume) => setTimeout(resume, 30));
  }
  return results;
}
