import { Character } from './character.js';
import { asNumber } from './checks.js';
import * as lib from './generated/library.js';
import { addressOf, withProperties } from './resource.js';
import { c, check, checkReady, error, slotA, slotB } from './wasm.js';

function put(camera: Partial<lib.CameraState>): number {
  checkReady();
  c.amble_camera_init(slotA, lib.CameraStateLayout.sizeOf);
  return lib.writeCameraState(slotA, camera, 'a camera');
}

/**
 * An orbit camera that nothing comes between, or one in first person. It is plain data, so it needs no disposal and its
 * settings may change at any time. Draw from `position`, `forward` and `up`. Angles are radians.
 */
export class Camera extends withProperties<lib.CameraState>() {
  constructor(settings: Partial<lib.CameraState> = {}) {
    super();
    Object.assign(this, lib.readCameraState(put(settings)));
  }

  /** The player looks to the right and up. */
  look(right: number, up: number): void {
    c.amble_camera_look(put(this), asNumber(right, 'right'), asNumber(up, 'up'));
    lib.readCameraState(slotA, this);
  }

  /** Multiplies its distance. */
  zoom(factor: number): void {
    c.amble_camera_zoom(put(this), asNumber(factor, 'factor'));
    lib.readCameraState(slotA, this);
  }

  /** Call it on each frame. `feet` is where the character is drawn, if that is between two ticks. */
  update(character: Character, dt: number, feet?: lib.Vec3): void {
    const address = addressOf(character, Character, 'character');
    check(
      c.amble_camera_update(
        put(this),
        address,
        feet ? lib.writePoint(slotB, feet, 'feet') : 0,
        asNumber(dt, 'dt'),
        error,
      ),
    );
    lib.readCameraState(slotA, this);
  }

  /** A stick, to the right and ahead, as a move in the world. */
  move(right: number, ahead: number, into?: lib.Vec3): lib.Vec3 {
    c.amble_camera_move(slotB, put(this), asNumber(right, 'right'), asNumber(ahead, 'ahead'));
    return lib.readVec3(slotB, into);
  }
}
