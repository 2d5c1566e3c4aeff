import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import type { Citation } from './events/web.ts';

/** Quotation marks that close right before a link, with only punctuation between. Shorter ones mark a term. */
const QUOTED_BEFORE =
  /(?:"([^"\n]{20,})"|“([^“”\n]{20,})”|[“「]([^“”「」\n]*\p{sc=Han}[^“”「」\n]{7,})[”」])[\s.,:([（。，—–-]*$/u;
const QUOTED_WHOLE = /^["“「](.+)["”」]$/su;
const LOOK_BACK = 2000;

function quoteOf(link: Tokens.Link, before: string): string | undefined {
  const tail = before.slice(-LOOK_BACK);
  const [, straight, ...curled] = QUOTED_BEFORE.exec(tail) ?? [];
  // After an odd number of straight marks, the last one opens a quotation.
  const closed = before.split('"').length % 2 === 1 ? straight : undefined;
  return link.title || QUOTED_WHOLE.exec(link.text)?.[1] || closed || curled.find(Boolean);
}

function childrenOf(token: MarkedToken): Token[][] {
  if (token.type === 'list') return token.items.map(({ tokens }) => tokens);
  if (token.type === 'table') return [token.header, ...token.rows].flat().map(({ tokens }) => tokens);
  return 'tokens' in token && token.tokens && token.type !== 'image' ? [token.tokens] : [];
}

/** Each link of lexed Markdown, with the words that it quotes. */
export function linksAmong(tokens: Token[]): { link: Tokens.Link; quote?: string }[] {
  let before = '';
  return (tokens as MarkedToken[]).flatMap((token) => {
    if (token.type !== 'link') {
      before += token.raw;
      return childrenOf(token).flatMap(linksAmong);
    }
    const quote = quoteOf(token, before);
    before = '';
    return { link: token, quote };
  });
}

export function citationsIn(markdown: string): Citation[] {
  // Every kind of link has one of these, and a command can change thousands of texts that have none.
  if (!/[[<@]|:\/\/|www\./i.test(markdown)) return [];
  try {
    return linksAmong(new Lexer({ gfm: true }).lex(markdown)).map(({ link: { href, raw }, quote }) =>
      raw.startsWith('[')
        ? { address: href, quote }
        : // Chinese puts no space between an address and the punctuation after it.
          { address: href.replace(/[，。；：、）」”].*|\]$/u, ''), quote, bare: true },
    );
  } catch {
    // The lexer overflows the stack on thousands of nested quotes or lists.
    return [];
  }
}
