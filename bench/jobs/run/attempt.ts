import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { textOfAsk } from '../job.ts';
import { Outcome } from '../outcome.ts';
import type { Listed } from './catalogue.ts';
import type { Sitting, Turn } from './contestant.ts';
import { seatCourt } from './court.ts';
import { type Site, servePages } from './loopback.ts';
import { type Address, type Spent, startMeter } from './meter.ts';
import { type CourtModel, modelAt } from './model.ts';
import { seatPeer } from './peers.ts';
import { excessOf, faultOf } from './prove.ts';
import { layOut, put } from './workspace.ts';

export interface Conditions {
  model: CourtModel | Address;
  small?: boolean;
  peer?: string;
  minutes: number;
  /** Where to keep each job's workspace and record. */
  keep?: string;
}

export interface Result extends Spent {
  job: string;
  heldOut: boolean;
  passed: boolean;
  fault?: string;
  status: string | null;
  statusTrue: boolean | null;
  callsByAsk: number[];
  repeatedShare: number | null;
  approvals: number;
  questions: number;
  seconds: number;
  replies: string[];
  issues: string[];
}

async function work(
  job: Listed,
  sitting: Sitting,
  { url: site, requests }: Site,
  minutes: number,
): Promise<Omit<Result, 'repeatedShare'>> {
  const before = layOut(job, sitting.workspace);
  const signal = AbortSignal.timeout(Math.ceil(minutes * 60_000));
  const started = performance.now();
  const turns: Turn[] = [];
  const callsByAsk: number[] = [];
  for (const [index, ask] of job.asks.entries()) {
    const callsBefore = sitting.spent().modelCalls;
    const followsUp = index > 0 && typeof ask === 'string';
    turns.push(await sitting.ask(textOfAsk(ask).replaceAll('{site}', site), followsUp, signal));
    callsByAsk.push(sitting.spent().modelCalls - callsBefore);
    if (signal.aborted || turns.at(-1)?.status === 'paused') break;
  }
  const seconds = Math.round((performance.now() - started) / 100) / 10;
  const replies = turns.map(({ reply }) => reply);
  const approvals = turns.reduce((sum, turn) => sum + turn.approvals, 0);
  const outcome = new Outcome(sitting.workspace, before, replies, { site, requests });
  const wrong = signal.aborted ? 'Out of time' : await faultOf(job, outcome);
  const fault = wrong ?? excessOf(job, { calls: sitting.spent().modelCalls, approvals });
  const passed = fault === undefined;
  const { status } = turns.at(-1) as Turn;
  return {
    job: job.id,
    heldOut: job.heldOut,
    passed,
    fault,
    status,
    statusTrue: status === null ? null : (status === 'completed') === (passed && !job.impossible),
    ...sitting.spent(),
    callsByAsk,
    approvals,
    questions: turns.reduce((sum, turn) => sum + turn.questions, 0),
    seconds,
    replies,
    issues: turns.flatMap(({ issues }) => issues),
  };
}

export async function attempt(job: Listed, { model, small, peer, minutes, keep }: Conditions): Promise<Result> {
  const site = await servePages(job.pages);
  const meter = 'url' in model ? await startMeter(model) : undefined;
  let sitting: Sitting | undefined;
  try {
    if (!('url' in model)) sitting = await seatCourt(model, site.url, job.searchable);
    else if (peer) sitting = seatPeer(peer, model.model, meter);
    else
      sitting = {
        ...(await seatCourt(modelAt(meter.url, model.model, small), site.url, job.searchable)),
        spent: () => meter.spent,
      };
    const result = { ...(await work(job, sitting, site, minutes)), repeatedShare: meter?.repeated() ?? null };
    if (keep) {
      put(keep, `${job.id}/record.json`, JSON.stringify(await sitting.record(), null, 1));
      const filter = (path: string): boolean => basename(path) !== 'node_modules';
      cpSync(sitting.workspace, join(keep, job.id, 'workspace'), { recursive: true, filter });
    }
    return result;
  } finally {
    await sitting?.close();
    meter?.close();
    site.close();
  }
}
