import type { Figures } from '../../../shared/files.ts';
import { callsIn } from '../../../shared/inspect.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import type { Court } from '../../court.ts';
import { isMarkdown } from '../../documents/formats.ts';
import { hashOf } from '../../workspace/disk.ts';
import { redactorIn } from '../context.ts';
import type { Opened } from '../showing.ts';
import { sourcesName } from './figures.ts';
import { addressesIn, pictureUrls } from './pictures.ts';

/** What the page needs besides a file's text: its figures with their sources, and the pictures that it names. */
export async function figuresOf(
  court: Court,
  { workspace, path, bytes }: Opened,
  memorial?: Memorial,
): Promise<Figures> {
  const makers = (memorial ? callsIn(memorial) : [])
    .filter(({ parts }) => parts?.some(({ name }) => name === sourcesName(path)))
    .sort((one, other) => (one.endedAt ?? 0) - (other.endedAt ?? 0));
  const kept = memorial && (await court.kept.read(memorial.id, makers.at(-1)?.parts?.[0]?.hash ?? ''));
  const redact = redactorIn(court, workspace);
  const record = kept && JSON.parse(kept.toString(), (_, value) => (typeof value === 'string' ? redact(value) : value));
  const { markdown = null, figures = [], version } = (record ?? {}) as Partial<Figures> & { version?: string };
  const addresses = addressesIn(markdown ?? (isMarkdown(path) ? bytes.toString() : ''));
  const pictures = Object.fromEntries(await pictureUrls({ workspace, home: court.home }, path, addresses));
  return { markdown, figures, isEdited: Boolean(record) && version !== hashOf(bytes), pictures };
}
