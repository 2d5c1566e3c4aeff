const BUBBLE_LETTERS = 40;

/** Chinese letters are twice as wide as Latin ones. */
const breadthOf = (letter: string): number => (letter > '\u2e7f' ? 2 : 1);

/** As many letters from the start as fit in `room` Latin ones. */
function fitting(letters: string[], room: number): string[] {
  let used = 0;
  return letters.filter((letter) => {
    used += breadthOf(letter);
    return used <= room;
  });
}

/** The end of a draft, without its Markdown marks, cut to fit a bubble. */
export function latestWords(draft: string): string {
  const letters = [
    ...draft
      .slice(-BUBBLE_LETTERS * 4)
      .replace(/[*#`|>]|:?-{2,}:?/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  const kept = fitting(letters.toReversed(), BUBBLE_LETTERS).reverse();
  return kept.length === letters.length ? kept.join('') : `...${kept.join('').replace(/^[!-~]{0,12} /, '')}`;
}

/** The start of a name, cut to the breadth of `room` Latin letters. */
export function clipped(name: string, room = 16): string {
  const letters = [...name];
  const kept = fitting(letters, room);
  return kept.join('') + (kept.length < letters.length ? '…' : '');
}
