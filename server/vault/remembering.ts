import { z } from 'zod';
import { ERASED } from '../../shared/erased.ts';
import type { Memory } from '../../shared/events/vault.ts';
import { inEnglish } from '../../shared/facts/index.ts';
import { callsIn } from '../../shared/inspect.ts';
import { argsOf, assignmentOf, callOf, type Memorial, type Remark } from '../../shared/memorial.ts';
import { CLERK } from '../../shared/officials.ts';
import { daySchema, factCategorySchema, textSchema } from '../../shared/routes/memories.ts';
import { CATEGORY_REACH, FACT_CATEGORIES, isAboutUser, isDerived } from '../../shared/vault.ts';
import type { Court } from '../court.ts';
import type { Place } from '../kernel/ports.ts';
import { oneAtATime } from '../waiting.ts';
import { idsOf } from './erasure.ts';
import { recordSaving } from './quotes.ts';
import { readerOf } from './recall.ts';
import { plainForm } from './search/terms.ts';
import type { Vault } from './vault.ts';

/** Told to the official who tried to save, and so not translated. */
class NotSaved extends Error {}

export const lastingSchema = z.object({
  text: textSchema.describe('One self-contained fact'),
  category: factCategorySchema.describe(CATEGORY_REACH),
  scope: z.enum(['court', 'workspace', 'self']).optional().describe('Who recalls it, if not as its category says'),
  replaces: z.string().optional().describe('Id of a memory it outdates'),
  always: z.boolean().optional().describe('Their order for every task, in their words'),
  asOf: z.string().optional().describe('YYYY-MM-DD, if not today'),
});
export type Lasting = z.infer<typeof lastingSchema>;

const QUERY_LENGTH = 2000;
/** Their results are the court's own words. */
const INWARD_TOOLS = ['save_memory', 'search_memory', 'ask_emperor', 'delegate', 'plan', 'finish'];

const emperorsWords = ({ conversation }: Memorial): Remark[] => conversation.filter(({ from }) => from === 'emperor');

/** Whether these words can only be the emperor's: they are whole sentences of theirs, or nothing else has been read. */
function comesFromEmperor(text: string, memorial: Memorial): boolean {
  const sentences = (words: string): string =>
    [...new Intl.Segmenter('en', { granularity: 'sentence' }).segment(words)]
      .map(({ segment }) => `\n${plainForm(segment)}\n`)
      .join('');
  if (emperorsWords(memorial).some((remark) => sentences(inEnglish(remark.text)).includes(sentences(text))))
    return true;
  const read = callsIn(memorial).some(({ name, output }) => output !== undefined && !INWARD_TOOLS.includes(name));
  return !read && !memorial.vault?.foreign && !memorial.edict.attachments?.length;
}

/** Saves what officials learn, and takes it back with an undo. */
export class Remembering {
  /** So that two officials who learn the same thing at once save it once. */
  private readonly inTurn = oneAtATime();

  constructor(
    private readonly court: Court,
    private readonly vault: Vault,
  ) {}

  /** Resolves to what the official is told, and to the memories that the new one may have made outdated. */
  save(asked: Lasting, place: Place): Promise<{ said: string; similar: Memory[] }> {
    return this.inTurn(async () => {
      const { id, editedAt, ...result } = await this.keep(asked, place);
      recordSaving(this.court.kernel, place, { id, text: asked.text, editedAt, asked });
      return result;
    });
  }

  /** The memorial stays as it is, and what it superseded is in force again. What the emperor has seen to stays. */
  async takeBack(edictId: string): Promise<void> {
    await this.vault.forget(
      async (index) => {
        const stored = await index.read(await index.idsFromEdict(edictId));
        return idsOf(stored.filter(({ memory }) => !isDerived(memory.category) && !memory.editedAt && !memory.retired));
      },
      { keepQuotes: true },
    );
  }

