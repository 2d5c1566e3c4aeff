export interface Passage {
  /** Such as `page 3`, `sheet Q1` or `Setup > Linux`. */
  place?: string;
  text: string;
}

/** Cuts Markdown at its headings. The passages, joined, are the text again. */
export function sectionsOf(markdown: string): Passage[] {
  const passages: Passage[] = [{ text: '' }];
  const trail: string[] = [];
  let fence: string | undefined;
  for (const line of markdown.split(/(?<=\n)/)) {
    const mark = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
    const [, hashes, title] = (!fence && /^(#{1,6})[ \t]+(\S.*)/.exec(line)) || [];
    if (hashes && title) {
      trail.length = hashes.length - 1;
      trail.push(title.trim().replace(/ #+$/, ''));
      passages.push({ place: trail.filter(Boolean).join(' > '), text: '' });
    }
    (passages.at(-1) as Passage).text += line;
  }
  return passages.filter(({ text }) => text !== '');
}
