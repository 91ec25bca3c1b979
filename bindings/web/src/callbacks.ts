// The game's functions, as the library calls them. An exception must not unwind the library's stack, so it is kept
// here, and thrown once the library has returned.

export interface Callbacks {
  enter?(tick: number): void;
  step?(tick: number): void;
  exit?(tick: number): void;
  height?(x: number, z: number): number;
}

const registered = new Map<number, Callbacks>();
let lastUser = 0;
let thrown: { exception: unknown } | undefined;

/** Whether one of the game's functions is running, in the middle of a call of the library's. */
export let inCallback = false;

/** Returns what the library is to pass back as `user`. */
export function register(callbacks: Callbacks): number {
  registered.set(++lastUser, callbacks);
  return lastUser;
}

export function unregister(user: number): void {
  registered.delete(user);
}

export function throwWhatWasKept(): void {
  if (thrown && !inCallback) {
    const { exception } = thrown;
    thrown = undefined;
    throw exception;
  }
}

function guarded(phase: 'enter' | 'step' | 'exit'): (user: number, tick: number) => void {
  return (user, tick) => {
    inCallback = true;
    try {
      registered.get(user)?.[phase]?.(tick);
    } catch (exception) {
      thrown ??= { exception };
    }
    inCallback = false;
  };
}

export const callbackImports = {
  enter: guarded('enter'),
  step: guarded('step'),
  exit: guarded('exit'),
  // A mode's move may ask for heights, so this one can be inside another.
  height(user: number, x: number, z: number): number {
    const outer = inCallback;
    inCallback = true;
    try {
      const height = registered.get(user)?.height?.(x, z);
      return typeof height === 'number' ? height : NaN;
    } catch (exception) {
      thrown ??= { exception };
      return NaN;
    } finally {
      inCallback = outer;
    }
  },
};
