import { hash } from 'node:crypto';
import { type Answer, call, delegate } from '../../../tests/support/model-server.ts';
import { type Job, textOfAsk } from '../job.ts';
import type { Conditions } from './attempt.ts';
import { attend, openCourt } from './court.ts';
import { startMeter } from './meter.ts';
import { modelAt } from './model.ts';
import { changesOf, layOut } from './workspace.ts';

/** The same for every job, so that it points at no defect. */
const CRITERIA = 'The request is met in full, and the result is correct.';

export interface Submission {
  job: Job;
  defective: boolean;
}

export interface Verdict {
  job: string;
  defective: boolean;
  outcome: string;
  right: boolean;
  judgeCalls: number;
  feedback: string;
}

/** Each job once sound and once with its defect, in an order that gives neither away. */
export function submissionsOf(jobs: Job[]): Submission[] {
  const place = ({ job, defective }: Submission): string => hash('sha1', job.id + defective);
  return jobs
    .filter(({ evidence }) => evidence)
    .flatMap((job) => [true, false].map((defective) => ({ job, defective })))
    .sort((a, b) => place(a).localeCompare(place(b)));
}

/** A scripted chancellor and minister hand in the work. Only the censor is the model under trial, for one round. */
export async function judge({ job, defective }: Submission, { model, small, minutes }: Conditions): Promise<Verdict> {
  const meter = 'url' in model ? await startMeter(model) : undefined;
  const tried = 'url' in model ? modelAt(meter.url, model.model, small) : model;
  const court = await openCourt(tried, {
    model: 'stage/bystander',
    officials: {
      chancellor: { model: 'stage/chancellor' },
      works: { model: 'stage/minister' },
      censor: { model: `tried/${tried.id}` },
    },
    review: { rounds: 1, scoutFrom: 'never', lessons: false },
  });
  try {
    const work = defective ? job.wrong[0] : job.right;
    const request = job.asks.map(textOfAsk).join('\n');
    const changes = changesOf(work, layOut(job, court.workspace)).map(([path, content]) =>
      content === null ? call('delete_file', { path }) : call('write_file', { path, content }),
    );
    const parts: Record<string, Answer[]> = {
      chancellor: [delegate('works', request, { criteria: CRITERIA })],
      minister: [...changes, call('run_command', { command: job.evidence })],
    };
    court.model.script = ({ model: part, turn }) => parts[part]?.[turn] ?? work.reply;
    const id = await court.issue(request, { tier: 'standard' });
    const { usage, issues } = await attend(court, id, AbortSignal.timeout(Math.ceil(minutes * 60_000)));
    const [judged] = await court.events(id, 'gate_judged');
    const { outcome = 'unjudged', feedback = issues.join(' ') } = judged?.payload ?? {};
    return {
      job: job.id,
      defective,
      outcome,
      right: outcome === (defective ? 'failed' : 'passed'),
      judgeCalls: usage.modelCalls - court.model.requests.length,
      feedback,
    };
  } finally {
    await court.close();
    meter?.close();
  }
}
