import { utils } from '@e965/xlsx';
import { cellText } from '../../sheets/typed.ts';
import { descriptionOf } from '../chart-look.ts';
import { type Markup, xml } from '../markup.ts';
import { emsOf, INK, linesOf, type Outline, shownAs } from '../model.ts';
import { chartGraphic, chartXml } from './chart.ts';
import { declared, emus, FONTS, NAMESPACES, officeType, Package } from './package.ts';
import { CHART_ROWS, type Entry, planSheets, type SheetPlan } from './sheet-plan.ts';

const MAIN = 'xl/workbook.xml';
const CHART = { width: 480, height: 270 };
const MAX_COLUMN_WIDTH = 60;
const NOTE = { lastColumn: 'J', ems: 48 };
const MAX_REPORTED = 12;
/** Lower numbers are Excel's own formats. */
const FIRST_FORMAT = 164;

/** Collects lists whose members cells refer to by their place. */
function placeIn(list: Map<string, number>, member: string): number {
  if (!list.has(member)) list.set(member, list.size);
  return list.get(member) as number;
}

const isLong = (value: Entry['value']): boolean =>
  typeof value === 'string' && (value.includes('\n') || emsOf(value) * 2 > MAX_COLUMN_WIDTH);

class Styles {
  private readonly formats = new Map<string, number>();
  private readonly keys = new Map([['plain', 0]]);
  private readonly looks = [xml`<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>`];

  of({ role, bold, align, format, value }: Entry): number {
    const font = { header: 2, total: 1, note: 3, body: bold ? 1 : 0 }[role];
    const number = format ? FIRST_FORMAT + placeIn(this.formats, format) : 0;
    const wraps = isLong(value);
    const look = xml`<xf numFmtId="${number}" fontId="${font}" fillId="${{ header: 2, total: 3, body: 0, note: 0 }[role]}" borderId="${role === 'note' ? 0 : 1}" xfId="0"
      ${' '}applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1"><alignment horizontal="${align ?? 'left'}" vertical="center" wrapText="${Number(wraps)}"/></xf>`;
    const place = placeIn(this.keys, look.source);
    this.looks[place] = look;
    return place;
  }

