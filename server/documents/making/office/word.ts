import { descriptionOf, lookOf } from '../chart-look.ts';
import { type Filling, type Markup, xml } from '../markup.ts';
import {
  type Block,
  type Chart,
  fitted,
  type Item,
  isWide,
  type Outline,
  type Picture,
  plainOf,
  type Span,
  sharesOf,
  type Table,
} from '../model.ts';
import { embedChart, embedPicture } from './embed.ts';
import { declared, emus, NAMESPACES, officeType, Package } from './package.ts';
import { numberingXml, stylesXml } from './word-styles.ts';

const MAIN = 'word/document.xml';
/** A4, in twentieths of a point. */
const PAGE = { short: 11_906, long: 16_838, margin: 1360 };
/** A table of up to this many rows stays on one page. */
const KEPT_ROWS = 8;
/** A row with a longer cell may run over the end of a page. */
const KEPT_LETTERS = 300;

const paragraph = (style: string | undefined, content: Filling, more: Filling = ''): Markup =>
  xml`<w:p><w:pPr>${style && xml`<w:pStyle w:val="${style}"/>`}${more}</w:pPr>${content}</w:p>`;

function field(name: string): Markup {
  const mark = (type: string): Markup => xml`<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
  return xml`${mark('begin')}<w:r><w:instrText>${name}</w:instrText></w:r>${mark('separate')}<w:r><w:t>1</w:t></w:r>${mark('end')}`;
}

class WordFile {
  private readonly file = new Package();
  private readonly lists: Item[] = [];
  /** The number of the list that is open at each depth. */
  private readonly openLists: number[] = [];
  private readonly isWide: boolean;
  private readonly textWidth: number;

  constructor(private readonly outline: Outline) {
    this.isWide = isWide(outline);
    this.textWidth = (this.isWide ? PAGE.long : PAGE.short) - 2 * PAGE.margin;
  }

  private runs(given: Span[] | string): Markup[] {
    return (typeof given === 'string' ? [{ text: given }] : given).map(
      ({ text, bold, italic, struck, code, link }: Span) => {
        const style = link ? 'Hyperlink' : code && 'CodeText';
        const lines = text
          .split('\n')
          .map((line, at) => xml`${at > 0 && xml`<w:br/>`}<w:t xml:space="preserve">${line}</w:t>`);
        const run = xml`<w:r><w:rPr>${style && xml`<w:rStyle w:val="${style}"/>`}${bold && xml`<w:b/>`}${italic && xml`<w:i/>`}${struck && xml`<w:strike/>`}</w:rPr>${lines}</w:r>`;
        return link ? xml`<w:hyperlink r:id="${this.file.relate(MAIN, 'hyperlink', link)}">${run}</w:hyperlink>` : run;
      },
    );
  }

  private table(table: Table): Markup {
    const widths = sharesOf(table).map((share) => Math.round(share * this.textWidth));
    const all = [table.header, ...table.rows.map((row) => row.map(({ spans }) => spans))];
    const rows = all.map((row, top) => {
      const staysWithNext =
        top === all.length - 1 ? Boolean(table.source) : top === 0 || table.rows.length <= KEPT_ROWS;
      const cells = row.map((content, left) => {
        const look = xml`${staysWithNext && xml`<w:keepNext/>`}<w:jc w:val="${table.aligns[left]}"/>`;
        return xml`<w:tc><w:tcPr><w:tcW w:w="${widths[left]}" w:type="dxa"/></w:tcPr>${paragraph('TableText', this.runs(content), look)}</w:tc>`;
      });
      return xml`<w:tr><w:trPr>${table.rows[top - 1]?.every(({ spans }) => plainOf(spans).length < KEPT_LETTERS) !== false && xml`<w:cantSplit/>`}${top === 0 && xml`<w:tblHeader/>`}</w:trPr>${cells}</w:tr>`;
    });
    return xml`<w:tbl><w:tblPr><w:tblStyle w:val="ReportTable"/><w:tblW w:w="${this.textWidth}" w:type="dxa"/><w:tblLayout w:type="fixed"/>
      <w:tblLook w:val="${table.hasTotal ? '0660' : '0620'}" w:firstRow="1" w:lastRow="${table.hasTotal ? 1 : 0}" w:noHBand="1" w:noVBand="1"/></w:tblPr>
      <w:tblGrid>${widths.map((width) => xml`<w:gridCol w:w="${width}"/>`)}</w:tblGrid>${rows}</w:tbl>`;
  }

  private drawing(block: Chart | Picture): Markup {
    const id = this.file.next();
    const room = { width: this.textWidth / 20, height: this.isWide ? 380 : 560 };
    const isChart = block.kind === 'chart';
    const bars = isChart && lookOf(block).lies ? block.labels.length * (block.series.length * 10 + 9) + 40 : 0;
    const { width, height } = isChart
      ? { ...room, height: Math.min(room.height, Math.max(215, bars)) }
      : fitted(block, room);
    const size = xml`cx="${emus(width)}" cy="${emus(height)}"`;
    const graphic = isChart
      ? embedChart(this.file, MAIN, { ...block, title: undefined }, 9)
      : xml`<a:graphic><a:graphicData uri="${NAMESPACES.pic}"><pic:pic><pic:nvPicPr><pic:cNvPr id="${id}" name="Picture ${id}"/><pic:cNvPicPr/></pic:nvPicPr>
        <pic:blipFill><a:blip r:embed="${embedPicture(this.file, MAIN, block)}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
        <pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext ${size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic>`;
    const run = xml`<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent ${size}/>
      <wp:docPr id="${id}" name="Figure ${id}" descr="${isChart ? descriptionOf(block) : block.description}"/>${graphic}</wp:inline></w:drawing></w:r>`;
    return paragraph('Figure', run, isChart && block.source && xml`<w:keepNext/>`);
  }

  private block(block: Block): Filling {
    if (block.kind === 'rule') return paragraph('Rule', '');
    if (block.kind === 'picture') return this.drawing(block);
    if (block.kind === 'table' || block.kind === 'chart') {
      return [
        block.title && paragraph('Caption', this.runs(block.title)),
        block.kind === 'table' ? this.table(block) : this.drawing(block),
        // Word joins tables that no paragraph parts.
        (block.source || block.kind === 'table') &&
          paragraph(
            'Source',
            this.runs(block.source ?? []),
            !block.source && xml`<w:spacing w:before="0" w:after="0"/>`,
          ),
      ];
    }
    if (block.kind === 'item') {
      if (block.isFirst) this.openLists[block.depth] = this.lists.push(block);
      const numbered = xml`<w:numPr><w:ilvl w:val="${block.depth}"/><w:numId w:val="${this.openLists[block.depth]}"/></w:numPr>`;
      return paragraph('ListParagraph', this.runs(block.spans), numbered);
    }
    const styles = { paragraph: undefined, quote: 'Quote', code: 'Code' };
    return paragraph(block.kind === 'heading' ? `Heading${block.level}` : styles[block.kind], this.runs(block.spans));
  }

  bytes(): Uint8Array {
    const { file, outline } = this;
    const part = (type: string, content: Markup): string =>
      file.relate(MAIN, type, file.add(`word/${type}.xml`, officeType(`wordprocessingml.${type}+xml`), content));
    const body = [
      outline.title && paragraph('Title', this.runs(outline.title)),
      outline.blocks.map((block) => this.block(block)),
    ];
    part('styles', stylesXml(outline.language));
    part('numbering', numberingXml(this.lists));
    // Without it, Word opens the file in its compatibility mode.
    part(
      'settings',
      xml`<w:settings${declared('w')}><w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>`,
    );
    file.relate(MAIN, 'theme', file.addTheme('word'));
    const foot = [
      this.runs(outline.title ?? ''),
      xml`<w:r><w:tab/></w:r>`,
      field('PAGE'),
      this.runs(' / '),
      field('NUMPAGES'),
    ];
    const footer = part(
      'footer',
      xml`<w:ftr${declared('w')}>${paragraph('Footer', foot, xml`<w:tabs><w:tab w:val="right" w:pos="${this.textWidth}"/></w:tabs>`)}</w:ftr>`,
    );
    const size = this.isWide
      ? xml`w:w="${PAGE.long}" w:h="${PAGE.short}" w:orient="landscape"`
      : xml`w:w="${PAGE.short}" w:h="${PAGE.long}"`;
    const document = xml`<w:document${declared('w', 'r', 'wp', 'a', 'pic')}><w:body>${body}<w:sectPr><w:footerReference w:type="default" r:id="${footer}"/>
      <w:pgSz ${size}/><w:pgMar w:top="1440" w:right="${PAGE.margin}" w:bottom="1440" w:left="${PAGE.margin}" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr></w:body></w:document>`;
    return file.close(file.add(MAIN, officeType('wordprocessingml.document.main+xml'), document), outline.title);
  }
}

export const writeWord = (outline: Outline): Uint8Array => new WordFile(outline).bytes();
