import { readFileSync } from 'node:fs';
import { Harness, type HarnessOptions } from '../../tests/support/harness.ts';
import type { Answer } from '../../tests/support/model-server.ts';

const MS_PER_TICK = 10;

/** The processor time of a process and of its ended children, and its peak memory, as Linux reports them. */
export function usageOf(pid: number): { cpuMs: number; childMs: number; peakMB: number } {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  const [user, system, childUser, childSystem] = fields.slice(11, 15).map((ticks) => Number(ticks) * MS_PER_TICK);
  const peakKB = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  return { cpuMs: user + system, childMs: childUser + childSystem, peakMB: Math.round(peakKB / 1024) };
}

/** The built server, with an official who has every tool and answers as each errand says. */
export async function gaugedCourt(options: HarnessOptions = {}) {
  const errands: (Answer | Promise<Answer>)[] = [];
  const court = await Harness.create({
    server: 'process',
    script: ({ transcript, turn }) => (turn === 0 && errands[Number(/Errand (\d+)/.exec(transcript)?.[1])]) || 'Done.',
    ...options,
    settings: { officials: { works: { tools: ['*'] } }, ...options.settings },
  });
  court.model.keepRequests = false;

  /** Runs an edict to its end, and approves whatever it asks for. Throws unless it completes. */
  async function attend(text: string, more: object = {}): Promise<string> {
    const id = await court.issue(text, { tier: 'simple', ...more });
    for (;;) {
      const { status, issues, pausedBecause } = await court.get(`/api/edicts/${id}?wait=0.01`);
      if (status === 'completed') return id;
      if (status !== 'pending' && status !== 'in_progress')
        throw new Error(`${status}: ${pausedBecause ?? JSON.stringify(issues)}`);
      for (const approval of await court.get('/api/approvals'))
        await court.post(`/api/approvals/${approval.id}`, { decision: 'approve' });
    }
  }

  /** Has the model give one answer. Throws the output of a call that fails. */
  async function perform(answer: Answer | Promise<Answer>): Promise<{ id: string; output: string }> {
    const id = await attend(`Errand ${errands.push(answer) - 1}`, { official: 'works' });
    const results = (await court.events(id, 'tool_finished')).map(({ payload }) => payload);
    const failure = results.find(({ outcome }) => outcome !== 'ok');
    if (failure) throw new Error(failure.output);
    return { id, output: results[0]?.output };
  }

  /** A request with a body as it is. Throws unless 2xx. */
  async function raw(method: string, path: string, body?: string | Uint8Array): Promise<string> {
    const response = await court.fetch(path, { method, body, headers: { connection: 'keep-alive' } });
    const text = await response.text();
    if (!response.ok) throw new Error(`${response.status} ${text}`);
    return text;
  }

  return Object.assign(court, { attend, perform, raw, usage: () => usageOf(court.child?.pid as number) });
}

export type GaugedCourt = Awaited<ReturnType<typeof gaugedCourt>>;

/** English-like text of exactly this length. */
export function prose(length: number): string {
  const sentences = Array.from(
    { length: Math.ceil(length / 40) },
    (_, index) => `The granary of district ${index % 997} holds ${index % 89} sacks. `,
  );
  return sentences.join('').slice(0, length);
}

/** A CSV file of at most this many bytes. */
export function ledger(bytes: number): string {
  let text = 'day,region,item,amount\n';
  for (let row = 0; text.length < bytes - 60; row += 1)
    text += `2026-01-${10 + (row % 19)},Region ${row % 7},Item number ${row},${row % 9973}.25\n`;
  return text;
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
