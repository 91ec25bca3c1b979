// Writes src/generated/library.ts: all that the package knows of the library's functions, structs, constants and keys.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { functions, macros, type Declared } from './headers.mjs';
import { declareKeys } from './keys.mjs';
import { exported, layouts } from './library.mjs';
import type { Declarations } from './spelling.mjs';
import { declareStructs } from './structs.mjs';

const valueType = (type: string): string => ({ void: 'void', uint64_t: 'bigint' })[type] ?? 'number';

// WebAssembly passes a struct by its address, and writes one that is returned to an address that comes first.
function signatureOf({ name, result, parameters }: Declared): string {
  const list = parameters.map((parameter) => `${parameter.name}: ${valueType(parameter.type)}`);
  return layouts.some((layout) => layout.name === result)
    ? `  ${name}(${['result: number', ...list].join(', ')}): void;\n`
    : `  ${name}(${list.join(', ')}): ${valueType(result)};\n`;
}

const declarations: Declarations = new Map();
const signatures = new Set(functions.filter(({ name }) => exported.has(name)).map(signatureOf));
declarations.set('Functions', `interface Functions {\n${[...signatures].join('')}}`);
for (const { name, value } of macros) declarations.set(name, `const ${name} = ${value};`);
declareStructs(declarations);
declareKeys(declarations);

// Only what the package names is written, with what that names in turn.
const wordsIn = (text: string): string[] => text.replace(/\/\*\*.*?\*\/|\/\/.*/g, '').match(/\w+/g) ?? [];
const sources = readdirSync('src').filter((file) => file.endsWith('.ts'));
const named = new Set(sources.flatMap((file) => wordsIn(readFileSync(`src/${file}`, 'utf8'))));
for (const name of named) for (const word of wordsIn(declarations.get(name) ?? '')) named.add(word);

const body = [...declarations].filter(([name]) => named.has(name)).map(([, text]) => `export ${text}\n`);
mkdirSync('src/generated', { recursive: true });
writeFileSync(
  'src/generated/library.ts',
  `// Written by tools/generate.mts, from the library and its headers.
import { asBit, asWhole, asWord, checkNames, refuse } from '../checks.js';
import { getId, heap, setFlag, setId } from '../memory.js';

${body.join('\n')}`,
);
