// A character's tuning, as source to paste.
import { keys, type Key, type Keys, type Preset } from 'amble-controller';

export interface Tuned {
  values: Keys;
  preset: Preset | undefined;
  defaults(preset?: Preset): Keys;
}

type Change = [key: Key, value: Keys[keyof Keys]];

function changesOf(tuned: Tuned): { preset: Preset | undefined; changes: Change[] } {
  const over = (base: Keys): Change[] =>
    keys()
      .filter(({ name }) => String(tuned.values[name]) !== String(base[name]))
      .map((key) => [key, tuned.values[key.name]]);
  const changes = over(tuned.defaults(tuned.preset));
  // TOML cannot take away a value that a preset gives.
  return changes.some(([, value]) => value === null)
    ? { preset: undefined, changes: over(tuned.defaults()) }
    : { preset: tuned.preset, changes };
}

const literal = (value: unknown): string => JSON.stringify(value).replace(',', ', ');

function toml(tuned: Tuned): string[] {
  const { preset, changes } = changesOf(tuned);
  return [
    '[object.character]',
    ...(tuned.values.kind === '2d' ? ['kind = "2d"'] : []),
    ...(preset ? [`preset = "${preset}"`] : []),
    ...changes.map(([key, value]) => `${key.nativeName} = ${literal(value)}`),
  ];
}

function assignments([{ nativeName, type }, value]: Change): string[] {
  const float = (number: number): string => String(number) + (Number.isInteger(number) ? '' : 'f');
  if (Array.isArray(value)) return value.map((part, index) => `desc.${nativeName}[${String(index)}] = ${float(part)};`);
  const text =
    typeof value === 'number'
      ? float(value)
      : type === 'word'
        ? `amble_${nativeName}_${String(value)}`.toUpperCase()
        : String(value);
  return [`desc.${nativeName} = ${text};`];
}

function c(tuned: Tuned): string[] {
  const { preset, changes } = changesOf(tuned);
  return [
    'amble_character_desc desc = amble_default_character();',
    ...(tuned.values.kind === '2d' ? ['desc.kind = AMBLE_KIND_2D;'] : []),
    ...(preset ? [`amble_character_preset(&desc, "${preset}", NULL);`] : []),
    ...changes.flatMap(assignments),
  ];
}

function javaScript(tuned: Tuned): string[] {
  const { preset, changes } = changesOf(tuned);
  return [
    'const hero = world.addCharacter({',
    ...(preset ? [`  preset: "${preset}",`] : []),
    ...changes.map(([key, value]) => `  ${key.name}: ${literal(value)},`),
    '});',
  ];
}

export const languages = { TOML: toml, C: c, JavaScript: javaScript };
