import { type Area, AXIS, inPavilion, PAVILION, PAVILION_IDS, type PavilionId, type Point } from '../art/plan.ts';
import { officeName, officialMeaning } from '../i18n/words.ts';
import { Tag } from './floater.ts';
import { overlap } from './layout.ts';
import type { Viewport } from './viewport.ts';
import { t } from './words.ts';

/** How far a board may slide along its roof, in pixels of art. */
const SLIDE = 34;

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
  private readonly boards;

  constructor(layer: HTMLElement) {
    this.boards = PLACES.map((place) => ({ ...place, board: new Tag(layer, 'palace-plaque') }));
  }

  write(): void {
    for (const { words, board } of this.boards) {
      const [name, meaning] = words();
      board.write(name, meaning ? `(${meaning})` : '');
    }
  }

  /**
   * Tells where the boards are on the screen. One slides along its roof to stay whole on a screen that cuts the roof, or
   * clear of `fixtures`. Where it cannot get clear, it is taken down.
   */
  arrange(viewport: Viewport, fixtures: readonly Area[]): Area[] {
    for (const { board } of this.boards) board.size = undefined;
    const measured = this.boards.map((place) => ({ ...place, size: place.board.measure() }));
    return measured.flatMap(({ board, at, size }) => {
      const { x, y } = viewport.toScreen(at);
      const [half, reach] = [size.width / 2, SLIDE * viewport.scale];
      const whole = Math.max(0, half - x) + Math.min(0, viewport.width - half - x);
      const area = [Math.abs(whole) < reach ? whole : 0, -reach / 2, reach / 2, -reach, reach]
        .map((slide) => ({ ...size, x: Math.round(x - half + slide), y: Math.round(y - size.height / 2) }))
        .find((wish) => !fixtures.some((fixture) => overlap(wish, fixture)));
      board.moveTo(area);
      return area ?? [];
    });
  }
}
