import { descriptionOf } from '../chart-look.ts';
import { type Filling, type Markup, xml } from '../markup.ts';
import {
  fitted,
  INK,
  linesOf,
  type Outline,
  type Prose,
  type Span,
  sharesOf,
  type Table,
  type Visual,
} from '../model.ts';
import { embedChart, embedPicture } from './embed.ts';
import { declared, emus, FONTS, fill, fixedFill, LANGUAGE_TAGS, officeType, Package } from './package.ts';
import {
  addMaster,
  FLUSH,
  framed,
  LAYOUTS,
  MASTER,
  PAGE_NUMBER,
  placed,
  ROLES,
  shape,
  shapeTree,
} from './slide-master.ts';
import {
  BODY,
  type Box,
  planSlides,
  rowHeights,
  SLIDE,
  type Slide,
  TEXT_SIZE,
  TITLE_ROOM,
  tableTextSize,
} from './slide-plan.ts';

const MAIN = 'ppt/presentation.xml';
const ALIGNS = { left: 'l', center: 'ctr', right: 'r' };

interface Look {
  size?: number;
  bold?: boolean;
  italic?: boolean;
  colour?: Markup;
}

class SlidePart {
  private id = 1;
  /** Where the numbered list at each depth began on this slide. */
  private readonly starts: (number | undefined)[] = [];

  constructor(
    private readonly file: Package,
    private readonly path: string,
    private readonly language: string,
  ) {}

  private runs(spans: Span[], look: Look = {}): Filling {
    return spans.map(({ text, bold, italic, struck, code, link }) => {
      const properties = xml`<a:rPr lang="${this.language}"${look.size && xml` sz="${look.size * 100}"`}${(bold || look.bold) && xml` b="1"`}
        ${(italic || look.italic) && xml` i="1"`}${struck && xml` strike="sngStrike"`}>${look.colour}${code && xml`<a:latin typeface="${FONTS.code}"/>`}
        ${link && xml`<a:hlinkClick r:id="${this.file.relate(this.path, 'hyperlink', link)}"/>`}</a:rPr>`;
      return text
        .split('\n')
        .map((line, at) => xml`${at > 0 && xml`<a:br>${properties}</a:br>`}<a:r>${properties}<a:t>${line}</a:t></a:r>`);
    });
  }

  private paragraph(block: Prose, size: number): Markup {
    const isItem = block.kind === 'item';
    this.starts.length = isItem ? block.depth + 1 : 0;
    if (isItem && (block.isFirst || !this.starts[block.depth])) this.starts[block.depth] = block.number;
    const start = isItem && this.starts[block.depth];
    const properties = isItem
      ? xml`<a:pPr lvl="${block.depth}">${start ? xml`<a:buFont typeface="+mn-lt"/><a:buAutoNum type="arabicPeriod" startAt="${start}"/>` : ''}</a:pPr>`
      : xml`<a:pPr marL="0" indent="0"><a:buNone/></a:pPr>`;
    const own =
      block.kind === 'code' ? size - 4 : size === TEXT_SIZE ? undefined : size - (isItem && block.depth > 0 ? 2 : 0);
    const isHeading = block.kind === 'heading';
    const look = {
      size: own,
      bold: isHeading,
      italic: block.kind === 'quote',
      colour: isHeading ? fill('tx2') : undefined,
    };
    return xml`<a:p>${properties}${this.runs(block.spans, look)}</a:p>`;
  }

  private label(name: string, text: string, box: Box, look: Look): Markup {
    return shape(
      ++this.id,
      name,
      '',
      framed(box),
      xml`<a:bodyPr wrap="square" ${FLUSH}/><a:p>${this.runs([{ text }], look)}</a:p>`,
    );
  }

  private table(table: Table, box: Box): { graphic: Markup; height: number } {
    const [size, heights] = [tableTextSize(table), rowHeights(table, box.width)];
    const edges = xml`${['L', 'R', 'T'].map((side) => xml`<a:ln${side} w="0"><a:noFill/></a:ln${side}>`)}<a:lnB w="9525">${fixedFill(INK.rule)}</a:lnB>`;
    const rows = [
      table.header.map((text) => [{ text }]),
      ...table.rows.map((row) => row.map(({ spans }) => spans)),
    ].map((row, top) => {
      const isTotal = table.hasTotal && top === table.rows.length;
      const look = { size, bold: top === 0 || isTotal, colour: fill(top === 0 ? 'bg1' : 'tx1') };
      const cells = row.map((spans, left) => {
        return xml`<a:tc><a:txBody><a:bodyPr/><a:p><a:pPr algn="${ALIGNS[table.aligns[left] ?? 'left']}"/>${this.runs(spans, look)}<a:endParaRPr sz="${size * 100}"/></a:p></a:txBody>
          <a:tcPr anchor="ctr">${edges}${top === 0 ? fill('tx2') : isTotal ? fill('bg2') : xml`<a:noFill/>`}</a:tcPr></a:tc>`;
      });
      return xml`<a:tr h="${emus(heights[top] ?? 0)}">${cells}</a:tr>`;
    });
    const graphic = xml`<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl><a:tblPr firstRow="1"/>
      <a:tblGrid>${sharesOf(table).map((share) => xml`<a:gridCol w="${emus(share * box.width)}"/>`)}</a:tblGrid>${rows}</a:tbl></a:graphicData></a:graphic>`;
    return { graphic, height: heights.reduce((sum, height) => sum + height) };
  }

