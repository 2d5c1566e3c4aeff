import { basename } from 'node:path';
import type { ShownFigure } from '../../../shared/files.ts';
import { extensionOf } from '../formats.ts';
import { chartSvg } from './chart-svg.ts';
import { type Block, type Outline, plainOf, type Table } from './model.ts';
import { type Draft, Outliner } from './outline.ts';
import { dataOf } from './tables.ts';

const MAX_SHOWN_ROWS = 200;

interface Written {
  bytes: Uint8Array;
  /** What its author should know of how it came out. */
  remarks?: string[];
}

export type Showing = Pick<ShownFigure, 'kind' | 'title' | 'columns' | 'rows' | 'rowCount' | 'svg'>;

/** A formula in backticks is meant to be shown. */
async function computed(block: Block): Promise<Block> {
  const formulas = block.kind === 'table' ? block.rows.flat().filter(({ formula }) => formula) : [];
  if (formulas.every(({ spans }) => spans[0]?.code)) return block;
  return (await import('./office/sheet-plan.ts')).withValues(block as Table);
}

async function written(given: Outline, path: string): Promise<Written> {
  const format = extensionOf(path);
  if (format === 'xlsx') return (await import('./office/workbook.ts')).writeWorkbook(given);
  const outline = { ...given, blocks: await Promise.all(given.blocks.map(computed)) };
  if (format === 'docx') return { bytes: (await import('./office/word.ts')).writeWord(outline) };
  if (format === 'pdf') return { bytes: (await import('./pdf.ts')).writePdf(outline) };
  if (format === 'pptx') return (await import('./office/slides.ts')).writeSlides(outline);
  return { bytes: (await import('./html.ts')).writeHtml(outline, basename(path)) };
}

const gridOf = ({ title, header, rows }: Table): Omit<Showing, 'kind'> => ({
  title,
  columns: header,
  rows: rows.slice(0, MAX_SHOWN_ROWS).map((row) => row.map(({ spans }) => plainOf(spans))),
  rowCount: rows.length,
});

/** The file, and each of its figures as it stands there. */
export async function make(draft: Draft, path: string): Promise<Written & { figures: Showing[] }> {
  const outliner = new Outliner(draft);
  const figures = draft.figures.map((figure): Showing => {
    const shown = outliner.shown(figure);
    if (!('kind' in shown)) return { kind: 'number', columns: [''], rows: [[plainOf(shown.spans)]], rowCount: 1 };
    if (shown.kind === 'table') return { kind: 'table', ...gridOf(shown) };
    return { kind: 'chart', ...gridOf(dataOf(shown)), title: shown.title, svg: chartSvg(shown).source };
  });
  const { bytes, remarks = [] } = await written(outliner.outline(), path);
  const blank = /\{\{.{0,60}?\}\}/.exec(draft.markdown)?.[0];
  return {
    bytes,
    remarks: blank ? [...remarks, `${blank} holds no SELECT, so it stands in the text as it is.`] : remarks,
    figures,
  };
}
