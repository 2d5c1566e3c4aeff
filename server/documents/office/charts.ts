import { type Chart, shownAs } from '../making/model.ts';
import { formatFor } from '../making/tables.ts';
import { all, child, elements, textIn, val, type XmlElement } from '../xml.ts';
import { pointsOf } from './drawings.ts';

const TYPES: Record<string, Chart['type']> = { barChart: 'bar', lineChart: 'line', pieChart: 'pie' };
const MOST = { labels: 1000, slices: 12 };

/** Undefined for a chart of a kind that we would draw wrongly. */
export function plainChart(space: XmlElement | undefined): Chart | undefined {
  const plots = elements(child(space, 'chart', 'plotArea')).filter(({ name }) => name.endsWith('Chart'));
  const [plot] = plots;
  const type = TYPES[plot?.name ?? ''];
  if (!type || plots.length > 1 || /stacked/i.test(val(plot, 'grouping') ?? '')) return undefined;
  const series = elements(plot, 'ser').map((one) => ({
    name: pointsOf(child(one, 'tx')).join(' '),
    values: Array.from(pointsOf(child(one, 'val')), (point) => (Number.isFinite(Number(point)) ? Number(point) : null)),
  }));
  const values = series.flatMap((one) => one.values);
  const length = Math.max(0, ...series.map((one) => one.values.length));
  if (!values.some(Boolean) || length > (type === 'pie' ? MOST.slices : MOST.labels)) return undefined;
  const formatIn = (name: string): string | undefined =>
    all(child(plot, 'ser', name), 'formatCode')
      .map(textIn)
      .find((code) => code !== 'General');
  const [names, labelFormat] = [pointsOf(child(plot, 'ser', 'cat')), formatIn('cat')];
  const labels = Array.from({ length }, (_, at) => {
    const label = names[at] ?? String(at + 1);
    return labelFormat && Number.isFinite(Number(label)) ? shownAs(labelFormat, Number(label)) : label;
  });
  const title =
    all(child(space, 'chart', 'title'), 't', 'v')
      .map(textIn)
      .join('') || undefined;
  return { kind: 'chart', type, title, category: '', labels, series, format: formatIn('val') ?? formatFor(values) };
}
