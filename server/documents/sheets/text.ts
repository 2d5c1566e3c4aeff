import { utils } from '@e965/xlsx';
import { aside } from '../markup.ts';
import type { Passage } from '../passages.ts';
import { csvOf } from '../tables/grid.ts';
import { shownWhole } from './cells.ts';
import type { Sheet } from './workbook.ts';

/** A formula that is filled down further than this is given once. */
const MAX_REPEATED = 5;
const MAX_LISTED_MERGES = 100;

const shiftedDown = (formula: string): string =>
  formula.replace(/\b([A-Z]{1,3})(\d+)\b(?!\()/g, (_, column, row) => column + (Number(row) + 1));

/** What to say of each formula, by row and column. */
function formulaNotes({ formulas }: Sheet): string[][] {
  const notes = formulas.map((row) => row.map((formula) => `[=${formula}]`));
  formulas.forEach((row, top) => {
    row.forEach((formula, left) => {
      const own = notes[top] as string[];
      if (!own[left]) return;
      let end = top + 1;
      while (formulas[end]?.[left] === shiftedDown(formulas[end - 1]?.[left] ?? '')) end += 1;
      if (end - top <= MAX_REPEATED) return;
      own[left] = `[=${formula}, filled down to row ${end}]`;
      for (const below of notes.slice(top + 1, end)) below[left] = '';
    });
  });
  return notes;
}

/** CSV from A1 on, so that a formula's references can be followed. */
export function sheetPassage(sheet: Sheet): Passage {
  const { name, rows, shown, remarks, merges, hiddenRows, hiddenColumns } = sheet;
  const formulas = formulaNotes(sheet);
  const lines: string[] = [];
  let next = 0;
  for (const [top, values] of rows.entries()) {
    const cells = Array.from({ length: Math.max(values.length, remarks[top]?.length ?? 0) }, (_, left) =>
      [shownWhole(shown[top]?.[left] ?? '', values[left] ?? ''), formulas[top]?.[left], remarks[top]?.[left]]
        .filter(Boolean)
        .join(' '),
    );
    if (!cells.some(Boolean)) continue;
    if (top > next) lines.push(top === next + 1 ? '' : `[Rows ${next + 1}-${top} are empty.]`);
    lines.push(csvOf([cells.slice(0, cells.findLastIndex(Boolean) + 1)]) + (hiddenRows[top] ? ' [hidden row]' : ''));
    next = top + 1;
  }
  const ranges = merges
    .slice(0, MAX_LISTED_MERGES)
    .map(({ top, left, bottom, right }) => utils.encode_range({ r: top, c: left }, { r: bottom, c: right }));
  const hidden = hiddenColumns.flatMap((isHidden, left) =>
    isHidden && rows.some((row) => row[left]) ? utils.encode_col(left) : [],
  );
  const notes = [
    sheet.isHidden ? '[This sheet is hidden.]' : '',
    aside('Merged', ranges.join(', ') + (merges.length > ranges.length ? ' and more' : '')),
    aside('Hidden columns', hidden.join(', ')),
  ];
  const text = [...notes.filter(Boolean), ...lines, ...sheet.drawn.filter(Boolean)].join('\n');
  return { place: `sheet ${name}`, text: text || '[This sheet is empty.]' };
}
