// The panel that tunes the hero while it moves. Its rows come from the table of keys.
import { keys, presets, type Key, type Keys } from 'amble-controller';
import GUI, { type Controller } from 'lil-gui';
import type { Game } from '../games/game.js';
import { languages } from './copy.js';
import { element, messageOf, tell } from './dom.js';

const OWN = 'this level';
const favourites = ['shape', 'speed', 'acceleration', 'jumpSpeed', 'gravityScale', 'airJumps', 'maxStep', 'maxClimb'];
const hidden = ['kind', 'plane'];

// The table's ranges are what the library can take. A slider covers what a game would.
const sliderEnds: Record<string, number | undefined> = {
  m: 3,
  'm/s': 25,
  'm/s²': 200,
  s: 2,
  '°': 89,
  '°/s': 2000,
  ticks: 30,
  N: 5000,
  '': 6,
};

const label = (key: Key): string => key.nativeName.replaceAll('_', ' ');

export class Tuning {
  #gui: GUI | undefined;
  #game!: Game;
  #values!: Keys;
  #usual!: Keys;
  #refreshers: (() => void)[] = [];

  show(game: Game): void {
    this.#gui?.destroy();
    this.#game = game;
    this.#usual = game.world.defaults();
    this.#refreshers = [];
    const gui = (this.#gui = new GUI({ container: element('panel') }));
    // Otherwise the keys would go on to work the last widget, and not the hero.
    gui.onFinishChange(() => {
      (document.activeElement as HTMLElement | null)?.blur();
    });

    const own = { preset: game.preset, values: game.hero.describe() };
    const choice = { name: OWN, last: OWN };
    const menu = gui.add(choice, 'name', [OWN, ...presets, 'defaults']).name('preset');
    menu.onChange((name: string) => {
      const preset = presets.find((each) => each === name);
      const chosen = name === OWN ? own : { preset, values: game.world.defaults(preset) };
      if (this.#change(chosen.values)) [game.preset, choice.last] = [chosen.preset, name];
      else choice.name = choice.last;
    });
    for (const name of favourites) for (const key of keys()) if (key.name === name) this.#addRow(gui, key);

    const copy = gui.addFolder('Copy as');
    copy.domElement.classList.add('row');
    for (const [name, write] of Object.entries(languages)) {
      const lines = (): string[] =>
        write({ values: game.hero.describe(), preset: game.preset, defaults: (preset) => game.world.defaults(preset) });
      copy.add({ [name]: () => void offer(name, lines().join('\n')) }, name);
    }

    const rest = keys().filter((key) => !favourites.includes(key.name) && !hidden.includes(key.name));
    for (const group of new Set(rest.map((key) => key.group))) {
      const folder = gui.addFolder(group).close();
      for (const key of rest) if (key.group === group) this.#addRow(folder, key);
    }
    this.#refresh();
  }

  #refresh(): void {
    this.#values = this.#game.hero.describe();
    for (const refresh of this.#refreshers) refresh();
  }

  #change(changes: Partial<Keys>): boolean {
    try {
      this.#game.tune(changes);
      return true;
    } catch (error) {
      tell(messageOf(error), true);
      return false;
    } finally {
      this.#refresh();
    }
  }

  #addRow(gui: GUI, key: Key): void {
    if (key.type === 'pair') {
      ['away', 'up'].forEach((part, index) => {
        const pair = (): number[] => this.#values[key.name] as number[];
        this.#addWidget(
          gui,
          key,
          () => pair()[index],
          (value) => pair().map((old, at) => (at === index ? value : old)),
        ).name(`${label(key)} ${part}`);
      });
    } else {
      this.#addWidget(
        gui,
        key,
        () => this.#values[key.name],
        (value) => value,
      );
    }
  }

  #addWidget(gui: GUI, key: Key, read: () => unknown, whole: (value: unknown) => unknown): Controller {
    const row = { value: key.type === 'bool' ? false : key.type === 'word' ? key.words[0] : key.min };
    const usual = this.#usual[key.name];
    const end = Math.min(key.max, Math.max(sliderEnds[key.unit] ?? 20, 2 * (typeof usual === 'number' ? usual : 0)));
    const step = key.type === 'count' || end > 50 ? 1 : end > 10 ? 0.1 : 0.01;
    const widget =
      key.type === 'bool'
        ? gui.add(row, 'value')
        : key.type === 'word'
          ? gui.add(
              row,
              'value',
              key.words.filter((word) => word !== 'dynamic'),
            )
          : gui.add(row, 'value', key.min < step ? 0 : key.min, end, step);
    widget.name(label(key)).onChange((value: unknown) => this.#change({ [key.name]: whole(value) }));
    widget.domElement.title = key.help + (key.unit ? ` (${key.unit})` : '');

    const given = Object.assign(document.createElement('input'), {
      type: 'checkbox',
      ariaLabel: `Give ${label(key)} a value`,
    });
    given.addEventListener('change', () =>
      this.#change({ [key.name]: given.checked ? (row.value === key.min ? end / 3 : row.value) : null }),
    );
    if (key.optional) widget.$widget.prepend(given);
    this.#refreshers.push(() => {
      const value = read() as typeof row.value | null;
      row.value = value ?? row.value;
      given.checked = value !== null;
      widget.updateDisplay().domElement.classList.toggle('none', value === null);
    });
    return widget;
  }
}

async function offer(language: string, text: string): Promise<void> {
  element('copied-title').textContent = `As ${language}`;
  element('copied-text').textContent = text;
  element('copied', HTMLDialogElement).showModal();
  try {
    await navigator.clipboard.writeText(text);
    element('copied-title').textContent = `Copied as ${language}`;
  } catch {
    getSelection()?.selectAllChildren(element('copied-text'));
  }
}
