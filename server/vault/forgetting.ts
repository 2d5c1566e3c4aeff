import { fact } from '../../shared/facts/index.ts';
import { isLive } from '../../shared/memorial.ts';
import type { Forgetting } from '../../shared/routes/memories.ts';
import type { Summary } from '../../shared/summary.ts';
import type { Hit, Traces } from '../../shared/vault.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { descendantsOf, idsOf, outlivesMemorial, withPredecessors } from './erasure.ts';
import type { Folders } from './folders.ts';
import { documentKey, quotesIn } from './quotes.ts';
import type { Index } from './records.ts';
import { plainForm, queryTerms } from './search/terms.ts';
import type { Vault } from './vault.ts';

/** A text mentions a fact when it holds this share of its words. */
const MENTIONED_SHARE = 0.5;
const MOST_FOUND = 20;
const MOST_WORDS = 40;
/** Of the memories that the emperor names, so many are searched for. */
const MOST_SEARCHES = 3;
const QUERY_LENGTH = 2000;

const NOTHING: Forgetting = { memories: [], memorials: [], keep: [] };

/** The words of a fact, and how many of them make a mention of it. */
function wordsOf(fact: string): { words: string[]; enough: number } {
  const telling = queryTerms(fact).filter((word) => word.length > 1);
  const words = (telling.length > 0 ? telling : [plainForm(fact)]).slice(0, MOST_WORDS);
  return { words, enough: Math.max(Math.min(2, words.length), Math.ceil(words.length * MENTIONED_SHARE)) };
}

/** The dialog and the deed both come from `doomed`, so the one promises exactly what the other does. */
export function addForgettingRoutes(court: Court, vault: Vault, folders: Folders): void {
  const { api, kernel, journal } = court;

  /** Those of earlier versions too, which memorials may still quote. */
  async function passagesOf(index: Index, { document, folder }: Forgetting): Promise<string[]> {
    const files = folder === undefined ? [] : await folders.filesOf(folder);
    const named = document ? [...files, { source: document.name, official: document.official }] : files;
    const keys = new Set(named.map(({ source, official }) => documentKey(source, official)));
    const quoted = (await index.quoters([...keys]))
      .flatMap((edictId) => quotesIn(journal.eventsOf(edictId)))
      .flatMap((quote) => (keys.has(quote.document ?? '') ? quote.id : []));
    const held = await Promise.all(named.map(({ source, official }) => index.idsOfFile(source, official)));
    return [...new Set([...held.flat(), ...quoted])];
  }

  async function doomed(index: Index, asked: Forgetting): Promise<Record<'passages' | 'own' | 'derived', string[]>> {
    const passages = await passagesOf(index, asked);
    const saved = await index.read((await Promise.all(asked.memorials.map((id) => index.idsFromEdict(id)))).flat());
    const unedited = idsOf(saved.filter((one) => !outlivesMemorial(one)));
    const own = [...new Set([...(await withPredecessors(index, asked.memories)), ...unedited])];
    return { passages, own, derived: idsOf(await descendantsOf(index, [...passages, ...own], asked.keep)) };
  }

  function mentioning(text: string): Summary[] {
    const { words, enough } = wordsOf(text);
    return journal.archive.mentioning(words, enough, MOST_FOUND);
  }

  async function alike(text: string): Promise<Hit[]> {
    const { words, enough } = wordsOf(text);
    return (await vault.search(text, { mode: 'fused', limit: MOST_FOUND })).filter(
      (hit) =>
        hit.foundBy.includes('meaning') || words.filter((word) => plainForm(hit.text).includes(word)).length >= enough,
    );
  }

  async function traces(asked: Forgetting): Promise<Traces> {
    await kernel.durable();
    const index = await vault.index();
    const { passages, own, derived } = await doomed(index, asked);
    const going = new Set([...passages, ...own, ...derived]);
    const texts = (await index.read(asked.memories.slice(0, MOST_SEARCHES))).map(({ memory }) =>
      memory.text.slice(0, QUERY_LENGTH),
    );
    const hits = await Promise.all(texts.map(alike));
    const found = {
      fork: asked.memorials.flatMap((id) => journal.archive.forksOf(id)),
      quote: journal.archive.summariesOf(await index.quoters([...going])),
      words: texts.flatMap(mentioning),
    };
    const memorials = new Map<string, Traces['memorials'][number]>();
    for (const foundBy of ['fork', 'quote', 'words'] as const) {
      for (const { id, title, gist, status } of found[foundBy])
        if (!memorials.has(id)) memorials.set(id, { id, title, gist, live: isLive(status), foundBy });
    }
    const similar = [...new Set(hits.flat().map(({ id }) => id))].filter((id) => !going.has(id));
    return {
      erased: (await index.read([...own, ...derived])).map(({ memory }) => ({
        ...memory,
        keepable: !own.includes(memory.id),
      })),
      similar: (await index.read(similar)).map(({ memory }) => memory),
      memorials: [...memorials.values()],
    };
  }

  async function refuseIfMissing({ memories, document, memorials }: Forgetting): Promise<void> {
    for (const id of memories) await vault.get(id);
    for (const id of memorials) kernel.commands.erasable(id);
    if (!document) return;
    const { name: path, official } = document;
    if (folders.holds(path)) throw new CourtError('conflict', fact('documentFollowed', { path }));
    if ((await (await vault.index()).idsOfFile(path, official)).length === 0)
      throw new CourtError('not_found', fact('noDocument', { path }));
  }

  async function forget(asked: Forgetting): Promise<{ deleted: number }> {
    await refuseIfMissing(asked);
    const erase = (): Promise<number> =>
      vault.forget(async (index) => Object.values(await doomed(index, asked)).flat());
    const deleted = await (asked.folder === undefined ? erase() : folders.unfollow(asked.folder, erase));
    const memorials = [...new Set(asked.memorials)];
    for (const id of memorials) kernel.commands.erase(id);
    await kernel.durable();
    if (memorials.length > 0) await court.kept.clear(memorials);
    return { deleted };
  }

  api.handle('findTraces', ({ body }) => traces(body));
  api.handle('forget', ({ body }) => forget(body));
  api.handle('deleteMemory', ({ params }) => forget({ ...NOTHING, memories: [params.id] }));
  api.handle('deleteKnowledge', ({ query }) => forget({ ...NOTHING, document: query }));
}
