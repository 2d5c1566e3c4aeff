import { convert, type FormatCallback, type SelectorDefinition } from 'html-to-text';

const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];
const UNREAD = ['img', 'svg', 'nav', 'script', 'style', 'noscript', 'template', 'button', 'select'];

const markdownHeading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  builder.addLiteral(`${'#'.repeat(Number(element.name?.[1]))} `);
  walk(element.children, builder);
  builder.closeBlock({ trailingLineBreaks: 2 });
};

/** One line for each row, which takes far fewer tokens than aligned columns. */
const tableRow: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 1 });
  for (const cell of element.children.filter(({ name }) => name === 'td' || name === 'th')) {
    builder.openBlock({ leadingLineBreaks: 1 });
    walk(cell.children, builder);
    const filler = ' |'.repeat(Math.max(0, Math.min(Number(cell.attribs?.colspan) || 1, 100) - 1));
    builder.closeBlock({ trailingLineBreaks: 1, blockTransform: (text) => `| ${text}${filler}` });
  }
  builder.closeBlock({ trailingLineBreaks: 1, blockTransform: (text) => `${text.replace(/\n+/g, ' ')} |` });
};

/** The readable text of a page, with Markdown's headings. Links are resolved against `url`. */
export function htmlText(html: string, url?: string): string {
  const pathRewrite = (href: string): string => (URL.canParse(href, url) ? new URL(href, url).href : href);
  const selectors: SelectorDefinition[] = [
    ...HEADINGS.map((selector) => ({ selector, format: 'markdownHeading' })),
    ...UNREAD.map((selector) => ({ selector, format: 'skip' })),
    { selector: 'tr', format: 'tableRow' },
    ...['td > p', 'th > p'].map((selector) => ({
      selector,
      format: 'paragraph',
      options: { leadingLineBreaks: 1, trailingLineBreaks: 1 },
    })),
    { selector: 'a', options: { hideLinkHrefIfSameAsText: true, pathRewrite } },
  ];
  const limits = { maxInputLength: Infinity };
  return convert(html, { wordwrap: false, formatters: { markdownHeading, tableRow }, selectors, limits });
}
