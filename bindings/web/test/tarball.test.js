// The packed package, as a user gets it, in a project outside the checkout.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';

const project = mkdtempSync(join(tmpdir(), 'amble-'));
const write = (name, text) => writeFileSync(join(project, name), text);
const tool = (name) => resolve('node_modules/.bin', name);
const blocks = (page, language) =>
  [...readFileSync(page, 'utf8').matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))]
    .map(([, code]) => code)
    .join('');
const hello = blocks('README.md', 'js');

async function run(program, ...words) {
  try {
    return (await promisify(execFile)(program, words, { cwd: project })).stdout;
  } catch (error) {
    throw new Error(error.stdout + error.stderr, { cause: error });
  }
}

before(async () => {
  write('package.json', '{ "type": "module" }');
  await run('npm', 'install', '--offline', '--no-audit', resolve('../../build-web/amble-controller.tgz'));
});

after(() => rmSync(project, { recursive: true }));

test("the README's ten lines walk a character, with nothing else installed", async () => {
  assert.ok(hello.trim().split('\n').length <= 10);
  assert.equal(blocks('../../README.md', 'js'), hello);
  assert.deepEqual(
    readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.')),
    ['amble-controller'],
  );
  write('hello.js', hello);
  assert.equal(await run('node', 'hello.js'), 'x = 4.79\n');
});

test('a mistake in loading is explained', async () => {
  write('early.js', "import { World } from 'amble-controller'; new World();");
  write('lost.js', "import { init } from 'amble-controller'; await init(new URL('lost.wasm', import.meta.url));");
  await assert.rejects(run('node', 'early.js'), /await init\(\) first/);
  await assert.rejects(run('node', 'lost.js'), /cannot load amble.wasm from .*lost.wasm/);
});

test('its types pass tsc --strict, and catch mistakes', async () => {
  const mistakes = [
    'world.addCharacter({ jump_speed: 6 })',
    "world.addCharacter({ preset: 'ninja' })",
    "hero.view().mode === 'flying'",
    'hero.address',
  ];
  write('hello.ts', hello + mistakes.map((line) => `// @ts-expect-error\n${line};\n`).join(''));
  await run(tool('tsc'), '--strict', '--noEmit', '--target', 'es2022', '--module', 'nodenext', 'hello.ts');
});

test('Vite builds it, and takes the WebAssembly along, in under 200 kB gzipped', async (t) => {
  const whole = `
    import * as main from 'amble-controller';
    import * as three from 'amble-controller/three';
    globalThis.kept = [main, three];`;
  write('index.html', `<script type="module">${hello}${whole}</script>`);
  write('vite.config.js', "export default { base: './', build: { modulePreload: false } };");
  await run(tool('vite'), 'build');
  const [wasm, script] = readdirSync(join(project, 'dist/assets')).sort();
  assert.match(wasm, /^amble.*\.wasm$/);
  assert.equal(await run('node', join('dist/assets', script)), 'x = 4.79\n');

  const sizes = [wasm, script].map(
    (name) => gzipSync(readFileSync(join(project, 'dist/assets', name)), { level: 9 }).length,
  );
  t.diagnostic(`${sizes.join(' + ')} bytes gzipped`);
  assert.ok(sizes[0] + sizes[1] < 200_000, `the package is ${sizes.join(' + ')} bytes gzipped`);
});

test("the manual's code compiles and runs", async () => {
  for (const name of ['three', '@types'])
    symlinkSync(resolve('node_modules', name), join(project, 'node_modules', name));
  write('manual.ts', blocks('../../docs/web.md', 'ts'));
  await run(tool('tsc'), '--strict', '--skipLibCheck', '--target', 'es2022', '--module', 'nodenext', 'manual.ts');
  assert.match(await run('node', 'manual.js'), /^Float64Array\(300\)/);
});
