import { join } from 'node:path';
import type { Place } from '../../kernel/ports.ts';
import type { EndWatch } from '../../workspace/history/watches.ts';
import { entriesOf } from '../../workspace/names.ts';
import { Sandbox } from '../../workspace/sandbox/sandbox.ts';
import type { Workspaces } from '../../workspace/workspaces.ts';
import type { Audience } from './audience.ts';
import { confinementOf } from './confinement.ts';
import type { AgentLaunch } from './process.ts';

/** An agent's draft outlives its process, a failure and a restart, and goes when it is sealed or its memorial is erased. */
export function agentDrafts(home: string): string {
  return join(home, 'drafts', 'agents');
}

/** Where one agent works: its session, in a sandbox on a draft, or else under a watch for what it changes. */
export class Seat {
  private watch?: Promise<EndWatch>;

  /** Without a `place`, the workspace is a scratch folder whose changes nobody wants. */
  static async open(
    workspaces: Workspaces,
    name: string,
    launch: AgentLaunch,
    workspace: string,
    folder: string,
    place?: Place,
  ): Promise<Seat> {
    const { Audience } = await import('./audience.ts');
    const usual = workspaces.confinement(workspace);
    const bounds = workspaces.bounds(workspace);
    const sandbox = usual && (await Sandbox.open(bounds, folder, confinementOf(launch, bounds.workspace, usual)));
    const drafts = usual?.access === 'draft';
    const beginWatch =
      place && !drafts
        ? () => workspaces.watches.begin(place.memorial, { assignment: place.assignment.id })
        : undefined;
    return new Seat(new Audience(name, { ...launch, sandbox }, bounds.workspace), sandbox, drafts, beginWatch);
  }

  private constructor(
    readonly audience: Audience,
    readonly sandbox: Sandbox | undefined,
    readonly drafts: boolean,
    private readonly beginWatch: (() => Promise<EndWatch>) | undefined,
  ) {}

  get hasDrafted(): boolean {
    return this.sandbox?.plan.overlays.some(({ upper }) => entriesOf(upper, '').size > 0) ?? false;
  }

  /** Call it before the agent is let go on. */
  async wake(): Promise<void> {
    this.watch ??= this.beginWatch?.();
    await this.watch;
  }

  /** While the agent waits, what changes is someone else's work. */
  async rest(): Promise<void> {
    const { watch } = this;
    this.watch = undefined;
    await (await watch?.catch(() => undefined))?.();
  }

  async close(keepDraft: boolean): Promise<void> {
    await this.audience.close();
    await this.rest();
    await (keepDraft && this.hasDrafted ? this.sandbox?.release() : this.sandbox?.close());
  }
}
