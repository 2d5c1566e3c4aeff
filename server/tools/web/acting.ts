import { hash } from 'node:crypto';
import type { Locator } from 'playwright-core';
import { isWebAddress } from '../../../shared/addresses.ts';
import type { Part } from '../../../shared/events/core.ts';
import { fact } from '../../../shared/facts/index.ts';
import { excerpt, oneLine } from '../../../shared/summary.ts';
import type { Assessment } from '../../kernel/ports.ts';
import type { Tab } from '../../web/browser/tab.ts';

const BODY_LENGTH = 2000;

interface Target {
  line: string;
  frame: string;
}

function targetOf(element: Locator): Promise<Target> {
  return element.evaluate((node) => {
    const field = node as HTMLInputElement;
    const label = field.ariaLabel || field.labels?.[0]?.textContent || field.textContent || field.placeholder;
    const words = (label || field.name || field.value || '').trim().slice(0, 200);
    const leadsTo = node.closest('a')?.href ?? field.form?.getAttribute('action');
    return { line: `<${node.localName}> ${words}${leadsTo ? ` → ${leadsTo}` : ''}`, frame: location.href };
  });
}

async function marked(element: Locator | undefined, picture: () => Promise<Part>): Promise<Part> {
  await element?.evaluate((node) => node.scrollIntoView({ block: 'center', behavior: 'instant' }));
  const mark = await element?.evaluateHandle((node) =>
    node.animate({ outline: Array(2).fill('4px solid #e34234') }, { fill: 'forwards' }),
  );
  const shown = await picture();
  await mark?.evaluate((animation) => animation.cancel());
  return shown;
}

/** For the official: what a click that was not approved would have sent. */
export function unsentOf({ guard }: Tab): string {
  return [...new Set(guard.caught.map(({ what }) => oneLine(what, 200)))].join(', ');
}

/** Entering `text` on an outside site or, without it, a click that sends something. `show` takes the picture. */
export async function assessSending(
  tab: Tab,
  ref: string,
  text: string | undefined,
  show: (take: (picture: () => Promise<Part>) => Promise<Part>) => Promise<Part>,
): Promise<Assessment> {
  const caught = text === undefined && tab.guard.ref === ref ? tab.guard.caught : [];
  // The click may have taken its button away.
  const element = await tab.element(ref).catch((error) => (caught.length > 0 ? undefined : Promise.reject(error)));
  const target = element && (await targetOf(element));
  const address = tab.page.url();
  const { host } = new URL(target && isWebAddress(target.frame) ? target.frame : address);
  const sent = caught.flatMap(({ what, body }) => [what, body && excerpt(body, BODY_LENGTH)]);
  const shown = [address, target?.line, text, ...sent].filter(Boolean).join('\n');
  return {
    risk: 'high',
    reason: fact(text !== undefined ? 'typesOutside' : caught.length > 0 ? 'submitsOutside' : 'clicksOutside', {
      host,
    }),
    binds: hash('sha256', JSON.stringify([address, caught.length > 0 ? sent : target])),
    show: async () => ({ kind: 'text', text: shown, picture: await show((picture) => marked(element, picture)) }),
  };
}
