import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { call, hang, testCourt, turns, UNCONFINED, waitFor } from '../support/court.ts';
import { PROGRAM } from '../support/harness.ts';
import { picture } from '../support/pictures.ts';
import { kill, QUEUE_PROGRAM, startFleet } from '../support/queue.ts';

async function courtWithFleet(script, options = {}) {
  const court = await testCourt({ script, ...options });
  const fleet = await startFleet(court);
  onTestFinished(fleet.close);
  return { court, fleet };
}

const running = (command: string) => turns({ works: [call('run_command', { command }), ({ results }) => results[0]] });
const toWorks = { official: 'works' };

const MARK = randomUUID();
const ENDLESS = `while true; do sleep 1; done # ${MARK}`;
const endlessRuns = () => execFileSync('ps', ['-Aww', '-o', 'args'], { encoding: 'utf8' }).includes(MARK);

describe.skipIf(!QUEUE_PROGRAM)('with a queue', () => {
  test('a worker with the workspace runs the command, streaming, with its key out of reach; cancel ends it', async () => {
    const { court, fleet } = await courtWithFleet(running(`echo "key=$WORKER_KEY."; ${ENDLESS}`));
    await Promise.all([fleet.startWorker(), fleet.startWorker('--workspace', court.workspace)]);
    const id = await court.issue('Go', toWorks);
    expect((await waitFor(() => Object.values(court.court.kernel.effects.drafts())[0])).text).toBe('key=.\n');
    await waitFor(endlessRuns);
    await court.post(`/api/edicts/${id}/cancel`);
    await expect.poll(endlessRuns).toBe(false);
  });

  test('a worker, which has neither the workspace nor the data folder, is sent the pictures', async () => {
    const red = await picture('red');
    const { court, fleet } = await courtWithFleet(() => 'Red', { files: { 'a.png': red } });
    await fleet.startWorker();
    await court.run('Look', { ...toWorks, attachments: ['a.png'] });
    expect(court.model.requests[0].pictures).toEqual([red]);
  });

  test('a command does not go on after its court has died', async () => {
    const { court, fleet } = await courtWithFleet(running(ENDLESS), {
      server: 'none',
    });
    court.options.server = 'process';
    await Promise.all([court.start(), fleet.startWorker('--workspace', court.workspace)]);
    await court.issue('Go', toWorks);
    await waitFor(endlessRuns);
    await court.stop('SIGKILL');
    await expect.poll(endlessRuns).toBe(false);
  });

  test("waiting for a busy worker does not count as the model's silence", async () => {
    const { court, fleet } = await courtWithFleet(({ brief }) => ({
      text: 'word '.repeat(brief.includes('Long') ? 50 : 1),
      wordMs: 100,
    }));
    court.configure({ queue: { url: fleet.url }, providers: {}, modelSilenceSeconds: 3 });
    await fleet.startWorker('--concurrency', '1');
    await court.issue('Long');
    await waitFor(() => court.model.requests.length);
    const { id, status } = await court.run('Short');
    expect([status, await court.events(id, 'model_failed')]).toEqual(['completed', []]);
  });

  test('doctor checks the queue, and calls the model through a worker', async () => {
    const { court, fleet } = await courtWithFleet(() => call('ring_bell', { times: 1 }), { server: 'none' });
    const doctor = async () => Object.values(await court.cli('doctor')).join('\n');
    expect(await doctor()).toMatch(/^1.*FAIL +Queue: It answers, but no worker/s);
    await fleet.startWorker();
    expect(await doctor()).toMatch(/^0.*Queue: 1 worker connected\nok +Model local\/scripted: called a tool/s);
    await fleet.close();
    expect(await doctor()).toMatch(/^1.*FAIL +Queue: The queue cannot be reached .*ECONNREFUSED/s);
  });

  test("a refused key is named as the worker's", async () => {
    const { court, fleet } = await courtWithFleet(() => ({ error: { status: 401, message: 'No' } }));
    await fleet.startWorker();
    expect((await court.run('Go')).issues[0]).toMatch(/WORKER_KEY.*on the worker at .*worker-/s);
  });

  test('a worker that cannot reach the queue says so, and can be stopped', async () => {
    const { court, fleet } = await courtWithFleet(hang);
    await fleet.close();
    const worker = spawn(process.execPath, [PROGRAM, 'worker'], { env: court.env });
    onTestFinished(() => kill(worker));
    expect(String(await once(worker.stderr, 'data'))).toContain('ECONNREFUSED');
    worker.kill('SIGTERM');
    expect(await once(worker, 'exit')).toEqual([null, 'SIGTERM']);
  });

  test("a worker's command runs on a draft too, which waits with the court and leaves nothing behind", async () => {
    const files = { 'old.txt': 'old', '.env': 'KEY=worker-secret\n' };
    const { court, fleet } = await courtWithFleet(running('rm old.txt; echo new > new.txt; echo A=1 >> .env'), {
      files,
    });
    await fleet.startWorker('--workspace', court.workspace);
    const id = await court.issue('Go', toWorks);
    await court.approvals();
    expect(readdirSync(court.workspace)).toEqual(['.env', 'old.txt']);
    await court.decide('approve');
    await court.settled(id);
    expect([readdirSync(court.workspace), court.read('.env')]).toEqual([
      ['.env', 'new.txt'],
      'KEY=worker-secret\nA=1\n',
    ]);
  });

  test('a worker that lacks the workspace takes no command for it', async () => {
    const { court, fleet } = await courtWithFleet(running('touch ran'));
    await fleet.startWorker();
    const id = await court.issue('Go', toWorks);
    expect((await court.settled(id)).reply).toContain('did not run. No worker');
    expect(court.read('ran')).toBeUndefined();
  });

  test('when its worker is killed, a model call moves on and a command is reported as unknown', async () => {
    const command = running('echo once >> log; sleep 30');
    const { court, fleet } = await courtWithFleet(
      (asked) => (asked.official === 'works' ? command(asked) : hang(asked)),
      { settings: UNCONFINED },
    );
    const first = await fleet.startWorker('--workspace', court.workspace);
    const ids = [await court.issue('Hello'), await court.issue('Go', toWorks)];
    await court.decide('approve');
    await waitFor(() => court.read('log'));
    await fleet.startWorker('--workspace', court.workspace);
    court.model.script = (asked) => (asked.official === 'works' ? command(asked) : 'From the second worker');
    await kill(first);

    const replies = await Promise.all(ids.map(async (id) => (await court.settled(id)).reply));
    expect(replies).toEqual(['From the second worker', expect.stringContaining('outcome of this call is unknown')]);
    expect(court.read('log')).toBe('once\n');
  });

  test('a queue that restarts with an old copy of a running command does not run it twice', async () => {
    const { court, fleet } = await courtWithFleet(
      running('echo once >> log; until [ -e go ]; do sleep 0.05; done; echo finished'),
      { settings: UNCONFINED },
    );
    await fleet.startWorker();
    const id = await court.issue('Go', toWorks);
    await court.decide('approve');
    const redis = new Redis(fleet.url);
    await waitFor(async () => (await redis.keys('vermilion:commands-*:wait')).length);
    await redis.save();
    redis.disconnect();
    await Promise.all([1, 2].map(() => fleet.startWorker('--workspace', court.workspace)));
    await waitFor(() => court.read('log'));
    await fleet.restartQueue();
    await redis.connect();
    const isQueued = async (list: string) => (await redis.keys(`vermilion:commands-*:${list}`)).length > 0;
    await waitFor(
      async () => !(await isQueued('wait')) && !(await isQueued('active')),
      'a worker to drop the old copy',
    );
    redis.disconnect();
    court.write('go', '');

    expect((await court.settled(id)).reply).toContain('finished');
    expect(court.read('log')).toBe('once\n');
  });
});
