// The library checks ranges. These check what a C compiler would have: types, and the spelling of names.
import { AmbleError } from './error.js';

export const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** Text of the library's, with its names spelt as they are here. */
export const respell = (text: string): string => text.replace(/\b(?!amble)[a-z]+(_[a-z]+)+\b/g, camelCase);

function show(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${String(value.length)}`;
  return ArrayBuffer.isView(value) ? `a ${value.constructor.name}` : `{ ${Object.keys(value).slice(0, 5).join(', ')} }`;
}

export function refuse(what: string, value: unknown, wanted: string): never {
  throw new AmbleError('invalid', `${what} is ${show(value)}, but must be ${wanted}`);
}

export function asNumber(value: unknown, what: string): number {
  return typeof value === 'number' ? value : refuse(what, value, 'a number');
}

export function asWhole(value: unknown, what: string): number {
  if (typeof value === 'number' && value >>> 0 === value) return value;
  // JavaScript's bitwise operators give negative numbers.
  if (typeof value === 'number' && (value | 0) === value && (what === 'mask' || what === 'membership')) return value;
  return refuse(what, value, 'a whole number from 0 to 4294967295');
}

export function asBit(value: unknown, what: string): number {
  return typeof value === 'boolean' ? +value : refuse(what, value, 'true or false');
}

export function asWord(value: unknown, words: readonly unknown[], what: string): number {
  const index = words.indexOf(value);
  return index >= 0 ? index : refuse(what, value, `one of ${words.map(show).join(', ')}`);
}

export function checkObject(value: unknown, what: string): asserts value is object {
  if (typeof value !== 'object' || value === null) refuse(what, value, 'an object');
}

export function checkArray(value: unknown, what: string): void {
  if (!Array.isArray(value)) refuse(what, value, 'an array');
}

export function checkNames(object: unknown, names: ReadonlySet<string>, what: string): void {
  checkObject(object, what);
  for (const name in object) {
    if (!names.has(name)) {
      const hint = names.has(camelCase(name)) ? `; it is spelt ${camelCase(name)}` : '';
      throw new AmbleError('invalid', `${what} has no property "${name}"${hint}`);
    }
  }
}
