// What review costs: the wall time of twelve parts at once, and the model calls of each tier.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Harness } from '../tests/support/harness.ts';
import { type Answer, type Asked, call, delegate, handOver, type Script } from '../tests/support/model-server.ts';

const LATENCY_MS = 1000;
const RUNS = 5;
const PARTS = 12;
const MINISTERS = ['works', 'rites', 'revenue', 'war'];

/** A court in which nothing goes wrong: each minister writes a file and reports, and the censor passes it on its diff. */
function script(parts: number, reviewed: boolean): Script {
  return ({ official, brief, turn }: Asked): Answer => {
    const path = /part\d+\.md/.exec(brief)?.[0] ?? 'work.md';
    if (official === 'historian') return 'Nothing here bears on it.';
    if (official === 'censor') return call('verdict', { pass: true });
    if (official !== 'chancellor') return turn === 0 ? call('write_file', { path, content: randomUUID() }) : 'Written.';
    if (turn > 0 || parts === 0) return 'Reported.';
    if (parts === 1) return handOver('works');
    return Array.from({ length: parts }, (_, index) =>
      delegate(
        MINISTERS[index % MINISTERS.length] as string,
        `Write part${index}.md`,
        reviewed ? { criteria: 'It exists' } : {},
      ),
    );
  };
}

async function complete(court: Harness, tier: string): Promise<{ ms: number; modelCalls: number }> {
  const started = performance.now();
  const { status, issues, usage } = await court.run('Carry out the work', { tier });
  if (status !== 'completed') throw new Error(`The edict ended as ${status}: ${issues}`);
  return { ms: performance.now() - started, modelCalls: usage.modelCalls };
}

async function timeParts(reviewed: boolean): Promise<Record<string, number>> {
  const answer = script(PARTS, reviewed);
  // The chancellor twice and a minister twice; with review, the censor once.
  const criticalPath = (reviewed ? 5 : 4) * LATENCY_MS;
  const court = await Harness.create({ server: 'process', script: (asked) => sleep(LATENCY_MS, answer(asked)) });
  const ratios: number[] = [];
  try {
    for (let run = 0; run < RUNS; run += 1) {
      const { ms } = await complete(court, reviewed ? 'standard' : 'simple');
      ratios.push(Math.round((1000 * ms) / criticalPath) / 1000);
    }
  } finally {
    await court.close();
  }
  return {
    'critical path, ms': criticalPath,
    'ratio of the first edict': ratios[0] as number,
    median: ratios.toSorted((a, b) => a - b)[RUNS >> 1] as number,
    worst: Math.max(...ratios),
  };
}

async function countCalls(tier: string, parts: number): Promise<Record<string, number>> {
  const court = await Harness.create({ server: 'process', script: script(parts, tier !== 'simple') });
  try {
    const { modelCalls } = await complete(court, tier);
    const by = (official: string): number => court.model.requests.filter((asked) => asked.official === official).length;
    return { parts, 'model calls': modelCalls, 'of them judging': by('censor'), 'of them scouting': by('historian') };
  } finally {
    await court.close();
  }
}

console.log(`${PARTS} parts at once, ${LATENCY_MS} ms a model call, ${RUNS} edicts in a row on a new server:`);
console.table({ unreviewed: await timeParts(false), reviewed: await timeParts(true) });
console.table({
  'small talk': await countCalls('simple', 0),
  simple: await countCalls('simple', 1),
  'standard, handed over': await countCalls('standard', 1),
  standard: await countCalls('standard', 3),
  complex: await countCalls('complex', 5),
  enterprise: await countCalls('enterprise', 8),
});
