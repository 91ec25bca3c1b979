// Plays the page to a script, and writes the README's animation.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { launch, serve, takeOverFrames } from './browser.mjs';

const RATE = 20;
const FRAMES = 136;
const folder = '../../build-web/film';

// By frame, the keys that go down (+) and up (-).
const script: Record<number, string[] | undefined> = {
  0: ['+KeyW'],
  36: ['+Space'],
  42: ['-Space'],
  44: ['+Space'],
  51: ['-Space'],
  72: ['-KeyW', '+KeyD'],
  78: ['+Space'],
  84: ['-Space', '+KeyE'],
  85: ['-KeyE'],
  91: ['+KeyS', '+Space'],
  108: ['-KeyD', '-Space'],
  122: ['-KeyS', '+KeyD'],
};

mkdirSync(folder, { recursive: true });
const [server, browser] = await Promise.all([serve('../../build-web/page'), launch()]);
try {
  const page = await browser.newPage({ viewport: { width: 640, height: 300 } });
  page.setDefaultTimeout(120000);
  await page.addInitScript(takeOverFrames);
  await page.goto(server.url);
  await page.addStyleTag({ content: 'body > :not(canvas) { display: none !important }' });
  await page.waitForFunction(() => drawFrame(0) > 0, null, { polling: 50 });
  const pictures = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    for (const key of script[frame] ?? []) await page.keyboard[key.startsWith('+') ? 'down' : 'up'](key.slice(1));
    await page.evaluate((seconds) => drawFrame(seconds), 1 / RATE);
    pictures.push(`${folder}/${String(frame)}.png`);
    await page.screenshot({ path: pictures[frame] });
  }
  const settings = `-kmax 0 -lossy -q 22 -m 5 -d ${String(1000 / RATE)}`.split(' ');
  execFileSync('img2webp', [...settings, ...pictures, '-o', '../../docs/amble.webp']);
} finally {
  await Promise.all([server.close(), browser.close()]);
}
