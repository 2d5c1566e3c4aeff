import { onTestFinished } from 'vitest';
import { call, toolCourt } from '../tools/support.ts';
import { startSite } from './site.ts';

export { call };
export const get = (url: string) => call('fetch_url', { url });
export const search = (query: string, page?: number) => call('search_web', { query, page });

export async function site(...pages: Parameters<typeof startSite>) {
  const started = await startSite(...pages);
  onTestFinished(started.close);
  return started;
}

/** A court that may reach these sites. Chromium's own sandbox is off, since containers seldom allow it. */
export function webCourt(
  sites: { host: string }[],
  { fetch = {}, browser = {}, ...settings } = {} as Record<string, object>,
  files = {},
) {
  const allowPrivate = sites.map(({ host }) => host);
  return toolCourt({
    files,
    settings: { fetch: { allowPrivate, ...fetch }, browser: { sandbox: false, ...browser }, ...settings },
  });
}
