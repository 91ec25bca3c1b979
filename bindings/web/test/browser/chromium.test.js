// The package and its page in headless Chromium, with real key and touch events. Screenshots go to build-web/.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { launch, serve, takeOverFrames } from '../../.tools/browser.mjs';
import { near, recording } from '../support.js';

const out = '../../build-web';
const [browser, site, checkout] = await Promise.all([launch(), serve(`${out}/page`), serve('.')]);
after(() => Promise.all([browser.close(), site.close(), checkout.close()]));

// Drawing in software is slow, so only the frames for screenshots are drawn. The game runs on all of them.
function drawOnlyWhenAsked() {
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced', 'clear']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...values) {
      if (window.drawing) draw.apply(this, values);
    };
  }
}

async function visit(t, device) {
  const page = await browser.newPage(device);
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on(
    'request',
    (request) =>
      /^(blob|data):/.test(request.url()) || request.url().startsWith(site.url) || faults.push(request.url()),
  );
  t.after(() => page.close());
  await page.addInitScript(takeOverFrames);
  await page.addInitScript(drawOnlyWhenAsked);
  await page.goto(site.url);
  await page.waitForFunction(() => drawFrame(0) > 0, null, { polling: 50 });

  /** Lets time pass, and gives what the page's readout says on each frame. */
  const play = (seconds) =>
    page.evaluate(
      (frames) =>
        Array.from({ length: frames }, () => {
          drawFrame(0.1);
          const text = (id) => document.getElementById(id).textContent;
          const [x, y, z] = text('feet').split(',').map(Number);
          return { mode: text('mode'), speed: parseFloat(text('speed')), coins: parseInt(text('score')), x, y, z };
        }),
      Math.round(seconds * 10),
    );
  return {
    page,
    faults,
    play,
    end: async (seconds) => (await play(seconds)).at(-1),
    async photograph(name) {
      await page.evaluate(() => ((window.drawing = true), drawFrame(0), (window.drawing = false)));
      const picture = await page.screenshot({ path: `${out}/${name}.png` });
      assert.ok(picture.length > 80_000, 'the picture is too plain to have a level in it');
    },
  };
}

