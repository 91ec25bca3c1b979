// Usage: race.mjs [LEVEL.obj...]
// Runs bench/ in Chromium, and prints its tables.
import { readFileSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { launch, serve } from './browser.mjs';

declare const race: (obj?: string) => Promise<{ name: string; microseconds: number; metres: number }[]>;

const files = process.argv.slice(2);
const levels =
  files.length === 0
    ? [{ name: 'town', obj: undefined }]
    : files.map((file) => ({ name: parse(file).name, obj: readFileSync(resolve('../..', file), 'utf8') }));
const row = (cells: string[]): void => {
  console.log(`| ${cells.join(' | ')} |`);
};

const [server, browser] = await Promise.all([serve('../../build-web/bench'), launch()]);
try {
  const page = await browser.newPage();
  page.on('pageerror', console.error);
  console.log(`Chromium ${browser.version()}: microseconds for one character's tick, and (metres walked)\n`);
  let product = 1;
  for (const level of levels) {
    // A fresh page frees the last level, which Jolt's fixed heap needs.
    await page.goto(server.url);
    await page.waitForFunction(() => 'race' in globalThis, null, { timeout: 120000 });
    const results = await page.evaluate((obj) => race(obj), level.obj);
    const lead = Math.min(...results.slice(2).map((peer) => peer.microseconds)) / results[0].microseconds;
    product *= lead;
    if (level === levels[0]) row(['Level', ...results.map(({ name }) => name), 'Fastest peer ÷ crowd']);
    row([
      level.name,
      ...results.map(({ microseconds, metres }) => `${microseconds.toPrecision(3)} (${metres.toFixed(0)})`),
      lead.toFixed(1),
    ]);
  }
  console.log(
    `\nAs the geometric mean, Amble is ${(product ** (1 / levels.length)).toFixed(1)} times as fast as the fastest peer.`,
  );
} finally {
  await Promise.all([server.close(), browser.close()]);
}
