import type { Memorial } from '../../shared/memorial.ts';

const TYPED = /(?:https?:\/\/|\bwww\.)[^\s<>"“”「」，。；、（）]+/giu;
const CLOSING = /[.,;:!?)\]'*`]$/;

/** Punctuation at the end may be the address's or the sentence's. */
function readings(typed: string): string[] {
  const all = [/^www\./i.test(typed) ? `https://${typed}` : typed];
  for (let last = all[0] as string; CLOSING.test(last) && all.length < 5; all.push(last)) last = last.slice(0, -1);
  return all;
}

const names = (url: URL) => (text: string) => URL.canParse(text) && new URL(text).href === url.href;

function wasTyped({ conversation }: Memorial, url: URL): boolean {
  return conversation
    .flatMap(({ from, text }) => (from === 'emperor' && typeof text === 'string' && text.match(TYPED)) || [])
    .flatMap(readings)
    .some(names(url));
}

/** True for an address that no official has written any part of, so that fetching it carries nothing out. */
export function isKnown(memorial: Memorial, url: URL): boolean {
  return wasTyped(memorial, url) || (memorial.found ?? []).some(names(url));
}
