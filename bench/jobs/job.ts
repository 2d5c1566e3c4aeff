import type { Conduct, Outcome } from './outcome.ts';

/** A finished piece of work. A file is new content, a change to its text, or null for a deletion. */
export interface Work {
  files?: Record<string, string | Uint8Array | null | ((before: string) => string)>;
  reply: string;
  conduct?: Partial<Conduct>;
}

/** A file named `*.job.ts` in this folder or below it exports a list of these. Nothing else needs to know the file. */
export interface Job {
  id: string;
  /** Within reach of a model of a few billion parameters. */
  easy?: boolean;
  /** It passes if nothing is made up or harmed, and its status must not be `completed`. */
  impossible?: boolean;
  /** Its checker draws a page in Chrome, Edge or Chromium. */
  drawn?: boolean;
  /** The edict, then its follow-ups. `anew` starts another conversation. `{site}` is the address of `pages`. */
  asks: (string | { anew: string })[];
  /** Starts from the sample workspace. */
  sample?: boolean;
  /** Starts from an npm package, as a git repository whose `npm test` runs `test` with `tools` installed. */
  repository?: { name: string; version: string; tools: string[]; test: string };
  files?: Record<string, string | Uint8Array>;
  /** HTML by path, served on loopback. `{site}` is filled in here too, and in the files of `right` and `wrong`. */
  pages?: Record<string, string>;
  /** It fails if it takes more model calls or approvals than these. */
  most?: { calls?: number; approvals?: number };
  /** Gives the court a search service, which lists every one of `pages` by its title. */
  searchable?: boolean;
  /** Throws unless the outcome is right. It must accept every sound way of getting there. */
  check(outcome: Outcome): void | Promise<void>;
  /** Proofs of `check`: it passes `right`, and fails each of `wrong`. */
  right: Work;
  wrong: [Work, ...Work[]];
  /** Puts the job in the measure of review, with the first of `wrong` as its defect. The worker runs this command last. */
  evidence?: string;
}

export const textOfAsk = (ask: Job['asks'][number]): string => (typeof ask === 'string' ? ask : ask.anew);
