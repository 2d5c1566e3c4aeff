import { type Chart, emsOf, shownAs } from './model.ts';

/** What is decided alike for a chart that we draw and one that Office draws. */
export interface ChartLook {
  /** Bars run to the right where their labels would not fit below them. */
  lies: boolean;
  showsValues: boolean;
  hasLegend: boolean;
  axisFormat: string;
}

/** With just the decimals that tell one step of the axis from the next. */
function axisFormatOf(format: string, largest: number): string {
  // A comma after the digits shows thousands or millions.
  const shown = (largest * (format.includes('%') ? 100 : 1)) / 1000 ** (/0(,+)(?![#0])/.exec(format)?.[1]?.length ?? 0);
  const decimals = Math.min(12, Math.max(0, Math.ceil(1 - Math.log10(shown || 1))));
  return format.replace(/0(\.[0#]+)?(?![0#])/g, decimals > 0 ? `0.${'0'.repeat(decimals)}` : '0');
}

export function lookOf({ type, labels, series, format }: Chart): ChartLook {
  const values = series.flatMap((one) => one.values.map((value) => value ?? 0));
  const widest = (texts: string[]): number => Math.max(...texts.map(emsOf)) + 0.6;
  const lies = type === 'bar' && labels.length <= 24 && widest(labels) * labels.length > 46;
  const room = widest(values.map((value) => shownAs(format, value))) * values.length;
  return {
    lies,
    showsValues: lies ? values.length <= 20 : room <= 38 && (type === 'bar' || series.length === 1),
    hasLegend: type === 'pie' || series.length > 1,
    axisFormat: axisFormatOf(format, Math.max(...values.map(Math.abs))),
  };
}

/** For a reader who cannot see it. */
export function descriptionOf({ title, series, category }: Chart): string {
  return title ?? `${series.map(({ name }) => name).join(', ')} / ${category}`;
}
