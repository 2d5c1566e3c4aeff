import { type Filling, type Markup, xml } from '../markup.ts';
import { INK } from '../model.ts';
import { declared, emus, fill, fixedFill, officeType, type Package } from './package.ts';
import { BODY, type Box, INDENT, TEXT_SIZE } from './slide-plan.ts';

export const MASTER = 'ppt/slideMasters/slideMaster1.xml';
export const LAYOUTS = { cover: 'ppt/slideLayouts/slideLayout1.xml', content: 'ppt/slideLayouts/slideLayout2.xml' };
export const ROLES = {
  title: xml`<p:ph type="title"/>`,
  body: xml`<p:ph idx="1"/>`,
  coverTitle: xml`<p:ph type="ctrTitle"/>`,
  subtitle: xml`<p:ph type="subTitle" idx="1"/>`,
  number: xml`<p:ph type="sldNum" sz="quarter" idx="12"/>`,
};
export const PAGE_NUMBER = (number: number | string): Markup =>
  xml`<a:p><a:fld id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}" type="slidenum"><a:rPr lang="en-US"/><a:t>${number}</a:t></a:fld></a:p>`;
export const FLUSH = xml`lIns="0" tIns="0" rIns="0" bIns="0"`;

export const placed = ({ x, y, width, height }: Box): Markup =>
  xml`<a:off x="${emus(x)}" y="${emus(y)}"/><a:ext cx="${emus(width)}" cy="${emus(height)}"/>`;
export const framed = (box: Box): Markup =>
  xml`<a:xfrm>${placed(box)}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`;

/** Without a role, it is no placeholder. */
export function shape(id: number, name: string, role: Filling, look: Filling, text: Filling): Markup {
  return xml`<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="${name}"/><p:cNvSpPr/><p:nvPr>${role}</p:nvPr></p:nvSpPr>
    <p:spPr>${look}</p:spPr>${text && xml`<p:txBody>${text}</p:txBody>`}</p:sp>`;
}

export const shapeTree = (shapes: Filling): Markup =>
  xml`<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>${shapes}</p:spTree>`;

const prompt = (anchor: string, levels: Filling, text: Markup = xml`<a:p><a:endParaRPr lang="en-US"/></a:p>`): Markup =>
  xml`<a:bodyPr ${FLUSH} anchor="${anchor}"><a:normAutofit/></a:bodyPr><a:lstStyle>${levels}</a:lstStyle>${text}`;
const background = (colour: string): Markup => xml`<p:bg><p:bgPr>${fill(colour)}<a:effectLst/></p:bgPr></p:bg>`;
const accent = (x: number, y: number): Markup =>
  shape(
    9,
    'Accent',
    '',
    [framed({ x, y, width: 56, height: 3.5 }), fill('accent2'), xml`<a:ln><a:noFill/></a:ln>`],
    '',
  );
const faces = (rank: string): Markup => xml`<a:latin typeface="+${rank}-lt"/><a:ea typeface="+${rank}-ea"/>`;

/** Slides take their places, sizes and colours from here, so that a new slide or another theme fits in. */
export function addMaster(file: Package): void {
  const numberLook = xml`<a:lvl1pPr algn="r"><a:defRPr sz="1100">${fixedFill(INK.muted)}</a:defRPr></a:lvl1pPr>`;
  const number = shape(
    4,
    'Slide Number',
    ROLES.number,
    framed({ x: 846, y: 502, width: 60, height: 18 }),
    prompt('ctr', numberLook, PAGE_NUMBER('‹#›')),
  );
  const title = shape(2, 'Title', ROLES.title, framed({ ...BODY, y: 24, height: 64 }), prompt('b', ''));
  const body = (role: Markup): Markup => shape(3, 'Content', role, framed(BODY), prompt('t', ''));
  const cover = [
    shape(
      2,
      'Title',
      ROLES.coverTitle,
      framed({ ...BODY, x: 80, width: 800, y: 110, height: 170 }),
      prompt('b', xml`<a:lvl1pPr><a:defRPr sz="4200">${fill('bg1')}</a:defRPr></a:lvl1pPr>`),
    ),
    accent(80, 298),
    shape(
      3,
      'Subtitle',
      ROLES.subtitle,
      framed({ x: 80, y: 320, width: 800, height: 130 }),
      prompt(
        't',
        xml`<a:lvl1pPr marL="0" indent="0"><a:buNone/><a:defRPr sz="2000">${fill('bg2')}</a:defRPr></a:lvl1pPr>`,
      ),
    ),
  ];
  const layouts = {
    [LAYOUTS.cover]: xml`type="title" showMasterSp="0"><p:cSld name="Title Slide">${background('tx2')}${shapeTree(cover)}`,
    [LAYOUTS.content]: xml`type="obj"><p:cSld name="Title and Content">${shapeTree([title, body(ROLES.body), number])}`,
  };
  const ids = Object.entries(layouts).map(([path, layout], at) => {
    file.add(
      path,
      officeType('presentationml.slideLayout+xml'),
      xml`<p:sldLayout${declared('a', 'p', 'r')} ${layout}</p:cSld></p:sldLayout>`,
    );
    file.relate(path, 'slideMaster', MASTER);
    return xml`<p:sldLayoutId id="${2_147_483_649 + at}" r:id="${file.relate(MASTER, 'slideLayout', path)}"/>`;
  });
  const levels = Array.from({ length: 9 }, (_, at) => {
    return xml`<a:lvl${at + 1}pPr marL="${emus((at + 1) * INDENT)}" indent="${emus(-INDENT)}"><a:spcBef><a:spcPts val="${at === 0 ? 1000 : 500}"/></a:spcBef>
      <a:buClr><a:schemeClr val="accent1"/></a:buClr><a:buFont typeface="Arial"/><a:buChar char="${at === 0 ? '•' : '–'}"/>
      <a:defRPr sz="${(at === 0 ? TEXT_SIZE : TEXT_SIZE - 2) * 100}">${fill('tx1')}${faces('mn')}</a:defRPr></a:lvl${at + 1}pPr>`;
  });
  const accents = [1, 2, 3, 4, 5, 6].map((at) => xml` accent${at}="accent${at}"`);
  const master = xml`<p:sldMaster${declared('a', 'p', 'r')}><p:cSld>${background('bg1')}${shapeTree([title, body(xml`<p:ph type="body" idx="1"/>`), number, accent(BODY.x, 96)])}</p:cSld>
    <p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2"${accents} hlink="hlink" folHlink="folHlink"/><p:sldLayoutIdLst>${ids}</p:sldLayoutIdLst>
    <p:txStyles><p:titleStyle><a:lvl1pPr algn="l"><a:defRPr sz="2800" b="1">${fill('tx2')}${faces('mj')}</a:defRPr></a:lvl1pPr></p:titleStyle>
    <p:bodyStyle>${levels}</p:bodyStyle><p:otherStyle/></p:txStyles></p:sldMaster>`;
  file.add(MASTER, officeType('presentationml.slideMaster+xml'), master);
}
