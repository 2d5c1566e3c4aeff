import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Job } from '../job.ts';

export type Listed = Job & { heldOut: boolean };

const folder = join(import.meta.dirname, '..');
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.job.ts'));

async function jobsIn(file: string): Promise<Listed[]> {
  const jobs: Job[] = (await import(pathToFileURL(join(folder, file)).href)).default;
  return jobs.map((job) => ({ ...job, heldOut: file.startsWith('held-out') }));
}

export const JOBS: Listed[] = (await Promise.all(files.sort().map(jobsIn))).flat();

export const GROUPS: Record<string, (job: Listed) => unknown> = {
  easy: (job) => job.easy && !job.heldOut,
  tuning: (job) => !job.heldOut,
  'held-out': (job) => job.heldOut,
};

/** By ids and names of groups. With none, all. */
export function chooseJobs(names: string[]): Listed[] {
  const known = [...Object.keys(GROUPS), ...JOBS.map(({ id }) => id)];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no job or group "${unknown}". There are: ${known.join(', ')}.`);
  return JOBS.filter((job) => names.length === 0 || names.some((name) => name === job.id || GROUPS[name]?.(job)));
}
