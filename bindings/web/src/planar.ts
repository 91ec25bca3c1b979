// What a 2D world holds. All is in the game's own units.
import { BaseCharacter, type Home } from './base-character.js';
import { asBit, asNumber, asWhole, checkNames, refuse } from './checks.js';
import * as lib from './generated/library.js';
import type { CharacterOptions } from './keys.js';
import { BaseBody, type Bodies } from './level.js';
import type { Resource } from './resource.js';
import { c, check, error, slotA, slotB } from './wasm.js';

export interface Intent2D {
  /** At most 1 long. */
  move?: lib.Vec2;
  jump?: boolean;
  run?: boolean;
  sneak?: boolean;
  crouch?: boolean;
  /** Sixteen of the game's own, as bits. */
  buttons?: number;
}

const intentNames = new Set(['move', 'jump', 'run', 'sneak', 'crouch', 'buttons']);
const still: lib.Vec2 = { x: 0, y: 0 };

export class Character2D extends BaseCharacter<lib.Vec2> {
  readonly #world: number;

  /** @internal */
  constructor(world: number, home: Home<lib.Vec2>, options: CharacterOptions<lib.Vec2>) {
    super(home, options);
    this.#world = world;
  }

  /** What it wants, until the next call. What is left out is zero or false. */
  steer(intent: Intent2D): void {
    checkNames(intent, intentNames, 'an intent');
    const { move = still, jump = false, run = false, sneak = false, crouch = false, buttons = 0 } = intent;
    if (asWhole(buttons, 'buttons') > 0xffff) refuse('buttons', buttons, 'at most sixteen bits');
    const held =
      asBit(jump, 'jump') * lib.Button.jump +
      asBit(run, 'run') * lib.Button.run +
      asBit(sneak, 'sneak') * lib.Button.sneak +
      asBit(crouch, 'crouch') * lib.Button.crouch;
    check(c.amble2_character_steer(this.address, lib.writeVec2(slotA, move, 'move'), held | (buttons << 16), error));
  }

  /** Where it is and what it does. Given an earlier view, it fills that in and makes no garbage. */
  view(into?: lib.View2D): lib.View2D {
    c.amble2_character_read(this.#world, this.address, slotA, lib.View2DLayout.sizeOf);
    return lib.readView2D(slotA, into);
  }
}

export class Body2D extends BaseBody {
  readonly #world: number;

  /** @internal */
  constructor(owner: Resource, world: number, id: bigint, siblings: Bodies<Body2D>) {
    super(owner, c.amble2_world_level(world), id, siblings);
    this.#world = world;
  }

  /** Sends a kinematic body there over the next step. With no angle it keeps its own. */
  move(position: lib.Vec2, angle?: number): void {
    const pose = this.putOwnPose();
    const place = lib.writeVec2(slotB, position, 'position');
    if (angle === undefined) {
      c.amble2_to_point(pose, this.#world, place);
      check(c.amble_level_move(this.address, this.wideId, pose, error));
    } else {
      check(c.amble2_move(this.#world, this.wideId, place, asNumber(angle, 'angle'), error));
    }
  }
}
