import type { Page } from '@playwright/test';
import { SIGNS } from '../../client/art/signs.ts';

const SIGN_SIZES = Object.values(SIGNS).map((draw) => `${draw(0).width} ${draw(0).height}`);

export const tag = (page: Page, figure: string) => page.locator(`.palace-tag[data-figure="${figure}"]`);
export const door = (page: Page, name: string) => page.locator('.palace-doors').getByRole('button', { name });

export const plaque = (page: Page, name: string) => page.locator('.palace-plaque', { hasText: name });

/** Whether a figure's name is in the room under a plaque. */
export async function isIn(page: Page, figure: string, room: string) {
  const [name, board] = await Promise.all([tag(page, figure).boundingBox(), plaque(page, room).boundingBox()]);
  return !!name && !!board && Math.abs(name.x - board.x) < 130 && name.y > board.y && name.y < board.y + 190;
}

/** Sets the page's clock to an hour of today, and leaves its timers running. */
export const setHour = (page: Page, hour: number) => page.clock.setFixedTime(new Date().setHours(hour, 0));

/**
 * Watches some frames, and tells what covered what. Signs are found on the canvas, as pictures of a sign's size that are
 * drawn over the night, so it must be night.
 */
export function overlaps(page: Page, frames: number) {
  return page.locator('.palace canvas').evaluate(
    async (canvas: HTMLCanvasElement, { frames, sizes }) => {
      const context = canvas.getContext('2d');
      const found = new Set<string>();
      const most = { signs: 0, lettering: 0 };
      let [signs, overNight] = [[], false];
      context.clearRect = (...area) => {
        [signs, overNight] = [[], false];
        CanvasRenderingContext2D.prototype.clearRect.apply(context, area);
      };
      context.drawImage = (...args) => {
        const [, , , width, height, x, y] = args;
        if (overNight && sizes.includes(`${width} ${height}`)) {
          const [at, screen] = [context.getTransform().transformPoint({ x, y }), canvas.getBoundingClientRect()];
          const scale = screen.width / canvas.width;
          const box = new DOMRect(screen.x + at.x * scale, screen.y + at.y * scale, width * scale, height * scale);
          signs.push({ name: `the sign at ${at.x},${at.y}`, box });
        }
        overNight ||= context.globalCompositeOperation === 'multiply';
        CanvasRenderingContext2D.prototype.drawImage.apply(context, args);
      };
      for (let frame = 0; frame < frames; frame++) {
        await new Promise(requestAnimationFrame);
        const lettering = [
          ...document.querySelectorAll('.palace-lettering > *, .palace-zoom > *, .palace-ceremony, .stage-mark'),
        ]
          .filter((element) => element.checkVisibility({ visibilityProperty: true }))
          .map((element) => ({ name: element.textContent, box: element.getBoundingClientRect() }));
        const all = [...signs, ...lettering];
        for (const [index, { name, box: a }] of all.entries())
          for (const { name: other, box: b } of all.slice(0, index))
            if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
              found.add(`${name} over ${other}`);
        most.signs = Math.max(most.signs, signs.length);
        most.lettering = Math.max(most.lettering, lettering.length);
      }
      return { found: [...found], ...most };
    },
    { frames, sizes: SIGN_SIZES },
  );
}
