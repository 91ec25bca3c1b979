// Pieces that are both drawn and solid.
import type { Body, BodyOptions, Level } from 'amble-controller';
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { colours, paint, shadowed } from '../draw/paint.js';

export type Triple = [number, number, number];

/** Puts an object where it is at a time. */
export type Path = (object: THREE.Object3D, time: number) => void;

/** From 0 to 1 and back in `period` seconds, with a wait at each end. */
export const shuttle = (time: number, period: number): number =>
  THREE.MathUtils.smoothstep(Math.abs(((time / period + 0.5) % 1) * 2 - 1), 0.12, 0.88);

export function slab(colour: number, size: Triple, at: Triple): THREE.Mesh {
  const mesh = shadowed(new THREE.Mesh(new RoundedBoxGeometry(...size, 1, 0.05), paint(colour)));
  mesh.position.set(...at);
  return mesh;
}

export function drum(colour: number, radius: number, height: number, at: Triple): THREE.Mesh {
  const mesh = shadowed(
    new THREE.Mesh(new THREE.CylinderGeometry(radius, radius, height, radius > 1 ? 40 : 14), paint(colour)),
  );
  mesh.position.set(...at);
  return mesh;
}

export class Builder {
  readonly #movers: { object: THREE.Object3D; bodies: Body[]; path: Path }[] = [];
  // While a mover is being built, pieces go into it.
  #bodies: Body[] | undefined;

  constructor(
    readonly level: Level,
    public group: THREE.Object3D,
  ) {}

  #add(mesh: THREE.Object3D, options: BodyOptions): void {
    this.group.add(mesh);
    const place: BodyOptions = this.#bodies
      ? { kind: 'kinematic', offset: mesh.position, position: this.group.position, rotation: this.group.quaternion }
      : { position: mesh.position };
    const body = this.level.add({ ...place, ...options });
    this.#bodies?.push(body);
  }

  block(colour: number, size: Triple, at: Triple, options: BodyOptions = {}): void {
    this.#add(slab(colour, size, at), { half: new THREE.Vector3(...size).divideScalar(2), ...options });
  }

  cylinder(colour: number, radius: number, height: number, at: Triple, options: BodyOptions = {}): void {
    this.#add(drum(colour, radius, height, at), { shape: 'cylinder', radius, halfHeight: height / 2, ...options });
  }

  /** A wall with a paved top. `at` is the middle of its foot. */
  building([width, height, depth]: Triple, [x, y, z]: Triple): void {
    this.#add(slab(colours.wall, [width - 0.1, height - 0.2, depth - 0.1], [x, y + height / 2 - 0.1, z]), {
      half: { x: width / 2, y: height / 2, z: depth / 2 },
      offset: { x: 0, y: 0.1, z: 0 },
    });
    this.group.add(slab(colours.stone, [width + 0.06, 0.3, depth + 0.06], [x, y + height - 0.15, z]));
  }

  /** It rises toward -Z, to a top that is over `at`. */
  ramp(colour: number, width: number, height: number, degrees: number, at: Triple): void {
    const side = new THREE.Shape(
      [
        [0, 0],
        [height / Math.tan(THREE.MathUtils.degToRad(degrees)), 0],
        [0, height],
      ].map(([x, y]) => new THREE.Vector2(x, y)),
    );
    const geometry = new THREE.ExtrudeGeometry(side, { depth: width, bevelEnabled: false })
      .rotateY(-Math.PI / 2)
      .translate(width / 2, 0, 0);
    const mesh = shadowed(new THREE.Mesh(geometry, paint(colour)));
    mesh.position.set(...at);
    this.#add(mesh, { mesh: { vertices: geometry.attributes.position.array, convex: true } });
  }

  /** It faces +Z. `at` is the middle of its foot. */
  ladder(height: number, [x, y, z]: Triple): void {
    const rungs = new THREE.Group().add(
      ...[-0.5, 0.5].map((side) => slab(colours.blue, [0.12, height, 0.14], [side, 0, 0])),
    );
    for (let rung = 0.3; rung < height; rung += 0.42)
      rungs.add(slab(colours.white, [1, 0.1, 0.1], [0, rung - height / 2, 0]));
    rungs.position.set(x, y + height / 2, z);
    this.#add(rungs, { half: { x: 0.7, y: height / 2, z: 0.07 }, ladder: true });
  }

  /** What `build` adds is about the mover's own origin, and follows the path. */
  mover(path: Path, build: () => void): void {
    const [outer, object] = [this.group, new THREE.Group()];
    path(object, 0);
    outer.add(object);
    [this.group, this.#bodies] = [object, []];
    build();
    this.#movers.push({ object, bodies: this.#bodies, path });
    [this.group, this.#bodies] = [outer, undefined];
  }

  /** Sends the movers to where the coming tick ends. */
  send(time: number): void {
    this.show(time);
    for (const { object, bodies } of this.#movers)
      for (const body of bodies) body.move(object.position, object.quaternion);
  }

  show(time: number): void {
    for (const { object, path } of this.#movers) path(object, time);
  }
}