  /** Under the same ids, so that whatever quotes them or drew on them is theirs again. */
  saveAgain(memorial: Memorial): Promise<void> {
    return this.inTurn(async () => {
      await this.vault.steady(async () => {});
      const restored = new Set<string>();
      for (const event of this.court.journal.eventsOf(memorial.id)) {
        if (event.type !== 'memories_used' || event.payload.use !== 'saved') continue;
        const { assignment, call, memories } = event.payload;
        for (const { id, asked = call && argsOf(callOf(memorial, call)) } of memories) {
          const args = lastingSchema.safeParse(asked).data;
          const index = await this.vault.index();
          if (!args || args.text.includes(ERASED) || (!restored.has(id) && (await index.read([id])).length > 0))
            continue;
          const [old] = await index.read([args.replaces ?? '']);
          const place = { memorial, assignment: assignmentOf(memorial, assignment) };
          restored.add(id);
          await this.keep({ ...args, replaces: old?.memory.id }, place, id).catch((error) => {
            // What it replaced has been corrected or replaced since, and the later word stands.
            if (!(error instanceof NotSaved)) throw error;
          });
        }
      }
    });
  }

  private async replaceable(id: string, place: Place, trusted: boolean): Promise<Memory> {
    const refusal = (cause: string): NotSaved => new NotSaved(`${cause} Nothing was saved.`);
    const old = await (await this.vault.index()).find(id, { categories: FACT_CATEGORIES, reader: readerOf(place) });
    if (!old) throw refusal(`There is no memory ${id} that you could replace.`);
    if ((old.editedAt ?? 0) > (emperorsWords(place.memorial).at(-1)?.at ?? 0))
      throw refusal(`The user has corrected ${id} since they last spoke to you, and their text stands.`);
    if (old.always && !trusted)
      throw refusal(`${id} is a standing order, which only a sentence of the user's own replaces.`);
    return old;
  }

  private async keep(
    { text, category, scope, replaces, always, asOf }: Lasting,
    place: Place,
    formerId?: string,
  ): Promise<{ id: string; editedAt?: number; said: string; similar: Memory[] }> {
    const { memorial, assignment } = place;
    const author = assignment.official;
    if (scope === 'self' && author === CLERK) {
      throw new NotSaved('A clerk keeps no memories of their own. Save it for the court or the workspace.');
    }
    const isOwn = scope === 'workspace' || (scope !== 'court' && !isAboutUser(category));
    const readers = {
      official: scope === 'self' ? author : undefined,
      workspace: isOwn ? memorial.edict.workspace : undefined,
    };
    const search = { categories: FACT_CATEGORIES, reader: readerOf(place), mode: 'fused', relevantOnly: true } as const;
    const similar = (await this.vault.search(text.slice(0, QUERY_LENGTH), { ...search, passages: false })).filter(
      (hit) => hit.official === readers.official && (hit.workspace === readers.workspace || !(scope || hit.workspace)),
    );
    const trusted = comesFromEmperor(text, memorial);
    const same = similar.find((hit) => plainForm(text) === plainForm(hit.text));
    const amended = trusted && always !== undefined && always !== (same?.always ?? false) ? same : undefined;
    if (same && !replaces && !amended)
      return { id: same.id, editedAt: same.editedAt, said: `Already in the vault as ${same.id}.`, similar: [] };

    const named = replaces ? await this.replaceable(replaces, place, trusted) : undefined;
    // What one project does differently is an exception, and the other projects keep what they know of the user.
    const excepted = isOwn && named && !named.workspace && isAboutUser(named.category) ? named : undefined;
    const old = excepted ? undefined : (named ?? amended);
    // A fact keeps its readers when it changes, unless the official names others.
    const { official, workspace } = old && !scope ? old : readers;
    const standing = always ?? old?.always ?? false;
    const [id] = (await this.vault.save([
      {
        id: formerId,
        text,
        category,
        author,
        official,
        workspace,
        everywhere: (!workspace && !isAboutUser(category)) || undefined,
        always: (standing && trusted) || undefined,
        proposed: (standing && !trusted) || undefined,
        // A fact is not worth losing over the form of its date.
        asOf: daySchema.safeParse(asOf).data,
        supersedes: old?.id,
        edictIds: [memorial.id],
      },
    ])) as [string];
    // Saved a moment ago, and only now said to replace the other.
    if (old && old.id !== id && same?.id === id) await this.vault.update(id, { supersedes: old.id }, author);
    const said = [
      `Saved as ${id} under ${category}.`,
      old && `It supersedes ${old.id}.`,
      excepted && `It holds in this project only, so ${excepted.id} stays for the others.`,
      standing && !trusted && 'It becomes a standing order once the user confirms it.',
    ];
    const editedAt = same?.id === id ? same.editedAt : undefined;
    return { id, editedAt, said: said.filter(Boolean).join(' '), similar: named || old ? [] : similar };
  }
}
