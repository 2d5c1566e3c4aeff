/** Undefined if it throws: for a caller to whom the cause makes no difference. */
export function orNothing<Value>(get: () => Value): Value | undefined {
  try {
    return get();
  } catch {
    return undefined;
  }
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isTimeZone = (timeZone: string): boolean =>
  orNothing(() => new Intl.DateTimeFormat('en', { timeZone })) !== undefined;
