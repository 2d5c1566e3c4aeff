import type { Spent } from './meter.ts';

export interface Turn {
  reply: string;
  /** Null for a contestant that states none. */
  status: string | null;
  /** Approvals and questions that the user had to answer. */
  approvals: number;
  questions: number;
  issues: string[];
}

/** One contestant at one job, in a workspace and with a memory of its own. */
export interface Sitting {
  workspace: string;
  /** Ends early, with what there is, when `signal` fires. */
  ask(text: string, followsUp: boolean, signal: AbortSignal): Promise<Turn>;
  spent(): Spent;
  /** The journal or the contestant's own output. */
  record(): Promise<unknown>;
  close(): unknown;
}
