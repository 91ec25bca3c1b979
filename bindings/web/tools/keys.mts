// The type of a character's keys, with their help, from the table of fields.
import { enumWith } from './headers.mjs';
import { fields, presets } from './library.mjs';
import { camel, doc, type Declarations } from './spelling.mjs';

const constants = [...enumWith('AMBLE_FIELD_FLOAT'), ...enumWith('AMBLE_FIELD_OPTIONAL')];
const union = (words: string[]): string => words.map((word) => `'${word}'`).join(' | ');
const valueOf = (name: string): number => constants.find((each) => each.name === `AMBLE_FIELD_${name}`)?.value ?? NaN;

function propertyOf({ name, help, type, flags, unit, min, max, words, standard }: (typeof fields)[number]): string {
  const optional = (flags & valueOf('OPTIONAL')) !== 0;
  const range = ` From ${String(min)} to ${`${String(max)} ${unit}`.trim()}.`;
  const [spelt, limits, initial] =
    type === valueOf('WORD')
      ? [union(words), '', words[standard]]
      : type === valueOf('BOOL')
        ? ['boolean', '', standard !== 0]
        : type === valueOf('PAIR')
          ? ['[number, number]', range, [standard, standard]]
          : ['number', range, optional && standard === -1 ? null : standard];
  const sentence = help[0].toUpperCase() + help.slice(1).replace(/\bnone\b/, '`null`');
  return `${doc(`${sentence}.${limits} @default ${JSON.stringify(initial)}`)}  ${camel(name)}: ${spelt}${optional ? ' | null' : ''};\n`;
}

export function declareKeys(into: Declarations): void {
  into.set('Keys', `interface Keys {\n${fields.map(propertyOf).join('')}}`);
  into.set('Preset', `type Preset = ${union(presets)};`);
  into.set('presets', `const presets: readonly Preset[] = ${JSON.stringify(presets)};`);
}
