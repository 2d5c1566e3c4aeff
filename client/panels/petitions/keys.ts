import type { KeyboardEvent } from 'react';
import { isTyping } from '../../ui/typing.ts';

/** Presses the button within the petition that names the key. */
export function onPetitionKey(event: KeyboardEvent): void {
  // A Mac types with Option, so in a text box the key is left alone unless it is the bare letter.
  if (!event.altKey || event.repeat || (isTyping() && !/^[a-z]$/i.test(event.key))) return;
  const button = event.currentTarget.querySelector<HTMLElement>(`[aria-keyshortcuts="Alt+${event.code.slice(3)}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
}
