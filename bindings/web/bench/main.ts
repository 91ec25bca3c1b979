import { ambleCrowd, ambleSingly } from './amble.js';
import { jolt } from './peers/jolt.js';
import { physx } from './peers/physx.js';
import { rapier } from './peers/rapier.js';
import { race } from './race.js';

const sides = { 'Amble, a crowd': ambleCrowd, 'Amble, singly': ambleSingly, PhysX: physx, Jolt: jolt, Rapier: rapier };

// For tools/race.mts.
Object.assign(globalThis, { race: (obj?: string) => race(sides, obj) });