  private visual(visual: Visual, box: Box): Filling {
    if (visual.kind === 'picture') {
      const size = fitted(visual, box);
      return xml`<p:pic><p:nvPicPr><p:cNvPr id="${++this.id}" name="Picture" descr="${visual.description}"/><p:cNvPicPr/><p:nvPr/></p:nvPicPr>
        <p:blipFill><a:blip r:embed="${embedPicture(this.file, this.path, visual)}"/><a:stretch><a:fillRect/></a:stretch></p:blipFill>
        <p:spPr>${framed({ ...size, x: box.x + (box.width - size.width) / 2, y: box.y })}</p:spPr></p:pic>`;
    }
    const isChart = visual.kind === 'chart';
    const title =
      !isChart &&
      visual.title &&
      this.label('Caption', visual.title, { ...box, height: TITLE_ROOM }, { size: 15, bold: true });
    const { graphic, height } = isChart
      ? { graphic: embedChart(this.file, this.path, visual, 13), height: box.height }
      : this.table(visual, box);
    return xml`${title}<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="${++this.id}" name="${isChart ? 'Chart' : 'Table'}" descr="${isChart && descriptionOf(visual)}"/>
      <p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr><p:xfrm>${placed({ ...box, y: box.y + (title ? TITLE_ROOM : 0), height })}</p:xfrm>${graphic}</p:graphicFrame>`;
  }

  markup({ title, isCover, text, visuals }: Slide, number: number): Markup {
    const holder = (name: string, role: Markup, look: Filling, paragraphs: Filling): Markup =>
      shape(++this.id, name, role, look, xml`<a:bodyPr/>${paragraphs}`);
    const size = !isCover && linesOf(title, 30, BODY.width) > 1 ? 22 : undefined;
    const sources = [...new Set(visuals.flatMap(({ visual }) => (visual.kind !== 'picture' && visual.source) || []))];
    const shapes = [
      title &&
        holder(
          'Title',
          isCover ? ROLES.coverTitle : ROLES.title,
          '',
          xml`<a:p>${this.runs([{ text: title }], { size })}</a:p>`,
        ),
      text &&
        holder(
          'Content',
          isCover ? ROLES.subtitle : ROLES.body,
          visuals.length > 0 && framed(text.box),
          text.blocks.map((block) => this.paragraph(block, text.size)),
        ),
      visuals.map(({ visual, box }) => this.visual(visual, box)),
      sources.length > 0 &&
        this.label(
          'Source',
          sources.join('   '),
          { ...BODY, y: 504, width: 760, height: 16 },
          { size: 11, colour: fixedFill(INK.muted) },
        ),
      !isCover && holder('Slide Number', ROLES.number, '', PAGE_NUMBER(number)),
    ];
    return xml`<p:sld${declared('a', 'p', 'r')}><p:cSld>${shapeTree(shapes)}</p:cSld></p:sld>`;
  }
}

export function writeSlides(outline: Outline): { bytes: Uint8Array; remarks: string[] } {
  const [file, slides] = [new Package(), planSlides(outline)];
  if (slides.length === 0) throw new Error('The document would be empty.');
  const master = file.relate(MAIN, 'slideMaster', MASTER);
  const theme = file.addTheme('ppt');
  addMaster(file);
  for (const part of [MAIN, MASTER]) file.relate(part, 'theme', theme);
  file.relate(
    MAIN,
    'presProps',
    file.add('ppt/presProps.xml', officeType('presentationml.presProps+xml'), xml`<p:presentationPr${declared('p')}/>`),
  );
  const ids = slides.map((slide, at) => {
    const path = `ppt/slides/slide${at + 1}.xml`;
    file.relate(path, 'slideLayout', slide.isCover ? LAYOUTS.cover : LAYOUTS.content);
    file.add(
      path,
      officeType('presentationml.slide+xml'),
      new SlidePart(file, path, LANGUAGE_TAGS[outline.language]).markup(slide, at + 1),
    );
    return xml`<p:sldId id="${256 + at}" r:id="${file.relate(MAIN, 'slide', path)}"/>`;
  });
  const deck = xml`<p:presentation${declared('a', 'p', 'r')}><p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="${master}"/></p:sldMasterIdLst>
    <p:sldIdLst>${ids}</p:sldIdLst><p:sldSz cx="${emus(SLIDE.width)}" cy="${emus(SLIDE.height)}"/><p:notesSz cx="6858000" cy="9144000"/></p:presentation>`;
  const bytes = file.close(file.add(MAIN, officeType('presentationml.presentation.main+xml'), deck), outline.title);
  return { bytes, remarks: [`Slides: ${slides.map(({ title }, at) => `${at + 1}. ${title}`).join('; ')}`] };
}
