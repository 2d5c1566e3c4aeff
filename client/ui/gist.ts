import { oneLine } from '../../shared/summary.ts';

const TABLE_RULE = /\|\s*:?-{2}/;

/** The start of a Markdown text as one plain line, in which marks and tables would only be noise. */
export function gistOf(markdown: string, length = 240): string {
  const line = oneLine(markdown, length);
  const prose = TABLE_RULE.test(line) ? line.replace(/\|.*\|…?/, '…') : line;
  return prose.replace(/(?<=^|\s)#{1,6}\s|`/g, '').replace(/(?<!\/)\*\*(?!\/)/g, '');
}
