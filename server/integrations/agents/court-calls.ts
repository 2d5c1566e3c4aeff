import { isDeepStrictEqual } from 'node:util';
import type { RequestedCall } from '../../../shared/events/core.ts';
import type { ToolResult } from '../../kernel/ports.ts';
import type { Mark } from './speech.ts';

interface CourtCall {
  call: RequestedCall;
  mark: Mark;
  announced: boolean;
  waiters: ((result: ToolResult) => void)[];
}

/** An agent's calls to the court's own tools that have no result yet. */
export class CourtCalls {
  private readonly open = new Map<string, CourtCall>();

  get waiting(): boolean {
    return this.open.size > 0;
  }

  /** An agent that tires of waiting calls again; the work is not started twice. */
  add(name: string, args: unknown, mark: Mark): Promise<ToolResult> {
    const same = [...this.open.values()].find(({ call }) => call.name === name && isDeepStrictEqual(call.args, args));
    const entry = same ?? { call: { ref: crypto.randomUUID(), name, args }, mark, announced: false, waiters: [] };
    this.open.set(entry.call.ref, entry);
    return new Promise((resolve) => entry.waiters.push(resolve));
  }

  /** Those that the kernel has not been given yet. */
  announce(): CourtCall[] {
    const due = [...this.open.values()].filter(({ announced }) => !announced);
    for (const entry of due) entry.announced = true;
    return due;
  }

  /** False if `ref` is none of these. */
  settle(ref: string, result: ToolResult): boolean {
    for (const resolve of this.open.get(ref)?.waiters ?? []) resolve(result);
    return this.open.delete(ref);
  }
}
