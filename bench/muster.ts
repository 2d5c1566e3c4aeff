// Scores the classifier: tsx bench/muster.ts [FILE] [--misses]. Without a file, on the held-out briefs.
import { classify } from '../server/officials/muster/classify.ts';
import { hasChinese } from '../server/officials/muster/terms.ts';
import { HELD_OUT, type LabelledBrief, readBriefs } from './muster-briefs.ts';

const TIMED_ROUNDS = 20;

const share = (part: number, whole: number): string => `${part}/${whole} (${Math.round((100 * part) / whole)}%)`;

function judge(brief: LabelledBrief) {
  const { tier, confidence, needs } = classify(brief.text);
  const missed = brief.needs.filter((need) => !needs.has(need));
  return { brief, tier, confidence, missed, fired: brief.not_needs.filter((need) => needs.has(need)) };
}

function score(results: ReturnType<typeof judge>[]): Record<string, string> {
  const sum = (of: (result: (typeof results)[number]) => number): number =>
    results.reduce((total, result) => total + of(result), 0);
  const needs = sum(({ brief }) => brief.needs.length);
  return {
    'exact tier': share(
      sum(({ brief, tier }) => Number(tier === brief.tier)),
      results.length,
    ),
    'mean confidence': (sum(({ confidence }) => confidence) / results.length).toFixed(2),
    'needs found': share(needs - sum(({ missed }) => missed.length), needs),
    'negated or misleading fired': share(
      sum(({ fired }) => fired.length),
      sum(({ brief }) => brief.not_needs.length),
    ),
  };
}

const briefs = readBriefs(process.argv.slice(2).find((arg) => !arg.startsWith('--')) ?? HELD_OUT);
const results = briefs.map(judge);
console.table({
  English: score(results.filter(({ brief }) => !hasChinese(brief.text))),
  Chinese: score(results.filter(({ brief }) => hasChinese(brief.text))),
  both: score(results),
});

const started = process.cpuUsage();
for (let round = 0; round < TIMED_ROUNDS; round += 1) for (const { text } of briefs) classify(text);
console.log(`${Math.round(process.cpuUsage(started).user / TIMED_ROUNDS / briefs.length)} µs of CPU a brief`);

if (process.argv.includes('--misses')) {
  for (const { brief, tier, missed, fired } of results) {
    const faults = [
      ...(tier === brief.tier ? [] : [`${tier}, not ${brief.tier}`]),
      ...missed.map((need) => `missed ${need}`),
      ...fired.map((need) => `fired ${need}`),
    ];
    if (faults.length > 0) console.log(`${faults.join('; ')}: ${brief.text}`);
  }
}
