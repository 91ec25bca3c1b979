// One controller in the race. Each has the capsule, limits and rates of Amble's default character.

export const DT = 1 / 60;
export const GRAVITY = 9.81;
export const like = {
  radius: 0.3,
  height: 1.8,
  skin: 0.02,
  maxStep: 0.3,
  stepWidth: 0.1,
  snap: 0.2,
  maxClimb: Math.PI / 4,
  speed: 5,
  jumpSpeed: 5,
};

export interface Triangles {
  vertices: Float32Array;
  indices: Uint32Array;
}

export interface Wish {
  move: { x: number; y: number; z: number };
  jump: boolean;
}

/** Its characters do not meet each other. */
export interface Side {
  place(index: number, x: number, y: number, z: number): void;
  /** Steps each character, and reads its feet. */
  tick(wishes: readonly Wish[], feet: Float64Array): void;
}

export type MakeSide = (level: Triangles, count: number) => Side;

/** The peers are given a velocity, so this steers theirs as Amble steers its own. */
export class Velocity {
  x = 0;
  y = 0;
  z = 0;
  #jumpHeld = false;

  steer({ move, jump }: Wish, grounded: boolean): void {
    const x = like.speed * move.x - this.x;
    const z = like.speed * move.z - this.z;
    const share = Math.min(((grounded ? 60 : 20) * DT) / (Math.sqrt(x * x + z * z) + 1e-9), 1);
    this.x += x * share;
    this.z += z * share;
    if (grounded) this.y = jump && !this.#jumpHeld ? like.jumpSpeed : 0;
    this.y -= GRAVITY * DT;
    this.#jumpHeld = jump;
  }
}
