import { isUtf8 } from 'node:buffer';
import type { Route } from 'playwright-core';
import type { Court } from '../../court.ts';
import type { Place } from '../../kernel/ports.ts';
import { browsersOf } from '../../web/browser/browsers.ts';
import { bytesAt } from '../../workspace/disk.ts';
import { keyNameOf } from '../../workspace/key-links.ts';
import { type Bounds, locate, realLocation } from '../../workspace/paths.ts';
import { mayHoldKeys } from '../../workspace/placeholders.ts';
import { sensitivity } from '../../workspace/sensitive.ts';
import { boundsOf } from '../context.ts';
import { keepPicture, type Shown } from '../parts.ts';

/** No such host can exist. */
const ORIGIN = 'http://workspace.invalid';
const PAGE_HEIGHT = 1200;

export const isWebPageName = (path: string): boolean => /\.html?$/i.test(path);

async function serve(bounds: Bounds, route: Route): Promise<void> {
  const asked = `.${decodeURIComponent(new URL(route.request().url()).pathname)}`;
  const file = locate(bounds, asked);
  const names = [asked, file.path, keyNameOf(realLocation(bounds.workspace), file.path)];
  const closed = names.some((path) => mayHoldKeys(path) || sensitivity(path) === 'history');
  const content = closed ? undefined : await bytesAt(file);
  if (!content) return route.fulfill({ status: closed ? 403 : 404 });
  // A browser works this out for a file that it opens, but not for one that it is sent.
  const contentType = isWebPageName(file.path) && isUtf8(content.bytes) ? 'text/html; charset=utf-8' : undefined;
  return route.fulfill({ path: file.absolute, contentType });
}

/** Draws an HTML file of the workspace, with the files beside it and no network. A long one has several pages. */
export async function lookAtWebPage(
  court: Court,
  place: Place,
  path: string,
  number: number,
  signal: AbortSignal,
): Promise<Shown> {
  const bounds = boundsOf(court, place.memorial);
  const tab = await browsersOf(court).open(place.memorial.id, 'none');
  try {
    return await tab.within(court.settings.current.fetch.timeoutSeconds, signal, async () => {
      const { page } = tab;
      await page.route(`${ORIGIN}/**`, (route) => serve(bounds, route).catch(() => route.abort().catch(() => {})));
      await tab.goto(new URL(path.split('/').map(encodeURIComponent).join('/'), `${ORIGIN}/`));
      await tab.settle();
      const [width, height] = await page.evaluate(() => [innerWidth, document.documentElement.scrollHeight] as const);
      const count = Math.max(1, Math.ceil(height / PAGE_HEIGHT));
      if (number > count) throw new Error(`${path} has only ${count} ${count === 1 ? 'page' : 'pages'}.`);
      const clip = { x: 0, y: (number - 1) * PAGE_HEIGHT, width, height: PAGE_HEIGHT };
      const picture = await page.screenshot({ fullPage: true, clip });
      const { output, parts } = await keepPicture(court, place, picture, `${path}#${number}`);
      return { output: [`${output} Page ${number} of ${count}.`, ...tab.takeNotes()].join('\n'), parts };
    });
  } finally {
    tab.close();
  }
}
