import type { z } from 'zod';
import { type Code, catalogue, type Fact, fact, inEnglish, type Sentence, sentences } from '../shared/facts/index.ts';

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
  constructor(readonly sentence: Sentence) {
    super(inEnglish(sentence));
  }
}

/** A refusal that is meant for the user. Any other error is a fault of ours. */
export class CourtError extends ToldError {
  constructor(
    readonly code: keyof typeof STATUS_BY_CODE,
    sentence: Sentence,
  ) {
    super(sentence);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** To stand inside a sentence of ours. A library's words stay as they are. */
export function causeOf(error: unknown): Sentence {
  if (error instanceof ToldError) return error.sentence;
  const { code, path } = (error ?? {}) as NodeJS.ErrnoException;
  // Only a write to an open file fails without a path.
  const isOfDisk = code !== undefined && (path !== undefined || code === 'ENOSPC' || code === 'EDQUOT');
  return isOfDisk ? fact('systemError', { code, text: messageOf(error) }) : messageOf(error);
}

/** To stand alone. A library's words are introduced in the user's language. */
export function problemOf(error: unknown): Fact {
  const cause = causeOf(error);
  return typeof cause === 'string' ? fact('foreignWords', { text: cause }) : cause;
}

const isOfNumber = (issue: z.core.$ZodIssue): boolean =>
  'origin' in issue && (issue.origin === 'number' || issue.origin === 'int');

const EXPECTED: Record<string, Code> = {
  string: 'expectedText',
  number: 'expectedNumber',
  int: 'expectedWhole',
  boolean: 'expectedFlag',
  array: 'expectedList',
  object: 'expectedMapping',
  record: 'expectedMapping',
};

const isCoded = (issue: z.core.$ZodIssue): boolean => Object.hasOwn(catalogue, issue.message);

/** What is wrong with one value in a file, without saying where it stands. */
export function faultOf(issue: z.core.$ZodIssue): Fact {
  if (isCoded(issue)) return { code: issue.message, params: {} };
  const expected = issue.code === 'invalid_type' && EXPECTED[issue.expected];
  if (expected) return { code: expected, params: {} };
  if (issue.code === 'invalid_value') return fact('expectedOneOf', { values: issue.values.map(String) });
  if (issue.code === 'too_big' && issue.origin === 'array') return fact('expectedFewer', { n: Number(issue.maximum) });
  if (issue.code === 'too_big')
    return fact(isOfNumber(issue) ? 'expectedAtMost' : 'expectedShorter', { n: Number(issue.maximum) });
  if (issue.code !== 'too_small') return fact('expectedOtherForm', { text: issue.message });
  if (!isOfNumber(issue)) return fact('expectedSomething');
  return fact(issue.inclusive ? 'expectedAtLeast' : 'expectedAbove', { n: Number(issue.minimum) });
}

function factOf(issue: z.core.$ZodIssue): Fact {
  const name = issue.path.findLast((part) => typeof part === 'string');
  const field = name ? fact('field', { name }) : fact('input');
  if (isCoded(issue)) return fact('inFile', { path: field, cause: faultOf(issue) });
  const isNumber = isOfNumber(issue);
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
  const faults = first.map((issue) => {
    const message = isCoded(issue) ? inEnglish(faultOf(issue)) : issue.message;
    return issue.path.length > 0 ? `${issue.path.join('.')}: ${message}` : message;
  });
  const oversized = parsed.error.issues.some((issue) => issue.code === 'too_big' && !isOfNumber(issue));
  const refusal = new CourtError(oversized ? 'too_large' : 'bad_input', sentences(...first.map(factOf)));
  // A program or a model needs the exact path and the expected type.
  throw Object.assign(refusal, { message: faults.join('; ') });
}
