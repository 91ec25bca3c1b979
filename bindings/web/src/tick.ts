// Moves of the game's own: a character in the middle of its tick, as hooks and modes see it.
import type { Callbacks } from './callbacks.js';
import { asNumber, asWhole, asWord, checkObject, refuse } from './checks.js';
import { AmbleError } from './error.js';
import * as lib from './generated/library.js';
import { heap } from './memory.js';
import { withProperties } from './resource.js';
import { c, tickSlot } from './wasm.js';

type Changeable = 'ownMode' | 'velocity' | 'move' | 'speed' | 'gravity' | 'jumpPressed' | 'crouch' | 'moveUp';

/** A tick may be run again, so change nothing outside it. In a 2D world it is in that world's units, with a z of 0. */
export interface Tick extends Readonly<Omit<lib.TickState, Changeable>>, Pick<lib.TickState, Changeable> {
  /** The character's 256 bytes. */
  readonly data: DataView;
  /** For a mode's step. On the ground, a distance with no upward part is walked. Any other is flown. */
  moveBy(distance: lib.Vec3): void;
  /** For a mode: takes hold of what a probe found, which then carries it. Null lets go. */
  grab(hold: lib.Foothold | null): void;
  /** A ray that starts at an offset from the feet. */
  probe(offset: lib.Vec3, translation: lib.Vec3, into?: lib.Foothold): lib.Foothold | null;
  /** The nearest wall within `range` of its side that faces against `way`. Zero takes any. */
  findWall(way: lib.Vec3, range: number, into?: lib.Foothold): lib.Foothold | null;
  /** The top of a ledge beside it, within `height` of its feet, that it has room to pull itself onto. */
  findLedge(way: lib.Vec3, height: number, into?: lib.Foothold): lib.Foothold | null;
  /** Gives one of Amble's events, or the game's own from 1024 up. */
  emit(type: lib.EventType, value?: number): void;
}

export type TickCallback = (tick: Tick) => void;

/** A mode of the game's own. A character enters it when a callback sets `ownMode`, and then reads as `custom`. */
export interface OwnMode {
  enter?: TickCallback;
  step: TickCallback;
  exit?: TickCallback;
}

const dataViews = new Map<number, DataView>();

export function dataAt(address: number): DataView {
  let view = dataViews.get(address);
  if (view?.buffer !== heap.buffer)
    dataViews.set(address, (view = new DataView(heap.buffer, address, lib.AMBLE_DATA_BYTES)));
  return view;
}

let current = 0;

/** The library's tick, once it has what the game has changed. */
function send(): number {
  if (current === 0) throw new AmbleError('invalid', 'a tick lasts only as long as its callback');
  return lib.writeTickState(current, state, 'a tick');
}

function receive(): Tick {
  // The game may have put vectors of its own here, which must not be written over.
  state.velocity = velocity;
  state.move = move;
  lib.readTickState(current, state);
  return state;
}

function found(hit: number, into: lib.Foothold | undefined): lib.Foothold | null {
  receive();
  return hit === 0 ? null : lib.readFoothold(tickSlot + 64, into);
}

class LiveTick extends withProperties<lib.TickState>() implements Tick {
  get data(): DataView {
    return dataAt(heap.getUint32(send() + lib.TickStateLayout.data, true));
  }

  moveBy(distance: lib.Vec3): void {
    c.amble_tick_move(send(), lib.writeVec3(tickSlot, distance, 'distance'));
    receive();
  }

  grab(hold: lib.Foothold | null): void {
    c.amble_tick_grab(send(), hold ? lib.writeFoothold(tickSlot, hold, 'a hold') : 0);
    receive();
  }

  probe(offset: lib.Vec3, translation: lib.Vec3, into?: lib.Foothold): lib.Foothold | null {
    return found(
      c.amble_tick_probe(
        send(),
        lib.writeVec3(tickSlot, offset, 'offset'),
        lib.writeVec3(tickSlot + 16, translation, 'translation'),
        tickSlot + 64,
      ),
      into,
    );
  }

  findWall(way: lib.Vec3, range: number, into?: lib.Foothold): lib.Foothold | null {
    return found(
      c.amble_tick_find_wall(send(), lib.writeVec3(tickSlot, way, 'way'), asNumber(range, 'range'), tickSlot + 64),
      into,
    );
  }

  findLedge(way: lib.Vec3, height: number, into?: lib.Foothold): lib.Foothold | null {
    return found(
      c.amble_tick_find_ledge(send(), lib.writeVec3(tickSlot, way, 'way'), asNumber(height, 'height'), tickSlot + 64),
      into,
    );
  }

  emit(type: lib.EventType, value = 0): void {
    c.amble_tick_event(
      send(),
      typeof type === 'number' ? asWhole(type, 'type') : asWord(type, lib.EventTypeWords, 'type'),
      asNumber(value, 'value'),
    );
  }
}

const newState = (): LiveTick => Object.assign(new LiveTick(), lib.newTickState());
const { velocity, move } = lib.newTickState();
let state = newState();

function wrap(mode: OwnMode, phase: keyof OwnMode): ((address: number) => void) | undefined {
  const callback = mode[phase];
  if (callback === undefined && phase !== 'step') return undefined;
  if (typeof callback !== 'function') refuse(phase, callback, 'a function');
  return (address) => {
    current = address;
    try {
      callback.call(mode, receive());
      send();
    } catch (exception) {
      // This fails the tick, so the character stays as it was.
      heap.setFloat32(address + lib.TickStateLayout.speed, NaN, true);
      // Every world shares it, and the fault may be a property that the game left on it.
      state = newState();
      throw exception;
    } finally {
      current = 0;
    }
  };
}

export function callbacksOf(mode: OwnMode): Callbacks {
  checkObject(mode, 'a mode');
  return { enter: wrap(mode, 'enter'), step: wrap(mode, 'step'), exit: wrap(mode, 'exit') };
}