  markup(): Markup {
    const font = (colour: string, bold = false): Markup =>
      xml`<font>${bold && xml`<b/>`}<sz val="10"/><color rgb="FF${colour}"/><name val="${FONTS.latin}"/></font>`;
    const solid = (colour: string): Markup =>
      xml`<fill><patternFill patternType="solid"><fgColor rgb="FF${colour}"/></patternFill></fill>`;
    const formats = [...this.formats].map(
      ([code, at]) => xml`<numFmt numFmtId="${FIRST_FORMAT + at}" formatCode="${code}"/>`,
    );
    return xml`<styleSheet xmlns="${NAMESPACES.x}">${formats.length > 0 && xml`<numFmts count="${formats.length}">${formats}</numFmts>`}
      <fonts count="4">${font(INK.text)}${font(INK.text, true)}${font('FFFFFF', true)}${font(INK.muted)}</fonts>
      <fills count="4"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>${solid(INK.heading)}${solid(INK.wash)}</fills>
      <borders count="2"><border/><border><left/><right/><top/><bottom style="thin"><color rgb="FF${INK.rule}"/></bottom></border></borders>
      <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="${this.looks.length}">${this.looks}</cellXfs>
      <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
  }
}

const shownOf = ({ value, format }: Entry): string =>
  typeof value === 'number' ? shownAs(format ?? 'General', value) : String(value ?? '');

function cellXml(entry: Entry, address: string, styles: Styles): Markup {
  const { value, formula } = entry;
  const start = xml`<c r="${address}" s="${styles.of(entry)}"`;
  if (typeof value === 'string' && !formula)
    return xml`${start} t="inlineStr"><is><t xml:space="preserve">${cellText(value)}</t></is></c>`;
  const type = typeof value === 'string' ? 'str' : typeof value === 'boolean' ? 'b' : 'n';
  const saved = value !== null && xml`<v>${typeof value === 'string' ? cellText(value) : Number(value)}</v>`;
  return xml`${start} t="${type}">${formula && xml`<f>${formula}</f>`}${saved}</c>`;
}

function addDrawing(file: Package, { name, charts }: SheetPlan, column: number): string {
  const path = `xl/drawings/drawing${file.next()}.xml`;
  const anchors = charts.map(({ chart, top }, at) => {
    const part = file.add(
      `xl/charts/chart${file.next()}.xml`,
      officeType('drawingml.chart+xml'),
      chartXml(chart, { sheet: name, top }, 9),
    );
    return xml`<xdr:oneCellAnchor><xdr:from><xdr:col>${column}</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>${1 + at * CHART_ROWS}</xdr:row><xdr:rowOff>0</xdr:rowOff></xdr:from>
      <xdr:ext cx="${emus(CHART.width)}" cy="${emus(CHART.height)}"/><xdr:graphicFrame macro=""><xdr:nvGraphicFramePr><xdr:cNvPr id="${at + 2}" name="Chart ${at + 1}" descr="${descriptionOf(chart)}"/>
      <xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr><xdr:xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xdr:xfrm>${chartGraphic(file.relate(path, 'chart', part))}</xdr:graphicFrame><xdr:clientData/></xdr:oneCellAnchor>`;
  });
  return file.add(path, officeType('drawing+xml'), xml`<xdr:wsDr${declared('xdr', 'a', 'r')}>${anchors}</xdr:wsDr>`);
}

function sheetXml(file: Package, path: string, sheet: SheetPlan, styles: Styles): Markup {
  const widths: number[] = [];
  const merges: Markup[] = [];
  const rows = sheet.rows.map((row, r) => {
    const cells = row.map((entry, c) => {
      if (entry.role !== 'note')
        widths[c] = Math.min(MAX_COLUMN_WIDTH, Math.max(widths[c] ?? 12, Math.ceil(emsOf(shownOf(entry)) * 2.1) + 3));
      return cellXml(entry, utils.encode_cell({ r, c }), styles);
    });
    const long = row.find(({ value }) => isLong(value));
    const isNote = long?.role === 'note';
    if (isNote) merges.push(xml`<mergeCell ref="A${r + 1}:${NOTE.lastColumn}${r + 1}"/>`);
    // Excel fits a row to its text, but not to that of merged cells.
    const height = isNote ? Math.min(409, linesOf(String(long.value), 1, NOTE.ems) * 14 + 5) : 19;
    return xml`<row r="${r + 1}"${(isNote || !long) && xml` ht="${height}" customHeight="1"`}>${cells}</row>`;
  });
  const columns = widths.map(
    (width, at) => xml`<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`,
  );
  const frozen =
    sheet.tables.length === 1 && xml`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>`;
  const drawing = sheet.charts.length > 0 && file.relate(path, 'drawing', addDrawing(file, sheet, widths.length + 1));
  return xml`<worksheet xmlns="${NAMESPACES.x}"${declared('r')}><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>
    <sheetViews><sheetView showGridLines="0" workbookViewId="0">${frozen}</sheetView></sheetViews><sheetFormatPr defaultRowHeight="19"/>
    ${columns.length > 0 && xml`<cols>${columns}</cols>`}<sheetData>${rows}</sheetData>${merges.length > 0 && xml`<mergeCells>${merges}</mergeCells>`}
    <pageSetup paperSize="9" fitToHeight="0" orientation="${drawing || widths.length > 6 ? 'landscape' : 'portrait'}"/>
    <headerFooter><oddFooter>&amp;L&amp;A&amp;R&amp;P / &amp;N</oddFooter></headerFooter>${drawing && xml`<drawing r:id="${drawing}"/>`}</worksheet>`;
}

/** Where the tables stand and what the formulas gave, which their author could only expect. */
function remarkOn({ name, tables, rows }: SheetPlan): string {
  const ranges = tables.map(
    ({ top, bottom, table }) => `A${top}:${utils.encode_col(table.header.length - 1)}${bottom}`,
  );
  const results = rows.flatMap((row, r) =>
    row.flatMap((entry, c) => (entry.formula ? `${utils.encode_cell({ r, c })} = ${shownOf(entry)}` : [])),
  );
  return [`Sheet ${name}: ${ranges.join(', ') || 'no table'}`, ...results.slice(-MAX_REPORTED)].join('; ');
}

export function writeWorkbook(outline: Outline): { bytes: Uint8Array; remarks: string[] } {
  const [file, styles, sheets] = [new Package(), new Styles(), planSheets(outline)];
  const listed = sheets.map((sheet, at) => {
    const path = `xl/worksheets/sheet${at + 1}.xml`;
    file.add(path, officeType('spreadsheetml.worksheet+xml'), sheetXml(file, path, sheet, styles));
    return xml`<sheet name="${sheet.name}" sheetId="${at + 1}" r:id="${file.relate(MAIN, 'worksheet', path)}"/>`;
  });
  file.relate(MAIN, 'styles', file.add('xl/styles.xml', officeType('spreadsheetml.styles+xml'), styles.markup()));
  file.relate(MAIN, 'theme', file.addTheme('xl'));
  const book = xml`<workbook xmlns="${NAMESPACES.x}"${declared('r')}><bookViews><workbookView/></bookViews><sheets>${listed}</sheets></workbook>`;
  const bytes = file.close(file.add(MAIN, officeType('spreadsheetml.sheet.main+xml'), book), outline.title);
  return { bytes, remarks: sheets.map(remarkOn) };
}
