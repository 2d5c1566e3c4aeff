import { Parser } from 'htmlparser2';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import Papa from 'papaparse';
import { type Figure, figureAt } from './figures.ts';
import {
  type Block,
  type Cell,
  type Outline,
  type Picture,
  plainOf,
  type Span,
  type Table,
  type Visual,
} from './model.ts';
import { alignOf, chartOf, headingOf, mayBeYear, tableOf, typedCell } from './tables.ts';

const SAFE_LINK = /^(https?:\/\/|mailto:)/i;
/** Word has nine levels of list. */
const MAX_DEPTH = 8;
/** Markdown leaves these stars as they are beside Chinese punctuation: `**注意：**请`. */
const UNREAD_BOLD = /\*\*(\S(?:.*?\S)?)\*\*/;

/** Markdown, and what its pictures and figures stand for. */
export interface Draft {
  markdown: string;
  figures: Figure[];
  pictures: Map<string, Omit<Picture, 'kind' | 'description'>>;
}

const lex = (markdown: string): Token[] => new Lexer({ gfm: true, breaks: true }).lex(markdown);

function decoded(text: string): string {
  return text.replace(/&#?\w+;/g, (entity) => {
    const letters: string[] = [];
    new Parser({ ontext: (piece) => letters.push(piece) }).end(entity);
    return letters.join('');
  });
}

/** By its words, so that a few Chinese names leave an English report English. */
export function languageOf(markdown: string): Outline['language'] {
  const prose = markdown.replace(/\]\(.*?\)/g, '');
  return (prose.match(/\p{sc=Han}/gu)?.length ?? 0) > (prose.match(/[a-z]+/gi)?.length ?? 0) ? 'zh' : 'en';
}

function typedRows(text: string): { columns: string[]; rows: Cell[][] } {
  const table = lex(text).find((token): token is Tokens.Table => token.type === 'table');
  const [columns = [], ...rows] = table
    ? [table.header, ...table.rows].map((row) => row.map((cell) => cell.text))
    : Papa.parse<string[]>(text.trim(), { skipEmptyLines: true, transform: (cell) => cell.trim() }).data;
  // A first row of figures would be lost as a header.
  const isHeadless = columns.slice(1).some((name) => {
    const { value } = typedCell(name);
    return typeof value === 'number' && !mayBeYear(value);
  });
  if (rows.length === 0 || isHeadless)
    throw new Error('A table or chart block must hold a SELECT, or CSV with a header.');
  if (rows.some((row) => row.length > columns.length))
    throw new Error('A row of a block has more cells than its header. Write numbers without commas.');
  return { columns, rows: rows.map((row) => row.map((cell) => typedCell(cell))) };
}

export class Outliner {
  readonly language: Outline['language'];

  constructor(private readonly draft: Draft) {
    this.language = languageOf([draft.markdown, ...draft.figures.map(({ title }) => title)].join('\n'));
  }

  /** The only top heading, if it comes first, is the title. The highest of the others becomes level 1. */
  outline(): Outline {
    const all = this.blocks(lex(this.draft.markdown), 0);
    const [first] = all;
    if (!first) throw new Error('The document would be empty.');
    const tops = all.filter((block) => block.kind === 'heading' && block.level === 1);
    const title = first.kind === 'heading' && tops.length === 1 && tops[0] === first ? plainOf(first.spans) : undefined;
    const body = title === undefined ? all : all.slice(1);
    const highest = Math.min(...body.flatMap((block) => (block.kind === 'heading' ? block.level : [])));
    const blocks = body.map((block) =>
      block.kind === 'heading' ? { ...block, level: block.level - highest + 1 } : block,
    );
    return { title, language: this.language, blocks };
  }

  /** A figure as the document shows it. */
  shown(figure: Figure): Cell | Exclude<Visual, Picture> {
    const typed = figure.text === undefined ? undefined : typedRows(figure.text);
    const filled = typed
      ? { ...figure, columns: typed.columns, rows: typed.rows.map((row) => row.map(({ value }) => value)) }
      : figure;
    const table = tableOf(filled, this.language);
    if (typed && figure.kind !== 'totals') {
      table.rows = typed.rows.map((row, top) =>
        table.header.map(
          (name, left) => (name === typed.columns[left] && row[left]) || (table.rows[top]?.[left] as Cell),
        ),
      );
    }
    if (figure.kind === 'number') return table.rows[0]?.[0] as Cell;
    return figure.kind === 'table' || figure.kind === 'totals' ? table : chartOf(figure.kind, table);
  }

  private embedded({ href, text }: Tokens.Image): Cell | Visual {
    const figure = this.draft.figures[figureAt(href) ?? -1];
    if (figure) return this.shown(figure);
    const picture = this.draft.pictures.get(href);
    if (!picture) throw new Error(`The picture ${href} is not a file in the workspace.`);
    return { kind: 'picture', ...picture, description: text };
  }

