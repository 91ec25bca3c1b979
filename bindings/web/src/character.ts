import { BaseCharacter } from './base-character.js';
import { asNumber, asWhole, refuse } from './checks.js';
import * as lib from './generated/library.js';
import { heap } from './memory.js';
import { rest } from './level.js';
import { c, check, error, slotA, slotB, withList, withMemory } from './wasm.js';

/** Where a character would go. */
export interface Future {
  /** Its feet and rotation after each tick. */
  path: lib.Pose[];
  landing: lib.WorldEvent | null;
}

function putIntent(at: number, intent: Partial<lib.Intent>): number {
  c.amble_intent_init(at, lib.IntentLayout.sizeOf);
  return lib.writeIntent(at, intent, 'an intent');
}

/** A character in a 3D world. */
export class Character extends BaseCharacter<lib.Vec3> {
  /** What it wants, until the next call. What is left out is zero or false. */
  steer(intent: Partial<lib.Intent>): void {
    check(c.amble_character_steer(this.address, putIntent(slotA, intent), error));
  }

  /** Where it is and what it does. Given an earlier view, it fills that in and makes no garbage. */
  view(into?: lib.View): lib.View {
    c.amble_character_read(this.address, slotA, lib.ViewLayout.sizeOf);
    return lib.readView(slotA, into);
  }

  /** The view's `feet` alone, which is cheaper to read. */
  feet(into?: lib.Vec3): lib.Vec3 {
    c.amble_character_feet(slotA, this.address);
    return lib.readPoint(slotA, into);
  }

  /** What held it up or stood in its way on its last tick. */
  touches(): lib.Touch[] {
    const first = c.amble_character_touches(this.address, slotA);
    return Array.from({ length: heap.getUint32(slotA, true) }, (_, index) =>
      lib.readTouch(first + index * lib.TouchLayout.sizeOf),
    );
  }

  /** Teleports it onto the highest ground within `depth` under a point, or is refused as `notFound`. */
  standAt(above: lib.Vec3, depth: number): void {
    check(
      c.amble_character_stand_at(this.address, lib.writePoint(slotA, above, 'above'), asNumber(depth, 'depth'), error),
    );
  }

  /** Has it keep turning toward a point. Null stops that. */
  watch(point: lib.Vec3 | null): void {
    check(c.amble_character_watch(this.address, point ? lib.writePoint(slotA, point, 'point') : 0, error));
  }

  /** On the ground, or on a seat. A move or a jump stands it up again. */
  sit(seat?: lib.Vec3, yaw = 0): void {
    const address = this.address;
    check(
      seat
        ? c.amble_character_sit_on(address, lib.writePoint(slotA, seat, 'seat'), asNumber(yaw, 'yaw'), error)
        : c.amble_character_sit(address, error),
    );
  }

  standUp(): void {
    check(c.amble_character_stand_up(this.address, error));
  }

  /** Aboard a vehicle it meets nothing, and takes the pose that `carry()` gives it. */
  board(): void {
    c.amble_character_board(this.address);
    check(0);
  }

  carry(pose: lib.Pose): void {
    check(c.amble_character_carry(this.address, lib.writePose(lib.writePose(slotA, rest, ''), pose, 'a pose'), error));
  }

  /** Onto a safe spot near a point, or is refused as `noRoom`. */
  stepOff(near: lib.Vec3): void {
    check(c.amble_character_step_off(this.address, lib.writePoint(slotA, near, 'near'), error));
  }

  /** A full jump on level ground. */
  jumpArc(): lib.JumpArc {
    c.amble_character_jump_arc(slotA, this.address);
    return lib.readJumpArc(slotA);
  }

  /** Where so many ticks would take it, changing nothing. Each takes the next intent, and the last holds. */
  lookAhead(ticks: number, dt: number, intents: readonly Partial<lib.Intent>[] = []): Future {
    const address = this.address;
    if (asWhole(ticks, 'ticks') > lib.AMBLE_MAX_TICKS_AHEAD)
      refuse('ticks', ticks, `at most ${String(lib.AMBLE_MAX_TICKS_AHEAD)}`);
    return withList(intents, lib.IntentLayout.sizeOf, putIntent, (list) =>
      withMemory(ticks * lib.PoseLayout.sizeOf, (path) => {
        check(
          c.amble_character_look_ahead(address, list, intents.length, asNumber(dt, 'dt'), ticks, path, slotB, error),
        );
        const landing = lib.readWorldEvent(slotB);
        return {
          path: Array.from({ length: ticks }, (_, tick) => lib.readPose(path + tick * lib.PoseLayout.sizeOf)),
          landing: landing.type === 'landed' ? landing : null,
        };
      }),
    );
  }
}
