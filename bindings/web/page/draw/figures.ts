// Characters, as instances: a body with a face, two hands and two feet.
import type { Mode } from 'amble-controller';
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { colours, paint, shadowed } from './paint.js';

export class Look {
  readonly feet = new THREE.Vector3();
  readonly rotation = new THREE.Quaternion();
  radius = 0.3;
  height = 1.4;
  mode: Mode = 'ground';
  /** 0 to 1 over two footfalls or a stroke. */
  phase = 0;
  speed = 0;
  /** Radians forward. */
  lean = 0;
  /** Over 1 it is drawn taller and thinner. */
  stretch = 1;
}

// The model is 0.3 in radius and 1.4 tall.
const HIP = 0.6;
const [frame, part] = [new THREE.Object3D(), new THREE.Object3D()];
const tilt = new THREE.Matrix4();

export class Figures extends THREE.Group {
  readonly #bodies: THREE.InstancedMesh;
  readonly #faces: THREE.InstancedMesh[];
  readonly #limbs: THREE.InstancedMesh;
  readonly #shapes: Record<'capsule' | 'box', THREE.BufferGeometry>;

  /** One figure for each colour. `fine` is how many faces go round a curve. */
  constructor(tints: number[], fine: number) {
    super();
    const count = tints.length;
    const eye = (x: number): THREE.BufferGeometry =>
      new THREE.SphereGeometry(0.04, fine / 2, fine / 3).scale(1, 1.8, 0.5).translate(x, 1.03, 0.425);
    this.#shapes = {
      capsule: new THREE.CapsuleGeometry(0.35, 0.54, fine / 3, fine).translate(0, 0.78, 0),
      box: new RoundedBoxGeometry(0.66, 1.24, 0.66, 2, 0.08).translate(0, 0.78, 0),
    };
    this.#bodies = new THREE.InstancedMesh(
      this.#shapes.capsule,
      new THREE.MeshPhongMaterial({ shininess: 40, specular: 0x222222 }),
      count,
    );
    this.#faces = [
      new THREE.InstancedMesh(
        new THREE.SphereGeometry(0.362, fine, fine / 4, 0, 2 * Math.PI, 0, 0.72)
          .rotateX(Math.PI / 2)
          .scale(1, 0.8, 1)
          .translate(0, 1.02, 0.075),
        paint(colours.white),
        count,
      ),
      new THREE.InstancedMesh(mergeGeometries([eye(-0.085), eye(0.085)]), paint(colours.ink), count),
    ];
    this.#limbs = new THREE.InstancedMesh(
      new THREE.SphereGeometry(0.11, (2 * fine) / 3, fine / 2),
      new THREE.MeshLambertMaterial(),
      4 * count,
    );
    tints.forEach((tint, index) => {
      this.#bodies.setColorAt(index, new THREE.Color(tint));
      [colours.ink, colours.white, colours.ink, colours.white].forEach((colour, limb) =>
        this.#limbs.setColorAt(4 * index + limb, new THREE.Color(colour)),
      );
    });
    for (const face of this.#faces) face.instanceMatrix = this.#bodies.instanceMatrix;
    this.add(shadowed(this.#bodies), shadowed(this.#limbs), ...this.#faces);
    this.traverse((each) => (each.frustumCulled = false));
  }

  setShape(shape: 'capsule' | 'box'): void {
    this.#bodies.geometry = this.#shapes[shape];
  }

  pose(index: number, { feet, rotation, radius, height, mode, phase, speed, lean, stretch }: Look): void {
    const walking = mode === 'ground' ? Math.min(speed / 3.5, 1) : 0;
    const reaching = mode === 'climb' || mode === 'hang' || mode === 'mantle';
    const swimming = mode === 'swim' || mode === 'dive';
    const angle = 2 * Math.PI * phase;
    const width = radius / 0.3 / Math.sqrt(stretch);
    frame.position.copy(feet);
    frame.quaternion.copy(rotation);
    frame.scale.set(width, (height / 1.4) * stretch, width);
    frame.updateMatrix();
    frame.matrix.multiply(tilt.makeRotationX(lean).setPosition(0, HIP - HIP * Math.cos(lean), -HIP * Math.sin(lean)));

    this.#place(this.#bodies, index, 0, 0.07 * walking * Math.abs(Math.cos(angle)), 0, 1, 1);
    for (let side = -1, limb = 4 * index; side <= 1; side += 2, limb += 2) {
      const [swing, lift] = [side * Math.sin(angle), Math.max(side * Math.cos(angle), 0)];
      if (mode === 'ground') {
        this.#place(
          this.#limbs,
          limb,
          0.16 * side,
          0.09 + 0.2 * walking * lift,
          0.04 + 0.36 * walking * swing,
          1.15,
          1.6,
        );
        this.#place(this.#limbs, limb + 1, 0.45 * side, 0.6 + 0.08 * walking, -0.32 * walking * swing, 1, 1);
      } else if (reaching || swimming) {
        this.#place(this.#limbs, limb, 0.16 * side, 0.14 - 0.1 * swing, 0.1, 1.15, 1.6);
        this.#place(this.#limbs, limb + 1, (swimming ? 0.46 : 0.34) * side, 1.15 + 0.2 * swing, 0.28, 1, 1);
      } else {
        this.#place(this.#limbs, limb, 0.17 * side, 0.12 + 0.06 * side, 0.2 * side, 1.15, 1.6);
        this.#place(this.#limbs, limb + 1, 0.54 * side, 0.98, -0.05, 1, 1);
      }
    }
  }

  #place(
    mesh: THREE.InstancedMesh,
    index: number,
    x: number,
    y: number,
    z: number,
    width: number,
    length: number,
  ): void {
    part.position.set(x, y, z);
    part.scale.set(width, 1, length);
    part.updateMatrix();
    mesh.setMatrixAt(index, part.matrix.premultiply(frame.matrix));
    mesh.instanceMatrix.needsUpdate = true;
  }
}
