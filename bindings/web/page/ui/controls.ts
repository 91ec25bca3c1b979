// The keyboard, the mouse, gamepads and touch, as one set of controls.
import { Vector2 } from 'three';
import { element } from './dom.js';

type Action = 'jump' | 'dash' | 'run' | 'crouch' | 'restart';

const keyActions: Record<string, Action | undefined> = {
  Space: 'jump',
  KeyE: 'dash',
  ShiftLeft: 'run',
  ShiftRight: 'run',
  KeyC: 'crouch',
  KeyR: 'restart',
};
const keyWays: Record<string, [number, number] | undefined> = {
  ...{ KeyW: [0, 1], KeyA: [-1, 0], KeyS: [0, -1], KeyD: [1, 0] },
  ...{ ArrowUp: [0, 1], ArrowLeft: [-1, 0], ArrowDown: [0, -1], ArrowRight: [1, 0] },
};
// Buttons of the standard mapping.
// prettier-ignore
const padActions: [number, Action][] = [[0, 'jump'], [1, 'crouch'], [2, 'dash'], [7, 'run'], [10, 'run'], [9, 'restart']];

const STICK_PIXELS = 48;
const DEAD_ZONE = 0.18;
const RADIANS_A_PIXEL = 0.005;

const live = (axis = 0): number => (Math.sign(axis) * Math.max(Math.abs(axis) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);

export class Controls {
  /** To the right, and ahead or up. At most 1 long. */
  readonly stick = new Vector2();
  /** Radians to the right and up, and a factor on the distance, since the last frame. */
  readonly look = new Vector2();
  zoom = 1;

  // What is down, by the name of the key or button, and what has gone down since the last tick.
  readonly #down = new Map<string, Action | undefined>();
  readonly #pressed = new Set<Action>();
  readonly #thumb = new Vector2();

  constructor(canvas: HTMLCanvasElement) {
    this.#listenToKeys();
    this.#listenToPointers(canvas);
    for (const action of ['jump', 'dash', 'crouch'] as const) {
      const button = element(action);
      button.addEventListener('pointerdown', () => {
        this.#set(action, action, true);
      });
      button.addEventListener('lostpointercapture', () => {
        this.#set(action, action, false);
      });
      button.addEventListener('pointerleave', () => {
        this.#set(action, action, false);
      });
      button.addEventListener('contextmenu', (event) => {
        event.preventDefault();
      });
    }
    document.body.classList.toggle('touch', matchMedia('(pointer: coarse)').matches);
  }

  /** A tap between two ticks counts as held for the second. */
  held(action: Action): boolean {
    for (const each of this.#down.values()) if (each === action) return true;
    return this.pressed(action);
  }

  pressed(action: Action): boolean {
    return this.#pressed.has(action);
  }

  beginFrame(seconds: number): void {
    const { stick, look } = this;
    stick.copy(this.#thumb);
    for (const code of this.#down.keys())
      stick.set(stick.x + (keyWays[code]?.[0] ?? 0), stick.y + (keyWays[code]?.[1] ?? 0));

    // Outside a secure context there are no gamepads.
    const pads = isSecureContext ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    const isDown = (index: number): boolean => pads.some((pad) => pad.buttons.at(index)?.pressed);
    for (const [index, action] of padActions) this.#set(`pad ${String(index)}`, action, isDown(index));
    stick.set(stick.x + +isDown(15) - +isDown(14), stick.y + +isDown(12) - +isDown(13));
    for (const { axes } of pads) {
      stick.set(stick.x + live(axes[0]), stick.y - live(axes[1]));
      look.set(look.x + 3 * seconds * live(axes[2]), look.y - 2 * seconds * live(axes[3]));
    }
    stick.clampLength(0, 1);
  }

  endTick(): void {
    this.#pressed.clear();
  }

  endFrame(): void {
    this.look.set(0, 0);
    this.zoom = 1;
  }

  #set(name: string, action: Action | undefined, down: boolean): void {
    if (down && action && !this.#down.has(name)) this.#pressed.add(action);
    if (down) this.#down.set(name, action);
    else this.#down.delete(name);
  }

  #listenToKeys(): void {
    addEventListener('keydown', (event) => {
      // Someone who has tabbed to a button or a field means the key for that.
      const busy = event.target !== document.body || event.ctrlKey || event.metaKey || event.altKey;
      if (busy || !(event.code in keyActions || event.code in keyWays)) return;
      event.preventDefault();
      document.body.classList.remove('touch');
      this.#set(event.code, keyActions[event.code], true);
    });
    addEventListener('keyup', (event) => this.#down.delete(event.code), { capture: true });
    addEventListener('blur', () => {
      this.#down.clear();
    });
  }

  // A finger on the left half is a stick, centred where it lands. Any other drag looks about.
  #listenToPointers(canvas: HTMLCanvasElement): void {
    const [stick, knob] = [element('stick').style, element('knob').style];
    const anchors = new Map<number, Vector2>();
    let thumb: number | undefined;
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      anchors.set(event.pointerId, new Vector2(event.clientX, event.clientY));
      if (event.pointerType !== 'touch') return;
      document.body.classList.add('touch');
      if (thumb === undefined && event.clientX < innerWidth / 2) {
        thumb = event.pointerId;
        [stick.left, stick.top] = [`${String(event.clientX)}px`, `${String(event.clientY)}px`];
      }
    });
    canvas.addEventListener('pointermove', (event) => {
      const anchor = anchors.get(event.pointerId);
      if (!anchor) return;
      const [right, up] = [event.clientX - anchor.x, anchor.y - event.clientY];
      if (event.pointerId === thumb) {
        const { x, y } = this.#thumb.set(right, up).divideScalar(STICK_PIXELS).clampLength(0, 1);
        knob.translate = `${String(x * STICK_PIXELS)}px ${String(-y * STICK_PIXELS)}px`;
      } else {
        this.look.set(this.look.x + right * RADIANS_A_PIXEL, this.look.y + up * RADIANS_A_PIXEL);
        anchor.set(event.clientX, event.clientY);
      }
    });
    const lift = (event: PointerEvent): void => {
      anchors.delete(event.pointerId);
      if (event.pointerId !== thumb) return;
      thumb = undefined;
      this.#thumb.set(0, 0);
      stick.left = stick.top = knob.translate = '';
    };
    canvas.addEventListener('pointerup', lift);
    canvas.addEventListener('pointercancel', lift);
    canvas.addEventListener('wheel', (event) => (this.zoom *= Math.exp(event.deltaY / 800)), { passive: true });
  }
}
