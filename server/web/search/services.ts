import { z } from 'zod';
import type { Shape } from '../../../shared/answers/index.ts';
import { fact } from '../../../shared/facts/index.ts';
import { oneLine } from '../../../shared/summary.ts';
import { orNothing } from '../../../shared/values.ts';
import { ToldError } from '../../errors.ts';
import { bounded } from '../../models/http.ts';
import { fetchOutside } from '../outbound.ts';

export type Result = Shape<'SearchResults'>['results'][number];

export interface Asking {
  baseUrl: string;
  key?: string;
  query: string;
  page: number;
  signal: AbortSignal;
}

export interface Findings {
  results: Result[];
  /** There may be a further page. */
  more?: boolean;
}

export class Refused extends ToldError {
  readonly status: number;
  readonly retryAfterMs?: number;

  constructor(service: string, { status, headers }: Response, detail: string) {
    super(fact('searchRefused', { service, status, detail }));
    this.status = status;
    this.retryAfterMs = Number(headers.get('retry-after')) * 1000 || undefined;
  }
}

const COUNT = 10;
const words = z
  .string()
  .nullish()
  .transform((text) => text ?? '');
const listed = z.array(z.object({ url: words, title: words, content: words }));
const resultsOf = (list: z.infer<typeof listed>): Result[] =>
  list.map(({ url, title, content }) => ({ title, url, extract: content }));

/** Brave's and Tavily's. */
const refusalSchema = z.union([
  z.object({ error: z.object({ detail: z.string() }) }).transform(({ error }) => error.detail),
  z.object({ detail: z.object({ error: z.string() }) }).transform(({ detail }) => detail.error),
]);

export function parsed<Answer>(schema: z.ZodType<Answer>, json: unknown): Answer {
  const { data } = schema.safeParse(json);
  if (data === undefined) throw new ToldError(fact('searchUnreadable'));
  return data;
}

/** People paste the address with or without its endpoint. */
function endpoint(baseUrl: string, path: string, query: Record<string, string> = {}): URL {
  const url = new URL(baseUrl);
  const root = url.pathname.replace(/\/+$/, '');
  url.pathname = root.endsWith(path) ? root : root + path;
  url.search = new URLSearchParams(query).toString();
  return url;
}

/** A redirect is not followed: it would take the key along, and SearXNG answers `!!` in a query with one to another site. */
async function ask(service: string, url: URL, init: RequestInit): Promise<unknown> {
  const headers = { accept: 'application/json', 'user-agent': 'Vermilion', ...init.headers };
  const response = await fetchOutside(url, { ...init, headers, redirect: 'manual' });
  const text = await bounded(response).text();
  const json: unknown = orNothing(() => JSON.parse(text));
  if (response.ok) return json;
  const moved = response.headers.get('location');
  const said = refusalSchema.safeParse(json).data ?? (moved ? `→ ${moved}` : text.replace(/<[^>]*>/g, ' '));
  throw new Refused(service, response, oneLine(said, 300) || response.statusText);
}

export async function searxng({ baseUrl, query, page, signal }: Asking): Promise<Findings> {
  const url = endpoint(baseUrl, '/search', { q: query, format: 'json', pageno: String(page) });
  const json = await ask('SearXNG', url, { signal }).catch((error) => {
    throw error instanceof Refused && error.status === 403 ? new ToldError(fact('searxngNoJson')) : error;
  });
  const schema = z.object({ results: listed, unresponsive_engines: z.array(z.array(z.unknown())).default([]) });
  const { results, unresponsive_engines: silent } = parsed(schema, json);
  // Its engines being blocked must not pass for the web having nothing.
  if (results.length === 0 && silent.length > 0)
    throw new Error(`nothing was found, and these engines failed: ${silent.map((one) => one.join(': ')).join('; ')}`);
  return { results: resultsOf(results), more: results.length > 0 };
}

export async function brave({ baseUrl, key = '', query, page, signal }: Asking): Promise<Findings> {
  const url = endpoint(baseUrl, '/res/v1/web/search', {
    q: query,
    count: String(COUNT),
    offset: String(page - 1),
    text_decorations: 'false',
  });
  const schema = z.object({
    type: z.literal('search'),
    query: z.object({ more_results_available: z.boolean().nullish() }).nullish(),
    web: z.object({ results: z.array(z.object({ url: words, title: words, description: words })) }).nullish(),
  });
  const answer = parsed(schema, await ask('Brave', url, { signal, headers: { 'x-subscription-token': key } }));
  return {
    results: (answer.web?.results ?? []).map(({ url, title, description }) => ({ title, url, extract: description })),
    more: answer.query?.more_results_available ?? false,
  };
}

/** Tavily has no pages, and gives at most 20 results. */
export async function tavily({ baseUrl, key, query, page, signal }: Asking): Promise<Findings> {
  const json = await ask('Tavily', endpoint(baseUrl, '/search'), {
    signal,
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify({ query, search_depth: 'basic', max_results: Math.min(page, 2) * COUNT }),
  });
  const { results } = parsed(z.object({ results: listed }), json);
  return { results: resultsOf(results.slice((page - 1) * COUNT)), more: page === 1 && results.length === COUNT };
}
