import fc from 'fast-check';

/** FUZZ_RUNS and FUZZ_SEED make a longer search. */
export const SEARCH = { seed: Number(process.env.FUZZ_SEED ?? 1420), numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

const AWKWARD = [...' \t\n\r"\'`\\,;:|#*-.(){}[]<>$%&=/aZ09é奏😀', '\r\n', '\u00a0', '\ufeff', '__proto__'];

/** Text made of a format's own tokens, among characters that trouble any parser. */
export const soup = (...tokens: string[]) =>
  fc.string({ unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.constantFrom('word', ...tokens)), maxLength: 24 });

/** The text in pieces, as a stream might deliver it. */
export function cutUp(text: string, cuts: number[]): string[] {
  const places = [0, ...cuts.map((cut) => cut % (text.length + 1)).sort((a, b) => a - b)];
  return places.map((place, index) => text.slice(place, places[index + 1]));
}

/** Undefined if the input is refused with a cause. A slip of the parser's own, such as a TypeError, is thrown. */
export async function readOrRefused<Value>(read: () => Value): Promise<Awaited<Value> | undefined> {
  try {
    return await read();
  } catch (error) {
    if ([TypeError, RangeError, SyntaxError].some((slip) => error instanceof slip) || !error.message) throw error;
    return undefined;
  }
}
