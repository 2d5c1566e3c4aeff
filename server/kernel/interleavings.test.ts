import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { produce } from 'immer';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { fold } from '../../shared/fold/index.ts';
import { waitingApprovals, waitingQuestions } from '../../shared/petitions.ts';
import { CourtError } from '../errors.ts';
import { Journal } from '../journal/journal.ts';
import { verifyJournal } from '../journal/verify.ts';
import { Kernel } from './kernel.ts';
import { ModelError } from './ports.ts';

const OFFICIALS = ['works', 'war', 'rites'];
const CALLS = [
  ...OFFICIALS.map((official) => ({ name: 'delegate', args: { official, task: 'Work' } })),
  { name: 'ask_emperor', args: { question: 'Well?' } },
  ...['look', 'write', 'risky', 'risky', 'unknown'].map((name) => ({ name, args: {} })),
];
const usage = { inputTokens: 10, outputTokens: 1, usd: 0.01 };
const plain = (value) => JSON.parse(JSON.stringify(value));
const pick = (list, n) => list[n % list.length];

/** A kernel whose model and tools answer only when told to, and whose events a page folds as it would. */
class World {
  folder = mkdtempSync(join(tmpdir(), 'vermilion-'));
  path = join(this.folder, 'court.db');
  pending = [];
  runs = [];
  page = {};
  kernel;

  start() {
    const hold = (kind, { signal }) =>
      new Promise((resolve, reject) => {
        this.pending.push({ kind, resolve, reject });
        // Every other effect ignores its signal and answers late.
        if (this.pending.length % 2) signal.addEventListener('abort', () => reject(signal.reason));
      });
    const model = {
      provider: 'p',
      concurrency: 3,
      contextWindow: 500,
      call: (_request, effect) => hold('model', effect),
    };
    this.kernel = new Kernel(new Journal(this.path), {
      lead: 'chancellor',
      hookOrder: [],
      limits: () => ({ budget: { modelCalls: 12, tokens: 1e6, usd: 1e3, minutes: 1e3 }, modelSilenceSeconds: 1e3 }),
      role: () => ({ instructions: '', model: 'p/m', tools: ['*'] }),
      model: () => model,
    });
    for (const [name, risk, changing] of [
      ['look', 'low', false],
      ['write', 'medium', true],
      ['risky', 'high', true],
    ]) {
      const run = (_args, { memorial, call }, effect) => {
        if (changing)
          this.runs.push({
            key: `${memorial.id} ${call.id}`,
            allowed: risk !== 'high' || call.approval?.decision === 'approve',
          });
        return hold('tool', effect);
      };
      this.kernel.addTool({ name, description: '', schema: z.object({}), risk, changing, run });
    }
    this.kernel.subscribe('page', (event) => {
      if (!event.edictId) return;
      this.page = produce(this.page, (page) => {
        page[event.edictId] = fold(page[event.edictId], plain(event));
      });
    });
    this.kernel.start(true);
  }

  async stop() {
    for (const effect of [...this.kernel.effects.running.values()]) effect.end();
    await this.kernel.halt();
    await this.kernel.shutDown();
    this.kernel.journal.close();
    this.pending = [];
  }

  edict(n) {
    return pick(Object.keys(this.page), n) ?? 'none';
  }

  take(n) {
    return this.pending.splice(n % this.pending.length, 1)[0];
  }

  answer(n, calls) {
    const effect = this.take(n);
    effect?.resolve(
      effect.kind === 'tool'
        ? 'x'.repeat(n * 4)
        : { text: 'Done', calls: calls.map((call, ref) => ({ ref: `${ref}`, ...call })), usage },
    );
  }
}

