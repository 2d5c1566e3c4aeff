import type { Run } from '../../../shared/protocol/run.ts';
import { HUMAN } from '../../../shared/protocol/topics.ts';
import { isUnfinished } from '../ralph/tasks.ts';

/** Why the promise cannot be accepted, if `coming` were published first. */
export function obstacleTo(run: Run, coming: readonly string[] = []): string | undefined {
  const seen = new Set([...run.publications.slice(run.openedAt).map(({ topic }) => topic), ...coming]);
  const missing = run.protocol.required.filter((topic) => !seen.has(topic));
  if (missing.length > 0) return `these required events have not been published: ${missing.join(', ')}`;
  if (run.unacknowledged && !coming.includes(HUMAN.ack)) {
    return `the emperor's guidance is not acknowledged; follow it, then publish ${HUMAN.ack}`;
  }
  const unfinished = run.tasks.filter(isUnfinished);
  if (unfinished.length === 0) return undefined;
  return `these tasks must be closed or failed first: ${unfinished.map(({ id, title }) => `${id} (${title})`).join(', ')}`;
}

/** Ralph's other way to finish: the promise as the whole last line. Returns the text above it. */
export function textAbovePromise(words: string, promise: string): string | undefined {
  const start = words.lastIndexOf('\n') + 1;
  const bare = words.slice(start).replace(/^[\s*`]+/, '');
  return bare.startsWith(promise) && /^[\s*`]*$/.test(bare.slice(promise.length))
    ? words.slice(0, start).trim()
    : undefined;
}
