import { sourcesAt } from '../../../shared/addresses.ts';
import type { Shape } from '../../../shared/answers/index.ts';
import type { Source } from '../../../shared/fold/web.ts';
import { callOf, type Memorial } from '../../../shared/memorial.ts';
import type { Court } from '../../court.ts';
import type { CallPlace } from '../../kernel/ports.ts';
import { passageFinder } from './passage.ts';

export interface PageText {
  address: string;
  asked?: string;
  title: string;
  text: string;
}

export function keepPage(court: Court, { memorial, call }: CallPlace, page: PageText): void {
  if (call.status === 'finished') return;
  const { address, title } = page;
  const asked = page.asked === address ? undefined : page.asked;
  const bytes = Buffer.from(page.text);
  const hash = court.kept.put(memorial.id, bytes);
  if (sourcesAt(memorial, asked ?? address).at(-1)?.hash === hash) return;
  const parts = [{ hash, name: address, mediaType: 'text/plain', bytes: bytes.length }];
  court.kernel.record(memorial, 'source_kept', { call: call.id, address, asked, title, parts }, { source: 'kernel' });
}

export function textOf(court: Court, memorial: Memorial, { hash, call, text }: Source): string {
  if (hash) return court.kept.readNow(memorial.id, hash)?.toString() ?? '';
  return (call ? callOf(memorial, call).output : text) ?? '';
}

/** The latest copy that holds the quotation, or else the latest. */
export function copyOf(
  court: Court,
  memorial: Memorial,
  address: string,
  quote?: string,
): Shape<'SourceCopy'> | undefined {
  let latest: Shape<'SourceCopy'> | undefined;
  for (const source of sourcesAt(memorial, address).reverse()) {
    const text = textOf(court, memorial, source);
    const copy = { kind: source.kind, address: source.address, title: source.title, at: source.at, text };
    if (!quote) return copy;
    const passage = passageFinder(text)(quote);
    if (passage) return { ...copy, passage };
    latest ??= copy;
  }
  return latest;
}
