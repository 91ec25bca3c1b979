import { refuse } from './checks.js';
import * as lib from './generated/library.js';
import { heap } from './memory.js';
import { Mesh, type MeshOptions } from './mesh.js';
import { Resource } from './resource.js';
import { c, check, error, made, slotA } from './wasm.js';

/** By default a body is a fixed cube of one metre at the origin. */
export interface BodyOptions extends Partial<lib.BodyDesc> {
  /** Makes its shape a mesh: one that it shares, or one of its own. */
  mesh?: Mesh | MeshOptions;
}

export const rest: lib.Pose = { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };

/** The bodies of one level, by id. */
export type Bodies<T> = Map<number, T>;

/** What bodies have in common in 2D and 3D. Disposing of one removes it. */
export abstract class BaseBody extends Resource {
  /** The `body` of a surface that names it. */
  readonly id: number;
  /** @internal */
  protected readonly wideId: bigint;
  readonly #siblings: Bodies<BaseBody>;

  /** @internal Its address is its level's. */
  constructor(world: Resource, level: number, id: bigint, siblings: Bodies<BaseBody>) {
    super('body', level, world);
    this.id = Number(id);
    this.wideId = id;
    this.#siblings = siblings.set(this.id, this);
  }

  /** @internal Returns where its pose now is, to change a part of. */
  protected putOwnPose(): number {
    check(c.amble_level_get_motion(this.address, this.wideId, slotA, error));
    return slotA + lib.MotionLayout.pose;
  }

  /** @internal */
  protected destroy(level: number): void {
    this.#siblings.delete(this.id);
    check(c.amble_level_remove(level, this.wideId, error));
  }
}

export class Body extends BaseBody {
  #putPose(position: lib.Vec3, rotation: lib.Quat | undefined): number {
    const at = this.putOwnPose();
    if (rotation !== undefined) lib.writeQuat(at + lib.PoseLayout.rotation, rotation, 'rotation');
    return lib.writePoint(at, position, 'position');
  }

  /**
   * Sends a kinematic body there over the next step. It carries its riders, and pushes whoever is in the way.
   * With no rotation it keeps its own.
   */
  move(position: lib.Vec3, rotation?: lib.Quat): void {
    check(c.amble_level_move(this.address, this.wideId, this.#putPose(position, rotation), error));
  }

  /** Puts it there now. It takes no rider along. */
  teleport(position: lib.Vec3, rotation?: lib.Quat): void {
    check(c.amble_level_teleport(this.address, this.wideId, this.#putPose(position, rotation), error));
  }

  /** Where the last step left it, and where that began. */
  motion(into?: lib.Motion): lib.Motion {
    check(c.amble_level_get_motion(this.address, this.wideId, slotA, error));
    return lib.readMotion(slotA, into);
  }

  /** Changes anything but its kind, its id and its mesh. */
  configure(changes: Partial<lib.BodyDesc>): void {
    const level = this.address;
    heap.setUint32(slotA, lib.BodyDescLayout.sizeOf, true);
    check(c.amble_level_describe(level, this.wideId, slotA, error));
    check(c.amble_level_configure(level, this.wideId, lib.writeBodyDesc(slotA, changes, 'a body'), error));
  }
}

/** A world's fixed and kinematic bodies, or its triggers. */
export class Level {
  readonly #world: Resource;
  readonly #level: number;
  readonly #bodies: Bodies<Body> = new Map();

  /** @internal */
  constructor(world: Resource, level: number) {
    this.#world = world;
    this.#level = level;
  }

  add({ mesh, ...desc }: BodyOptions = {}): Body {
    this.#world.checkAlive();
    if (mesh === undefined) return this.#add(desc, 0);
    if (desc.shape !== undefined && desc.shape !== 'mesh')
      refuse('shape', desc.shape, '"mesh" for a body that has one');
    const shared = mesh instanceof Mesh ? mesh : new Mesh(mesh);
    try {
      return this.#add({ ...desc, shape: 'mesh' }, shared.address);
    } finally {
      if (shared !== mesh) shared.dispose();
    }
  }

  #add(desc: Partial<lib.BodyDesc>, mesh: number): Body {
    c.amble_body_desc_init(slotA, lib.BodyDescLayout.sizeOf);
    heap.setUint32(slotA + lib.BodyDescLayout.mesh, mesh, true);
    const id = made(c.amble_level_add(this.#level, lib.writeBodyDesc(slotA, desc, 'a body'), error));
    return new Body(this.#world, this.#level, id, this.#bodies);
  }

  /** The body that an event or a hit names. */
  body(id: number): Body | undefined {
    return this.#bodies.get(id);
  }
}
