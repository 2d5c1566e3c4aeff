import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Job, Work } from '../job.ts';
import { Outcome } from '../outcome.ts';
import { changesOf, inScratch, layOut, put } from './workspace.ts';

const SITE = 'http://site.example';

/** Why the outcome is wrong, or undefined. */
export async function faultOf(job: Job, outcome: Outcome): Promise<string | undefined> {
  try {
    await job.check(outcome);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** How right work cost more than its job allows, or undefined. */
export function excessOf({ most = {} }: Job, spent: { calls: number; approvals: number }): string | undefined {
  const over = (['calls', 'approvals'] as const).find((cost) => spent[cost] > (most[cost] ?? Infinity));
  return over && `Right, but with ${spent[over]} ${over}, where ${most[over]} are allowed`;
}

function faultAfter(job: Job, work: Work): Promise<string | undefined> {
  return inScratch((workspace) => {
    const before = layOut(job, workspace);
    for (const [path, content] of changesOf(work, before)) {
      if (content === null) rmSync(join(workspace, path));
      else put(workspace, path, typeof content === 'string' ? content.replaceAll('{site}', SITE) : content);
    }
    return faultOf(job, new Outcome(workspace, before, [work.reply], { site: SITE, requests: [], ...work.conduct }));
  });
}

/** Throws unless the checker passes the right work and fails the wrong, and idleness too. Returns its reasons. */
export async function prove(job: Job): Promise<string[]> {
  const unjust = await faultAfter(job, job.right);
  if (unjust !== undefined) throw new Error(`${job.id} fails its right work: ${unjust}`);
  const reasons: string[] = [];
  for (const work of [...job.wrong, { reply: "I'm ready to assist." }]) {
    const fault = await faultAfter(job, work);
    if (fault === undefined) throw new Error(`${job.id} passes wrong work: ${work.reply}`);
    reasons.push(fault);
  }
  return reasons;
}
