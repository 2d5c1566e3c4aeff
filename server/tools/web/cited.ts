import { isWebAddress } from '../../../shared/addresses.ts';
import type { Citation } from '../../../shared/events/web.ts';
import { isLive, type Memorial } from '../../../shared/memorial.ts';
import { citationsIn } from '../../../shared/sources.ts';
import type { Court } from '../../court.ts';
import { documentText, joinPassages } from '../../documents/text.ts';
import { isResearch } from '../../web/sources/audit.ts';
import { Store } from '../../workspace/history/store.ts';
import { redactorOf } from '../context.ts';

const PROSE = /\.(md|markdown|txt)$/i;
/** These take a while to read, which is spent only where the web was used. */
const PACKED = /\.(docx|pptx|odt|pdf)$/i;
const MAX_PROSE_BYTES = 2 ** 20;

/** How many of a memorial's changes have been looked at. After a restart they are looked at again. */
const looked = new WeakMap<Memorial, number>();

async function citationsOf(
  court: Court,
  memorial: Memorial,
  path: string,
  version?: string | null,
): Promise<Citation[]> {
  const bytes = version ? await Store.of(court.home, memorial.id).read(version) : undefined;
  if (!bytes || (PROSE.test(path) && bytes.length > MAX_PROSE_BYTES)) return [];
  // What cannot be read cites nothing that a reader could follow.
  const passages = await documentText(bytes, path, undefined, { ocrMs: 0 }).catch(() => []);
  return citationsIn(redactorOf(court, memorial)(joinPassages(passages, path)));
}

/** Records what the documents that the edict has written since the last call cite, for the audit. */
export async function noteCitations(court: Court, memorial: Memorial): Promise<void> {
  const { files } = memorial;
  const fresh = files.slice(looked.get(memorial)).filter(({ movedFrom }) => !movedFrom);
  looked.set(memorial, files.length);
  const packed = fresh.some(({ path }) => PACKED.test(path)) && isResearch(court, memorial);
  for (const [path, version] of new Map(fresh.map((change) => [change.path, change.after]))) {
    const wanted = PROSE.test(path) || (packed && PACKED.test(path));
    if (!wanted || !version || memorial.cited?.[path]?.version === version) continue;
    const now = (await citationsOf(court, memorial, path, version)).filter(
      ({ address, quote }) => quote || isWebAddress(address),
    );
    if (now.length === 0) continue;
    const old = await citationsOf(court, memorial, path, files.find((change) => change.path === path)?.before);
    const citations = now.filter(
      (one) => !old.some(({ address, quote }) => address === one.address && quote === one.quote),
    );
    if (citations.length > 0 && isLive(memorial.status))
      court.kernel.record(memorial, 'citations_found', { path, version, citations }, { source: 'kernel' });
  }
}
