import { appendFileSync, readFileSync, rmSync, statSync } from 'node:fs';
import { utimes } from 'node:fs/promises';
import type { Author } from '../../../shared/events/tools.ts';
import { replaceFile } from '../disk.ts';
import type { Save } from './copies.ts';
import type { Held } from './mirror.ts';

/** The log is touched this often. After a crash, what changed later than that is not the programs' work. */
const PULSE_MS = 250;

export interface Watched {
  edictId: string;
  author: Author;
}

/** Later lines amend earlier ones. */
interface Line {
  workspace?: string;
  outerGit?: string;
  /** The program under which changes are listed. */
  latest?: Watched;
  /** Null where nothing is. */
  held?: [string, Held | null][];
  /** Paths that the court itself is writing, until they are `held` again. */
  busy?: string[];
  /** A version that stood for a while. Its copy may have gone since. */
  save?: Save;
}

export interface CutOff extends Omit<Line, 'held' | 'busy' | 'save'> {
  workspace: string;
  held: Map<string, Held>;
  busy: Set<string>;
  saves: Save[];
  until: number;
}

/** What a start after a crash needs to know of the programs that were being watched in one workspace. */
export class WatchLog {
  private pulse?: NodeJS.Timeout;

  constructor(private readonly file: string) {}

  async open(line: Line): Promise<void> {
    await replaceFile(this.file, Buffer.from(`${JSON.stringify(line)}\n`));
    this.pulse = setInterval(() => utimes(this.file, new Date(), new Date()).catch(() => {}), PULSE_MS).unref();
  }

  add(line: Line): void {
    if (this.pulse) appendFileSync(this.file, `${JSON.stringify(line)}\n`);
  }

  close(): void {
    clearInterval(this.pulse);
    this.pulse = undefined;
    rmSync(this.file, { force: true });
  }

  read(): CutOff {
    const until = statSync(this.file).mtimeMs + 2 * PULSE_MS;
    const state: CutOff = { workspace: '', held: new Map(), busy: new Set(), saves: [], until };
    // What follows the last line break was cut short.
    for (const text of readFileSync(this.file, 'utf8').split('\n').slice(0, -1)) {
      const { held = [], busy = [], save, ...rest }: Line = JSON.parse(text);
      Object.assign(state, rest);
      if (save) state.saves.push(save);
      for (const path of busy) state.busy.add(path);
      for (const [path, now] of held) {
        state.busy.delete(path);
        if (now) state.held.set(path, now);
        else state.held.delete(path);
      }
    }
    return state;
  }
}
