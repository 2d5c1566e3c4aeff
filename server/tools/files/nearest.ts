/** These bound the time that a failed edit can take. */
const SEARCHED_LENGTH = 1_000_000;
const MAX_LINES = 40;
const MAX_SHOWN_LENGTH = 3000;
/** Below this share of pairs of letters in common, a passage would mislead. */
const LEAST_LIKENESS = 0.5;

const squeezed = (text: string): string => text.replace(/\s+/g, '');

function pairsOf(line: string): Set<string> {
  const letters = squeezed(line);
  return new Set(Array.from(letters, (_, at) => letters.slice(at, at + 2)));
}

/** The passage of `text` that is most like `old`, so that one more try is enough. */
export function nearestText(text: string, old: string): string | undefined {
  const wanted = old.trim().split('\n').slice(0, MAX_LINES);
  const wantedPairs = pairsOf(wanted.join(''));
  const lines = text.slice(0, SEARCHED_LENGTH).split('\n');
  const shared = lines.map((line) => [...pairsOf(line)].filter((pair) => wantedPairs.has(pair)));

  // A window as long as the old text slides down the file, counting the lines that hold each wanted pair.
  const held = new Map<string, number>();
  let [best, length] = [{ likeness: 0, start: 0, excess: 0 }, 0];
  for (const [end, line] of lines.entries()) {
    const gone = end - wanted.length;
    for (const pair of shared[end] ?? []) held.set(pair, (held.get(pair) ?? 0) + 1);
    for (const pair of shared[gone] ?? []) {
      const left = (held.get(pair) ?? 1) - 1;
      if (left > 0) held.set(pair, left);
      else held.delete(pair);
    }
    length += line.length - (lines[gone]?.length ?? 0);
    const [likeness, excess] = [held.size / wantedPairs.size, Math.abs(length - old.length)];
    const isBetter = likeness > best.likeness || (likeness === best.likeness && excess < best.excess);
    if (isBetter && length <= MAX_SHOWN_LENGTH) best = { likeness, start: Math.max(0, gone + 1), excess };
  }
  if (best.likeness < LEAST_LIKENESS) return undefined;
  const passage = lines.slice(best.start, best.start + wanted.length).join('\n');
  const how = squeezed(passage) === squeezed(old) ? 'it with other spacing' : 'the nearest text';
  return `Line ${best.start + 1} has ${how}:\n${passage}`;
}
