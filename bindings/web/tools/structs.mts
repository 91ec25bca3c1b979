// For each struct: a type, its offsets, and functions that make, read and write it as a plain object.
import { commentOnMember, enumWith } from './headers.mjs';
import { layouts, type Layout, type Member } from './library.mjs';
import { camel, doc, typeName, type Declarations } from './spelling.mjs';

interface Property {
  name: string;
  comment: string;
  type: string;
  blank: string;
  read: string;
  write: string;
}

// Types that are words in JavaScript, each with one of its constants and their prefix.
const worded: Record<string, [string, string] | undefined> = {
  amble_status: ['AMBLE_OK', 'AMBLE_'],
  amble_mode: ['AMBLE_MODE_AIR', 'AMBLE_MODE_'],
  amble_body_kind: ['AMBLE_BODY_FIXED', 'AMBLE_BODY_'],
  amble_shape: ['AMBLE_SHAPE_BOX', 'AMBLE_SHAPE_'],
  amble_field_type: ['AMBLE_FIELD_FLOAT', 'AMBLE_FIELD_'],
  amble_event_type: ['AMBLE_EVENT_JUMPED', 'AMBLE_EVENT_'],
};

// Would hide the browser's own, or the package's classes.
const renamed: Record<string, string | undefined> = {
  amble_event: 'WorldEvent',
  amble_camera: 'CameraState',
  amble_tick: 'TickState',
};
const nameOf = (record: string): string => renamed[record] ?? typeName(record);
const isSized = (layout: Layout): boolean => layout.members[0].name === 'size';
const layoutOf = (type: string): Layout | undefined => layouts.find((layout) => layout.name === type);

function accessOf(
  { type }: Member,
  at: string,
  name: string,
  comment: string,
): Omit<Property, 'name' | 'comment'> | undefined {
  const [from, label] = [`from.${name}`, `'${name}'`];
  const plain = (js: string, blank: string, value: string, write: string) => ({
    type: js,
    blank,
    read: `to.${name} = ${value}`,
    write,
  });
  const float = `heap.getFloat32(${at}, true)`;
  const whole = `heap.getUint32(${at}, true)`;
  // Passed to a function that is not inlined, a number is boxed, which is garbage.
  const number = `typeof ${from} === 'number' ? ${from} : refuse(${label}, ${from}, 'a number')`;
  const inner = nameOf(type);
  if (type === 'float' && comment.includes('AMBLE_NONE')) {
    return plain(
      'number | null',
      'null',
      `${float} === -1 ? null : ${float}`,
      `heap.setFloat32(${at}, ${from} === null ? -1 : ${number}, true)`,
    );
  }
  if (type === 'float') return plain('number', '0', float, `heap.setFloat32(${at}, ${number}, true)`);
  if (type === 'double')
    return plain('number', '0', `heap.getFloat64(${at}, true)`, `heap.setFloat64(${at}, ${number}, true)`);
  if (type === 'uint32_t')
    return plain('number', '0', whole, `heap.setUint32(${at}, asWhole(${from}, ${label}), true)`);
  if (type === 'uint64_t') return plain('number', '0', `getId(${at})`, `setId(${at}, ${from}, ${label})`);
  if (type === 'amble_bool')
    return plain('boolean', 'false', `${whole} !== 0`, `heap.setUint32(${at}, asBit(${from}, ${label}), true)`);
  if (worded[type]) {
    const value = `${inner}Words[${whole}]${type === 'amble_event_type' ? ` ?? ${whole}` : ''}`;
    return plain(
      inner,
      `${inner}Words[0]`,
      value,
      `heap.setUint32(${at}, asWord(${from}, ${inner}Words, ${label}), true)`,
    );
  }
  // Pointers and arrays are left to the code that knows what they mean.
  const layout = layoutOf(type);
  if (!layout || propertiesOf(layout).length === 0) return undefined;
  return {
    type: inner,
    blank: `new${inner}()`,
    read: `to.${name} = read${inner}(${at}, to.${name})`,
    write: `write${inner}(${at}, ${from}, ${label})`,
  };
}

function flagsAt(at: string, first: string): Property[] {
  return enumWith(first).map(({ name: constant, value, comment }) => {
    const name = camel(constant.replace(/^AMBLE_[A-Z]+_/, ''));
    const read = `to.${name} = (heap.getUint32(${at}, true) & ${String(value)}) !== 0`;
    return {
      name,
      comment,
      type: 'boolean',
      blank: 'false',
      read,
      write: `setFlag(${at}, ${String(value)}, from.${name}, '${name}')`,
    };
  });
}

