import type { Archive } from '../archive.ts';
import {
  aside,
  blocksText,
  FROM_ABOVE,
  type Gallery,
  linked,
  listItem,
  MAX_SPAN,
  type Span,
  spansText,
  tableText,
} from '../markup.ts';
import { all, child, elements, textIn, val, type XmlElement } from '../xml.ts';
import { counted } from './counting.ts';
import { equationText } from './equations.ts';

/** One part of an Office file, whose relations its elements refer to. */
export interface Source {
  archive: Archive;
  path: string;
  gallery: Gallery;
}

const COUNTING = {
  alphaLc: 'lowerLetter',
  alphaUc: 'upperLetter',
  romanLc: 'lowerRoman',
  romanUc: 'upperRoman',
  ea1: 'chineseCounting',
};

export const isOn = (value: string | undefined): boolean => value === '1' || value === 'true' || value === 'on';

export function targetOf({ archive, path }: Omit<Source, 'gallery'>, id: string | undefined): string | undefined {
  return archive.relations(path).get(id ?? '')?.target;
}

function spanOf(run: XmlElement, source: Source): Span {
  if (run.name === 'br') return { text: '\n' };
  const equations = all(run, 'oMath');
  if (equations.length > 0) return { text: aside('Equation', equations.map(equationText).join('; ')) };
  const { strike = 'noStrike', baseline } = child(run, 'rPr')?.attributes ?? {};
  const raised = Number.parseFloat(baseline ?? '0');
  const url = targetOf(source, child(run, 'rPr', 'hlinkClick')?.attributes['r:id']);
  const text = linked(all(run, 't').map(textIn).join(''), url?.includes(':') ? url : undefined);
  return { text, struck: strike !== 'noStrike', script: raised > 0 ? '^' : raised < 0 ? '_' : undefined };
}

/** The text of a shape. `bulleted` is whether its paragraphs have bullets unless they say otherwise. */
export function shapeText(body: XmlElement | undefined, source: Source, bulleted = false): string {
  const counts: number[] = [];
  const lines = elements(body, 'p').map((paragraph) => {
    const text = spansText(elements(paragraph).map((run) => spanOf(run, source)));
    if (text.trim() === '') return '';
    const properties = child(paragraph, 'pPr');
    const level = Math.min(Number(properties?.attributes.lvl) || 0, 8);
    const { type, startAt = '1' } = child(properties, 'buAutoNum')?.attributes ?? {};
    counts.length = type ? level + 1 : level;
    if (!type) {
      const hasBullet = child(properties, 'buChar') || (bulleted && !child(properties, 'buNone'));
      return hasBullet ? listItem(level, '-', text) : text;
    }
    counts[level] = (counts[level] ?? Number(startAt) - 1) + 1;
    const number = counted(counts[level], Object.entries(COUNTING).find(([start]) => type.startsWith(start))?.[1]);
    return listItem(
      level,
      type.endsWith('ParenBoth') ? `(${number})` : number + (type.endsWith('ParenR') ? ')' : '.'),
      text,
    );
  });
  return blocksText(lines);
}

export function pointsOf(data: XmlElement | undefined): string[] {
  const points: string[] = [];
  for (const point of all(data, 'pt')) {
    const at = Number(point.attributes.idx);
    const text = textIn(child(point, 'v') ?? point);
    const tidy = /^-?\d+\.\d{15,}$/.test(text) ? Number(Number(text).toPrecision(15)) : text;
    // Categories of several levels give one index several times.
    if (at < MAX_SPAN) points[at] = `${tidy} ${points[at] ?? ''}`.trim();
  }
  return points.length > 0 ? points : all(data, 'v', 'f').slice(0, 1).map(textIn);
}

/** A chart as its titles and the figures that it draws. */
function chartText(chart: XmlElement | undefined): string {
  const titles = all(chart, 'title').map((title) => all(title, 't', 'v').map(textIn).join(''));
  const kinds = elements(all(chart, 'plotArea')[0]).flatMap(({ name }) => /^(.+)Chart$/.exec(name)?.[1] ?? []);
  const rows = all(chart, 'ser').flatMap((series, index) => {
    const [labels, values] = [all(series, 'cat', 'xVal'), all(series, 'val', 'yVal')].map(([data]) => pointsOf(data));
    return [
      ['', ...(labels ?? [])],
      [pointsOf(child(series, 'tx')).join(' ') || `Series ${index + 1}`, ...(values ?? [])],
    ];
  });
  const distinct = rows.filter((row, at) => at % 2 === 1 || String(row) !== String(rows[at - 2]));
  const label = `Chart (${kinds.join(', ') || 'its figures are left out'})`;
  return blocksText([aside(label, titles.filter(Boolean).join('; ')) || `[${label}]`, tableText(distinct)]);
}

/** Whatever is drawn within `element`: pictures, charts, diagrams, tables and the text of shapes. */
export function drawnBlocks(element: XmlElement, source: Source, description = ''): string[] {
  const { archive, gallery } = source;
  const { name, attributes } = element;
  const part = (id: string): XmlElement | undefined => archive.xml(targetOf(source, attributes[id]));
  if (name === 'blip' || name === 'imagedata')
    return [gallery.add(archive.bytes(targetOf(source, attributes['r:embed'] ?? attributes['r:id'])), description)];
  if (name === 'chart') return [chartText(part('r:id'))];
  if (name === 'txBody') return [shapeText(element, source)];
  if (name === 'textpath') return [aside('Watermark', attributes.string ?? '')];
  if (name === 'videoFile' || name === 'audioFile') return ['[A recording is left out.]'];
  if (name === 'OLEObject' || name === 'oleObj')
    return [`[An embedded ${attributes.ProgID ?? attributes.progId ?? 'file'} is left out.]`];
  if (name === 'relIds') {
    const labels = all(part('r:dm'), 'pt').map((point) => shapeText(child(point, 't'), source));
    return [aside('Diagram', labels.filter(Boolean).join('; '))];
  }
  if (name === 'tbl') {
    const cellOf = (cell: XmlElement) =>
      isOn(cell.attributes.vMerge) ? FROM_ABOVE : shapeText(child(cell, 'txBody'), source);
    return [tableText(elements(element, 'tr').map((row) => elements(row, 'tc').map(cellOf)))];
  }
  // Word's text boxes hold Word's own paragraphs.
  if (name === 'txbxContent') return [];
  const about = child(element, 'docPr') ?? child(element, 'nvPicPr', 'cNvPr');
  return elements(element).flatMap((inner) => drawnBlocks(inner, source, about?.attributes.descr || description));
}

export const flag = (parent: XmlElement | undefined, name: string): boolean | undefined =>
  child(parent, name) && isOn(val(parent, name) ?? '1');
