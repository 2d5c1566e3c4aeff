import { Context, estimateTokens } from './context.ts';
import type { Place, Role } from './ports.ts';
import type { Offers, Toolbox } from './toolbox.ts';

/** What the kernel keeps in memory for an open assignment. All of it can be made again after a restart. */
export class Desk {
  /** The assignment is being prepared, queues for its model, or waits to try again. */
  busy = false;
  retryTimer: NodeJS.Timeout | undefined;
  /** The input step for which the `prepare` hooks last ran. */
  preparedFor: string | undefined;
  /** Calls that the door is assessing. */
  readonly screening = new Set<string>();
  /** Calls that need no approval themselves, but come after one that does. */
  readonly deferred = new Set<string>();
  private offered: Offers | undefined;
  private built: Context | undefined;

  constructor(
    private readonly place: Place,
    readonly role: Role,
    private readonly toolbox: Toolbox,
  ) {}

  /** Fixed at first use, after `prepare` has had its chance to connect outside tools. */
  get tools(): Offers {
    this.offered ??= this.toolbox.offers(this.role);
    return this.offered;
  }

  context(): Context {
    if (!this.built || this.built.outdated) {
      this.built = new Context(this.place, estimateTokens(this.role.instructions) + this.tools.tokens);
    }
    this.built.update();
    return this.built;
  }

  forgetContext(): void {
    this.built = undefined;
  }
}