// A body's pose and its flags are spread out among its other properties.
function propertiesOf(layout: Layout, base = 0): Property[] {
  return layout.members.slice(isSized(layout) ? 1 : 0).flatMap((member) => {
    const at = `at + ${String(base + member.offset)}`;
    const pose = member.name === 'pose' && layoutOf(member.type);
    if (pose) return propertiesOf(pose, member.offset);
    if (member.name === 'flags' && /(body_desc|tile_kind)$/.test(layout.name)) return flagsAt(at, 'AMBLE_BODY_ONE_WAY');
    if (member.name === 'flips') return flagsAt(at, 'AMBLE_TILE_FLIP_X');
    const [name, comment] = [camel(member.name), commentOnMember(layout.name, member.name)];
    const access = accessOf(member, at, name, comment);
    return access ? [{ name, comment, ...access }] : [];
  });
}

// A vector must be whole. Of anything larger, what is left out stays as it was.
function writerOf(layout: Layout, name: string, properties: Property[]): string {
  const names = properties.map((property) => property.name);
  if (names[0] === 'x') {
    const wrong = ['!from', ...names.map((axis) => `typeof from.${axis} !== 'number'`)].join(' || ');
    const setter = layout.members[0].type === 'double' ? 'setFloat64' : 'setFloat32';
    const lines = layout.members.map(
      (axis) => `  heap.${setter}(at + ${String(axis.offset)}, from.${axis.name}, true);\n`,
    );
    return `(at: number, from: ${name}, what: string): number {\n  if (${wrong}) refuse(what, from, '{ ${names.join(', ')} }');\n${lines.join('')}`;
  }
  const lines = properties.map((property) => `  if (from.${property.name} !== undefined) ${property.write};\n`);
  return `(at: number, from: Partial<${name}>, what: string): number {\n  checkNames(from, ${name}Names, what);\n${lines.join('')}`;
}

function declareStruct(layout: Layout, into: Declarations): void {
  const name = nameOf(layout.name);
  const properties = propertiesOf(layout);
  const each = (line: (property: Property) => string): string => properties.map(line).join('');
  const offsets = layout.members.map((member) => `${camel(member.name)}: ${String(member.offset)}`);
  into.set(name, `interface ${name} {\n${each((p) => `${doc(p.comment)}  ${p.name}: ${p.type};\n`)}}`);
  into.set(
    `${name}Layout`,
    `const ${name}Layout = { sizeOf: ${String(layout.bytes)}, ${offsets.join(', ')} } as const;`,
  );
  into.set(
    `${name}Names`,
    `const ${name}Names = new Set<string>([${properties.map((p) => `'${p.name}'`).join(', ')}]);`,
  );
  into.set(`new${name}`, `function new${name}(): ${name} {\n  return {${each((p) => ` ${p.name}: ${p.blank},`)} };\n}`);
  into.set(
    `read${name}`,
    `function read${name}(at: number, to: ${name} = new${name}()): ${name} {\n${each((p) => `  ${p.read};\n`)}  return to;\n}`,
  );
  into.set(`write${name}`, `function write${name}${writerOf(layout, name, properties)}  return at;\n}`);
}

function declareWords(type: string, first: string, prefix: string, into: Declarations): void {
  const name = typeName(type);
  const words: string[] = [];
  for (const constant of enumWith(first).filter((each) => each.name !== 'AMBLE_EVENT_OWN')) {
    words[constant.value] = `'${camel(constant.name.slice(prefix.length))}'`;
  }
  into.set(`${name}Words`, `const ${name}Words = [${words.join(', ')}] as const;`);
  into.set(name, `type ${name} = ${words.join(' | ')}${type === 'amble_event_type' ? ' | number' : ''};`);
}

/** Constants that stay numbers, since they go into typed arrays. */
function declareNumbers(name: string, first: string, prefix: string, into: Declarations): void {
  const lines = enumWith(first).map(
    (each) => `${doc(each.comment)}  '${camel(each.name.slice(prefix.length))}': ${String(each.value)},\n`,
  );
  into.set(name, `const ${name} = {\n${lines.join('')}} as const;`);
}

export function declareStructs(into: Declarations): void {
  for (const [type, found] of Object.entries(worded)) if (found) declareWords(type, ...found, into);
  for (const layout of layouts.filter((each) => propertiesOf(each).length > 0)) declareStruct(layout, into);
  declareNumbers('Tile', 'AMBLE_TILE_EMPTY', 'AMBLE_TILE_', into);
  declareNumbers('FieldFlag', 'AMBLE_FIELD_OPTIONAL', 'AMBLE_FIELD_', into);
  declareNumbers('Button', 'AMBLE2_JUMP', 'AMBLE2_', into);
}
