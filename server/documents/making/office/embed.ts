import type { Markup } from '../markup.ts';
import type { Chart, Picture } from '../model.ts';
import { dataOf } from '../tables.ts';
import { chartGraphic, chartXml } from './chart.ts';
import { officeType, type Package } from './package.ts';
import { writeWorkbook } from './workbook.ts';

const folderOf = (path: string): string => path.slice(0, path.indexOf('/'));

/** Adds a chart with a workbook of its figures, and returns what stands for it in the part at `from`. */
export function embedChart(file: Package, from: string, chart: Chart, textSize: number): Markup {
  const number = file.next();
  const path = `${folderOf(from)}/charts/chart${number}.xml`;
  const workbook = writeWorkbook({ title: 'Data', language: 'en', blocks: [dataOf(chart)] }).bytes;
  const data = file.add(`${folderOf(from)}/embeddings/data${number}.xlsx`, officeType('spreadsheetml.sheet'), workbook);
  const embedded = file.relate(path, 'package', data);
  file.add(path, officeType('drawingml.chart+xml'), chartXml(chart, { sheet: 'Data', top: 1, embedded }, textSize));
  return chartGraphic(file.relate(from, 'chart', path));
}

/** Returns the relation's id. */
export function embedPicture(file: Package, from: string, { type, bytes }: Picture): string {
  return file.relate(
    from,
    'image',
    file.add(`${folderOf(from)}/media/image${file.next()}.${type}`, `image/${type}`, bytes),
  );
}
