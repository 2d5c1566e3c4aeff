import { expect, test } from 'vitest';
import { counted } from '../../server/documents/office/counting.ts';
import { pictureIn } from '../../server/documents/unpack.ts';
import { picture } from '../support/pictures.ts';
import { compound, docx, paragraph, read, relations, run, sample, zip } from './support.ts';

const word = (...parts: Parameters<typeof docx>) => read(docx(...parts), 'a.docx');
const item = (text: string, list = 1, level = 0) =>
  paragraph(text, `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`);
const level = (at: number, format: string, text: string) =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
const CHART = `<c:chartSpace><c:chart><c:title><a:t>Harvest</a:t></c:title><c:plotArea><c:barChart><c:ser><c:tx><c:v>Rice</c:v></c:tx><c:cat><c:pt idx="0"><c:v>May</c:v></c:pt><c:pt idx="1"><c:v>June</c:v></c:pt></c:cat><c:val><c:pt idx="1"><c:v>4.4000000000000004</c:v></c:pt></c:val></c:ser></c:barChart></c:plotArea></c:chart></c:chartSpace>`;

test('struck, raised, hidden and tracked text is told from the rest', async () => {
  const body = [
    run('Toll: ') + run('7', '<w:strike/>') + run('0', '<w:strike/>') + run('40', '<w:strike w:val="0"/>'),
    run('10') + run('9', '<w:vertAlign w:val="superscript"/>') + run(' grains') + run('secret', '<w:vanish/>'),
    `${run('Due in ')}<w:del w:author="Li"><w:r><w:delText>May</w:delText></w:r></w:del><w:ins w:author="Li">${run('June')}</w:ins>`,
  ];
  expect(await word(body.map((runs) => paragraph(runs)).join(''))).toBe(
    'Toll: ~~70~~ 40\n\n10^9 grains[hidden: secret]\n\nDue in [deleted by Li: May][inserted by Li: June]',
  );
});

test('clauses count on past other paragraphs, by level, and start again where a list says so', async () => {
  const numbering = `<w:numbering><w:abstractNum w:abstractNumId="0">${level(0, 'chineseCounting', '第%1条')}${level(1, 'lowerLetter', '(%2)')}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num></w:numbering>`;
  const body =
    item('A') +
    item('B', 1, 1) +
    paragraph('Between') +
    item('C') +
    item('D', 1, 1) +
    item('E') +
    item('F', 2) +
    item('G', 2);
  expect((await word(body, { numbering })).split(/\n+ */)).toEqual([
    '第一条 A',
    '(a) B',
    'Between',
    '第二条 C',
    '(a) D',
    '第三条 E',
    '第一条 F',
    '第二条 G',
  ]);
  expect([
    counted(14, 'upperRoman'),
    counted(28, 'lowerLetter'),
    counted(105, 'chineseCounting'),
    counted(12, 'chineseCounting'),
  ]).toEqual(['XIV', 'bb', '一百零五', '十二']);
});

test('headers, footers, comments, notes, equations and ticked boxes come through', async () => {
  const body = paragraph(
    `<w:commentRangeStart w:id="3"/>${run('Rate')}<w:r><w:commentReference w:id="3"/></w:r><w:r><w:footnoteReference w:id="3"/></w:r><w:r><w:fldChar><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData></w:fldChar></w:r><m:oMath><m:f><m:num><m:r><m:t>a+b</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>`,
  );
  const text = await word(body, {
    header: `<w:hdr>${paragraph('Draft')}</w:hdr>`,
    footer: `<w:ftr>${paragraph('Void after May')}</w:ftr>`,
    comments: `<w:comments><w:comment w:id="3" w:author="Wu">${paragraph('Too high')}</w:comment></w:comments>`,
    footnotes: `<w:footnotes><w:footnote w:id="3">${paragraph('Before tax')}</w:footnote></w:footnotes>`,
  });
  expect(text.split('\n\n')).toEqual([
    '[Header: Draft]',
    'Rate [footnote: Before tax]☒[Equation: (a+b)/2]',
    '[comment by Wu on "Rate": Too high]',
    '[Footer: Void after May]',
  ]);
});

test('cells stay in their columns, and a merged figure is given once', async () => {
  const cell = (text: string, properties = '') => `<w:tc><w:tcPr>${properties}</w:tcPr>${paragraph(text)}</w:tc>`;
  const [first, below] = ['<w:vMerge w:val="restart"/>', '<w:vMerge/>'];
  const rows = [
    cell('Place', '<w:gridSpan w:val="2"/>') + cell('Fee'),
    cell('East', first) + cell('a|b') + cell('50', first),
    cell('', below) + cell('c') + cell('', below),
  ];
  expect(await word(`<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl>`)).toBe(
    '| Place |  | Fee |\n|---|---|---|\n| East | a\\|b | 50 |\n| East | c | [merged with above] |',
  );
});

test('a chart gives its figures, a text box its words once, and a picture can be taken out', async () => {
  const box = `<w:txbxContent>${paragraph('Boxed')}</w:txbxContent>`;
  const drawn = [
    '<c:chart r:id="chart"/>',
    '<wp:inline><wp:docPr descr="Seal"/><a:blip r:embed="image"/></wp:inline>',
    `<mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent>`,
  ];
  const image = await picture('red');
  const file = docx(drawn.map((xml) => paragraph(`<w:r><w:drawing>${xml}</w:drawing></w:r>`)).join(''), {
    chart: CHART,
    image,
  });
  expect(await read(file, 'a.docx')).toBe(
    '[Chart (bar): Harvest]\n\n|  | May | June |\n|---|---|---|\n| Rice |  | 4.4 |\n\n[Picture 1: Seal]\n\nBoxed',
  );
  expect(await pictureIn(file, 'a.docx', 1)).toEqual(image);
  await expect(pictureIn(file, 'a.docx', 2)).rejects.toThrow('holds 1 pictures');
});

