import { noise } from '../chance.ts';
import { GOLD, JADE, MARBLE, SLATE, VERMILION } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import type { Prop } from './prop.ts';

const POINTER = 'k.... kk... kIk.. kIIk. kIIIk kIkk. .k...';

/** A browser's window. With each frame the page scrolls, and the pointer moves over it. */
export function webPage(width: number, height: number, frame: number): Pixels {
  const page = new Pixels(width, height - 5).rect(0, 0, width, height, 'I');
  for (const top of [0, 18].map((offset) => offset - frame * 3)) {
    page.grid(2, top + 2, 'cccccyy cccccyy ccJcccc cJJJcJc JJJJJJJ');
    page.rect(10, top + 2, width - 12, 2, 'R').rect(10, top + 6, width - 13, 1, 's');
    for (const line of [0, 1, 2, 3]) page.rect(2, top + 9 + line * 2, width - 4 - line * 2, 1, line === 1 ? 'B' : 'S');
  }
  page.grid(width - 7 - Math.abs(frame - 3), height - 13, POINTER);
  const bar = new Pixels(width, height).rect(0, 0, width, 5, 'B').rect(0, 4, width, 1, 'b');
  return bar
    .grid(1, 1, 'o.y.l o.y.l')
    .rect(7, 1, width - 8, 2, 'I')
    .stamp(page, 0, 5);
}

/** A standing screen, dark until an official opens the browser. */
export function webScreen(frame?: number): Pixels {
  const screen = new Pixels(26, 35).bevel(0, 3, 26, 26, VERMILION).frame(1, 4, 24, 24, 'G');
  screen.grid(8, 0, '....yG.... .yG.GG.Gg. yGGGGGGGgg');
  for (const x of [1, 19]) screen.grid(x, 29, '..Rr.. ..Rr.. ..Rr.. .oRRr. oRRRrr Gg..Gg');
  screen.rect(5, 30, 16, 1, 'r');
  if (frame !== undefined) return screen.stamp(webPage(22, 22, frame), 2, 5).outlined();
  screen.rect(2, 5, 22, 22, 'n').rect(2, 5, 22, 4, 'b').grid(3, 6, 'B.B.B B.B.B').rect(9, 6, 14, 2, 'n');
  return screen.line(5, 22, 15, 12, 'b').line(6, 22, 16, 12, 'b').line(12, 23, 19, 16, 'b').outlined();
}

/** A pagoda whose storeys are a rack. Its lamps blink while a server runs. */
export function serverPagoda(frame?: number): Pixels {
  const tower = new Pixels(24, 41).bevel(1, 37, 22, 4, MARBLE).ball(10, 0, 4, 4, frame === undefined ? GOLD : JADE);
  tower.rect(11, 4, 2, 2, 'g');
  for (const storey of [0, 1, 2]) {
    const [left, top] = [5 - storey, 9 + storey * 10];
    const width = 24 - left * 2;
    tower.bevel(left, top, width, 8, SLATE).rect(left + 1, top + 1, width - 2, 6, 'k');
    for (const row of [2, 5]) {
      tower.rect(left + 8, top + row, width - 10, 1, frame === undefined ? 'a' : 'S');
      for (const lamp of [0, 1]) {
        const lit = noise(storey * 8 + row, lamp, frame) < 0.6 ? 'y' : 'J';
        tower.rect(left + 2 + lamp * 3, top + row - 1, 2, 2, frame === undefined ? 'a' : lamp ? lit : 'l');
      }
    }
    tower.rect(left + 1, top - 3, width - 2, 1, 'y').rect(left - 1, top - 2, width + 2, 1, 'G');
    tower.rect(left - 2, top - 1, width + 4, 1, 'g');
    for (const x of range(left + 1, left + width, 3)) tower.dot(x, top - 2, 'g');
    tower.grid(left - 3, top - 3, 'y G').grid(left + width + 2, top - 3, 'G g');
  }
  return tower.outlined();
}

export const INSTRUMENTS = {
  webScreen: { depth: 4, base: 16, flame: 20, draw: () => webScreen() },
  serverPagoda: { depth: 6, base: 16, flame: 20, draw: () => serverPagoda() },
} satisfies Record<string, Prop>;
