// 500 edicts in flight, each word streamed to 20 pages in Chromium and to a socket that has stopped reading.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { Harness, waitFor } from '../tests/support/harness.ts';
import { replyOf } from '../tests/support/model-server.ts';
import { edictRunner } from './support/api.ts';
import { mustEqual, timeRuns } from './support/contest.ts';
import { FIGURES, FILE, flowAnswer, REQUEST, SYNTHESIS } from './support/work.ts';

const EDICTS = 500;
const PAGES = 20;
const FIRST_WORD_MS = 1000;
const WORD_MS = 200;
/** Every page must come to show it, however far behind it fell. */
const LAST_EDICT = 'Summarise the three regions once more';

const court = await Harness.create({
  server: 'none',
  files: { [FILE]: FIGURES },
  provider: { concurrency: 3 * EDICTS },
  async script({ official, turn }) {
    await sleep(FIRST_WORD_MS * (0.5 + Math.random()));
    return { ...replyOf(flowAnswer(official, turn)), wordMs: WORD_MS };
  },
});
court.model.keepRequests = false;
const probeFile = join(court.root, 'probe.json');
court.options = {
  server: 'process',
  env: { PROBE_FILE: probeFile, NODE_OPTIONS: `--import=${import.meta.resolve('./support/probe.mjs')}` },
};
await court.start();

async function probe(): Promise<Record<string, number>> {
  rmSync(probeFile, { force: true });
  court.child?.kill('SIGUSR2');
  return JSON.parse(await waitFor(() => existsSync(probeFile) && readFileSync(probeFile, 'utf8')));
}

const browsers = fork(join(import.meta.dirname, 'support/browsers.ts'), [court.link, String(PAGES)]);
const browsersEnded = once(browsers, 'exit');
await once(browsers, 'message');
const sockets = Array.from({ length: 2 }, () =>
  io(court.url, { transports: ['websocket'], forceNew: true, auth: { token: court.token } }),
);
await Promise.all(sockets.map((socket) => socket.emitWithAck('sync', {})));
const [stalled, watcher] = sockets;
stalled.io.engine.transport.ws.pause();
const lags: number[] = [];
watcher.on('events', (events) => lags.push(Date.now() - events[0].at));

const api = edictRunner(court);
await probe();
const seconds = await timeRuns({ runs: 4 * EDICTS, atOnce: EDICTS }, () => api.run(REQUEST, SYNTHESIS));
const { p99Ms, maxMs, peakMB } = await probe();
await api.run(LAST_EDICT, SYNTHESIS);
browsers.send(LAST_EDICT);
mustEqual((await browsersEnded)[0], 0);
lags.sort((a, b) => a - b);
console.log(`\n${4 * EDICTS} edicts, ${EDICTS} at once, ${PAGES} pages, in ${seconds.toFixed(1)} s`);
console.table({
  'event-loop delay p99, ms': Math.round(p99Ms),
  'event-loop delay max, ms': Math.round(maxMs),
  'peak memory, MB': Math.round(peakMB),
  'event to a healthy socket p95, ms': lags[Math.floor(lags.length * 0.95)],
});
stalled.io.engine.transport.ws.terminate();
for (const socket of sockets) socket.close();
await api.close();
await court.close();
