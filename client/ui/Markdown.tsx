import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { createContext, createElement, Fragment, memo, type ReactElement, type ReactNode, use, useMemo } from 'react';
import { linksAmong } from '../../shared/sources.ts';
import { Code } from './Code.tsx';
import './markdown.css';

/** Whatever nests deeper is shown as it was written. */
const MAX_DEPTH = 32;
const SAFE_LINK = /^(https?:\/\/|mailto:)/i;

/** Only the entity itself reaches the parser, and its document is inert. */
const decodeEntities = (text: string): string =>
  text.replace(/&#?\w+;/g, (entity) => new DOMParser().parseFromString(entity, 'text/html').body.textContent || ' ');

const all = (tokens: Token[], depth = 0): ReactNode =>
  createElement(
    Fragment,
    null,
    ...tokens.map((token) => (depth < MAX_DEPTH ? one(token as MarkedToken, depth + 1) : token.raw)),
  );

const row = (tag: 'th' | 'td', cells: Tokens.TableCell[]): ReactNode =>
  createElement(
    'tr',
    null,
    ...cells.map((cell) => createElement(tag, { style: { textAlign: cell.align } }, all(cell.tokens))),
  );

/** Gives the place in the page where the kept copy of a cited address opens, if there is one. */
export const CitationContext = createContext<(address: string, quote?: string) => string | undefined>(() => undefined);

/** Gives the place in the page where a linked file opens, if there is one. */
export const FileLinkContext = createContext<(address: string) => string | undefined>(() => undefined);

function Link({ token: { href, title, raw }, children }: { token: Tokens.Link; children: ReactNode }): ReactNode {
  const copy = use(CitationContext)(href, title ?? undefined);
  if (copy) {
    return (
      <a className="citation" href={copy} title={title ?? href}>
        {children}
      </a>
    );
  }
  if (!SAFE_LINK.test(href)) {
    // A quote from a file that was never read must not pass for a citation.
    const file = !title && use(FileLinkContext)(href);
    return file ? <a href={file}>{children}</a> : raw;
  }
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** Gives what a picture's address stands for. Without it the picture stays text, since none is fetched. */
export const PictureContext = createContext<(address: string, description: string) => ReactNode>(() => undefined);

function Embedded({ token }: { token: Tokens.Image }): ReactNode {
  return use(PictureContext)(token.href, token.text) ?? token.raw;
}

/** Tokens become React elements and never HTML, so nothing in the text can run or load. */
function one(token: MarkedToken, depth = 0): ReactNode {
  switch (token.type) {
    case 'space':
    case 'def':
      return null;
    case 'heading':
      return createElement(`h${Math.min(6, token.depth + 2)}`, null, all(token.tokens, depth));
    case 'paragraph':
      return <p>{all(token.tokens, depth)}</p>;
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return createElement(token.type, null, all(token.tokens, depth));
    case 'hr':
    case 'br':
      return createElement(token.type);
    case 'list': {
      const items = token.items.map((item) => createElement('li', null, all(item.tokens, depth)));
      return createElement(token.ordered ? 'ol' : 'ul', { start: token.ordered ? token.start : undefined }, ...items);
    }
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'code':
      return <Code text={token.text} language={token.lang?.split(' ')[0]} />;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'table':
      return createElement(
        'div',
        { className: 'scroll-x', tabIndex: 0 },
        <table>
          <thead>{row('th', token.header)}</thead>
          {createElement('tbody', null, ...token.rows.map((cells) => row('td', cells)))}
        </table>,
      );
    case 'image':
      return <Embedded token={token} />;
    case 'link':
      return <Link token={token}>{all(token.tokens, depth)}</Link>;
    case 'text':
      return token.tokens ? all(token.tokens, depth) : decodeEntities(token.text);
    case 'escape':
      return token.text;
    case 'html':
      return token.block ? <p className="verbatim">{token.raw}</p> : token.raw;
    default:
      return token.raw;
  }
}

/** While text streams, only its last block is drawn again. */
const Block = memo(
  ({ token }: { token: Token }) => one(token as MarkedToken),
  (before, after) => before.token.raw === after.token.raw,
);

function blocksOf(text: string): ReactElement[] {
  try {
    const tokens = new Lexer({ gfm: true, breaks: true }).lex(text);
    for (const { link, quote } of linksAmong(tokens)) link.title = quote;
    return tokens.map((token) => createElement(Block, { token }));
  } catch {
    // The lexer overflows the stack on thousands of nested quotes or lists.
    return [createElement('p', { className: 'verbatim' }, text)];
  }
}

export function Markdown({ text }: { text: string }): ReactElement {
  return useMemo(() => createElement('div', { className: 'markdown' }, ...blocksOf(text)), [text]);
}
