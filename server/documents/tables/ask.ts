import { offload } from '../offload.ts';
import type { Jobs } from '../worker.ts';
import type { Query } from './query.ts';

/** Up to this many bytes, sending them costs less than asking whether they are needed. */
const SMALL_BYTES = 2 ** 20;

/** Runs a query in the documents' process: `query` gives text for a model, and `select` rows for code. */
export async function askTables<Job extends 'query' | 'select'>(
  job: Job,
  query: Query,
  signal?: AbortSignal,
): Promise<NonNullable<Awaited<ReturnType<Jobs[Job]>>>> {
  const ask = (asked: Query) => offload(job, [asked] as Parameters<Jobs[Job]>, signal);
  const isLarge = query.sources.some(({ bytes }) => (bytes?.length ?? 0) > SMALL_BYTES);
  const bare = { ...query, sources: query.sources.map((source) => ({ ...source, bytes: undefined })) };
  const answer = (isLarge && (await ask(bare))) || (await ask(query));
  if (!answer) throw new Error('A table came without its file.');
  return answer;
}
