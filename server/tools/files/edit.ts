import { lineAt } from '../../workspace/history/diff.ts';

const BOM = '\uFEFF';
/** Looking for a near miss holds every line twice. */
const NEAR_MISS_WITHIN = 2_000_000;

/** Models write LF and no byte order mark. The file keeps its own habits. */
export function inStyleOf(original: string, text: string): string {
  const crlf = original.includes('\r\n') && !/(?<!\r)\n/.test(original);
  const styled = crlf ? text.replace(/\r?\n/g, '\r\n') : text;
  return original.startsWith(BOM) && !styled.startsWith(BOM) ? BOM + styled : styled;
}

/** The passage that differs from `old` in white space alone, so that one more try is enough. */
function nearMiss(text: string, old: string): string {
  const squeeze = (line: string): string => line.replace(/\s+/g, '');
  const wanted = old.trim().split('\n').map(squeeze);
  const lines = text.slice(0, NEAR_MISS_WITHIN).split(/\r?\n/);
  const squeezed = lines.map(squeeze);
  const start = squeezed.findIndex((_, at) => wanted.every((line, offset) => squeezed[at + offset] === line));
  if (start < 0) return 'Read the file and copy the text exactly.';
  return `Line ${start + 1} has it with other spacing:\n${lines.slice(start, start + wanted.length).join('\n')}`;
}

/** Throws unless `old` occurs exactly once or, with `all`, at least once. Line endings need not match. */
export function replaceText(text: string, edit: { path: string; old: string; new: string; all?: boolean }): string {
  const asCrlf = (part: string): string => part.replace(/\r?\n/g, '\r\n');
  const crlf = text.includes('\r\n') && text.includes(asCrlf(edit.old));
  const old = crlf ? asCrlf(edit.old) : edit.old;
  const first = text.indexOf(old);
  if (first < 0) throw new Error(`The old text is not in ${edit.path}. ${nearMiss(text, edit.old)}`);
  const second = text.indexOf(old, first + 1);
  if (second >= 0 && !edit.all) {
    const lines = `lines ${lineAt(text, first)} and ${lineAt(text, second)}`;
    throw new Error(`The old text is in ${edit.path} more than once (${lines}). Give more of it, or set all.`);
  }
  return text.split(old).join(crlf ? asCrlf(edit.new) : edit.new);
}