  /** Pictures, tables and charts among the words go to `visuals`. */
  private spans(tokens: Token[], visuals: Visual[], look: Omit<Span, 'text'> = {}): Span[] {
    return (tokens as MarkedToken[]).flatMap((token): Span | Span[] => {
      const within = (more: typeof look): Span[] =>
        this.spans((token as Tokens.Strong).tokens, visuals, { ...look, ...more });
      if (token.type === 'strong') return within({ bold: true });
      if (token.type === 'em') return within({ italic: true });
      // One tilde means "about", or a range.
      if (token.type === 'del')
        return token.raw.startsWith('~~')
          ? within({ struck: true })
          : [{ ...look, text: '~' }, ...within({}), { ...look, text: '~' }];
      if (token.type === 'link') return within(SAFE_LINK.test(token.href) ? { link: token.href } : {});
      if (token.type === 'codespan') return { ...look, code: true, text: token.text };
      if (token.type === 'br' || /^<br\s*\/?>$/i.test(token.raw)) return { text: '\n' };
      if (token.type === 'checkbox') return { text: token.checked ? '■ ' : '□ ' };
      if (token.type === 'escape') return { ...look, text: token.text };
      if (token.type === 'image') {
        const embedded = this.embedded(token);
        if (!('kind' in embedded)) return { ...look, text: plainOf(embedded.spans) };
        visuals.push(embedded);
        return [];
      }
      if (token.type !== 'text') return { ...look, text: token.raw };
      if (token.tokens) return within({});
      const pieces = decoded(token.text).split(UNREAD_BOLD);
      return pieces.flatMap((text, at) => (text ? { ...look, text, bold: look.bold || at % 2 === 1 } : []));
    });
  }

  private table(token: Tokens.Table, visuals: Visual[]): Table {
    const headings = token.header.map((cell) => headingOf(plainOf(this.spans(cell.tokens, visuals))));
    const rows = token.rows.map((row) =>
      row.map(({ text, tokens }, column): Cell => {
        const [only] = tokens.length === 1 ? (tokens as MarkedToken[]) : [];
        const typed = typedCell(text, this.spans(tokens, visuals), headings[column]?.format);
        if (typed.formula && text.includes('](figure:'))
          throw new Error('Give a query a cell of its own, and let the formula refer to that.');
        const queried = only?.type === 'image' && this.embedded(only);
        if (queried && !('kind' in queried) && !(typeof queried.value === 'number' && headings[column]?.format))
          return queried;
        return queried && !('kind' in queried)
          ? { ...typedCell(String(queried.value), undefined, typed.format), value: queried.value }
          : typed;
      }),
    );
    const aligns = token.align.map((align, column) => align ?? alignOf(rows, column));
    return { kind: 'table', header: headings.map(({ name }) => name), aligns, rows };
  }

  private list({ items, ordered, start }: Tokens.List, depth: number): Block[] {
    return items.flatMap((item, at) => {
      const inner = this.blocks(item.tokens, depth + 1);
      const spans = inner[0]?.kind === 'paragraph' ? inner[0].spans : undefined;
      const box = item.task && !item.loose ? [{ text: item.checked ? '■ ' : '□ ' }] : [];
      const number = ordered ? Number(start) + at : undefined;
      const own: Block = {
        kind: 'item',
        spans: [...box, ...(spans ?? [])],
        depth: Math.min(depth, MAX_DEPTH),
        number,
        isFirst: at === 0,
      };
      return [own, ...inner.slice(spans ? 1 : 0)];
    });
  }

  private blocks(tokens: Token[], depth: number): Block[] {
    return (tokens as MarkedToken[]).flatMap((token): Block | Block[] => {
      if (['space', 'def', 'checkbox'].includes(token.type)) return [];
      if (token.type === 'hr') return { kind: 'rule' };
      if (token.type === 'code' && token.lang === 'mermaid')
        throw new Error('Mermaid is not drawn. For a chart, write a bar, line or pie block.');
      if (token.type === 'code') return { kind: 'code', spans: [{ text: token.text, code: true }] };
      if (token.type === 'list') return this.list(token, depth);
      if (token.type === 'blockquote') {
        return this.blocks(token.tokens, depth).map((block) =>
          block.kind === 'paragraph' ? { ...block, kind: 'quote' } : block,
        );
      }
      const visuals: Visual[] = [];
      if (token.type === 'table') return [this.table(token, visuals), ...visuals];
      const inline = ('tokens' in token && token.tokens) || Lexer.lexInline(token.raw.trim());
      const spans = this.spans(inline, visuals);
      if (plainOf(spans).trim() === '') return visuals;
      return [
        token.type === 'heading' ? { kind: 'heading', level: token.depth, spans } : { kind: 'paragraph', spans },
        ...visuals,
      ];
    });
  }
}
