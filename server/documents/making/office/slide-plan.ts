import {
  type Block,
  isVisual,
  linesOf,
  type Outline,
  type Prose,
  plainOf,
  sharesOf,
  type Table,
  type Visual,
} from '../model.ts';

/** In points. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const SLIDE = { width: 960, height: 540 };
export const BODY: Box = { x: 54, y: 118, width: 852, height: 372 };
export const TEXT_SIZE = 22;
export const INDENT = 24;
export const TITLE_ROOM = 28;
const SIZES = [TEXT_SIZE, 20, 18, 16];
const GAP = 24;
const NARROW = 310;
/** Text up to this height goes above a table or chart, and longer text beside it. */
const LEAD_HEIGHT = 75;

export interface Slide {
  title: string;
  isCover?: boolean;
  text?: { blocks: Prose[]; box: Box; size: number };
  visuals: { visual: Visual; box: Box }[];
}

const sum = (numbers: number[]): number => numbers.reduce((all, one) => all + one, 0);

function heightOf(blocks: Prose[], size: number, width: number): number {
  const room = (block: Prose): number => width - (block.kind === 'item' ? (block.depth + 1) * INDENT : 0);
  return sum(blocks.map((block) => linesOf(plainOf(block.spans), size, room(block)) * size * 1.3 + 10));
}

const sizeFor = (blocks: Prose[], { width, height }: Box): number | undefined =>
  SIZES.find((size) => (width > NARROW || size <= 18) && heightOf(blocks, size, width) <= height);

export const tableTextSize = ({ header, rows, rowCount = rows.length }: Table): number =>
  header.length > 7 ? 11 : rowCount > 7 || header.length > 5 ? 13 : 16;

/** The header's comes first. */
export function rowHeights(table: Table, width: number, size = tableTextSize(table)): number[] {
  const shares = sharesOf(table);
  return [table.header, ...table.rows.map((row) => row.map(({ spans }) => plainOf(spans)))].map((row) => {
    const lines = Math.max(
      ...row.map((text, at) => linesOf(text, size, Math.max(size, (shares[at] ?? 1) * width - 15))),
    );
    return lines * size * 1.3 + size * 0.85;
  });
}

function fits(visual: Visual, { width, height }: Box): boolean {
  return visual.kind !== 'table' || sum(rowHeights(visual, width)) + (visual.title ? TITLE_ROOM : 0) <= height;
}

/** As many of the first as pass, and at least one. */
function leading<Part>(parts: Part[], passes: (first: Part[]) => boolean): Part[] {
  let count = 1;
  while (count < parts.length && passes(parts.slice(0, count + 1))) count += 1;
  return parts.slice(0, count);
}

function tableParts(whole: Table): Table[] {
  const table = { ...whole, rowCount: whole.rows.length };
  const parts: Table[] = [];
  for (let rest = table.rows; rest.length > 0 || parts.length === 0; ) {
    const rows = leading(rest, (first) => fits({ ...table, rows: first }, BODY));
    rest = rest.slice(rows.length);
    parts.push({ ...table, rows, hasTotal: table.hasTotal && rest.length === 0 });
  }
  return parts;
}

/** A paragraph that would overflow a slide of its own is cut between its sentences or lines. */
function proseParts(block: Prose): Prose[] {
  if (sizeFor([block], BODY)) return [block];
  const parts: Prose[] = [];
  let rest = block.spans.flatMap((span) =>
    span.text.split(/(?<=[.!?] |[。！？\n])/).map((text) => ({ ...span, text })),
  );
  while (rest.length > 0) {
    const spans = leading(rest, (first) => sizeFor([{ ...block, spans: first }], BODY) !== undefined);
    rest = rest.slice(spans.length);
    parts.push(parts.length > 0 && block.kind === 'item' ? { kind: 'paragraph', spans } : { ...block, spans });
  }
  return parts;
}

function sideBySide(visuals: Visual[], box: Box): Slide['visuals'] {
  const width = (box.width - GAP * (visuals.length - 1)) / visuals.length;
  return visuals.map((visual, at) => ({ visual, box: { ...box, x: box.x + at * (width + GAP), width } }));
}

/** Undefined if one slide cannot hold them all. */
function arranged(blocks: (Prose | Visual)[]): Omit<Slide, 'title'> | undefined {
  const visuals = blocks.filter(isVisual);
  const prose = blocks.filter((block): block is Prose => !isVisual(block));
  if (visuals.length > 2) return undefined;
  const lead = heightOf(prose, 18, BODY.width);
  const above: [Box, Box] = [
    { ...BODY, height: lead },
    { ...BODY, y: BODY.y + lead, height: BODY.height - lead },
  ];
  const beside: [Box, Box] = [
    { ...BODY, width: NARROW },
    { ...BODY, x: BODY.x + NARROW + GAP, width: BODY.width - NARROW - GAP },
  ];
  const choices = [
    visuals.length === 0 && [BODY, BODY],
    lead <= LEAD_HEIGHT && above,
    visuals.length === 1 && beside,
    lead <= 2 * LEAD_HEIGHT && above,
  ];
  for (const [box, rest] of choices.filter(Boolean) as [Box, Box][]) {
    const [size, placed] = [sizeFor(prose, box), sideBySide(visuals, rest)];
    if (!size || !placed.every((one) => fits(one.visual, one.box))) continue;
    return { text: prose.length > 0 ? { blocks: prose, box, size } : undefined, visuals: placed };
  }
  return undefined;
}

/** What does not fit goes on to further slides under the same title. */
function slidesOf(title: string, blocks: (Prose | Visual)[]): Slide[] {
  const slides: Slide[] = [];
  let rest = blocks.flatMap((block): (Prose | Visual)[] =>
    block.kind === 'table' ? tableParts(block) : isVisual(block) ? [block] : proseParts(block),
  );
  do {
    const taken = leading(rest, (first) => arranged(first) !== undefined);
    const layout = arranged(taken);
    if (!layout) throw new Error(`A sentence or a row under "${title}" is too long for a slide.`);
    slides.push({ title, ...layout });
    rest = rest.slice(taken.length);
  } while (rest.length > 0);
  return slides;
}

/** Each top heading and each rule begins a slide. A title with at most a few lines below it is the cover. */
export function planSlides({ title, blocks }: Outline): Slide[] {
  const sections: { title: string; blocks: Exclude<Block, { kind: 'rule' }>[] }[] = [
    { title: title ?? '', blocks: [] },
  ];
  let isEnded = false;
  for (const block of blocks) {
    if (block.kind === 'heading' && (block.level === 1 || isEnded))
      sections.push({ title: plainOf(block.spans), blocks: [] });
    else if (block.kind !== 'rule') {
      if (isEnded) sections.push({ title: sections.at(-1)?.title ?? '', blocks: [] });
      sections.at(-1)?.blocks.push(block);
    }
    isEnded = block.kind === 'rule';
  }
  const kept = sections.filter((section) => section.title || section.blocks.length > 0);
  return kept.flatMap((section, at): Slide[] => {
    const lines = section.blocks.filter((block): block is Prose => block.kind === 'paragraph');
    const isCover =
      at === 0 &&
      section.title &&
      (kept.length > 1 || title) &&
      lines.length === section.blocks.length &&
      heightOf(lines, 20, BODY.width) <= 110;
    if (!isCover) return slidesOf(section.title, section.blocks);
    return [
      {
        title: section.title,
        isCover: true,
        text: lines.length > 0 ? { blocks: lines, box: BODY, size: TEXT_SIZE } : undefined,
        visuals: [],
      },
    ];
  });
}
