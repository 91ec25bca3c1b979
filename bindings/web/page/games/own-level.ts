import { addObject } from 'amble-controller/three';
import * as THREE from 'three';
import { shadowed } from '../draw/paint.js';
import { Game3D } from './game3d.js';

const GRID = 24;

/** A level that was dropped on the page. */
export class OwnLevel extends Game3D {
  readonly summary: string;

  constructor(model: THREE.Object3D) {
    super();
    try {
      this.group.add(model);
      const bodies = addObject(this.world.level, model);
      if (bodies.length === 0) throw new Error('it has no triangles');
      const bounds = new THREE.Box3();
      let triangles = 0;
      for (const mesh of new Set(bodies.map((body) => body.mesh))) {
        bounds.expandByObject(mesh, true);
        for (const material of [shadowed(mesh).material].flat()) dress(material);
      }
      for (const { mesh } of bodies) triangles += (mesh.geometry.index ?? mesh.geometry.attributes.position).count / 3;
      const size = bounds
        .getSize(new THREE.Vector3())
        .toArray()
        .map((length) => Number(length.toPrecision(3)));
      this.summary = `${triangles.toLocaleString('en')} triangle${triangles === 1 ? '' : 's'}, ${size.join(' × ')} m`;
      this.floor = bounds.min.y - 20;
      this.#findStart(
        bounds,
        bodies.slice(0, 100).map(({ mesh }) => new THREE.Box3().setFromObject(mesh).getCenter(new THREE.Vector3())),
      );
      this.restart();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  // The level ground that is nearest to the middle and has headroom. A floor comes before the roof over it.
  #findStart(bounds: THREE.Box3, centres: THREE.Vector3[]): void {
    const [middle, size] = [bounds.getCenter(new THREE.Vector3()), bounds.getSize(new THREE.Vector3())];
    const across = (cell: number): number => (cell + 0.5) / GRID - 0.5;
    const grid = Array.from({ length: GRID ** 2 }, (_, i) =>
      new THREE.Vector3(across(i % GRID), 0, across(Math.floor(i / GRID))).multiply(size).add(middle),
    );
    const standing = { a: { x: 0, y: 0.6, z: 0 }, b: { x: 0, y: 1.5, z: 0 }, radius: 0.4 };
    const spots: THREE.Vector3[] = [];
    for (const from of [middle.clone(), ...grid, ...centres]) {
      from.y = bounds.max.y + 1;
      for (let layer = 0; layer < 8; layer++) {
        const hit = this.world.castRay(from, { x: 0, y: -Math.min(size.y + 2, 9999), z: 0 });
        if (!hit) break;
        if (hit.face.y > 0.8 && this.world.collide(hit.point, standing).length === 0)
          spots.push(new THREE.Vector3().copy(hit.point));
        from.y = hit.point.y - 0.05;
      }
    }
    if (spots.length === 0)
      throw new Error(`it has no level ground to stand on, in ${this.summary}. Is Y up, and are its units metres?`);
    const usual = spots.map((spot) => spot.y).sort((a, b) => a - b)[Math.floor(spots.length * 0.4)];
    const cost = ({ x, y, z }: THREE.Vector3): number => Math.hypot(x - middle.x, 8 * (y - usual), z - middle.z);
    this.start.copy(spots.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best)));
  }
}

// Amble's triangles have two sides, and with no surroundings to mirror, metal would be black.
function dress(material: THREE.Material): void {
  material.side = THREE.DoubleSide;
  if (material instanceof THREE.MeshStandardMaterial) material.metalness = 0;
}
