import { utils } from '@e965/xlsx';
import { lookOf } from '../chart-look.ts';
import { type Markup, xml } from '../markup.ts';
import { type Chart, colourOf, INK } from '../model.ts';
import { declared, fill, fixedFill, NAMESPACES } from './package.ts';

/** Where a chart's figures stand, with their header in row `top`, counted from 1. */
export interface ChartData {
  sheet: string;
  top: number;
  /** The relation to a workbook that is embedded with the chart. */
  embedded?: string;
}

const seriesFill = (at: number): Markup => (at < 6 ? fill(`accent${at + 1}`) : fixedFill(colourOf(at)));
const hairline = xml`<c:spPr><a:ln w="6350">${fixedFill(INK.rule)}</a:ln></c:spPr>`;

function textLook(size: number, colour: Markup, wraps = true): Markup {
  return xml`<c:txPr><a:bodyPr${!wraps && xml` wrap="none"`}/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="${size * 100}" b="0">${colour}</a:defRPr></a:pPr><a:endParaRPr lang="en-US"/></a:p></c:txPr>`;
}

function seriesXml(chart: Chart, index: number, { sheet, top }: ChartData, size: number): Markup {
  const { type, labels, format } = chart;
  const { name = '', values = [] } = chart.series[index] ?? {};
  const cached = (kind: string, column: number, first: number, points: (string | number | null)[]): Markup => {
    const letter = utils.encode_col(column);
    const range = `$${letter}$${first}${points.length > 1 ? `:$${letter}$${first + points.length - 1}` : ''}`;
    return xml`<c:${kind}Ref><c:f>'${sheet.replaceAll("'", "''")}'!${range}</c:f><c:${kind}Cache>
      ${kind === 'num' && xml`<c:formatCode>${format}</c:formatCode>`}<c:ptCount val="${points.length}"/>
      ${points.map((point, at) => point !== null && xml`<c:pt idx="${at}"><c:v>${point}</c:v></c:pt>`)}</c:${kind}Cache></c:${kind}Ref>`;
  };
  const colour = seriesFill(index);
  const looks = {
    bar: xml`<c:spPr>${colour}</c:spPr><c:invertIfNegative val="0"/>`,
    line: xml`<c:spPr><a:ln w="25400" cap="rnd">${colour}</a:ln></c:spPr>
      <c:marker><c:symbol val="${labels.length > 40 ? 'none' : 'circle'}"/><c:size val="6"/><c:spPr>${colour}<a:ln>${colour}</a:ln></c:spPr></c:marker>`,
    pie: labels.map(
      (_, at) =>
        xml`<c:dPt><c:idx val="${at}"/><c:bubble3D val="0"/><c:spPr>${seriesFill(at)}<a:ln w="12700">${fill('bg1')}</a:ln></c:spPr></c:dPt>`,
    ),
  };
  const isPie = Number(type === 'pie');
  const shown = xml`<c:dLbls><c:numFmt formatCode="${isPie ? '0%' : format}" sourceLinked="0"/><c:spPr><a:noFill/></c:spPr>${textLook(size, fill('tx1'), false)}
    <c:dLblPos val="${type === 'line' ? 't' : 'outEnd'}"/><c:showLegendKey val="0"/><c:showVal val="${1 - isPie}"/><c:showCatName val="0"/>
    <c:showSerName val="0"/><c:showPercent val="${isPie}"/><c:showBubbleSize val="0"/></c:dLbls>`;
  return xml`<c:ser><c:idx val="${index}"/><c:order val="${index}"/><c:tx>${cached('str', index + 1, top, [name])}</c:tx>
    ${looks[type]}${(type === 'pie' || lookOf(chart).showsValues) && shown}
    <c:cat>${cached('str', 0, top + 1, labels)}</c:cat><c:val>${cached('num', index + 1, top + 1, values)}</c:val>
    ${type === 'line' && xml`<c:smooth val="0"/>`}</c:ser>`;
}

