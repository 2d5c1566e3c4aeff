import { type Area, AXIS, inPavilion, PAVILION, PAVILION_IDS, type Point } from '../art/plan.ts';
import type { Language } from '../store/court.ts';
import { addElement, setText } from './element.ts';
import type { Viewport } from './viewport.ts';
import { say, type Word } from './words.ts';

const PLACES: { name: Word; meaning?: Word; at: Point }[] = [
  ...PAVILION_IDS.map((id) => ({
    name: id,
    meaning: `${id}Work` as const,
    at: inPavilion(id, PAVILION.width / 2, 10),
  })),
  { name: 'hall', at: { x: AXIS, y: 23 } },
  { name: 'gate', at: { x: AXIS, y: 331 } },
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

  write(language: Language): void {
    for (const { name, meaning, title, gloss } of this.boards) {
      setText(title, say(name, language));
      setText(gloss, meaning ? `(${say(meaning, language)})` : '');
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
