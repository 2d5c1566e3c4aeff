import type { Grid } from './grid.ts';

/**
 * Gives each row of a merged cell its label. An amount stays in one row, or it would be added up several times. A whole
 * number in the first column, such as a year or an order's number, is a label. Returns what the user should know.
 */
export function fillMerges({ rows, merges = [] }: Grid): string[] {
  const firstColumn = rows.reduce((least, cells) => {
    const at = cells.findIndex((cell) => cell !== '');
    return at < 0 ? least : Math.min(least, at);
  }, Infinity);
  const once: string[] = [];
  for (const { top, bottom, left } of merges) {
    const value = rows[top]?.[left] ?? '';
    if (bottom === top || value === '') continue;
    if (typeof value === 'number' && !(left === firstColumn && Number.isInteger(value))) {
      once.push(`${value} in rows ${top + 1}-${bottom + 1}`);
      continue;
    }
    // A row that holds nothing else only makes the cell taller.
    for (const cells of rows.slice(top + 1, bottom + 1)) if (cells.some((cell) => cell !== '')) cells[left] = value;
  }
  return once.length > 0 ? [`A figure in merged cells counts once, in its first row, such as ${once[0]}.`] : [];
}
