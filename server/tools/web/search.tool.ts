import { z } from 'zod';
import { fact, inEnglish } from '../../../shared/facts/index.ts';
import type { Court } from '../../court.ts';
import type { RunningTool } from '../../kernel/ports.ts';
import type { BuiltIn } from '../built-in.ts';
import { redactorOf } from '../context.ts';

/** Brave takes no longer query, and no later page. */
const schema = z.object({ query: z.string().trim().min(1).max(400), page: z.int().min(1).max(10).optional() });
const BY_KERNEL = { source: 'kernel' };

function searchWebTool(court: Court): RunningTool<z.infer<typeof schema>> {
  const { kernel } = court;
  return {
    name: 'search_web',
    description: 'Search the web. Fetch a result before you cite it.',
    schema,
    risk: 'low',
    changing: false,
    async run({ query, page = 1 }, { memorial, call }, { signal }) {
      if (redactorOf(court, memorial)(query) !== query) throw new Error('The query holds a key, so it was not sent.');
      const { searchWeb } = await import('../../web/search/index.ts');
      const searched = await searchWeb(court, query, page, signal);
      signal.throwIfAborted();
      if (!searched) {
        if (!memorial.searchMissed) kernel.record(memorial, 'search_missed', {}, BY_KERNEL);
        return { output: `${inEnglish(fact('noSearch'))} Tell the emperor so; do not make up sources.`, failed: true };
      }
      const { results, more, usage, byModel, fault } = searched;
      const addresses = results.map(({ url }) => url);
      kernel.record(memorial, 'web_searched', { call: call.id, addresses, usage, byModel }, BY_KERNEL);
      if (fault) return { output: inEnglish(fault), failed: true };
      const entries = results.map(({ title, url, extract }) => [title, url, extract].filter(Boolean).join('\n'));
      return [...entries, ...(more ? [`[More with page ${page + 1}]`] : [])].join('\n\n') || 'No results.';
    },
  };
}

export default {
  tools: { search_web: { traits: ['network'], heldBy: ['works', 'war', 'historian'] } },
  make: (court) => [searchWebTool(court)],
} satisfies BuiltIn;
