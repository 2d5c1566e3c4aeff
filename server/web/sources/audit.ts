import { isWebAddress, sourcesAt } from '../../../shared/addresses.ts';
import type { Citation } from '../../../shared/events/web.ts';
import { distinct, fact, type Sentence } from '../../../shared/facts/index.ts';
import { callsIn } from '../../../shared/inspect.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { citationsIn } from '../../../shared/sources.ts';
import { oneLine } from '../../../shared/summary.ts';
import { COMMAND_TOOL } from '../../../shared/tools.ts';
import type { Court } from '../../court.ts';
import { textOf } from './copies.ts';
import { passageFinder } from './passage.ts';

const MAX_FINDINGS = 20;

const mayFetch = (tool: string): boolean => tool === COMMAND_TOOL || tool === 'agent_fetch' || tool.startsWith('mcp__');

/** Elsewhere a plain link is a pointer, such as a README's to its tools, and no claim to have read anything. */
export function isResearch(court: Court, memorial: Memorial): boolean {
  return callsIn(memorial).some(({ name, args }) => {
    const { url = '' } = (args ?? {}) as { url?: unknown };
    if (name === 'search_web') return true;
    if ((name !== 'fetch_url' && name !== 'browser') || typeof url !== 'string' || !isWebAddress(url)) return false;
    return !court.network.served(memorial.id, new URL(url));
  });
}

function standingCitations({ cited = {}, files, root = '', assignments }: Memorial): [string, Citation][] {
  const inFiles = Object.entries(cited).flatMap(([path, { version, citations }]) => {
    const last = files.findLast((file) => file.path === path && !file.undone);
    return last?.after === version ? citations.map((citation): [string, Citation] => [path, citation]) : [];
  });
  const inReply = citationsIn(assignments[root]?.answer ?? '');
  return [...inReply.map((citation): [string, Citation] => ['reply', citation]), ...inFiles];
}

/** Cited addresses that were never fetched, and quotations that are not in their source. */
export function auditCitations(court: Court, memorial: Memorial): Sentence[] {
  const standing = standingCitations(memorial);
  if (standing.length === 0) return [];
  const research = isResearch(court, memorial);
  const finders = new Map<string, ReturnType<typeof passageFinder>>();
  const holds = (texts: string[], quote: string): boolean =>
    texts.some((text) => {
      const finder = finders.get(text) ?? passageFinder(text);
      finders.set(text, finder);
      return finder(quote) !== undefined;
    });
  // Neither an extract, nor another official's report, nor the citing document itself bears a citation out.
  const citing = Object.keys(memorial.cited ?? {});
  const calls = callsIn(memorial).filter(
    ({ name, child, args }) =>
      name !== 'search_web' && !child && !citing.some((path) => JSON.stringify(args)?.includes(path)),
  );
  const givenWords = [
    ...memorial.conversation.flatMap(({ from, text }) => (from === 'emperor' && typeof text === 'string' ? text : [])),
    ...calls.map(({ output = '' }) => output),
  ];

  const findings = standing.flatMap(([where, { address, quote, bare }]) => {
    const isPage = isWebAddress(address);
    const sources = sourcesAt(memorial, address);
    // A file may have been read by a search, a query or a command, and a page by a command or an outside tool.
    const naming = calls.filter(({ name, args, output, outcome }) =>
      isPage
        ? outcome === 'ok' && mayFetch(name) && JSON.stringify(args)?.includes(address)
        : `${JSON.stringify(args)}${output}`.includes(address),
    );
    if (isPage && sources.length + naming.length === 0) {
      // An address that the emperor or a page gave can be mentioned without being opened.
      const mentioned = !quote && bare && givenWords.some((words) => words.includes(address));
      const pointer = !quote && (!research || court.network.served(memorial.id, new URL(address)));
      return mentioned || pointer ? [] : fact('citedUnfetched', { where, address });
    }
    if (!quote || /^(#|mailto:)/.test(address)) return [];
    const texts = sources.flatMap((source) => [textOf(court, memorial, source), source.title ?? '']);
    const read = [texts.join('\n'), ...naming.map(({ output = '' }) => output)];
    return holds(read, quote) ? [] : fact('quoteNotInSource', { where, address, quote: oneLine(quote, 160) });
  });
  return distinct(findings).slice(0, MAX_FINDINGS);
}
