import type { Court } from '../court.ts';
import { runCommand } from './commands/run.ts';
import { Store } from './history/store.ts';
import { warmUp } from './sandbox/plan.ts';
import type { Workspaces } from './workspaces.ts';

const LIMITS = { timeoutMs: 5000, outputLength: 100 };
/** Each command looks for itself at what has changed, so a run of edicts warms once. */
const STAYS_WARM_MS = 10_000;

/** A process's first command also pays for compiling the code that runs it. One that does nothing pays instead. */
let rehearsal: Promise<unknown> | undefined;

/** Does what a workspace's first command would wait for, while the model still thinks. */
export class Warming {
  private readonly warmed = new Set<string>();
  private readonly closing = new AbortController();

  constructor(
    private readonly court: Court,
    private readonly workspaces: Workspaces,
  ) {}

  /** With an edict, a command is likely to follow. */
  async warm(workspace: string, edictId?: string): Promise<void> {
    if (!this.court.settings.current.commands.sandbox) return;
    const key = `${workspace}\0${Boolean(edictId)}`;
    if (this.warmed.has(key)) return;
    this.warmed.add(key);
    try {
      await warmUp(this.workspaces.bounds(workspace));
      if (edictId && !this.closing.signal.aborted) await this.rehearse(workspace, edictId);
    } catch {
      // The command that needs it says what is wrong.
    } finally {
      setTimeout(() => this.warmed.delete(key), STAYS_WARM_MS).unref();
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    await rehearsal?.catch(() => {});
  }

  private async rehearse(workspace: string, edictId: string): Promise<void> {
    const { home, settings } = this.court;
    const sandbox = this.workspaces.confinement(workspace);
    if (sandbox?.access !== 'draft' || settings.current.queue) return;
    const job = { command: 'true', workspace, limits: LIMITS, sandbox, variables: [] };
    const effect = { id: 'rehearsal', signal: this.closing.signal, stream() {} };
    rehearsal ??= runCommand(home, job, effect, Store.of(home, edictId));
    await rehearsal;
  }
}
