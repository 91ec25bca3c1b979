// A character's description, through the table of fields.
import { asBit, asNumber, asWhole, asWord, camelCase, checkNames, refuse, respell } from './checks.js';
import * as lib from './generated/library.js';
import type { Keys, Layers, Preset } from './generated/library.js';
import { getText, heap, setId } from './memory.js';
import { c, checkReady } from './wasm.js';

/** One row of the table of keys, for an inspector. Ranges are in metres. */
export interface Key {
  readonly name: keyof Keys;
  /** In C and in scene files. */
  readonly nativeName: string;
  readonly group: string;
  readonly help: string;
  readonly type: lib.FieldType;
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  readonly words: readonly string[];
  /** May be null. */
  readonly optional: boolean;
  /** Cannot change while the character lives. */
  readonly forLife: boolean;
  readonly only2D: boolean;
  /** Only for a 2D character, or with `platforming`. */
  readonly platforming: boolean;
  /** @internal */
  readonly offset: number;
}

export interface CharacterSettings extends Partial<Keys> {
  layers?: Partial<Layers>;
}

export interface CharacterOptions<Vector> extends CharacterSettings {
  /** Where it starts. The origin by default. */
  feet?: Vector;
  /** Defaults, which the other keys override. */
  preset?: Preset;
  /** Its name in events and packets, which must be unique. By default it takes the next. */
  tag?: number;
}

function untilNull(at: (index: number) => number): number[] {
  const found: number[] = [];
  while (at(found.length) !== 0) found.push(at(found.length));
  return found;
}

function readRow(at: number): Key {
  const pointer = (offset: number): number => heap.getUint32(offset, true);
  const text = (member: keyof typeof lib.FieldLayout): string => getText(pointer(at + lib.FieldLayout[member]));
  const { type, flags, offset, min, max } = lib.readField(at);
  const words = pointer(at + lib.FieldLayout.words);
  return {
    name: camelCase(text('name')) as keyof Keys,
    nativeName: text('name'),
    group: text('group'),
    help: respell(text('help')),
    type,
    unit: text('unit'),
    min: shortest(min),
    max: shortest(max),
    words: words === 0 ? [] : untilNull((index) => pointer(words + 4 * index)).map(getText),
    optional: (flags & lib.FieldFlag.optional) !== 0,
    forLife: (flags & lib.FieldFlag.forLife) !== 0,
    only2D: (flags & lib.FieldFlag['2d']) !== 0,
    platforming: (flags & lib.FieldFlag.platforming) !== 0,
    offset,
  };
}

let table: readonly Key[] | undefined;
let settingNames: Set<string> | undefined;

/** The library's table of keys. A world's `defaults()` has their values. */
export function keys(): readonly Key[] {
  checkReady();
  return (table ??= untilNull((index) => c.amble_character_field_within(index, lib.CharacterDescLayout.sizeOf)).map(
    readRow,
  ));
}

/** 0.3, and not 0.30000001192092896. */
function shortest(float: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === float) return short;
  }
  return float;
}

function readKey(at: number, key: Key): unknown {
  const float = shortest(heap.getFloat32(at, true));
  const whole = heap.getUint32(at, true);
  switch (key.type) {
    case 'float':
      return key.optional && float === -1 ? null : float;
    case 'pair':
      return [float, shortest(heap.getFloat32(at + 4, true))];
    case 'count':
      return whole;
    case 'bool':
      return whole !== 0;
    case 'word':
      return key.words[whole];
  }
}

function writeKey(at: number, { name, type, optional, words }: Key, value: unknown): void {
  if (type === 'float') {
    heap.setFloat32(at, optional && value === null ? -1 : asNumber(value, name), true);
  } else if (type === 'pair') {
    if (!Array.isArray(value) || value.length !== 2) refuse(name, value, 'an array of two numbers');
    heap.setFloat32(at, asNumber(value[0], name), true);
    heap.setFloat32(at + 4, asNumber(value[1], name), true);
  } else {
    heap.setUint32(
      at,
      type === 'count' ? asWhole(value, name) : type === 'word' ? asWord(value, words, name) : asBit(value, name),
      true,
    );
  }
}

export function readKeys(desc: number): Keys {
  return Object.fromEntries(keys().map((key) => [key.name, readKey(desc + key.offset, key)])) as unknown as Keys;
}

export function writeKeys(desc: number, settings: CharacterSettings, tag?: number): number {
  settingNames ??= new Set([...keys().map((key) => key.name), 'layers']);
  checkNames(settings, settingNames, 'a character');
  if (settings.mover === 'dynamic') refuse('mover', 'dynamic', 'one that needs no rigid-body engine');
  for (const key of keys()) if (settings[key.name] !== undefined) writeKey(desc + key.offset, key, settings[key.name]);
  if (settings.layers !== undefined) lib.writeLayers(desc + lib.CharacterDescLayout.layers, settings.layers, 'layers');
  if (tag !== undefined) setId(desc + lib.CharacterDescLayout.tag, tag, 'tag');
  return desc;
}
