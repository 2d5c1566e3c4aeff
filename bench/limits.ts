// npm run bench -- limits [PATTERN]: input at each limit of bench/limits.md must work, and input past it must not.
import { setTimeout as sleep } from 'node:timers/promises';
import { gaugedCourt } from './support/gauged-court.ts';
import { type StatedLimit, statedLimits } from './support/trials/index.ts';
import type { TrialCourt } from './support/trials/trial.ts';

const HEAP_MB = 512;
const TIME_CAP_MS = 120_000;
/** Longer than the longest timeout that is waited out. */
const WAITING_CAP_MS = 360_000;
/** Some limits are passed only by first sending all that they allow. */
const REFUSAL_ALLOWANCE_MS = 10_000;
const PATIENCE_MS = 10_000;

interface Outcome {
  refusal?: string;
  ms: number;
  peakMB: number;
}

function within<Value>(ms: number, work: Promise<Value>): Promise<Value> {
  const late = sleep(ms, undefined, { ref: false }).then(() => Promise.reject(new Error(`no answer in ${ms} ms`)));
  return Promise.race([work, late]);
}

/** Gives the input to a fresh server, which must still answer afterwards. */
async function attempt({ send, options, waits }: StatedLimit, size: number): Promise<Outcome> {
  const cleanUps: (() => unknown)[] = [];
  const gauged = await gaugedCourt({ ...options, env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` } });
  const court: TrialCourt = Object.assign(gauged, { defer: (cleanUp) => void cleanUps.push(cleanUp) });
  const { child } = court;
  const started = performance.now();
  try {
    const sent = (async () => void (await send(court, size)))().catch(String);
    const refusal = await within(waits ? WAITING_CAP_MS : TIME_CAP_MS, sent);
    const ms = Math.round(performance.now() - started);
    await within(PATIENCE_MS, court.get('/api/health')).catch(() => Promise.reject(new Error('the server is gone')));
    return { refusal, ms, peakMB: court.usage().peakMB };
  } finally {
    // Only a server that is asked to stop ends its own children.
    await within(PATIENCE_MS, court.stop()).catch(() => child?.kill('SIGKILL'));
    for (const cleanUp of cleanUps) await cleanUp();
    await court.close();
  }
}

async function tryOut(stated: StatedLimit): Promise<string> {
  const { limit, margin = 0, cause, waits } = stated;
  const both = [attempt(stated, limit - margin), attempt(stated, limit + (margin || 1))];
  await Promise.allSettled(both);
  const [at, past] = await Promise.all(both);
  if (at.refusal) throw new Error(`at the limit: ${at.refusal}`);
  if (!past.refusal || !cause.test(past.refusal)) throw new Error(`past the limit: ${past.refusal ?? 'accepted'}`);
  const allowanceMs = REFUSAL_ALLOWANCE_MS + (waits ? at.ms : 0);
  if (past.ms > at.ms + allowanceMs) throw new Error(`refused only after ${past.ms} ms`);
  return [at, past].map(({ ms, peakMB }) => `${ms} ms`.padStart(11) + `${peakMB} MB`.padStart(8)).join('');
}

async function report(stated: StatedLimit): Promise<boolean> {
  const result = await tryOut(stated).catch((error) => `  FAILED ${error.message.slice(0, 300)}`);
  console.log(`${stated.name.padEnd(64)}${stated.limit.toLocaleString('en').padStart(14)}${result}`);
  return !result.startsWith('  FAILED');
}

// The harness listens for this process's end once for each running server.
process.setMaxListeners(0);
const pattern = new RegExp(process.argv[2] ?? '', 'i');
const chosen = statedLimits().filter(({ name }) => pattern.test(name));
console.log(`\nLimits, under a heap of ${HEAP_MB} MB. Memory is the server's peak; time includes making the input`);
console.log(`${'Limit'.padStart(78)}${'At it'.padStart(19)}${'Past it'.padStart(19)}`);
const results: Promise<boolean>[] = [];
for (const stated of chosen.toSorted((a, b) => Number(b.waits ?? false) - Number(a.waits ?? false))) {
  results.push(report(stated));
  // One that waits needs the processor only to start its servers.
  await (stated.waits ? sleep(1500) : results.at(-1));
}
const held = (await Promise.all(results)).filter(Boolean).length;
console.log(`${held} of ${chosen.length} limits held, in ${Math.round(performance.now() / 1000)} s.`);
// A trial that ran out of time may still be polling.
process.exit(held > 0 && held === chosen.length ? 0 : 1);
