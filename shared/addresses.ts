import type { Source } from './fold/web.ts';
import type { Memorial } from './memorial.ts';
import { orNothing } from './values.ts';

export const isWebAddress = (address: string): boolean => /^https?:\/\//i.test(address) && URL.canParse(address);

const decoded = (text: string): string => orNothing(() => decodeURI(text)) ?? text;

/** The same for all spellings that name one page or file. */
function keyOf(address: string): string {
  if (!isWebAddress(address)) return decoded(address.replace(/^\.\/|#.*/g, ''));
  const { host, pathname, search, hash } = new URL(address);
  // Only a fragment that is a route names another page.
  return `//${host}${decoded(pathname).replace(/\/$/, '')}${search}${/^#[/!]/.test(hash) ? hash : ''}`;
}

/** What the memorial has read at an address, oldest first. */
export function sourcesAt({ sources = [] }: Pick<Memorial, 'sources'>, address: string): Source[] {
  const key = keyOf(address);
  return sources.filter((source) => keyOf(source.address) === key || (source.asked && keyOf(source.asked) === key));
}
