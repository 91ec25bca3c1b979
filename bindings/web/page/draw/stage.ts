// The renderer, the sky and the light, which every level shares.
import * as THREE from 'three';
import { colours, dice } from './paint.js';

const SHADOW_REACH = 30;
const SHADOW_TEXELS = 2048;
const toSun = new THREE.Vector3(-0.5, 0.9, 0.55).normalize();
const sunAxes = new THREE.Quaternion().setFromRotationMatrix(
  new THREE.Matrix4().lookAt(toSun, new THREE.Vector3(), THREE.Object3D.DEFAULT_UP),
);
const fromSunAxes = sunAxes.clone().invert();

function makeSky(): THREE.Object3D {
  const dome = new THREE.SphereGeometry(400, 16, 48);
  const heights = dome.attributes.normal;
  const shade = (i: number): THREE.Color =>
    new THREE.Color(colours.haze).lerp(
      new THREE.Color(colours.sky),
      Math.min(Math.max(heights.getY(i), 0) * 4, 1) ** 0.7,
    );
  dome.setAttribute(
    'color',
    new THREE.Float32BufferAttribute(Array.from({ length: heights.count }, (_, i) => shade(i).toArray()).flat(), 3),
  );
  const sky = new THREE.Mesh(
    dome,
    new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.BackSide, fog: false, depthWrite: false }),
  );

  const roll = dice(11);
  const clouds = new THREE.InstancedMesh(
    new THREE.SphereGeometry(1, 12, 6, 0, 2 * Math.PI, 0, Math.PI / 2),
    new THREE.MeshBasicMaterial({ fog: false, side: THREE.DoubleSide }),
    16 * 4,
  );
  const puff = new THREE.Object3D();
  for (let i = 0; i < clouds.count; i += 4) {
    const [bearing, height, size] = [(i / clouds.count + roll() / 30) * 2 * Math.PI, 18 + 50 * roll(), 6 + 5 * roll()];
    [0.55, 1, 0.8, 0.45].forEach((share, part) => {
      puff.position.setFromCylindricalCoords(340, bearing + (part * size) / 380, height);
      puff.scale.setScalar(size * share).y *= 0.8;
      puff.updateMatrix();
      clouds.setMatrixAt(i + part, puff.matrix);
    });
  }
  return sky.add(clouds);
}

export class Stage {
  readonly camera = new THREE.PerspectiveCamera(55, 1, 0.15, 900);
  readonly scene = new THREE.Scene();
  readonly #renderer: THREE.WebGLRenderer;
  readonly #sun = new THREE.DirectionalLight(0xfff1d6, 1.75);
  readonly #sky = makeSky();
  readonly #size = new THREE.Vector2();
  #pixelRatio = Math.min(devicePixelRatio, 2);
  #slowFrames = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    const { shadow } = this.#sun;
    this.#sun.castShadow = true;
    Object.assign(shadow.camera, {
      left: -SHADOW_REACH,
      right: SHADOW_REACH,
      top: SHADOW_REACH,
      bottom: -SHADOW_REACH,
      far: 120,
    });
    Object.assign(shadow, { normalBias: 0.05, bias: -0.0003, radius: 2 }).mapSize.setScalar(SHADOW_TEXELS);
    this.scene.fog = new THREE.Fog(colours.haze, 45, 260);
    this.scene.add(this.#sky, this.#sun, this.#sun.target, new THREE.HemisphereLight(0xe6efff, 0xf7e4d8, 2.05));
  }

  /** Shadows are drawn round `focus`. */
  draw(focus: THREE.Vector3, seconds: number): void {
    this.#fit(seconds);
    // Moved by whole texels, their edges do not crawl.
    const texel = (2 * SHADOW_REACH) / SHADOW_TEXELS;
    const centre = this.#sun.target.position.copy(focus).applyQuaternion(fromSunAxes);
    centre.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(sunAxes);
    this.#sun.position.copy(centre).addScaledVector(toSun, 60);
    this.#sky.position.copy(this.camera.position);
    this.#renderer.render(this.scene, this.camera);
  }

  // A phone that cannot keep up gets fewer pixels.
  #fit(seconds: number): void {
    this.#slowFrames = seconds > 1 / 28 ? this.#slowFrames + 1 : 0;
    if (this.#slowFrames === 20) [this.#slowFrames, this.#pixelRatio] = [0, Math.max(0.75 * this.#pixelRatio, 1)];
    const { x, y } = this.#renderer.getSize(this.#size);
    if (x === innerWidth && y === innerHeight && this.#pixelRatio === this.#renderer.getPixelRatio()) return;
    this.#renderer.setDrawingBufferSize(innerWidth, innerHeight, this.#pixelRatio);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.fov = this.camera.aspect < 1 ? 78 : this.camera.aspect < 2 ? 55 : 48;
    this.camera.updateProjectionMatrix();
  }
}
