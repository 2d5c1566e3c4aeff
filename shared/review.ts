import type { Tier } from './events/core.ts';
import type { Breach, Judgement, Member } from './events/review.ts';
import type { Assignment, Memorial, Remark } from './memorial.ts';

/** The `purpose` of the assignments that the court opens to check and help the work. */
export const PURPOSES = { review: 'review', scout: 'scout', aid: 'aid' } as const;

/** Stands in place of an official's id where a command's exit code decided. */
export const BY_CHECK = 'check';

export function tierOf(memorial: Memorial): Tier {
  return memorial.review?.muster?.tier ?? 'simple';
}

/** The edict itself or, once it has been followed up, the latest follow-up. */
export function lastOrders({ conversation }: Memorial): Remark {
  return conversation.findLast(({ kind }) => kind === 'edict') as Remark;
}

export function isGated({ criteria, check }: Pick<Assignment, 'criteria' | 'check'>): boolean {
  return criteria !== undefined || check !== undefined;
}

export function lastJudgement(memorial: Memorial, assignment: Assignment): Judgement | undefined {
  return memorial.review?.gates[assignment.id]?.judgements.at(-1);
}

export function passedReview(memorial: Memorial, assignment: Assignment): boolean {
  return assignment.outcome === 'done' && lastJudgement(memorial, assignment)?.outcome === 'passed';
}

/** `works`, or `clerk/testing`. */
export function memberId({ official, title }: Pick<Member, 'official' | 'title'>): string {
  return title === undefined ? official : `${official}/${title}`;
}

export interface Tally {
  /** Pieces of work whose review has ended. */
  gates: number;
  firstPass: number;
  /** Passed after being sent back. */
  reworked: number;
  failed: number;
  unjudged: number;
  /** The times that work was sent back. */
  reworkRounds: number;
}

/** `GET /api/quality` */
export interface Quality {
  total: Tally;
  byMember: { member: string; tally: Tally }[];
  /** Edicts that followed a kept plan, and how many of them were completed. */
  reuse: { edicts: number; succeeded: number };
}

/** `GET /api/constitution` */
export interface ConstitutionFile {
  path: string;
  text: string;
  /** Why the file on disk is refused. */
  problem: string | null;
  rules: { id: string; action: Breach['action']; message: string; builtIn: boolean }[];
}

/** `GET /api/edicts/:id/export?format=` */
export const EXPORT_FILES = {
  markdown: { ending: '.md', type: 'text/markdown' },
  jsonl: { ending: '.jsonl', type: 'application/x-ndjson' },
  otlp: { ending: '.otlp.json', type: 'application/json' },
} as const;
export type ExportFormat = keyof typeof EXPORT_FILES;
