import { init } from 'amble-controller';
import { Stage } from './draw/stage.js';
import { Course } from './games/course.js';
import { DT, type Game } from './games/game.js';
import { OwnLevel } from './games/own-level.js';
import { Side } from './games/side.js';
import { Controls } from './ui/controls.js';
import { element, messageOf, setText, tell } from './ui/dom.js';
import { Tuning } from './ui/tuning.js';

// After a longer frame the game slows down, and does not fall further behind.
const LONGEST_FRAME = 0.25;

const canvas = element('view', HTMLCanvasElement);
const picker = element('files', HTMLInputElement);
const tuning = new Tuning();
const controls = new Controls(canvas);
let stage: Stage;
let game: Game | undefined;

function play(next: Game, tab: string): void {
  game?.group.removeFromParent();
  game?.dispose();
  game = next;
  stage.scene.add(game.group);
  tuning.show(game);
  for (const id of ['show-3d', 'show-2d', 'open']) element(id).ariaPressed = String(id === tab);
}

async function open(files: File[]): Promise<void> {
  if (files.length === 0) return;
  const main = files.find((file) => /\.(glb|gltf)$/i.test(file.name));
  try {
    if (!main) throw new Error('it is not glTF. Export the level as .glb or .gltf');
    const { readGltf } = await import('./ui/gltf.js');
    const level = new OwnLevel(await readGltf(main, files));
    play(level, 'open');
    tell(`${main.name}: ${level.summary}`);
  } catch (error) {
    tell(`Cannot use ${(main ?? files[0]).name}: ${messageOf(error)}`, true);
  }
}

function listen(): void {
  const click = (id: string, act: () => void): void => {
    element(id).addEventListener('click', (event) => {
      // Left on the button, the focus would take the next jump for a click.
      if (event.detail > 0) element(id).blur();
      act();
    });
  };
  click('show-3d', () => {
    play(new Course(), 'show-3d');
  });
  click('show-2d', () => {
    play(new Side(), 'show-2d');
  });
  click('open', () => {
    picker.click();
  });
  click('tune', () => (element('tune').ariaPressed = String(!element('panel').toggleAttribute('hidden'))));
  element('copied').addEventListener('close', () => {
    (document.activeElement as HTMLElement | null)?.blur();
  });
  picker.addEventListener('change', () => {
    void open([...(picker.files ?? [])]);
    picker.value = '';
  });
  addEventListener('dragover', (event) => {
    event.preventDefault();
  });
  addEventListener('drop', (event) => {
    event.preventDefault();
    void open([...(event.dataTransfer?.files ?? [])]);
  });
}

const readout = {
  mode: element('mode'),
  speed: element('speed'),
  feet: element('feet'),
  cost: element('cost'),
  score: element('score'),
};

function report({ look, after, coins, characters }: Game, milliseconds: number): void {
  setText(readout.mode, look.mode);
  setText(readout.speed, `${look.speed.toFixed(1)} m/s`);
  setText(
    readout.feet,
    after
      .toArray()
      .map((axis) => axis.toFixed(1))
      .join(', '),
  );
  setText(
    readout.cost,
    `${milliseconds.toFixed(2)} ms a tick${characters > 1 ? ` for ${String(characters)} characters` : ''}`,
  );
  setText(readout.score, coins ? `${String(coins.taken.size)} / ${String(coins.count)}` : '');
}

let last: number | undefined;
let owed = DT;
let cost = 0;

function frame(now: number): void {
  requestAnimationFrame(frame);
  if (!game) return;
  const seconds = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME);
  last = now;
  controls.beginFrame(seconds);
  for (owed += seconds; owed >= DT; owed -= DT) {
    const began = performance.now();
    try {
      game.tick(controls);
    } catch (error) {
      tell(messageOf(error), true);
      game.restart();
    }
    cost += 0.02 * (Math.min(performance.now() - began, 4 * cost + 1) - cost);
    controls.endTick();
  }
  game.draw(stage.camera, controls, owed / DT, seconds);
  controls.endFrame();
  stage.draw(game.look.feet, seconds);
  report(game, cost);
}

try {
  stage = new Stage(canvas);
  await init();
  if (location.hash === '#2d') play(new Side(), 'show-2d');
  else play(new Course(), 'show-3d');
  listen();
  requestAnimationFrame(frame);
} catch (error) {
  tell(`This page needs WebGL 2 and WebAssembly with SIMD. ${messageOf(error)}`, true);
}
