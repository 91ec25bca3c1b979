import * as THREE from 'three';
import { colours, paint } from '../draw/paint.js';
import { sign } from '../draw/sign.js';
import { drum, slab, type Builder } from './builder.js';

const RADIUS = 23;
const SPEED = 6;
const SPACING = 5.6;

function addTrack(group: THREE.Object3D): void {
  const sleepers = new THREE.InstancedMesh(
    new THREE.BoxGeometry(2.5, 0.06, 0.35).translate(RADIUS, 0.02, 0),
    paint(colours.wood),
    130,
  );
  for (let i = 0; i < sleepers.count; i++)
    sleepers.setMatrixAt(i, new THREE.Matrix4().makeRotationY((2 * Math.PI * i) / sleepers.count));
  const rails = [-0.9, 0.9].map(
    (side) =>
      new THREE.Mesh(
        new THREE.TorusGeometry(RADIUS + side, 0.07, 4, 96).rotateX(Math.PI / 2).translate(0, 0.08, 0),
        paint(colours.stone),
      ),
  );
  for (const part of [sleepers, ...rails]) group.add(Object.assign(part, { receiveShadow: true }));
}

/** An engine and three flat wagons, which go round the island. */
export function addTrain(builder: Builder): void {
  addTrack(builder.group);
  [colours.hero, colours.gold, colours.blue, colours.violet].forEach((colour, car) => {
    const path = (object: THREE.Object3D, time: number): void => {
      const angle = 2.35 + (SPEED * time - SPACING * car) / RADIUS;
      object.position.setFromCylindricalCoords(RADIUS, angle, 0);
      object.rotation.y = angle + Math.PI / 2;
    };
    builder.mover(path, () => {
      builder.block(colour, [2.6, 0.6, 5.2], [0, 0.65, 0]);
      for (const z of [-1.6, 1.6]) builder.group.add(drum(colours.ink, 0.38, 2.7, [0, 0.42, z]).rotateZ(Math.PI / 2));
      if (car === 0) {
        builder.block(colour, [2.2, 1.9, 1.8], [0, 1.9, -1.5]);
        builder.block(colours.ink, [2.6, 0.2, 2.2], [0, 2.95, -1.5]);
        builder.block(colours.stone, [1.6, 1.2, 2.9], [0, 1.55, 0.85]);
        builder.cylinder(colours.ink, 0.3, 1, [0, 2.6, 1.6]);
        builder.group.add(slab(colours.haze, [2.24, 0.7, 1.1], [0, 2.25, -1.5]));
      } else {
        builder.group.add(slab(colours.stone, [2.2, 0.1, 4.8], [0, 0.91, 0]));
        if (car === 1) builder.group.add(sign('Hop on', 0, 2.4, 0));
        if (car === 2) builder.block(colours.wood, [1.1, 1.1, 1.1], [0, 1.5, 0]);
      }
    });
  });
}
