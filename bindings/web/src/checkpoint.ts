import { BaseCharacter } from './base-character.js';
import { refuse } from './checks.js';
import { AmbleError } from './error.js';
import { heap } from './memory.js';
import { Resource, addressOf } from './resource.js';
import { c, check, error, putPacket, slotA, slotB, takePacket } from './wasm.js';

export function checkpointOrNull(checkpoint: Checkpoint | undefined, what: string): number {
  return checkpoint === undefined ? 0 : addressOf(checkpoint, Checkpoint, what);
}

/** A snapshot of a world: its characters, and the motion of its kinematic bodies. */
export class Checkpoint extends Resource {
  /** One character, to the bit, as it differs from a `baseline` that the reader has too. With none it stands alone. */
  encodeDelta<Vector>(character: BaseCharacter<Vector>, baseline?: Checkpoint): Uint8Array<ArrayBuffer> {
    if (!(character instanceof BaseCharacter)) refuse('character', character, 'a character');
    const count = c.amble_delta_encode(this.address, checkpointOrNull(baseline, 'baseline'), character.wideTag, slotA);
    if (count === 0)
      throw new AmbleError('notFound', `the checkpoint has no character with tag ${String(character.tag)}`);
    return takePacket(slotA, count);
  }

  /** Puts that character in place of its own. Returns whether they differed: if so, restore it and play forward. */
  applyDelta(packet: Uint8Array, baseline?: Checkpoint): boolean {
    check(
      c.amble_delta_apply(
        this.address,
        checkpointOrNull(baseline, 'baseline'),
        putPacket(slotA, packet),
        packet.length,
        slotB,
        error,
      ),
    );
    return heap.getUint32(slotB, true) !== 0;
  }

  /** @internal */
  protected destroy(address: number): void {
    c.amble_checkpoint_destroy(address);
  }
}
