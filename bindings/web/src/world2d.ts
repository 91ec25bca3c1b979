import { BaseWorld, putWorldDesc, type WorldSettings } from './base-world.js';
import { asNumber } from './checks.js';
import * as lib from './generated/library.js';
import type { CharacterOptions } from './keys.js';
import type { Bodies } from './level.js';
import { Body2D, Character2D } from './planar.js';
import { putQuery, takeHit, type QueryOptions } from './query.js';
import { space2D } from './space.js';
import { TileMap, type TileMapOptions } from './tiles.js';
import { c, check, error, made, slotA, slotB, slotC, withList } from './wasm.js';

export interface World2DOptions extends WorldSettings {
  /** How many of the game's units make a metre. 1 by default. */
  unit?: number;
  /** In those units. Up is against it, so Y may point down. By default it is 9.81 m/s² toward -Y. */
  gravity?: lib.Vec2;
}

/** Its `value` is in metres. */
export interface WorldEvent2D extends Omit<lib.WorldEvent, 'at'> {
  at: lib.Vec2;
}

export interface Hit2D extends Pick<lib.Hit, 'surface' | 'fraction'> {
  point: lib.Vec2;
  normal: lib.Vec2;
}

type BodyOptions2D = Partial<lib.BodyDesc2D>;

const lastEvent = lib.newWorldEvent();
const lastHit = lib.newHit();

function flatten(from: lib.Vec3, factor: number, to: lib.Vec2): void {
  to.x = from.x * factor;
  to.y = from.y * factor;
}

/** A side-on or top-down world in the game's own units, such as pixels. */
export class World2D extends BaseWorld<lib.Vec2, Character2D, WorldEvent2D> {
  readonly unit: number;
  readonly #world: number;
  readonly #yDown: boolean;
  readonly #bodies: Bodies<Body2D> = new Map();

  constructor({ unit = 1, gravity = { x: 0, y: -9.81 * unit }, ...settings }: World2DOptions = {}) {
    const desc = putWorldDesc(slotA, settings);
    const world = made(
      c.amble2_world_create(lib.writeVec2(slotB, gravity, 'gravity'), asNumber(unit, 'unit'), desc, error),
    );
    super(c.amble2_world_3d(world), space2D(world));
    this.unit = unit;
    this.#world = world;
    this.#yDown = gravity.y >= 0;
  }

  #putBody(options: BodyOptions2D): number {
    this.checkAlive();
    c.amble2_body_desc_init(
      slotA,
      lib.BodyDesc2DLayout.sizeOf,
      lib.writeVec2(slotB, this.home.space.origin, 'position'),
    );
    return lib.writeBodyDesc2D(slotA, options, 'a body');
  }

  #keep(id: bigint): Body2D {
    return new Body2D(this, this.#world, made(id), this.#bodies);
  }

  #withPoints(points: readonly lib.Vec2[], use: (list: number) => bigint): Body2D {
    this.checkAlive();
    return this.#keep(withList(points, lib.Vec2Layout.sizeOf, (at, point) => lib.writeVec2(at, point, 'a point'), use));
  }

  addBox(half: lib.Vec2, options: BodyOptions2D = {}): Body2D {
    return this.#keep(c.amble2_add_box(this.#world, this.#putBody(options), lib.writeVec2(slotB, half, 'half'), error));
  }

  addCircle(radius: number, options: BodyOptions2D = {}): Body2D {
    return this.#keep(c.amble2_add_circle(this.#world, this.#putBody(options), asNumber(radius, 'radius'), error));
  }

  /** The convex solid round some points. */
  addPolygon(points: readonly lib.Vec2[], options: BodyOptions2D = {}): Body2D {
    return this.#withPoints(points, (list) =>
      c.amble2_add_polygon(this.#world, this.#putBody(options), list, points.length, error),
    );
  }

  /** Joins each point to the next. Segments have two sides and no inside. */
  addSegments(points: readonly lib.Vec2[], options: BodyOptions2D = {}): Body2D {
    return this.#withPoints(points, (list) =>
      c.amble2_add_segments(this.#world, this.#putBody(options), list, points.length, error),
    );
  }

  addTiles(options: TileMapOptions): TileMap {
    this.checkAlive();
    return new TileMap(this, this.#world, this.#yDown, options);
  }

  /** The body that an event or a hit names. */
  body(id: number): Body2D | undefined {
    return this.#bodies.get(id);
  }

  addCharacter(options: CharacterOptions<lib.Vec2> = {}): Character2D {
    this.checkAlive();
    return this.join(new Character2D(this.#world, this.home, options));
  }

  /** Moves the kinematic bodies, and then every character, by `dt` seconds. Only a fixed `dt` replays. */
  step(dt: number): void {
    this.checkAlive();
    check(c.amble2_world_step(this.#world, asNumber(dt, 'dt'), error));
  }

  nextEvent(into?: WorldEvent2D): WorldEvent2D | null {
    if (c.amble_world_next_event(this.address, slotA) === 0) return null;
    const event = into ?? { ...lastEvent, at: lib.newVec2(), other: lib.newSurface() };
    lib.readWorldEvent(slotA, lastEvent);
    event.type = lastEvent.type;
    event.value = lastEvent.value;
    event.tick = lastEvent.tick;
    event.tag = lastEvent.tag;
    flatten(lastEvent.at, this.unit, event.at);
    lib.readSurface(slotA + lib.WorldEventLayout.other, event.other);
    return event;
  }

  /** The first thing from `origin` to `origin + translation`, or null. */
  castRay(origin: lib.Vec2, translation: lib.Vec2, options?: QueryOptions, into?: Hit2D): Hit2D | null {
    const { space } = this.home;
    check(
      c.amble_cast_ray(
        this.address,
        putQuery(slotA, space.putPoint(slotB, origin, 'origin'), options),
        space.putVector(slotB, translation, 'translation'),
        slotC,
        error,
      ),
    );
    if (!takeHit(slotC, slotA, lastHit)) return null;
    const hit = into ?? { surface: lib.newSurface(), fraction: 0, point: lib.newVec2(), normal: lib.newVec2() };
    lib.readSurface(slotC + lib.HitLayout.surface, hit.surface);
    hit.fraction = lastHit.fraction;
    flatten(lastHit.point, this.unit, hit.point);
    flatten(lastHit.normal, 1, hit.normal);
    return hit;
  }

  /** @internal */
  protected destroy(): void {
    this.forgetCallbacks();
    c.amble2_world_destroy(this.#world);
  }
}
