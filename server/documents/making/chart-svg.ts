import { descriptionOf, lookOf } from './chart-look.ts';
import { type Filling, type Markup, xml } from './markup.ts';
import { type Chart, colourOf, emsOf, INK, shownAs } from './model.ts';

const WIDTH = 640;
const PLOT_HEIGHT = 280;
const SIZE = 12;
const LINE = 20;
const MAX_LABEL_EMS = 20;

interface Drawn {
  shapes: Filling;
  height: number;
}

const round = (value: number): number => Math.round(value * 10) / 10;
const widthOf = (texts: string[]): number => Math.max(...texts.map(emsOf)) * SIZE;

function label(text: string, x: number, y: number, anchor = 'middle', colour = INK.muted): Markup {
  return xml`<text x="${round(x)}" y="${round(y + SIZE * 0.35)}" text-anchor="${anchor}" fill="#${colour}">${text}</text>`;
}

function shortened(text: string): string {
  const letters = [...text].slice(0, MAX_LABEL_EMS * 2);
  while (emsOf(letters.join('')) > MAX_LABEL_EMS) letters.pop();
  return letters.join('') === text ? text : `${letters.join('')}…`;
}

const box = (x: number, y: number, width: number, height: number, colour: string): Markup =>
  xml`<rect x="${round(x)}" y="${round(y)}" width="${round(width)}" height="${round(height)}" fill="#${colour}"/>`;

/** Round steps that span zero and every value. */
function ticksOf(values: number[]): number[] {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = (high - low || 1) / 7;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor((low * 1.08) / step), Math.max(Math.ceil((high * 1.04) / step), low < 0 ? 0 : 1)];
  return Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step);
}

function legend(names: string[], top: number): Drawn {
  let [x, y] = [0, top + LINE / 2];
  const shapes = names.map(shortened).map((name, at) => {
    const width = widthOf([name]) + 34;
    if (x + width > WIDTH) [x, y] = [0, y + LINE];
    x += width;
    return [box(x - width, y - 5, 10, 10, colourOf(at)), label(name, x - width + 15, y, 'start', INK.text)];
  });
  return { shapes, height: y + LINE - top };
}

function pie({ labels, series, format }: Chart, top: number): Drawn {
  const values = series[0]?.values.map((value) => value ?? 0) ?? [];
  const total = values.reduce((sum, value) => sum + value);
  const [radius, middle] = [120, top + 130];
  const point = (share: number): string =>
    `${round(130 + radius * Math.sin(share * 2 * Math.PI))} ${round(middle - radius * Math.cos(share * 2 * Math.PI))}`;
  let before = 0;
  const shapes = values.map((value, at) => {
    // An arc that ends where it began is not drawn.
    const share = Math.min(value / total, 0.9999);
    const path = `M130 ${middle}L${point(before)}A${radius} ${radius} 0 ${Number(share > 0.5)} 1 ${point(before + share)}Z`;
    before += share;
    const y = middle + (at - (values.length - 1) / 2) * (LINE + 1);
    return [
      xml`<path d="${path}" fill="#${colourOf(at)}" stroke="#fff" stroke-width="1.5"/>`,
      box(280, y - 5, 10, 10, colourOf(at)),
      label(shortened(labels[at] ?? ''), 297, y, 'start', INK.text),
      label(shownAs(format, value), Math.min(WIDTH - 50, 400 + widthOf(labels)), y, 'end', INK.text),
      label(shownAs('0%', value / total), Math.min(WIDTH, 450 + widthOf(labels)), y, 'end'),
    ];
  });
  return { shapes, height: 260 };
}

function plot(chart: Chart, top: number): Drawn {
  const { type, series, format } = chart;
  const { lies, showsValues, axisFormat } = lookOf(chart);
  const labels = chart.labels.map(shortened);
  const ticks = ticksOf(series.flatMap(({ values }) => values.filter((value) => value !== null)));
  const tickTexts = ticks.map((tick) => shownAs(axisFormat, tick));
  const height = lies ? Math.max(160, labels.length * (series.length * 14 + 12)) : PLOT_HEIGHT - 30;
  const [left, right] = [widthOf(lies ? labels : tickTexts) + 14, WIDTH - (lies ? widthOf(tickTexts) + 8 : 8)];
  const [upper, lower] = [top + 10, top + 10 + height];
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const along = (value: number): number => {
    const share = (value - low) / (high - low);
    return lies ? left + share * (right - left) : lower - share * height;
  };
  const band = (lies ? height : right - left) / labels.length;
  const across = (at: number): number => (lies ? upper : left) + (at + 0.5) * band;
  const grid = ticks.map((tick, at) => {
    const [place, colour, text] = [along(tick), tick === 0 ? INK.muted : INK.rule, tickTexts[at] ?? ''];
    return lies
      ? [box(place, upper, 0.7, height, colour), label(text, place, lower + 12)]
      : [box(left, place, right - left, 0.7, colour), label(text, left - 8, place, 'end')];
  });
  const every = lies ? 1 : Math.ceil((widthOf(labels) + 4) / band);
  const names = labels.map((text, at) => {
    if (lies) return label(text, left - 8, across(at), 'end', INK.text);
    return (
      at % every === 0 && label(text, Math.min(across(at), WIDTH - widthOf([text]) / 2), lower + 14, 'middle', INK.text)
    );
  });
  const thickness = Math.min(96, (band * 0.7) / series.length);
  const marks = series.map(({ values }, index) => {
    const colour = colourOf(index);
    const path = values.map((value, at) =>
      value === null
        ? ''
        : `${typeof values[at - 1] === 'number' ? 'L' : 'M'}${round(across(at))} ${round(along(value))}`,
    );
    const points = values.map((value, at) => {
      if (value === null) return undefined;
      const middle = across(at) + (type === 'bar' ? (index - (series.length - 1) / 2) * thickness : 0);
      const [end, side] = [along(value), value < 0 ? -1 : 1];
      const [start, length] = [Math.min(end, along(0)), Math.abs(end - along(0))];
      const text = shownAs(format, value);
      const dot = xml`<circle cx="${round(middle)}" cy="${round(end)}" r="${band > 12 ? 3.5 : 1}" fill="#${colour}"/>`;
      if (lies) {
        const shown = showsValues && label(text, (side < 0 ? along(0) : end) + 5, middle, 'start', INK.text);
        return [box(start, middle - thickness / 2, length, thickness - 1, colour), shown];
      }
      const mark = type === 'line' ? dot : box(middle - thickness / 2, start, thickness - 1, length, colour);
      return [mark, showsValues && label(text, middle, end - side * 12, 'middle', INK.text)];
    });
    return [type === 'line' && xml`<path d="${path}" fill="none" stroke="#${colour}" stroke-width="2.2"/>`, points];
  });
  return { shapes: [grid, names, marks], height: height + 36 };
}

/** Without its title, which the document sets as text. */
export function chartSvg(chart: Chart): Markup {
  const isKeyed = chart.type !== 'pie' && lookOf(chart).hasLegend;
  const key = isKeyed
    ? legend(
        chart.series.map(({ name }) => name),
        0,
      )
    : { shapes: [], height: 4 };
  const drawn = (chart.type === 'pie' ? pie : plot)(chart, key.height);
  const height = Math.ceil(key.height + drawn.height);
  return xml`<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img"
    ${' '}aria-label="${descriptionOf(chart)}" font-size="${SIZE}" font-family="Arial, 'Liberation Sans', 'Noto Sans SC', sans-serif">
    ${key.shapes}${drawn.shapes}</svg>`;
}
