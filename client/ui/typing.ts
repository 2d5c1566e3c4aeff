/** Whether keys now go to a field, or to the protocol editor. */
export const isTyping = (): boolean =>
  document.activeElement?.matches('input, textarea, select, [contenteditable]') ?? false;
