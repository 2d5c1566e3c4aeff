import type { SheetPreview } from '../../../shared/files.ts';
import { gridsOf } from './grid.ts';

const PREVIEW_ROWS = 500;

/** The file as it stands, titles and totals included, under its first row. */
export async function previewSheets(bytes: Uint8Array, name: string): Promise<SheetPreview[]> {
  const grids = await gridsOf(bytes, name);
  return grids
    .filter(({ isHidden }) => !isHidden)
    .map((grid) => {
      const all = (grid.shown ?? grid.rows).filter((row) => row.some((cell) => cell !== ''));
      const shown = all.slice(0, PREVIEW_ROWS + 1);
      const length = Math.max(0, ...shown.map((row) => row.length));
      const [columns = [], ...rows] = shown.map((row) => Array.from({ length }, (_, at) => String(row[at] ?? '')));
      return { name: grid.name, columns, rows, rowCount: Math.max(0, all.length - 1) };
    });
}
