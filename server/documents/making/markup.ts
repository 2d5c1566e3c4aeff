/** Control characters and halves of pairs, which no XML file may hold. */
const FORBIDDEN = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export const writable = (text: string): string => text.replace(FORBIDDEN, '');

/** Only `xml` makes it, so that no text is ever taken for markup. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup };
export type Filling = Markup | string | number | false | null | undefined | Filling[];

function filled(filling: Filling): string {
  if (filling instanceof Markup) return filling.source;
  if (Array.isArray(filling)) return filling.map(filled).join('');
  if (typeof filling === 'number') return String(filling);
  return writable(filling || '').replace(/[&<>"]/g, (sign) => ENTITIES[sign] as string);
}

/** XML or HTML with all that is put into it escaped. A line break in the template vanishes with its indent. */
export function xml(pieces: TemplateStringsArray, ...fillings: Filling[]): Markup {
  return new Markup(pieces.map((piece, at) => piece.replace(/\n\s*/g, '') + filled(fillings[at])).join(''));
}
