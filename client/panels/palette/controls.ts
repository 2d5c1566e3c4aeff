import { flushSync } from 'react-dom';
import { navigate } from '../../store/route.ts';
import type { Command } from '../features.ts';
import { t } from './words.ts';

const CONTROLS = '[data-command], [data-commands] :is(button, a[href])';
/** A view may have to fetch its code and its data first. */
const APPEARS_WITHIN_MS = 5000;

function press(control: HTMLElement): void {
  control.focus();
  control.click();
}

/** The marked controls that the page shows now. Pressing them leaves each action, and its questions, in one place. */
export function controlsOnPage(): Command[] {
  return [...document.querySelectorAll<HTMLElement>(CONTROLS)]
    .filter(
      (control) => control.checkVisibility() && !control.matches(':disabled, [aria-pressed="true"], [aria-current]'),
    )
    .map((control) => ({
      label: control.ariaLabel ?? control.textContent.trim(),
      hint: control.closest<HTMLElement>('[data-commands]')?.dataset.commands?.replace(/^true$/, '') || undefined,
      run: () => press(control),
    }));
}

/** Goes to a view, and presses its control with `data-command="NAME"` once that is there. */
export async function pressAt(address: string[], name: string): Promise<void> {
  flushSync(() => navigate(...address));
  const { hash } = location;
  const late = Date.now() + APPEARS_WITHIN_MS;
  while (location.hash === hash) {
    const control = document.querySelector<HTMLElement>(`[data-command="${CSS.escape(name)}"]:enabled`);
    if (control) return press(control);
    if (Date.now() > late) throw new Error(t('unavailable'));
    await new Promise(requestAnimationFrame);
  }
}