const assignmentIn = (world, n) => pick(Object.keys(world.page[world.edict(n)]?.assignments ?? {}), n >> 1) ?? 'a0';
const ACTIONS = {
  issue: (world) => world.kernel.commands.issue({ text: 'Go', workspace: '/' }),
  finish: (world, n) => world.answer(n, []),
  call: (world, n) => world.answer(n, [pick(CALLS, n), pick(CALLS, n >> 2), pick(CALLS, n >> 4)].slice(n % 3)),
  fail: (world, n) => world.take(n)?.reject(new ModelError(pick(['bad_key', 'context_too_long'], n >> 2), 'No')),
  decide: (world, n) =>
    world.kernel.commands.decide(pick(waitingApprovals(Object.values(world.page)), n)?.id ?? '', {
      decision: n % 4 ? 'approve' : 'reject',
    }),
  reply: (world, n) =>
    world.kernel.commands.answer(pick(waitingQuestions(Object.values(world.page)), n)?.id ?? '', 'Yes'),
  pause: (world, n) => world.kernel.commands.pause(world.edict(n)),
  resume: (world, n) => world.kernel.commands.resume(world.edict(n)),
  cancel: (world, n) => world.kernel.commands.cancel(world.edict(n)),
  guide: (world, n) => world.kernel.commands.guide(world.edict(n), { text: 'Hurry' }),
  followUp: (world, n) => world.kernel.commands.followUp(world.edict(n), 'More'),
  stop: (world, n) => world.kernel.commands.stop(world.edict(n), assignmentIn(world, n)),
  retry: (world, n) => world.kernel.commands.retry(world.edict(n), n % 2 ? assignmentIn(world, n) : undefined),
  fork: (world, n) =>
    world.kernel.commands.fork(
      world.edict(n),
      pick(world.kernel.journal.eventsOf(world.edict(n)), n)?.id ?? '',
      n % 2 ? 'Otherwise' : undefined,
    ),
  adjourn: (world, n) => world.kernel.commands.setCourtOpen(n % 3 > 0),
  restart: (world) => world.stop().then(() => world.start()),
};
const WEIGHTED = [
  ...Object.keys(ACTIONS),
  ...Array(9).fill('call'),
  ...Array(3).fill('finish'),
  'decide',
  'decide',
  'resume',
  'retry',
];
const steps = fc.array(fc.tuple(fc.constantFrom(...WEIGHTED), fc.nat(255), fc.boolean()), {
  minLength: 10,
  maxLength: 90,
  size: 'max',
});

/** Grants and answers everything until no work is left. */
async function drain(world) {
  world.kernel.commands.setCourtOpen(true);
  for (let round = 0; round < 400 && world.kernel.live.size > 0; round += 1) {
    const { commands, live } = world.kernel;
    for (const id of live.keys()) commands.resume(id);
    for (const { id } of waitingApprovals(live.values())) commands.decide(id, { decision: 'approve' });
    for (const { id } of waitingQuestions(live.values())) commands.answer(id, 'Yes');
    while (world.pending.length > 0) world.answer(0, []);
    await world.kernel.durable();
    await tick();
  }
  await world.kernel.durable();
}

test('any interleaving keeps the statechart legal, ends every edict, and leaves the page equal to the server', {
  timeout: 300_000,
}, async () => {
  const property = fc.asyncProperty(steps, async (chosen) => {
    const world = new World();
    world.start();
    try {
      for (const [action, n, settles] of [['issue', 0, true], ...chosen]) {
        try {
          await ACTIONS[action](world, n);
        } catch (error) {
          if (!(error instanceof CourtError)) throw error;
        }
        if (settles) await tick().then(() => world.kernel.durable());
      }
      await drain(world);

      expect(world.kernel.journal.eventsAfter(0, -1).filter(({ type }) => type === 'handler_error')).toEqual([]);
      expect([...world.kernel.live.keys()]).toEqual([]);
      for (const [id, memorial] of Object.entries(world.page))
        expect(plain(memorial)).toEqual(plain(world.kernel.memorial(id)));
      expect(new Set(world.runs.map(({ key }) => key)).size).toBe(world.runs.length);
      expect(world.runs.filter(({ allowed }) => !allowed)).toEqual([]);
      expect(verifyJournal(world.path).ok).toBe(true);
    } finally {
      await world.stop();
      rmSync(world.folder, { recursive: true });
    }
  });
  await fc.assert(property, { seed: 1420, numRuns: Number(process.env.PROPERTY_RUNS ?? 150) });
});
