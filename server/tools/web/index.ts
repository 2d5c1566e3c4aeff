import type { Shape } from '../../../shared/answers/index.ts';
import { fact } from '../../../shared/facts/index.ts';
import { PURPOSES } from '../../../shared/review.ts';
import type { Court } from '../../court.ts';
import { CourtError } from '../../errors.ts';
import { browsersOf } from '../../web/browser/browsers.ts';
import { fetchBrowser, findBrowser } from '../../web/browser/program.ts';
import { keyVariableOf, searchingProvider } from '../../web/search/choice.ts';
import { auditCitations } from '../../web/sources/audit.ts';
import { copyOf } from '../../web/sources/copies.ts';
import { noteCitations } from './cited.ts';

const FOR_THE_JUDGE = 'To read the copy of a page that was fetched, call read_output with its address as the id.';

function addWebRoutes(court: Court): void {
  const { api, settings, kernel } = court;
  const closing = new AbortController();
  court.onClose(() => closing.abort());

  async function view(): Promise<Shape<'WebView'>> {
    const { search, browser } = settings.current;
    const keys = (['brave', 'tavily'] as const).filter((kind) =>
      settings.keys.get(keyVariableOf(search?.kind === kind ? search : { kind }) ?? ''),
    );
    return {
      search,
      keys,
      provider: searchingProvider(court)?.provider.name,
      browser: await findBrowser(browser.path),
    };
  }

  api.handle('getWeb', view);
  api.handle('saveSearch', ({ body: { search, key } }) => {
    const variable = search && keyVariableOf(search);
    if (key && variable) settings.setKey(variable, key);
    settings.edit([{ path: ['search'], value: search }]);
    return view();
  });
  api.handle('testSearch', async () => {
    const { searchWeb } = await import('../../web/search/index.ts');
    const searched = await searchWeb(court, 'Forbidden City', 1, closing.signal);
    if (!searched || searched.fault) throw new CourtError('unavailable', searched?.fault ?? fact('noSearch'));
    return { results: searched.results };
  });
  api.handle('fetchBrowser', () => fetchBrowser(closing.signal).then(view));
  api.handle('getSource', ({ params, query: { address, quote } }) => {
    const copy = copyOf(court, kernel.require(params.id), address, quote);
    if (!copy) throw new CourtError('not_found', fact('noCopy', { address }));
    return copy;
  });
}

export function installWeb(court: Court): void {
  const browsers = browsersOf(court);
  court.onClose(() => browsers.close());
  court.kernel.use({
    name: 'web',
    role(role, { memorial, assignment }) {
      const judges = assignment.purpose === PURPOSES.review && memorial.sources?.some(({ hash }) => hash);
      return judges ? { ...role, instructions: `${role.instructions}\n${FOR_THE_JUDGE}` } : role;
    },
    async afterCall(result, { memorial }) {
      await noteCitations(court, memorial);
      return result;
    },
    observe({ type }, { id }) {
      if (type === 'edict_finished') void browsers.end(id);
    },
    audit: (memorial) => auditCitations(court, memorial),
  });
  addWebRoutes(court);
}
