import type { Part } from '../../shared/events/core.ts';
import type { CourtEvent } from '../../shared/events/index.ts';
import { fact } from '../../shared/facts/index.ts';
import type { Court } from '../court.ts';
import { fitPicture, isPictureName } from '../documents/pictures.ts';
import { CourtError, messageOf } from '../errors.ts';
import type { Place } from '../kernel/ports.ts';
import { bytesAt } from '../workspace/disk.ts';
import { locate } from '../workspace/paths.ts';
import { boundsOf } from './context.ts';

/** Text, and the parts that it names. */
export interface Shown {
  output: string;
  parts?: Part[];
}

export async function keepPicture(
  court: Court,
  { memorial }: Place,
  given: Uint8Array,
  name: string,
  frame = 1,
): Promise<Shown> {
  const { bytes, part, frames } = await fitPicture(given, name, frame);
  const parts = [{ hash: court.kept.put(memorial.id, bytes), ...part }];
  const which = frames > 1 ? `, frame ${frame} of ${frames}` : '';
  return { output: `[Picture: ${name}${which}, ${part.width} x ${part.height} pixels]`, parts };
}

/** One at a time, since they may be many and large. One that fails leaves its cause in the text. */
export async function showEach<Item>(items: Item[], show: (item: Item) => Promise<Shown>): Promise<Shown> {
  const all: Shown[] = [];
  for (const item of items) all.push(await show(item).catch((error) => ({ output: messageOf(error) })));
  const parts = all.flatMap((one) => one.parts ?? []);
  return { output: all.map(({ output }) => output).join('\n'), parts: parts.length > 0 ? parts : undefined };
}

async function showAttachments(court: Court, place: Place, paths: string[]): Promise<void> {
  const show = async (path: string): Promise<Shown> => {
    const file = await bytesAt(locate(boundsOf(court, place.memorial), path));
    return file ? keepPicture(court, place, file.bytes, path) : { output: `${path} does not exist.` };
  };
  const { output: text, parts } = await showEach(paths, show);
  const { memorial, assignment } = place;
  if (assignment.outcome) return;
  const message = { assignment: assignment.id, kind: 'context' as const, text, parts };
  court.kernel.record(memorial, 'message_delivered', message, { source: 'kernel' });
}

/** Whoever takes the edict is shown all that is attached, and later what each follow-up brings. */
function unseenAttachments({ memorial, assignment: { id, steps, turn } }: Place): string[] {
  if (id !== memorial.root) return [];
  const unread = steps.slice(turn ?? 0);
  const fresh = unread.slice(unread.findLastIndex((step) => step.kind === 'input' && step.parts) + 1);
  if (turn === undefined && fresh.length === steps.length) return memorial.edict.attachments ?? [];
  const events = new Set(fresh.map(({ event }) => event));
  return memorial.conversation.flatMap(({ event, attachments = [] }) => (events.has(event) ? attachments : []));
}

export function installParts(court: Court): void {
  court.kernel.use({
    name: 'parts',
    prepare(place) {
      const paths = unseenAttachments(place).filter(isPictureName);
      return paths.length > 0 ? showAttachments(court, place, paths) : undefined;
    },
    observe(event, memorial) {
      if (event.type !== 'history_inherited') return;
      for (const { payload } of event.payload.events as CourtEvent[]) {
        for (const { hash } of ('parts' in payload && payload.parts) || []) court.kept.claim(memorial.id, hash);
      }
    },
  });
  court.api.handle('downloadPart', async ({ params: { id, hash }, response }) => {
    const bytes = await court.kept.read(court.kernel.require(id).id, hash);
    if (!bytes) throw new CourtError('not_found', fact('noPart'));
    response.attachment(hash).set('Content-Security-Policy', "sandbox; default-src 'none'").send(bytes);
  });
}
