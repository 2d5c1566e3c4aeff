import { z } from 'zod';
import { ERASED } from '../../shared/events/erase.ts';
import type { Memory } from '../../shared/events/vault.ts';
import { callsOf } from '../../shared/inspect.ts';
import { argsOf, type Memorial } from '../../shared/memorial.ts';
import { CLERK } from '../../shared/officials.ts';
import { factCategorySchema, textSchema } from '../../shared/routes/memories.ts';
import { FACT_CATEGORIES } from '../../shared/vault.ts';
import { CourtError } from '../errors.ts';
import type { Handle } from '../kernel/handle.ts';
import type { CallPlace, RunningTool, Tool } from '../kernel/ports.ts';
import { recordUse } from './quotes.ts';
import { fitting, present, readerOf } from './recall.ts';
import { plainForm } from './search/terms.ts';
import { soundsStanding } from './standing.ts';
import type { NewMemory, Vault } from './vault.ts';
import { oneAtATime } from './waiting.ts';

const SEARCH_TOKENS = 4000;
const SIMILAR_TOKENS = 300;

const searchSchema = z.object({ query: z.string().trim().min(1).max(4000) });
const saveSchema = z.object({
  text: textSchema.describe('One fact that can be understood alone'),
  category: factCategorySchema,
  scope: z.enum(['court', 'workspace', 'self']).optional().describe('Who recalls it; default court'),
  replaces: z.string().optional().describe('Id of the memory this makes outdated'),
  always: z.boolean().optional().describe('True for a preference that bears on every task'),
});

export function searchMemory(kernel: Handle, vault: Vault): Tool<z.infer<typeof searchSchema>> {
  return {
    name: 'search_memory',
    description: 'Search long-term memory and uploaded documents. Cite one as [source](memory:ID "exact quote").',
    schema: searchSchema,
    risk: 'low',
    changing: false,
    async run({ query }, place): Promise<string> {
      const quotes = fitting(await vault.search(query, { reader: readerOf(place) }), SEARCH_TOKENS);
      recordUse(kernel, place, 'found', quotes);
      return quotes.length > 0 ? present(quotes) : 'Nothing in the vault matches.';
    },
  };
}

function draftOf(
  { text, category, scope, always }: z.infer<typeof saveSchema>,
  { memorial, assignment }: CallPlace,
): NewMemory {
  if (scope === 'self' && assignment.official === CLERK) {
    throw new CourtError(
      'bad_input',
      'A clerk keeps no memories of their own. Save it for the court or the workspace.',
    );
  }
  return {
    text,
    category,
    author: assignment.official,
    official: scope === 'self' ? assignment.official : undefined,
    workspace: scope === 'workspace' ? memorial.edict.workspace : undefined,
    always: (always ?? soundsStanding({ text, category })) || undefined,
    edictIds: [memorial.id],
  };
}

export function saveMemory(kernel: Handle, vault: Vault): RunningTool<z.infer<typeof saveSchema>> {
  async function named(id: string, place: CallPlace): Promise<Memory> {
    const old = await (await vault.index()).find(id, { categories: FACT_CATEGORIES, reader: readerOf(place) });
    if (!old) throw new CourtError('bad_input', `There is no memory ${id} that you could replace. Nothing was saved.`);
    return old;
  }

  async function save(args: z.infer<typeof saveSchema>, place: CallPlace): Promise<string> {
    const draft = draftOf(args, place);
    const search = { categories: FACT_CATEGORIES, reader: readerOf(place), mode: 'fused', relevantOnly: true } as const;
    const similar = (await vault.search(args.text.slice(0, 2000), search)).filter(
      (hit) => hit.source === undefined && hit.official === draft.official && hit.workspace === draft.workspace,
    );
    const same = similar.find((hit) => plainForm(args.text) === plainForm(hit.text));
    const amended = same && args.always !== undefined && args.always !== (same.always ?? false) ? same : undefined;
    if (same && !args.replaces && !amended) {
      recordUse(kernel, place, 'saved', [{ id: same.id, text: args.text }]);
      return `Already in the vault as ${same.id}.`;
    }
    const old = args.replaces ? await named(args.replaces, place) : amended;
    // A fact keeps its readers when it changes, unless the official names others.
    const inherited = old && !args.scope ? { official: old.official, workspace: old.workspace } : {};
    const always = args.always === undefined ? (draft.always ?? old?.always) : draft.always;
    const [id] = (await vault.save([{ ...draft, ...inherited, always, supersedes: old?.id }])) as [string];
    // Saved a moment ago, and only now said to replace the other.
    if (old && old.id !== id && same?.id === id) await vault.update(id, { supersedes: old.id }, draft.author);
    recordUse(kernel, place, 'saved', [{ id, text: args.text }]);

    const saved = `Saved as ${id} under ${args.category}.`;
    if (old) return `${saved} It supersedes ${old.id}.`;
    const shown = fitting(similar.slice(0, 2), SIMILAR_TOKENS);
    recordUse(kernel, place, 'found', shown);
    if (shown.length === 0) return saved;
    return `${saved} If it makes one of these outdated, save it again with "replaces".\n${present(shown)}`;
  }

  // One at a time, so that two officials who learn the same thing at once save it once.
  const inTurn = oneAtATime();
  return {
    name: 'save_memory',
    description: 'Remember a lasting fact, preference or decision of the user for later tasks.',
    schema: saveSchema,
    risk: 'medium',
    changing: true,
    run: (args, place) => inTurn(() => save(args, place)),
  };
}

/** Undoes an edict's `save_memory` calls. Its memorial stays as it is, and what they superseded is in force again. */
export async function takeBack(vault: Vault, edictId: string): Promise<void> {
  const index = await vault.index();
  const stored = await index.read(await index.idsFromEdict(edictId));
  const facts = stored.filter(({ memory }) => (FACT_CATEGORIES as readonly string[]).includes(memory.category));
  await vault.forget(
    facts.map(({ memory }) => memory.id),
    { keepPredecessors: true, keepQuotes: true },
  );
}

/** Makes an edict's `save_memory` calls again. A memory that it saved and then replaced has a new id by now. */
export async function saveAgain(tool: ReturnType<typeof saveMemory>, memorial: Memorial): Promise<void> {
  const calls = Object.values(memorial.assignments).flatMap((assignment) =>
    callsOf(assignment).map((call) => ({ memorial, assignment, call })),
  );
  const effect = { id: memorial.id, signal: new AbortController().signal, stream() {} };
  for (const place of calls.filter(({ call }) => call.name === tool.name && call.outcome === 'ok')) {
    const args = saveSchema.safeParse(
      Object.fromEntries(Object.entries(argsOf(place.call) ?? {}).filter(([, value]) => value !== null)),
    ).data;
    if (!args || args.text.includes(ERASED)) continue;
    await Promise.resolve(tool.run(args, place, effect)).catch(() =>
      tool.run({ ...args, replaces: undefined }, place, effect),
    );
  }
}
