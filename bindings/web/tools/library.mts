// What the library says of itself: its layouts, its table of fields and its presets.
import { readFileSync } from 'node:fs';

export interface Member {
  name: string;
  type: string;
  offset: number;
}

export interface Layout {
  name: string;
  bytes: number;
  members: Member[];
}

const module = new WebAssembly.Module(readFileSync('../../build-web/described.wasm'));
const imports: Record<string, WebAssembly.ModuleImports> = {};
for (const wanted of WebAssembly.Module.imports(module)) (imports[wanted.module] ??= {})[wanted.name] = () => 0;

const { exports } = new WebAssembly.Instance(module, imports);
const c = exports as Record<string, (...values: number[]) => number>;
const heap = Buffer.from((exports.memory as WebAssembly.Memory).buffer);
const word = (at: number): number => heap.readUInt32LE(at);
const text = (at: number): string => heap.toString('utf8', at, heap.indexOf(0, at));

function untilNull(at: (index: number) => number): number[] {
  const found: number[] = [];
  while (at(found.length) !== 0) found.push(at(found.length));
  return found;
}

const shipped = new WebAssembly.Module(readFileSync('dist/amble.wasm'));
export const exported = new Set(WebAssembly.Module.exports(shipped).map(({ name }) => name));

// amble_layout and amble_member can never change, and every member of theirs takes four bytes here.
export const layouts: Layout[] = untilNull(c.amble_layout_at).map((at) => ({
  name: text(word(at)),
  bytes: word(at + 12),
  members: Array.from({ length: word(at + 8) }, (_, index) => word(at + 4) + 16 * index).map((member) => ({
    name: text(word(member)),
    type: text(word(member + 4)),
    offset: word(member + 8),
  })),
}));

function offsetInField(name: string): number {
  const member = layouts.find((layout) => layout.name === 'amble_field')?.members.find((each) => each.name === name);
  if (!member) throw new Error(`amble_field has no ${name}`);
  return member.offset;
}

export const fields = untilNull((index) => c.amble_character_field_within(index, 0xffff)).map((at) => {
  const whole = (name: string): number => word(at + offsetInField(name));
  const float = (name: string): number => Number(heap.readFloatLE(at + offsetInField(name)).toPrecision(7));
  return {
    name: text(whole('name')),
    unit: text(whole('unit')),
    help: text(whole('help')),
    words: whole('words') === 0 ? [] : untilNull((index) => word(whole('words') + 4 * index)).map(text),
    type: whole('type'),
    flags: whole('flags'),
    min: float('min'),
    max: float('max'),
    standard: float('standard'),
  };
});

export const presets = untilNull(c.amble_preset_name).map(text);
