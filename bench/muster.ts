// Scores the muster's guess from wording: tsx bench/muster.ts [FILE] [--misses]. A file holds one brief to a line.
import { readFileSync } from 'node:fs';
import { needsIn } from '../server/officials/muster/needs.ts';
import { guessSize } from '../server/officials/muster/size.ts';
import type { Tier } from '../shared/events/core.ts';
import type { Need } from '../shared/muster.ts';

interface LabelledBrief {
  text: string;
  tier: Tier;
  needs: Need[];
  /** Needs that the brief rules out, or that a misleading word suggests. A need in neither list is not judged. */
  not_needs: Need[];
}

const file =
  process.argv.slice(2).find((arg) => !arg.startsWith('--')) ?? new URL('briefs/held-out.jsonl', import.meta.url);
const content = readFileSync(file, 'utf8').trim();
const briefs: LabelledBrief[] = content.startsWith('[')
  ? JSON.parse(content)
  : content.split('\n').map((line) => JSON.parse(line));
const counts = { tiers: 0, found: 0, needs: 0, fired: 0, misleading: 0 };
for (const brief of briefs) {
  const { tier } = guessSize(brief.text);
  const needs = needsIn(brief.text, tier);
  counts.tiers += Number(tier === brief.tier);
  counts.found += brief.needs.filter((need) => needs.has(need)).length;
  counts.needs += brief.needs.length;
  counts.fired += brief.not_needs.filter((need) => needs.has(need)).length;
  counts.misleading += brief.not_needs.length;
  if (tier !== brief.tier && process.argv.includes('--misses'))
    console.log(`${tier}, not ${brief.tier}: ${brief.text}`);
}
console.table({
  'exact tier': `${counts.tiers} of ${briefs.length}`,
  'needs found': `${counts.found} of ${counts.needs}`,
  'negated or misleading needs that fired': `${counts.fired} of ${counts.misleading}`,
});
