import { open } from 'node:fs/promises';
import { inEnglish } from '../../../shared/facts/index.ts';
import { wasTold } from '../../../shared/inspect.ts';
import { oneLine } from '../../../shared/summary.ts';
import { isWithheld } from '../../../shared/withheld.ts';
import type { Court } from '../../court.ts';
import { isMissing, locate } from '../../workspace/paths.ts';
import { sensitivity } from '../../workspace/sensitive.ts';
import { isReady, isUnfinished, taskLine } from '../ralph/tasks.ts';
import type { Post } from './post.ts';
import { section } from './prompt.ts';

const SCRATCHPAD_BYTES = 16_000;
const RECENT_EVENTS = 12;
const RECENT_PAYLOAD_LENGTH = 600;
const HEADING = 'Where the run stands.';
/** A file's time can lag the clock by a tick of the operating system. */
const FILE_TIME_LAG_MS = 20;

/** Ralph empties the file when a run starts. Here what earlier runs left is kept, and just not shown. */
async function scratchpadTail({ home }: Court, { memorial, run, hat }: Post): Promise<string | undefined> {
  const named = hat ? hat.scratchpad : run.protocol.scratchpad;
  if (!named || run.settledAt === undefined) return undefined;
  const { path, absolute } = locate({ workspace: memorial.edict.workspace, home }, named);
  if (sensitivity(path)) throw new Error(`The scratchpad is not shown: ${sensitivity(path)}.`);
  const file = await open(absolute).catch((error) => (isMissing(error) ? undefined : Promise.reject(error)));
  try {
    const stats = await file?.stat();
    if (!file || !stats?.isFile() || stats.mtimeMs < memorial.issuedAt - FILE_TIME_LAG_MS) return undefined;
    const position = Math.max(0, stats.size - SCRATCHPAD_BYTES);
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(SCRATCHPAD_BYTES), position });
    return buffer.toString('utf8', 0, bytesRead).trim();
  } finally {
    await file?.close();
  }
}

function recentEvents({ run, activation, memorial }: Post): string[] {
  const events = run.publications
    .slice(0, activation.publications[0])
    .slice(-RECENT_EVENTS)
    .filter(({ from, event }) => from !== 'kernel' && !isWithheld(memorial, event))
    .map(({ from, topic, payload }) => `${from} published ${topic}: ${oneLine(payload, RECENT_PAYLOAD_LENGTH)}`);
  const last = Object.values(memorial.assignments).findLast(({ outcome, turn }) => outcome && turn !== undefined);
  const words = last && !isWithheld(memorial, last.lastEvent) && inEnglish(last.error ?? last.answer);
  return words ? [...events, `${last?.title} ended with: ${oneLine(words, 4 * RECENT_PAYLOAD_LENGTH)}`] : events;
}

/** Gives a fresh activation what outlives a context: the emperor's words, the task list and the scratchpad. */
export async function deliverContext(court: Court, post: Post): Promise<void> {
  const { run, assignment, activation, memorial } = post;
  if (assignment.turn !== undefined || wasTold(assignment, 'run')) return;
  const notes = await scratchpadTail(court, post).catch((error) =>
    court.kernel.reportHandlerError('scratchpad', error, memorial.id),
  );
  const unfinished = activation.wave === undefined ? run.tasks.filter(isUnfinished) : [];
  const tasks = unfinished.map(
    (task) => taskLine(task) + (task.status === 'open' && !isReady(run.tasks, task) ? ' (blocked)' : ''),
  );
  const parts = [
    section(
      'What the user has said since the run began',
      run.guidance.map((words) => `- ${words}`),
    ),
    section('Earlier events', post.hat ? [] : recentEvents(post)),
    tasks.length > 0 && `<ready-tasks>\n${tasks.join('\n')}\n</ready-tasks>`,
    notes && `<scratchpad>\n${court.settings.keys.redact(notes)}\n</scratchpad>`,
  ].filter(Boolean);
  if (parts.length > 0) court.kernel.deliver(post, 'context', [HEADING, ...parts].join('\n\n'), { key: 'run' });
}
