// Dust, spray and sparks.
import * as THREE from 'three';
import { dice } from './paint.js';

const COUNT = 96;
const LIFE = 0.45;
const placed = new THREE.Object3D();
const tint = new THREE.Color();

export class Puffs extends THREE.InstancedMesh {
  readonly #puffs = Array.from({ length: COUNT }, () => ({
    at: new THREE.Vector3(),
    velocity: new THREE.Vector3(),
    age: LIFE,
    size: 0,
  }));
  readonly #roll = dice(5);
  #next = 0;

  constructor() {
    super(new THREE.IcosahedronGeometry(1, 1), new THREE.MeshBasicMaterial(), COUNT);
    this.frustumCulled = false;
    this.setColorAt(0, tint);
  }

  burst(at: THREE.Vector3Like, count: number, speed: number, colour: number): void {
    for (let i = 0; i < count; i++) {
      const puff = this.#puffs[this.#next];
      puff.at.copy(at);
      puff.velocity.setFromCylindricalCoords(
        speed,
        (2 * Math.PI * (i + this.#roll())) / count,
        0.5 + 0.5 * speed * this.#roll(),
      );
      puff.age = 0;
      puff.size = 0.07 + 0.08 * this.#roll();
      this.setColorAt(this.#next, tint.set(colour));
      this.#next = (this.#next + 1) % COUNT;
    }
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }

  advance(seconds: number): void {
    this.#puffs.forEach((puff, index) => {
      puff.age = Math.min(puff.age + seconds, LIFE);
      placed.position.copy(puff.at.addScaledVector(puff.velocity, seconds * (1 - puff.age / LIFE)));
      placed.scale.setScalar(puff.size * (1 - (puff.age / LIFE) ** 2));
      placed.updateMatrix();
      this.setMatrixAt(index, placed.matrix);
    });
    this.instanceMatrix.needsUpdate = true;
  }
}
