// npm run bench -- limits [PATTERN]: input at each limit must work, and input past it must be refused with the cause.
import { setTimeout as sleep } from 'node:timers/promises';
import { gaugedCourt } from './support/gauged-court.ts';
import { TRIALS, type Trial } from './support/trials.ts';

const HEAP_MB = 512;
const TIME_CAP_MS = 120_000;
/** Some limits are passed only by first sending all that they allow. */
const REFUSAL_ALLOWANCE_MS = 10_000;

/** Gives the input to a fresh server, which must still answer afterwards. */
async function attempt([, , , send]: Trial, size: number, capMs: number) {
  const court = await gaugedCourt({ env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` } });
  const started = performance.now();
  try {
    const refusal = await Promise.race([
      send(court, size).then(() => undefined, String),
      sleep(capMs, undefined, { ref: false }).then(() => Promise.reject(new Error(`no answer in ${capMs} ms`))),
    ]);
    const ms = Math.round(performance.now() - started);
    await court.get('/api/health').catch(() => Promise.reject(new Error('the server died')));
    return { refusal, ms, peakMB: court.usage().peakMB };
  } finally {
    await court.stop('SIGKILL');
    await court.close();
  }
}

async function tryOut(trial: Trial): Promise<string> {
  const [, limit, cause] = trial;
  const within = await attempt(trial, limit, TIME_CAP_MS);
  if (within.refusal) throw new Error(`refused at the limit: ${within.refusal}`);
  const past = await attempt(trial, limit + 1, within.ms + REFUSAL_ALLOWANCE_MS);
  if (!past.refusal || !cause.test(past.refusal)) throw new Error(`past the limit: ${past.refusal ?? 'accepted'}`);
  return `${within.ms} ms, ${within.peakMB} MB at the limit; refused in ${past.ms} ms, ${past.peakMB} MB`;
}

const chosen = new RegExp(process.argv[2] ?? '', 'i');
console.log(`\nLimits, under a heap of ${HEAP_MB} MB. Memory is the server's peak; time includes making the input`);
for (const trial of TRIALS.filter(([what]) => chosen.test(what))) {
  const result = await tryOut(trial).catch((error) => {
    process.exitCode = 1;
    return `FAILED: ${error.message.slice(0, 300)}`;
  });
  console.log(`${trial[0].padEnd(33)}${trial[1].toLocaleString('en').padStart(12)}  ${result}`);
}
