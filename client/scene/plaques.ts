import { type Area, AXIS, inPavilion, PAVILION, PAVILION_IDS, type PavilionId, type Point } from '../art/plan.ts';
import { officeName, officialMeaning } from '../i18n/words.ts';
import { addElement, setText } from './element.ts';
import type { Viewport } from './viewport.ts';
import { t } from './words.ts';

function wordsOf(id: PavilionId): [name: string, meaning: string] {
  if (id === 'jail') return [t(id), t('approvals')];
  return id === 'library' ? [t(id), officialMeaning('historian')] : [officeName(id), officialMeaning(id)];
}

const PLACES: { words(): [name: string, meaning?: string]; at: Point }[] = [
  ...PAVILION_IDS.map((id) => ({ words: () => wordsOf(id), at: inPavilion(id, PAVILION.width / 2, 10) })),
  { words: () => [t('hall')], at: { x: AXIS, y: 23 } },
  { words: () => [t('gate')], at: { x: AXIS, y: 331 } },
];

/** The name board on each roof, with the plain meaning beside the court word. */
export class Plaques {
  /** Where they are on the screen. */
  areas: Area[] = [];
  private readonly boards;

  constructor(layer: HTMLElement) {
    this.boards = PLACES.map((place) => {
      const board = addElement(layer, 'div', 'palace-plaque');
      return { ...place, board, title: addElement(board, 'span'), gloss: addElement(board, 'small') };
    });
  }

  write(): void {
    for (const { words, title, gloss } of this.boards) {
      const [name, meaning] = words();
      setText(title, name);
      setText(gloss, meaning ? `(${meaning})` : '');
    }
  }

  arrange(viewport: Viewport): void {
    this.areas = this.boards.map(({ board: { offsetWidth: width, offsetHeight: height }, at }) => {
      const { x, y } = viewport.toScreen(at);
      // A board slides along its roof to stay whole on a screen that cuts the roof.
      const slide = Math.max(0, width / 2 - x) + Math.min(0, viewport.width - width / 2 - x);
      return {
        x: Math.round(x - width / 2 + (Math.abs(slide) < 34 * viewport.scale ? slide : 0)),
        y: Math.round(y - height / 2),
        width,
        height,
      };
    });
    this.areas.forEach(({ x, y }, index) => {
      this.boards[index]?.board.style.setProperty('transform', `translate(${x}px,${y}px)`);
    });
  }
}
