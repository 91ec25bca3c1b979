import * as THREE from 'three';

/** Words that hang in the air and face the camera. */
export function sign(text: string, x: number, y: number, z: number): THREE.Sprite {
  const canvas = document.createElement('canvas');
  const pen = canvas.getContext('2d');
  const font = '700 44px ui-rounded, system-ui, sans-serif';
  if (pen) {
    pen.font = font;
    [canvas.width, canvas.height] = [pen.measureText(text).width + 56, 76];
    Object.assign(pen, { font, textAlign: 'center', textBaseline: 'middle', fillStyle: '#28345a' });
    pen.roundRect(2, 2, canvas.width - 4, 72, 36);
    pen.fill();
    pen.fillStyle = 'white';
    pen.fillText(text, canvas.width / 2, 40);
  }
  const map = Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace });
  const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map, opacity: 0.88, depthWrite: false }));
  sprite.position.set(x, y, z);
  sprite.scale.set(canvas.width, canvas.height, 0).divideScalar(125).setZ(1);
  return sprite;
}
