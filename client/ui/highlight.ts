import type { RootContent } from 'hast';
import { common, createLowlight } from 'lowlight';

/** The grammars are regular expressions, which take seconds over long texts and minified lines. */
const MAX_LENGTH = 100_000;
const MAX_LINE_LENGTH = 2000;

/** A stretch of one line in one colour. */
export interface Piece {
  text: string;
  className?: string;
}

const lowlight = createLowlight(common);

/** The pieces of each line. `language` is a name or a file's ending. Undefined where the text stays plain. */
export function highlight(text: string, language: string): Piece[][] | undefined {
  if (!lowlight.registered(language) || text.length > MAX_LENGTH) return undefined;
  if (text.split('\n').some(({ length }) => length > MAX_LINE_LENGTH)) return undefined;
  const lines: Piece[][] = [[]];
  const add = (node: RootContent, className?: string): void => {
    if (node.type === 'element') {
      for (const child of node.children) add(child, (node.properties.className as string[]).join(' '));
    } else if (node.type === 'text') {
      node.value.split('\n').forEach((part, index) => {
        if (index > 0) lines.push([]);
        if (part) lines.at(-1)?.push({ text: part, className });
      });
    }
  };
  for (const node of lowlight.highlight(language, text).children) add(node);
  return lines;
}
