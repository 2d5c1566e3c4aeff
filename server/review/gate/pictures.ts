import { callsOf, wasTold } from '../../../shared/inspect.ts';
import { type Assignment, argsOf } from '../../../shared/memorial.ts';
import { oneLine } from '../../../shared/summary.ts';
import type { Handle } from '../../kernel/handle.ts';
import { isPicture } from '../../kernel/pictures.ts';
import type { Place } from '../../kernel/ports.ts';
import { hasTrait } from '../../tools/catalogue.ts';

const KEY = 'pictures';
/** Each costs about a thousand tokens at every turn of the judge. */
const MAX_PICTURES = 3;

/** Gives a judge the last pictures that the workers saw. Of one view taken twice, only the later counts. */
export function showPictures(kernel: Handle, { memorial, assignment }: Place, workers: Assignment[]): void {
  if (wasTold(assignment, KEY)) return;
  const calls = workers.flatMap(callsOf).sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0));
  const lastWrite = calls.findLastIndex(({ name, outcome }) => outcome === 'ok' && hasTrait(name, 'writes'));
  const all = calls.flatMap((call, at) =>
    (call.parts ?? []).filter(isPicture).map((part, index) => ({
      part,
      view: JSON.stringify([call.name, call.output?.split('\n')[0], part.name, part.width, index]),
      line: `${call.name} ${oneLine(JSON.stringify(argsOf(call)), 200)}${at < lastWrite ? ' (files may have changed since)' : ''}`,
    })),
  );
  const shown = all
    .filter(({ view }, at) => all.findLastIndex((other) => other.view === view) === at)
    .slice(-MAX_PICTURES);
  if (shown.length === 0) return;
  const text = `## The last pictures that they saw, in order\n${shown.map(({ line }) => line).join('\n')}`;
  const message = {
    assignment: assignment.id,
    kind: 'context' as const,
    text,
    key: KEY,
    parts: shown.map(({ part }) => part),
  };
  kernel.record(memorial, 'message_delivered', message, { source: 'kernel' });
}
