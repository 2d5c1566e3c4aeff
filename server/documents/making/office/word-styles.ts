import { type Filling, type Markup, xml } from '../markup.ts';
import { INK, type Outline, PALETTE } from '../model.ts';
import { declared, FONTS, LANGUAGE_TAGS } from './package.ts';

const border = (side: string, colour: string, eighths: number, space = 0): Markup =>
  xml`<w:${side} w:val="single" w:sz="${eighths}" w:space="${space}" w:color="${colour}"/>`;
export const shade = (colour: string): Markup => xml`<w:shd w:val="clear" w:color="auto" w:fill="${colour}"/>`;
const look = (colour: string, points: number): Markup => xml`<w:color w:val="${colour}"/><w:sz w:val="${points * 2}"/>`;
const spacing = (before: number, after: number): Markup =>
  xml`<w:spacing w:before="${before * 20}" w:after="${after * 20}"/>`;

function style(name: string, paragraph: Filling, run: Filling = ''): Markup {
  const id = name.replace(/(?:^| )(.)/g, (_, letter) => letter.toUpperCase());
  const next = /^(heading|Title)/.test(name) && xml`<w:next w:val="Normal"/>`;
  return xml`<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/><w:basedOn w:val="Normal"/>${next}<w:qFormat/>
    <w:pPr>${paragraph}</w:pPr><w:rPr>${run}</w:rPr></w:style>`;
}

/** Under Word's own names, so that its contents, navigation and themes work on them. */
export function stylesXml(language: Outline['language']): Markup {
  const headings = [15, 12.5, 11, 10.5, 10.5, 10.5].map((points, at) =>
    style(
      `heading ${at + 1}`,
      xml`<w:keepNext/><w:keepLines/>${spacing(at === 0 ? 18 : 12, 6)}<w:outlineLvl w:val="${at}"/>`,
      xml`<w:b/>${look(INK.heading, points)}`,
    ),
  );
  const mono = xml`<w:rFonts w:ascii="${FONTS.code}" w:hAnsi="${FONTS.code}"/>`;
  const single = xml`w:line="240" w:lineRule="auto"`;
  return xml`<w:styles${declared('w')}><w:docDefaults><w:rPrDefault><w:rPr>
    <w:rFonts w:ascii="${FONTS.latin}" w:hAnsi="${FONTS.latin}" w:eastAsia="${FONTS.chinese}" w:cs="${FONTS.latin}"/><w:sz w:val="21"/>
    <w:lang w:val="${LANGUAGE_TAGS.en}" w:eastAsia="${LANGUAGE_TAGS.zh}"/></w:rPr></w:rPrDefault>
    <w:pPrDefault><w:pPr><w:spacing w:after="140" w:line="${language === 'zh' ? 252 : 281}" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>
    <w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
    ${style('Title', xml`<w:keepNext/><w:pBdr>${border('bottom', INK.heading, 12, 8)}</w:pBdr><w:spacing w:after="300" ${single}/>`, xml`<w:b/>${look(INK.heading, 23)}`)}
    ${headings}
    ${style('List Paragraph', spacing(0, 4))}
    ${style('Quote', xml`<w:pBdr>${border('left', INK.rule, 18, 10)}</w:pBdr>${spacing(10, 10)}<w:ind w:left="240"/>`, look(INK.muted, 10.5))}
    ${style('Code', xml`${shade(INK.wash)}<w:spacing ${single}/>`, xml`${mono}<w:sz w:val="18"/>`)}
    ${style('caption', xml`<w:keepNext/>${spacing(10, 5)}`, xml`<w:b/>`)}
    ${style('Figure', xml`<w:spacing w:before="60" w:after="60" ${single}/><w:jc w:val="center"/>`)}
    ${style('Source', spacing(4, 10), look(INK.muted, 8))}
    ${style('Rule', xml`<w:pBdr>${border('bottom', INK.rule, 4, 1)}</w:pBdr>`)}
    ${style('Table Text', xml`<w:spacing w:before="70" w:after="70" ${single}/>`, xml`<w:sz w:val="19"/>`)}
    ${style('footer', spacing(0, 0), look(INK.muted, 8.5))}
    <w:style w:type="character" w:styleId="Hyperlink"><w:name w:val="Hyperlink"/><w:rPr><w:color w:val="${PALETTE[0]}"/><w:u w:val="single"/></w:rPr></w:style>
    <w:style w:type="character" w:styleId="CodeText"><w:name w:val="Code Text"/><w:rPr>${mono}</w:rPr></w:style>
    <w:style w:type="table" w:styleId="ReportTable"><w:name w:val="Report Table"/><w:tblPr>
    <w:tblBorders>${border('bottom', INK.rule, 4)}${border('insideH', INK.rule, 4)}</w:tblBorders>
    <w:tblCellMar><w:left w:w="110" w:type="dxa"/><w:right w:w="110" w:type="dxa"/></w:tblCellMar></w:tblPr>
    <w:tblStylePr w:type="firstRow"><w:rPr><w:b/><w:color w:val="FFFFFF"/></w:rPr><w:tcPr>${shade(INK.heading)}</w:tcPr></w:tblStylePr>
    <w:tblStylePr w:type="lastRow"><w:rPr><w:b/></w:rPr><w:tcPr>${shade(INK.wash)}</w:tcPr></w:tblStylePr></w:style></w:styles>`;
}

/** Each list counts on its own, from `number` at its depth. */
export function numberingXml(lists: { depth: number; number?: number }[]): Markup {
  const definitions = lists.map(({ depth, number }, at) => {
    const levels = Array.from({ length: depth + 1 }, (_, level) => {
      const mark = number === undefined ? (level === 0 ? '•' : '–') : `%${level + 1}.`;
      return xml`<w:lvl w:ilvl="${level}"><w:start w:val="${number ?? 1}"/><w:numFmt w:val="${number === undefined ? 'bullet' : 'decimal'}"/>
        <w:lvlText w:val="${mark}"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="${440 + level * 360}" w:hanging="360"/></w:pPr></w:lvl>`;
    });
    return xml`<w:abstractNum w:abstractNumId="${at}"><w:multiLevelType w:val="multilevel"/>${levels}</w:abstractNum>`;
  });
  const uses = lists.map((_, at) => xml`<w:num w:numId="${at + 1}"><w:abstractNumId w:val="${at}"/></w:num>`);
  return xml`<w:numbering${declared('w')}>${definitions}${uses}</w:numbering>`;
}
