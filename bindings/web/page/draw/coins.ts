import * as THREE from 'three';
import { colours } from './paint.js';

const placed = new THREE.Object3D();

export class Coins extends THREE.InstancedMesh {
  readonly taken = new Set<number>();

  constructor(readonly places: THREE.Vector3[]) {
    // prettier-ignore
    const rim = [[0, -0.03], [0.2, -0.03], [0.22, -0.06], [0.3, -0.06], [0.3, 0.06], [0.22, 0.06], [0.2, 0.03], [0, 0.03]];
    const coin = new THREE.LatheGeometry(
      rim.map(([x, y]) => new THREE.Vector2(x, y)),
      14,
    ).rotateX(Math.PI / 2);
    super(
      coin,
      new THREE.MeshLambertMaterial({ color: colours.gold, emissive: 0x5c3a00, flatShading: true }),
      places.length,
    );
    this.castShadow = true;
    this.frustumCulled = false;
  }

  turn(time: number): void {
    this.places.forEach((place, index) => {
      placed.position.copy(place).y += 0.07 * Math.sin(3 * time + index);
      placed.rotation.y = 2.5 * time + 0.5 * index;
      placed.scale.setScalar(this.taken.has(index) ? 0 : 1);
      placed.updateMatrix();
      this.setMatrixAt(index, placed.matrix);
    });
    this.instanceMatrix.needsUpdate = true;
  }
}
