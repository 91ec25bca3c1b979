// The land and the sea that the course stands on.
import type { World } from 'amble-controller';
import { addObject } from 'amble-controller/three';
import * as THREE from 'three';
import { colours, dice, paint, shadowed } from '../draw/paint.js';
import { Sea } from '../draw/sea.js';

export const REACH = 48;
const SEA_LEVEL = -0.4;
const { smoothstep } = THREE.MathUtils;

function heightAt(x: number, z: number): number {
  const bearing = Math.atan2(z, x);
  const shore = Math.hypot(x, z) - 1.3 * Math.sin(3 * bearing + 1) - 0.8 * Math.sin(7 * bearing);
  return -5 * smoothstep(shore, 28, 44) - 2.8 * (1 - smoothstep(Math.hypot(x - 12, 0.85 * (z + 1)), 2.5, 7.8));
}

function makeLand(): THREE.Mesh {
  const geometry = new THREE.PlaneGeometry(2 * REACH, 2 * REACH, 64, 64).rotateX(-Math.PI / 2);
  const corners = geometry.attributes.position;
  for (let i = 0; i < corners.count; i++) corners.setY(i, heightAt(corners.getX(i), corners.getZ(i)));
  geometry.computeVertexNormals();

  // A chequered lawn, by which the eye can judge speed, and sand wherever the land dips.
  const material = new THREE.MeshLambertMaterial({ color: colours.grass });
  material.onBeforeCompile = (shader) => {
    shader.uniforms.sand = { value: new THREE.Color(colours.sand) };
    shader.vertexShader = `varying vec3 place;\n${shader.vertexShader.replace('#include <begin_vertex>', '$&\nplace = position;')}`;
    shader.fragmentShader = `varying vec3 place;\nuniform vec3 sand;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      `vec2 wave = sin(place.xz * PI / 2.0);
       vec2 square = clamp(wave / (fwidth(wave) + 1e-4), -1.0, 1.0);
       diffuseColor.rgb = mix(sand, diffuseColor.rgb * (1.0 + 0.055 * square.x * square.y), smoothstep(-0.1, -0.09, place.y));`,
    );
  };
  return Object.assign(new THREE.Mesh(geometry, material), { receiveShadow: true });
}

function makeTrees(): THREE.Object3D {
  const roll = dice(7);
  // prettier-ignore
  const places = [[7, -16], [-9, -17], [-16, -9], [-17.5, -5], [17, 9], [14, 13], [-13, 14], [-18, 3]];
  for (let i = 0; i < 26; i++)
    places.push([26.8 * Math.cos(i / 4.1 + roll() / 6), 26.8 * Math.sin(i / 4.1 + roll() / 6)]);
  const trunks = new THREE.InstancedMesh(
    new THREE.CylinderGeometry(0.16, 0.24, 2.4, 6).translate(0, 1, 0),
    paint(colours.wood),
    places.length,
  );
  const crowns = new THREE.InstancedMesh(
    new THREE.IcosahedronGeometry(1.35, 1).translate(0, 3.1, 0),
    new THREE.MeshLambertMaterial({ flatShading: true }),
    places.length,
  );
  const tree = new THREE.Object3D();
  places.forEach(([x, z], index) => {
    tree.position.set(x, heightAt(x, z), z);
    tree.rotation.y = 6 * roll();
    tree.scale.setScalar(0.85 + 0.4 * roll());
    tree.updateMatrix();
    trunks.setMatrixAt(index, tree.matrix);
    crowns.setMatrixAt(index, tree.matrix);
    crowns.setColorAt(
      index,
      index % 5 === 2
        ? new THREE.Color(colours.pink)
        : new THREE.Color(colours.leaves).offsetHSL(-0.07 * roll(), 0, 0.06 * roll()),
    );
  });
  return shadowed(new THREE.Group().add(trunks, crowns));
}

export function addIsland(world: World, group: THREE.Group): Sea {
  const solid = new THREE.Group().add(makeLand(), makeTrees());
  addObject(world.level, solid);
  world.setWaters([{ position: { x: 0, y: SEA_LEVEL - 10, z: 0 }, half: { x: 200, y: 10, z: 200 } }]);
  const sea = new Sea(REACH, (x, z) => SEA_LEVEL - heightAt(x, z));
  sea.position.y = SEA_LEVEL;
  group.add(solid, sea);
  return sea;
}
