import { setTimeout as sleep } from 'node:timers/promises';
import { isWebAddress } from '../../../shared/addresses.ts';
import type { CallUsage } from '../../../shared/events/core.ts';
import { fact, rewritten, type Sentence } from '../../../shared/facts/index.ts';
import type { SearchSettings } from '../../../shared/settings/web.ts';
import { oneLine } from '../../../shared/summary.ts';
import type { Court } from '../../court.ts';
import { CourtError, causeOf, ToldError } from '../../errors.ts';
import { ModelError } from '../../kernel/ports.ts';
import { tariffOf } from '../../models/prices.ts';
import { requireKey } from '../../models/provider.ts';
import { causeOf as networkCauseOf } from '../faults.ts';
import { keyVariableOf, PROVIDER_FEES, SERVICES, type SearchingProvider, searchingProvider } from './choice.ts';
import { PROVIDER_SEARCHES } from './providers.ts';
import { brave, type Findings, Refused, type Result, searxng, tavily } from './services.ts';

const TIME_LIMIT_MS = 90_000;
/** Brave's smallest plan allows one search a second, and officials make several at once. */
const ATTEMPTS = 5;
const USUAL_WAIT_MS = 1100;
const LONGEST_WAIT_MS = 15_000;
const MAX_RESULTS = 20;
const EXTRACT_LENGTH = 320;

export interface Searched extends Findings {
  usage: CallUsage;
  byModel: boolean;
  /** It was paid for, and failed. */
  fault?: Sentence;
}

interface Query {
  query: string;
  page: number;
  signal: AbortSignal;
}

async function patiently<Value>(attempt: () => Promise<Value>, signal: AbortSignal): Promise<Value> {
  for (let attempts = 1; ; attempts += 1) {
    try {
      return await attempt();
    } catch (error) {
      const busy =
        (error instanceof Refused && error.status === 429) ||
        (error instanceof ModelError && error.kind === 'rate_limited');
      const wait = busy ? (error.retryAfterMs ?? USUAL_WAIT_MS) : Infinity;
      if (wait > LONGEST_WAIT_MS || attempts === ATTEMPTS) throw error;
      await sleep(wait, undefined, { signal });
    }
  }
}

async function throughProvider({ kind, provider, id }: SearchingProvider, asked: Query): Promise<Searched> {
  if (asked.page > 1) throw new Error('it has no further pages. Search for other words.');
  requireKey(provider);
  const { results, tokens, searches, fault } = await PROVIDER_SEARCHES[kind](
    { provider, id },
    asked.query,
    asked.signal,
  );
  const cost = (await tariffOf(provider, id)).cost(tokens);
  const usd = cost === null ? null : cost + searches * PROVIDER_FEES[kind];
  return {
    results,
    usage: { inputTokens: tokens.input, outputTokens: tokens.output, usd },
    byModel: true,
    fault: results.length > 0 ? undefined : (fault ?? (searches === 0 ? fact('searchNotMade') : undefined)),
  };
}

function tidy(results: Result[]): Result[] {
  return results
    .filter(({ url }, index) => isWebAddress(url) && results.findIndex((other) => other.url === url) === index)
    .slice(0, MAX_RESULTS)
    .map(({ title, url, extract }) => ({
      title: oneLine(title, 200),
      url: new URL(url).href,
      extract: oneLine(extract, EXTRACT_LENGTH),
    }));
}

function searcherOf(
  court: Court,
  chosen: SearchSettings | undefined,
): { service: string; search(asked: Query): Promise<Searched> } | undefined {
  if (!chosen) {
    const own = searchingProvider(court);
    return own && { service: own.provider.name, search: (asked) => throughProvider(own, asked) };
  }
  if (chosen.kind === 'none') return undefined;
  const { label: service, baseUrl, usd } = SERVICES[chosen.kind];
  const variable = keyVariableOf(chosen);
  const key = variable && court.settings.keys.get(variable);
  if (variable && !key) throw new CourtError('bad_input', fact('searchKeyMissing', { service, variable }));
  const ask = { searxng, brave, tavily }[chosen.kind];
  const usage = { inputTokens: 0, outputTokens: 0, usd: chosen.usd ?? usd };
  return {
    service,
    search: async (asked) => ({
      ...(await ask({ ...asked, key, baseUrl: chosen.baseUrl ?? baseUrl })),
      usage,
      byModel: false,
    }),
  };
}

/** Undefined where the court has no way to search. */
export async function searchWeb(
  court: Court,
  query: string,
  page: number,
  stop?: AbortSignal,
): Promise<Searched | undefined> {
  const searcher = searcherOf(court, court.settings.current.search);
  if (!searcher) return undefined;
  const failure = (cause: Sentence): Sentence => fact('searchFailed', { service: searcher.service, cause });
  const signal = AbortSignal.any([AbortSignal.timeout(TIME_LIMIT_MS), ...(stop ? [stop] : [])]);
  try {
    const searched = await patiently(() => searcher.search({ query, page, signal }), signal);
    return { ...searched, results: tidy(searched.results), fault: searched.fault && failure(searched.fault) };
  } catch (error) {
    const cause = error instanceof ToldError ? causeOf(error) : networkCauseOf(error);
    const told = error instanceof Refused ? cause : failure(cause);
    throw new CourtError(
      'unavailable',
      rewritten(told, (text) => court.settings.keys.redact(text)),
    );
  }
}
