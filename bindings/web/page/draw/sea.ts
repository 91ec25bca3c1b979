import * as THREE from 'three';
import { colours } from './paint.js';

const vertexShader = `
  attribute float depth;
  varying float deep;
  varying vec3 place;
  void main() {
    deep = depth;
    place = (modelMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
  }`;

const fragmentShader = `
  uniform float time;
  uniform vec3 haze;
  varying float deep;
  varying vec3 place;
  void main() {
    float far = distance(place, cameraPosition);
    float ripple = sin(1.3 * place.x + time + 1.5 * sin(0.9 * place.z)) * sin(1.7 * place.z - 0.8 * time + sin(1.1 * place.x));
    float foam = 1.0 - smoothstep(0.1, 0.14, deep + 0.05 * sin(1.5 * time) + 0.04 * ripple);
    float glint = 0.3 * smoothstep(0.86, 0.92, ripple) * (1.0 - smoothstep(20.0, 70.0, far));
    vec3 blue = mix(vec3(0.03, 0.7, 0.85), vec3(0.02, 0.36, 0.75), smoothstep(0.0, 4.0, deep));
    vec4 water = vec4(blue, 0.55 + 0.45 * smoothstep(2.4, 4.2, deep));
    gl_FragColor = mix(mix(water, vec4(1.0), max(0.9 * foam, glint)), vec4(haze, 1.0), smoothstep(45.0, 380.0, far));
    #include <colorspace_fragment>
  }`;

/** Water at y = 0, which pales and foams toward the shore. Past `reach` it is deep, and goes on to the horizon. */
export class Sea extends THREE.Mesh<THREE.PlaneGeometry, THREE.ShaderMaterial> {
  constructor(reach: number, depthAt: (x: number, z: number) => number) {
    const geometry = new THREE.PlaneGeometry(2 * reach, 2 * reach, 64, 64).rotateX(-Math.PI / 2);
    const corners = geometry.attributes.position;
    const depths = Array.from({ length: corners.count }, (_, i) => {
      const [x, z] = [corners.getX(i), corners.getZ(i)];
      if (Math.max(Math.abs(x), Math.abs(z)) > reach - 0.01) corners.setXYZ(i, (500 * x) / reach, 0, (500 * z) / reach);
      return depthAt(x, z);
    });
    geometry.setAttribute('depth', new THREE.Float32BufferAttribute(depths, 1));
    const uniforms = { time: { value: 0 }, haze: { value: new THREE.Color(colours.haze) } };
    super(
      geometry,
      new THREE.ShaderMaterial({
        vertexShader,
        fragmentShader,
        uniforms,
        transparent: true,
        side: THREE.DoubleSide,
        forceSinglePass: true,
      }),
    );
    // Before the signs, which write no depth.
    this.renderOrder = -1;
  }

  set time(seconds: number) {
    this.material.uniforms.time.value = seconds;
  }
}
