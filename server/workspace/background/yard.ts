import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { messageOf } from '../../errors.ts';
import { oneAtATime } from '../../waiting.ts';
import type { CommandJob } from '../commands/run.ts';
import type { Bounds } from '../paths.ts';
import { BackgroundCommand, type Keeper } from './command.ts';
import { Port } from './port.ts';
import { relayed } from './relay.ts';

const MAX_RUNNING = 8;
const MAX_PORTS = 32;
/** Changes that no call made, such as the user's own, are looked for this often, or in a tenth of the time. */
const LOOK_EVERY_MS = 1000;

export interface Entry {
  /** Of the call that started it. */
  id: string;
  text: string;
  command: BackgroundCommand;
  /** It goes on when the edict ends. */
  kept: boolean;
  /** How much of its output an official has been given. */
  read: number;
}

/** The background commands of one edict, which share their ports. */
export class Yard {
  entries: Entry[] = [];
  /** A port outlasts a pause in listening, as when a server restarts itself, so that its preview link stays good. */
  readonly ports = new Map<number, Port>();
  /** Not in the data folder, whose path may be too long for a socket's. */
  private readonly sockets = mkdtempSync(join(tmpdir(), 'vermilion-ports-'));
  private readonly inTurn = oneAtATime();
  private timer?: NodeJS.Timeout;
  private shown = '';
  private closed = false;

  constructor(private readonly changed: () => void) {}

  get running(): Entry[] {
    return this.entries.filter(({ command }) => !command.ending);
  }

  portsOf(command: BackgroundCommand): Port[] {
    return [...this.ports.values()].filter(({ owner }) => owner === command && !owner.ending);
  }

  /** A job in a network of its own gets the ports through the relay. Any other is on the network that they are on. */
  reaching(job: CommandJob): CommandJob {
    const ports = this.offeredTo(job);
    return ports.length > 0 ? relayed(job, this.sockets, ports) : job;
  }

  /** It takes the place of `earlier`, which has ended. */
  async start(
    id: string,
    bounds: Bounds,
    job: CommandJob,
    keep: () => Promise<Keeper>,
    earlier?: Entry,
  ): Promise<Entry> {
    await this.tend(false);
    return this.inTurn(async () => {
      if (this.closed) throw new Error('The edict has ended.');
      if (this.running.length >= MAX_RUNNING)
        throw new Error(`${MAX_RUNNING} commands already run in the background. Stop one with command_output.`);
      const keeper = await keep();
      const through = relayed(job, this.sockets, this.offeredTo(job), true);
      const command = await BackgroundCommand.start(bounds, through, keeper).catch(async (error) => {
        await keeper.end(undefined, false);
        throw error;
      });
      const entry = { id, text: job.command, command, kept: earlier?.kept ?? false, read: 0 };
      const ended = this.entries.filter((other) => other.command.ending && other !== earlier).slice(-MAX_RUNNING);
      this.entries = [...ended, ...this.running, entry];
      void command.gone.then(() => this.tend(false));
      this.lookLater(LOOK_EVERY_MS);
      return entry;
    });
  }

  /** Finds new ports and output and, with `follow`, shows each command what has changed in the workspace. */
  tend(follow: boolean): Promise<void> {
    return this.inTurn(async () => {
      for (const [number, port] of this.ports) if (port.owner.ending && this.ports.delete(number)) port.close();
      for (const { command } of this.running) await this.tendOne(command, follow);
      const states = this.entries.map(({ id, kept, command }) => [id, kept, command.ending, command.length]);
      const now = JSON.stringify([states, [...this.ports.keys()]]);
      if (now !== this.shown) this.changed();
      this.shown = now;
    });
  }

  async close(why: Sentence): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    // Once at once, and once for a command that was just starting.
    const stopAll = (): Promise<unknown> => Promise.all(this.entries.map(({ command }) => command.stop(why)));
    await Promise.all([stopAll(), this.inTurn(stopAll)]);
    await this.tend(false);
    rmSync(this.sockets, { recursive: true, force: true });
  }

  private offeredTo({ sandbox }: CommandJob): number[] {
    return sandbox && process.platform === 'linux' ? [...this.ports.keys()] : [];
  }

  private async tendOne(command: BackgroundCommand, follow: boolean): Promise<void> {
    const others = [...this.ports].flatMap(([number, { owner }]) => (owner === command ? [] : number));
    for (const listener of await command.tend(command.isolated ? others : [], follow)) {
      const known = this.ports.get(listener.port);
      if (known?.owner === command) known.listener = listener;
      if (known || this.ports.size >= MAX_PORTS) continue;
      const port = new Port(command, listener, this.sockets);
      await port.open().then(
        () => this.ports.set(listener.port, port),
        (error) => command.stop(fact('endedOutOfReach', { cause: messageOf(error) })),
      );
    }
  }

  private lookLater(ms: number): void {
    clearTimeout(this.timer);
    if (this.closed || this.running.length === 0) return;
    this.timer = setTimeout(async () => {
      const began = performance.now();
      await this.tend(true);
      this.lookLater(Math.max(LOOK_EVERY_MS, 10 * (performance.now() - began)));
    }, ms);
  }
}
