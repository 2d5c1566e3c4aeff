import { stripVTControlCharacters } from 'node:util';

/** One thing that a payload must claim, or must not admit. */
interface Claim {
  /** As a hat is told to write it; absent for what must merely not be there. */
  wanted?: string;
  fault: string;
  holds(items: string[]): boolean;
}

function passes(label: string): Claim {
  const wanted = `${label}: pass`;
  return { wanted, fault: `lacks "${wanted}"`, holds: (items) => items.some((item) => item.includes(wanted)) };
}

function figure(label: string, bound: 'at least' | 'at most', limit: number): Claim {
  const wanted = `${label}: N (${bound} ${limit})`;
  return {
    wanted,
    fault: `lacks "${wanted}"`,
    holds(items) {
      const item = items.find((each) => each.startsWith(`${label}:`));
      const value = Number.parseFloat(item?.match(/\d+(\.\d+)?/)?.[0] ?? '');
      return bound === 'at least' ? value >= limit : value <= limit;
    },
  };
}

function never(admission: RegExp, fault: string): Claim {
  return { fault, holds: (items) => !items.some((item) => admission.test(item)) };
}

/** Ralph's three gates. They read what the model claims and run nothing. */
const CLAIMS = new Map<string, Claim[]>([
  [
    'build.done',
    [
      ...['tests', 'lint', 'typecheck', 'audit', 'coverage', 'duplication'].map(passes),
      figure('complexity', 'at most', 10),
      never(/specs: fail/, 'reports that the specs fail'),
      never(/^(performance|perf):.*(fail|regression)/, 'reports a performance regression'),
    ],
  ],
  ['review.done', ['tests', 'build'].map(passes)],
  [
    'verify.passed',
    [
      ...['quality.tests', 'quality.lint', 'quality.audit'].map(passes),
      figure('quality.coverage', 'at least', 80),
      figure('quality.mutation', 'at least', 70),
      figure('quality.complexity', 'at most', 10),
      never(/quality\.specs: fail/, 'reports that the specs fail'),
    ],
  ],
]);

export const EVIDENCE_TOPICS = [...CLAIMS.keys()];

/** What the topic's payload must hold; empty for a topic that needs no evidence. */
export function evidenceFor(topic: string): string[] {
  return (CLAIMS.get(topic) ?? []).flatMap(({ wanted }) => wanted ?? []);
}

/** Why the payload is not enough, or undefined if it is. */
export function evidenceFault(topic: string, payload: string): string | undefined {
  const claims = CLAIMS.get(topic);
  if (!claims) return undefined;
  // Within double quotes a shell leaves `\n` as it is, and models use it to part lines.
  const items = stripVTControlCharacters(payload)
    .toLowerCase()
    .split(/[,\n]|\\n/)
    .map((item) => item.replace(/^[\s*-]+/, ''));
  const faults = claims.filter((claim) => !claim.holds(items)).map(({ fault }) => fault);
  return faults.length > 0 ? `its payload ${faults.join(', ')}` : undefined;
}
