import { chartSvg } from './chart-svg.ts';
import { type Filling, type Markup, xml } from './markup.ts';
import { type Block, INK, type Item, type Outline, type Span, type Table } from './model.ts';

const STYLE = xml`
  body{max-width:46rem;margin:3rem auto;padding:0 1.25rem;color:#${INK.text};background:#fff;overflow-wrap:break-word;
  font:16px/1.6 Arial,'PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif}
  h1,h2,h3,h4,h5,h6{color:#${INK.heading};line-height:1.25;margin:1.7em 0 .5em;break-after:avoid}
  h1{margin-top:0;padding-bottom:.4em;border-bottom:2px solid}
  a{color:#2F6690}
  figure{margin:1.5rem 0;overflow-x:auto}
  figcaption{font-weight:bold;margin-bottom:.5rem}
  small{display:block;margin-top:.3rem;color:#${INK.muted}}
  svg,img{display:block;max-width:100%;height:auto}
  svg{width:100%}
  table{width:100%;border-collapse:collapse;font-size:.92rem;font-variant-numeric:tabular-nums}
  th,td{padding:.45em .7em;border-bottom:1px solid #${INK.rule};vertical-align:top}
  th{color:#fff;background:#${INK.heading};print-color-adjust:exact}
  .total td{font-weight:bold;background:#${INK.wash}}
  blockquote{margin:1em 0;padding-left:1em;border-left:3px solid #${INK.rule};color:#${INK.muted}}
  pre{padding:.8em 1em;background:#${INK.wash};white-space:pre-wrap}
  hr{border:0;border-top:1px solid #${INK.rule};margin:2em 0}
  @page{margin:2cm;@bottom-right{content:counter(page)}}`;

function spansHtml(spans: Span[]): Markup[] {
  return spans.map(({ text, bold, italic, struck, code, link }) => {
    const lines = xml`${text.split('\n').map((line, at) => [at > 0 && xml`<br>`, line])}`;
    const tags = [code && 'code', struck && 'del', italic && 'em', bold && 'strong'].filter(Boolean) as string[];
    const styled = tags.reduce((inner, tag) => xml`<${tag}>${inner}</${tag}>`, lines);
    return link ? xml`<a href="${link}" rel="noreferrer">${styled}</a>` : styled;
  });
}

function tableHtml({ header, aligns, rows, hasTotal }: Table): Markup {
  const cells = (tag: string, contents: Filling[]): Markup[] =>
    contents.map((content, at) => xml`<${tag} style="text-align:${aligns[at]}">${content}</${tag}>`);
  const body = rows.map((row, at) => {
    const total = hasTotal && at === rows.length - 1 && xml` class="total"`;
    return xml`<tr${total}>${cells(
      'td',
      row.map(({ spans }) => spansHtml(spans)),
    )}</tr>`;
  });
  return xml`<table><thead><tr>${cells('th', header)}</tr></thead><tbody>${body}</tbody></table>`;
}

/** Takes one list, with those within it, off the front of `blocks`. */
function listHtml(blocks: Block[]): Markup {
  const { depth, number } = blocks[0] as Item;
  const items: Markup[] = [];
  const next = (): Item | undefined => (blocks[0]?.kind === 'item' ? blocks[0] : undefined);
  do {
    const { spans } = blocks.shift() as Item;
    const inner: Markup[] = [];
    while ((next()?.depth ?? 0) > depth) inner.push(listHtml(blocks));
    items.push(xml`<li>${spansHtml(spans)}${inner}</li>`);
  } while (next()?.depth === depth && !next()?.isFirst);
  return number === undefined ? xml`<ul>${items}</ul>` : xml`<ol start="${number}">${items}</ol>`;
}

function blockHtml(block: Block): Markup {
  if (block.kind === 'rule') return xml`<hr>`;
  if (block.kind === 'picture') {
    const address = `data:image/${block.type};base64,${Buffer.from(block.bytes).toString('base64')}`;
    return xml`<figure><img src="${address}" alt="${block.description}"></figure>`;
  }
  if (block.kind === 'table' || block.kind === 'chart') {
    return xml`<figure>${block.title && xml`<figcaption>${block.title}</figcaption>`}
      ${block.kind === 'table' ? tableHtml(block) : chartSvg(block)}${block.source && xml`<small>${block.source}</small>`}</figure>`;
  }
  const tags = { paragraph: 'p', item: 'p', quote: 'blockquote', code: 'pre' };
  const tag = block.kind === 'heading' ? `h${Math.min(6, block.level + 1)}` : tags[block.kind];
  return xml`<${tag}>${spansHtml(block.spans)}</${tag}>`;
}

export function writeHtml({ title, language, blocks }: Outline, name: string): Uint8Array {
  const [left, body] = [[...blocks], [] as Markup[]];
  while (left[0]) body.push(left[0].kind === 'item' ? listHtml(left) : blockHtml(left.shift() as Block));
  const page = xml`<!doctype html><html lang="${language}"><head><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
    <title>${title ?? name}</title><style>${STYLE}</style></head><body><main>${'\n'}
    ${title && xml`<h1>${title}</h1>`}${body.map((block) => [block, '\n'])}</main></body></html>${'\n'}`;
  return Buffer.from(page.source);
}