function axes(chart: Chart, size: number): Markup {
  const { lies, axisFormat } = lookOf(chart);
  const ticks = xml`<c:majorTickMark val="none"/><c:minorTickMark val="none"/>`;
  // Office would begin the axis just below the lowest value, which makes small differences look large.
  const fromZero = chart.series.every(({ values }) => values.every((value) => (value ?? 0) >= 0));
  return xml`<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="${lies ? 'maxMin' : 'minMax'}"/></c:scaling><c:delete val="0"/>
    <c:axPos val="${lies ? 'l' : 'b'}"/>${ticks}<c:tickLblPos val="low"/>${hairline}${textLook(size, fill('tx1'))}<c:crossAx val="2"/><c:crosses val="autoZero"/></c:catAx>
    <c:valAx><c:axId val="2"/><c:scaling><c:orientation val="minMax"/>${fromZero && xml`<c:min val="0"/>`}</c:scaling><c:delete val="0"/><c:axPos val="${lies ? 'b' : 'l'}"/>
    <c:majorGridlines>${hairline}</c:majorGridlines><c:numFmt formatCode="${axisFormat}" sourceLinked="0"/>${ticks}<c:tickLblPos val="nextTo"/>
    <c:spPr><a:ln><a:noFill/></a:ln></c:spPr>${textLook(size, fixedFill(INK.muted))}<c:crossAx val="1"/><c:crosses val="${lies ? 'max' : 'autoZero'}"/><c:crossBetween val="between"/></c:valAx>`;
}

/** A chart of Office's own, which its reader can restyle and whose figures they can change. `size` is its text's. */
export function chartXml(chart: Chart, data: ChartData, size: number): Markup {
  const { lies, hasLegend } = lookOf(chart);
  const series = chart.series.map((_, index) => seriesXml(chart, index, data, size));
  const ids = xml`<c:axId val="1"/><c:axId val="2"/>`;
  const plots = {
    bar: xml`<c:barChart><c:barDir val="${lies ? 'bar' : 'col'}"/><c:grouping val="clustered"/><c:varyColors val="0"/>${series}<c:gapWidth val="70"/>${ids}</c:barChart>`,
    line: xml`<c:lineChart><c:grouping val="standard"/><c:varyColors val="0"/>${series}<c:marker val="1"/>${ids}</c:lineChart>`,
    pie: xml`<c:pieChart><c:varyColors val="1"/>${series}<c:firstSliceAng val="0"/></c:pieChart>`,
  };
  const title = xml`<c:title><c:tx><c:rich><a:bodyPr/><a:lstStyle/><a:p><a:r><a:rPr sz="${(size + 2) * 100}" b="1">${fill('tx1')}</a:rPr>
    <a:t>${chart.title}</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title>`;
  const legend = xml`<c:legend><c:legendPos val="${chart.type === 'pie' ? 'r' : 'b'}"/><c:overlay val="0"/>${textLook(size, fill('tx1'))}</c:legend>`;
  return xml`<c:chartSpace${declared('c', 'a', 'r')}><c:roundedCorners val="0"/><c:chart>${chart.title && title}<c:autoTitleDeleted val="${Number(!chart.title)}"/>
    <c:plotArea><c:layout/>${plots[chart.type]}${chart.type !== 'pie' && axes(chart, size)}<c:spPr><a:noFill/></c:spPr></c:plotArea>${hasLegend && legend}
    <c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/></c:chart><c:spPr>${fill('bg1')}<a:ln><a:noFill/></a:ln></c:spPr>
    ${data.embedded && xml`<c:externalData r:id="${data.embedded}"><c:autoUpdate val="0"/></c:externalData>`}</c:chartSpace>`;
}

export function chartGraphic(relation: string): Markup {
  return xml`<a:graphic><a:graphicData uri="${NAMESPACES.c}"><c:chart${declared('c')} r:id="${relation}"/></a:graphicData></a:graphic>`;
}
