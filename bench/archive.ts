// Start-up and the archive with a million events stored.
import { Harness } from '../tests/support/harness.ts';
import { median, timeRuns } from './support/contest.ts';
import { startInstantCourt } from './support/instant-court.ts';

const EVENTS = 1_000_000;

const court = await Harness.create({ server: 'none' });
const filler = await startInstantCourt(court.home);
while (filler.court.journal.lastSeq < EVENTS) await timeRuns({ runs: 500, atOnce: 50 }, () => filler.run());
const stored = filler.court.journal.lastSeq;
await filler.close();
court.configure();
court.options.server = 'process';

const times: Record<string, number[]> = {};
async function time(name: string, work: () => Promise<unknown>): Promise<void> {
  const begin = performance.now();
  await work();
  times[name] = [...(times[name] ?? []), performance.now() - begin];
}

for (let round = 0; round < 5; round += 1) {
  await time('start to ready', () => court.start().then(() => court.get('/api/health')));
  await time('first page of the archive', () => court.get('/api/edicts'));
  await time('search that finds nothing', () => court.get('/api/edicts?q=nowhere'));
  await time('treasury over all of it', () => court.get('/api/treasury'));
  await time('small talk', () => court.run('Hello'));
  await court.stop();
}
await time('vermilion run, small talk', () => court.cli('run', 'Hello'));
await time('vermilion verify', () => court.cli('verify'));
console.log(`\nWith ${stored} events stored, in ms (median of five starts)`);
console.table(Object.fromEntries(Object.entries(times).map(([name, values]) => [name, Math.round(median(values))])));
await court.close();