function floorFile(changes = {}) {
  const corners = Buffer.from(new Float32Array([-9, 4, -9, 0, 4, 9, 9, 4, -9]).buffer);
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-9, 4, -9], max: [9, 4, 9] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${corners.toString('base64')}` }],
    ...changes,
  });
}

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent('#view', 'drop', { dataTransfer });
  await page.waitForFunction((name) => document.getElementById('message').textContent.includes(name), name, {
    polling: 20,
  });
  return page.textContent('#message');
}

test('a recorded run gives the native fingerprint in a page and in a worker, with no bundler', async () => {
  const page = await browser.newPage();
  const run = recording();
  await page.goto(`${checkout.url}package.json`);
  const found = await page.evaluate(async (run) => {
    const source = `
      import * as amble from '${location.origin}/dist/index.js';
      import { fingerprint } from '${location.origin}/test/replay.js';
      await amble.init();
      export const found = fingerprint(amble, ${JSON.stringify(run)});
      postMessage(found);`;
    const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    const worker = new Promise((onmessage, onerror) =>
      Object.assign(new Worker(url, { type: 'module' }), { onmessage, onerror }),
    );
    return [(await import(url)).found, (await worker).data];
  }, run);
  await page.close();
  assert.deepEqual(found, [run.fingerprint, run.fingerprint]);
});

test('on a desktop', async (t) => {
  const { page, faults, play, end, photograph } = await visit(t, { viewport: { width: 1100, height: 620 } });
  const { keyboard, mouse } = page;
  const click = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    await mouse.click(x + width / 2, y + height / 2);
  };

  await t.test('one key takes it up the stairs and the ladder', async () => {
    await keyboard.down('KeyW');
    const frames = await play(4.3);
    await keyboard.up('KeyW');
    assert.ok(frames.some(({ mode }) => mode === 'climb'));
    const top = await end(0.5);
    assert.deepEqual([top.mode, top.y], ['ground', 7]);
    assert.ok(top.coins >= 6);
  });

  await t.test('the mouse turns the view, and ahead is then the water', async () => {
    await keyboard.press('KeyR');
    await play(0.1);
    await mouse.move(500, 300);
    await mouse.down();
    await mouse.move(650, 300);
    await mouse.up();
    await keyboard.down('ArrowUp');
    assert.equal((await end(2.8)).mode, 'swim');
    await keyboard.up('ArrowUp');
  });

  await t.test('a gamepad moves it and jumps', async () => {
    await keyboard.press('KeyR');
    await page.evaluate(
      () => (navigator.getGamepads = () => [null, { axes: [-1, 0.1, 0, 0], buttons: [{ pressed: true }] }]),
    );
    const { mode, x } = await end(0.3);
    await page.evaluate(() => delete navigator.getGamepads);
    assert.ok(mode === 'air' && x < -0.5);
  });

  await t.test('the lift picks up whoever waits under it', async () => {
    await keyboard.press('KeyR');
    for (const [key, seconds] of [
      ['KeyW', 2.4],
      ['KeyA', 0.6],
      ['KeyW', 0.8],
    ]) {
      await keyboard.down(key);
      await play(seconds);
      await keyboard.up(key);
    }
    let last = await end(0.1);
    for (let waited = 0; waited < 8 && last.y < 4; waited++) last = await end(1);
    assert.ok(last.mode === 'ground' && last.y >= 4 && last.x < -2.5, JSON.stringify(last));
  });

  await t.test('tuning acts at once, is refused with a reason, and is copied', async () => {
    const type = async (name, text) => {
      await click(`.lil-controller:has(.lil-name:text-is("${name}")) input`);
      await keyboard.press('Control+A');
      await keyboard.insertText(text);
      await keyboard.press('Enter');
    };
    await click('#tune');
    await type('max step', '2');
    assert.match(await page.textContent('#message'), /^maxStep is 2, but must be less than height/);
    await type('speed', '3.5');
    await keyboard.press('KeyR');
    await keyboard.down('KeyW');
    assert.equal((await end(0.5)).speed, 3.5);
    await keyboard.up('KeyW');
    await page.evaluate(() => (document.getElementById('message').hidden = true));
    await photograph('desktop');
    for (const [language, wanted] of Object.entries({
      TOML: 'preset = "platformer"\nspeed = 3.5\n',
      C: 'NULL);\ndesc.speed = 3.5f;\n',
      JavaScript: '  speed: 3.5,\n',
    })) {
      await click(`.lil-controller:has(.lil-name:text-is("${language}"))`);
      assert.ok((await page.textContent('#copied-text')).includes(wanted), language);
      await keyboard.press('Escape');
    }
  });

  await t.test('a dropped glTF becomes the level, and a bad one gets a message', async () => {
    assert.match(await drop(page, '<b>floor.gltf', floorFile()), /^<b>floor.gltf: 1 triangles?, 18 × 0 × 18 m/);
    assert.match(await drop(page, 'cut.gltf', floorFile().slice(0, 99)), /cut off/);
    assert.match(await drop(page, 'notes.txt', readFileSync('README.md', 'utf8')), /not glTF/);
    assert.match(await drop(page, 'empty.gltf', floorFile({ nodes: [{}] })), /no triangles/);
    assert.match(await drop(page, 'later.gltf', floorFile({ extensionsRequired: ['EXT_later'] })), /EXT_later/);
    assert.match(
      await drop(page, 'linked.gltf', floorFile({ buffers: [{ byteLength: 36, uri: `${checkout.url}far.bin` }] })),
      /needs "far.bin"/,
    );
    const { mode, y } = await end(0.5);
    assert.deepEqual([mode, y], ['ground', 4]);
  });

  assert.deepEqual(faults, []);
});

test('on a phone', async (t) => {
  const { page, faults, play, end, photograph } = await visit(t, {
    viewport: { width: 390, height: 760 },
    hasTouch: true,
    isMobile: true,
  });
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const middleOf = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return { id: 2, x: x + width / 2, y: y + height / 2 };
  };

  await t.test('one thumb moves it while the other jumps', async () => {
    await touch('touchStart', { id: 1, x: 90, y: 620 });
    await touch('touchMove', { id: 1, x: 90, y: 560 });
    await touch('touchStart', { id: 1, x: 90, y: 560 }, await middleOf('#jump'));
    const { mode, y, speed } = await end(0.3);
    await photograph('phone');
    await touch('touchEnd');
    assert.ok(mode === 'air' && y > 1.5 && speed === 7);
    assert.equal((await end(1)).speed, 0);
  });

  await t.test('it runs up a slope of the 2D level', async () => {
    const { x, y } = await middleOf('#show-2d');
    await page.touchscreen.tap(x, y);
    await page.waitForFunction(() => document.getElementById('show-2d').ariaPressed === 'true', null, { polling: 20 });
    await play(0.5);
    await touch('touchStart', { id: 1, x: 90, y: 620 });
    await touch('touchMove', { id: 1, x: 150, y: 620 });
    near(await end(1), { y: 6, z: 0, speed: 7 });
  });

  assert.deepEqual(faults, []);
});
