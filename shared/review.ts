import type { Shape } from './answers/index.ts';
import type { Tier } from './events/core.ts';
import type { Judgement, Member } from './events/review.ts';
import type { Assignment, Memorial, Remark } from './memorial.ts';

/** The `purpose` of the assignments that the court opens to check and help the work. */
export const PURPOSES = { review: 'review', scout: 'scout', aid: 'aid' } as const;

/** Stands in place of an official's id where a command's exit code decided. */
export const BY_CHECK = 'check';

/** The size of the emperor's latest orders. */
export function tierOf(memorial: Memorial): Tier {
  return (memorial.review?.sized && memorial.review.muster?.tier) || 'simple';
}

/** The edict itself or, once it has been followed up, the latest follow-up. */
export function lastOrders({ conversation }: Memorial): Remark {
  return conversation.findLast(({ kind }) => kind === 'edict') as Remark;
}

export function isGated({ criteria, check, reviewed }: Pick<Assignment, 'criteria' | 'check' | 'reviewed'>): boolean {
  return criteria !== undefined || check !== undefined || reviewed === true;
}

export function judgementsOf(memorial: Memorial, { id }: Assignment): Judgement[] {
  return memorial.review?.gates[id]?.judgements ?? [];
}

export function lastJudgement(memorial: Memorial, assignment: Assignment): Judgement | undefined {
  return judgementsOf(memorial, assignment).at(-1);
}

export function passedReview(memorial: Memorial, assignment: Assignment): boolean {
  return (
    isGated(assignment) && assignment.outcome === 'done' && lastJudgement(memorial, assignment)?.outcome === 'passed'
  );
}

/** `works`, or `clerk/testing`. */
export function memberId({ official, title }: Pick<Member, 'official' | 'title'>): string {
  return title === undefined ? official : `${official}/${title}`;
}

export type Tally = Shape<'Tally'>;
export type Quality = Shape<'Quality'>;
export type ConstitutionFile = Shape<'ConstitutionFile'>;

/** `GET /api/edicts/:id/export?format=` */
export const EXPORT_FILES = {
  markdown: { ending: '.md', type: 'text/markdown' },
  jsonl: { ending: '.jsonl', type: 'application/x-ndjson' },
  otlp: { ending: '.otlp.json', type: 'application/json' },
} as const;
export type ExportFormat = keyof typeof EXPORT_FILES;
