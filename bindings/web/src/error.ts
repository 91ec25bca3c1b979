import type { Status } from './generated/library.js';

/** All that Amble throws. The message names the cause, and a call that is refused changes nothing. */
export class AmbleError extends Error {
  override readonly name = 'AmbleError';

  constructor(
    readonly status: Status,
    message: string,
    options?: { cause: unknown },
  ) {
    super(message, options);
  }
}
