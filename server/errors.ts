import type { z } from 'zod';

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

/** A refusal whose message is meant for the user. Any other error is a fault of ours. */
export class CourtError extends Error {
  readonly code: keyof typeof STATUS_BY_CODE;

  constructor(code: keyof typeof STATUS_BY_CODE, message: string) {
    super(message);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Throws `bad_input` or `too_large`, naming the first few fields at fault. */
export function parseInput<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  const oversized = parsed.error.issues.some(
    (issue) => issue.code === 'too_big' && issue.origin !== 'number' && issue.origin !== 'int',
  );
  throw new CourtError(oversized ? 'too_large' : 'bad_input', faults.join('; '));
}
