import type { z } from 'zod';
import { type Fact, fact, inEnglish, type Sentence, sentences } from '../shared/facts/index.ts';

export const STATUS_BY_CODE = {
  bad_input: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  too_many: 429,
  unavailable: 503,
} as const;

/** An error that can be told in the user's language. Its `message` is English. */
export class ToldError extends Error {
  readonly sentence: Sentence;

  constructor(sentence: Sentence) {
    super(inEnglish(sentence));
    this.sentence = sentence;
  }
}

/** A refusal that is meant for the user. Any other error is a fault of ours. */
export class CourtError extends ToldError {
  readonly code: keyof typeof STATUS_BY_CODE;

  constructor(code: keyof typeof STATUS_BY_CODE, sentence: Sentence) {
    super(sentence);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const causeOf = (error: unknown): Sentence => (error instanceof ToldError ? error.sentence : messageOf(error));

function factOf(issue: z.core.$ZodIssue): Fact {
  const name = issue.path.findLast((part) => typeof part === 'string');
  const field = name ? fact('field', { name }) : fact('input');
  const isNumber = 'origin' in issue && (issue.origin === 'number' || issue.origin === 'int');
  if (issue.code === 'too_big')
    return fact(isNumber ? 'fieldTooLarge' : 'fieldTooLong', { field, n: Number(issue.maximum) });
  if (issue.code === 'too_small' && isNumber) return fact('fieldTooSmall', { field, n: Number(issue.minimum) });
  if (issue.code === 'invalid_value') return fact('fieldNotAmong', { field, values: issue.values.map(String) });
  if (issue.code === 'unrecognized_keys') return fact('fieldUnknown', { names: issue.keys });
  const blank = typeof issue.input === 'object' ? issue.code === 'too_small' : String(issue.input ?? '').trim() === '';
  return blank ? fact('fieldMissing', { field }) : fact('fieldWrong', { field, text: issue.message });
}

/** Throws `bad_input` or `too_large`, naming the first few fields at fault. */
export function parseInput<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;
  const first = parsed.error.issues.slice(0, 5);
  const faults = first.map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  const oversized = parsed.error.issues.some(
    (issue) => issue.code === 'too_big' && issue.origin !== 'number' && issue.origin !== 'int',
  );
  const refusal = new CourtError(oversized ? 'too_large' : 'bad_input', sentences(...first.map(factOf)));
  // A program or a model needs the exact path and the expected type.
  throw Object.assign(refusal, { message: faults.join('; ') });
}