test('slides come in the order shown, with their notes, and a hidden one says so', async () => {
  const shape = (role: string, text: string) =>
    `<p:sp><p:nvSpPr><p:nvPr><p:ph ${role}/></p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const slide = (shapes: string, more = '') => `<p:sld ${more}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`;
  const file = zip({
    '_rels/.rels': relations(['officeDocument', 'ppt/deck.xml']),
    'ppt/deck.xml':
      '<p:presentation><p:sldIdLst><p:sldId id="9" r:id="b.xml"/><p:sldId id="8" r:id="a.xml"/></p:sldIdLst></p:presentation>',
    'ppt/_rels/deck.xml.rels': relations(['slide', 'a.xml'], ['slide', 'b.xml']),
    'ppt/a.xml': slide(shape('type="title"', 'Spare'), 'show="0"'),
    'ppt/b.xml': slide(shape('idx="1"', 'Dredge') + shape('type="title"', 'Canals')),
    'ppt/_rels/b.xml.rels': relations(['notesSlide', 'notes.xml']),
    'ppt/notes.xml': slide(shape('type="body"', 'Speak slowly') + shape('type="sldNum"', '1')),
  });
  expect(await read(file, 'a.pptx')).toBe(
    '[slide 1]\n# Canals\n\n- Dredge\n\n[Notes: Speak slowly]\n[slide 2]\n[This slide is hidden.]\n\n# Spare\n',
  );
});

test('OpenDocument text keeps its numbers, changes and comments', async () => {
  const change = (id: string, kind: string, text = '') =>
    `<text:changed-region text:id="${id}"><text:${kind}><office:change-info><dc:creator>Li</dc:creator></office:change-info>${text}</text:${kind}></text:changed-region>`;
  const list = (text: string, more = '') =>
    `<text:list text:style-name="L" ${more}><text:list-item><text:p>${text}</text:p></text:list-item></text:list>`;
  const content = `<office:document-content><office:automatic-styles><style:style style:name="S"><style:text-properties style:text-line-through-style="solid"/></style:style><text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="i" style:num-suffix=")"/></text:list-style></office:automatic-styles><office:body><office:text><text:tracked-changes>${change('d', 'deletion', '<text:p>May</text:p>')}${change('i', 'insertion')}</text:tracked-changes><text:h text:outline-level="2">Terms</text:h>${list('<text:span text:style-name="S">70</text:span>40')}<text:p><text:change text:change-id="d"/><text:change-start text:change-id="i"/>June<text:change-end text:change-id="i"/>.<office:annotation><dc:creator>Wu</dc:creator><text:p>Late</text:p></office:annotation></text:p>${list('Next', 'text:continue-numbering="true"')}</office:text></office:body></office:document-content>`;
  expect((await read(zip({ 'content.xml': content }), 'a.odt')).split('\n\n')).toEqual([
    '## Terms',
    'i) ~~70~~ 40',
    '[deleted by Li: May][inserted by Li: June]. [comment by Wu: Late]',
    'ii) Next',
  ]);
});

test('a DOC file reads as its DOCX would, and a DOCX under that name is read too', async () => {
  expect((await read(sample('decree.doc'), 'a.doc')).split('\n\n').slice(0, 7)).toEqual([
    '# 漕运章程',
    'Toll – “net” – ~~70~~ 40 for 10^9 grains, due in [deleted by Li: May][inserted by Li: June]',
    '(i) First',
    'Between',
    '(ii) Second',
    '| Place | Fee |\n|---|---|\n|  | 50 |',
    'End',
  ]);
  expect(await read(docx(paragraph('Hello')), 'a.doc')).toBe('Hello');
});

test('mail is read with its attachments, and one that cannot be read is named', async () => {
  const attached = (name: string, bytes: Uint8Array) =>
    `--b\nContent-Type: application/octet-stream\nContent-Disposition: attachment; filename="${name}"\nContent-Transfer-Encoding: base64\n\n${Buffer.from(bytes).toString('base64')}\n`;
  const mail = `From: Li <li@example.com>\nSubject: =?gb2312?B?1cXI/Q==?=\nContent-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>See <b>both</b></p>\n${attached('terms.docx', docx(paragraph('Pay 40')))}${attached('bad.pdf', Buffer.from('x'))}--b--`;
  expect(await read(Buffer.from(mail), 'a.eml')).toMatch(
    /^From: Li \(li@example.com\)\nSubject: 张三\n\nSee both\n\[attachment terms.docx\]\nPay 40\n\[attachment bad.pdf\]\n\[Left out: bad.pdf cannot be read/,
  );

  const wide = (text: string) => Buffer.from(text, 'utf16le');
  const outlook = compound({
    '/__substg1.0_0037001F': wide('粮草'),
    '/__substg1.0_1000001F': wide('Attached.'),
    '/__attach_version1.0_#00000000/__substg1.0_3707001F': wide('fees.csv'),
    '/__attach_version1.0_#00000000/__substg1.0_37010102': Buffer.from('a,40'),
  });
  expect(await read(outlook, 'a.msg')).toBe('Subject: 粮草\n\nAttached.\n[attachment fees.csv]\na,40\n');
});
