const HAN = /\p{Script=Han}/u;

/** Text in the form that `Terms` reads: one width, lower case, plain apostrophes. */
export function normalise(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll('’', "'");
}

export function hasChinese(text: string): boolean {
  return HAN.test(text);
}

function alternatives(list: string): string {
  return list
    .trim()
    .split(/\s*[;\n]\s*/)
    .filter(Boolean)
    .join('|');
}

/**
 * A family of expressions, each a regular expression, parted by `;` or a line break. English ones match whole words,
 * with an optional plural, and a space in them also matches a hyphen. Chinese has no spaces, so its words are told
 * from their look-alikes by lookarounds and by the idioms in `brief.ts`.
 */
export class Terms {
  private readonly english: RegExp;
  private readonly both: RegExp;

  constructor(english: string, chinese: string) {
    const words = `\\b(?:${alternatives(english).replaceAll(' ', '[\\s-]')})(?:e?s)?\\b`;
    this.english = new RegExp(words, 'g');
    this.both = new RegExp(`${words}|${alternatives(chinese)}`, 'g');
  }

  private patternFor(text: string): RegExp {
    return hasChinese(text) ? this.both : this.english;
  }

  /** Where the first match begins, or -1. */
  position(text: string): number {
    return text.search(this.patternFor(text));
  }

  occurIn(text: string): boolean {
    return this.position(text) >= 0;
  }

  /** The distinct matches, in order. */
  foundIn(text: string): string[] {
    const found = text.match(this.patternFor(text));
    return found ? [...new Set(found)] : [];
  }

  removeFrom(text: string): string {
    return text.replace(this.patternFor(text), '_');
  }
}
