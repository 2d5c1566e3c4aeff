import { type Fact, fact } from '../../../shared/facts/index.ts';
import type { Run } from '../../../shared/protocol/run.ts';
import { HUMAN } from '../../../shared/protocol/topics.ts';
import { isUnfinished } from '../ralph/tasks.ts';

/** Why the promise cannot be accepted, if `coming` were published first. */
export function obstacleTo(run: Run, coming: readonly string[] = []): Fact | undefined {
  const seen = new Set([...run.publications.slice(run.openedAt).map(({ topic }) => topic), ...coming]);
  const missing = run.protocol.required.filter((topic) => !seen.has(topic));
  if (missing.length > 0) return fact('requiredMissing', { topics: missing });
  if (run.unacknowledged && !coming.includes(HUMAN.ack)) {
    return fact('guidanceUnheeded', { topic: HUMAN.ack });
  }
  const unfinished = run.tasks.filter(isUnfinished);
  if (unfinished.length === 0) return undefined;
  return fact('tasksUnfinished', { tasks: unfinished.map(({ id, title }) => `${id} (${title})`) });
}

/** Ralph's other way to finish: the promise as the whole last line. Returns the text above it. */
export function textAbovePromise(words: string, promise: string): string | undefined {
  const start = words.lastIndexOf('\n') + 1;
  const bare = words.slice(start).replace(/^[\s*`]+/, '');
  return bare.startsWith(promise) && /^[\s*`]*$/.test(bare.slice(promise.length))
    ? words.slice(0, start).trim()
    : undefined;
}
