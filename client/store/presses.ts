const CONTROL = 'button, a, summary';

/** The control that was last clicked, while it may be clicked again. */
let last: { control: Element; words: string } | undefined;

const wordsOf = (control: Element): string => `${control.ariaLabel} ${control.textContent}`;

/** The last click has sent a command, so the rest of a double click must not. */
export function spendPress(): void {
  last = undefined;
}

/**
 * The later clicks of a double click count only on the same control, with the same words, that has sent no command:
 * zooming and paging repeat, and nothing lands on a button that has just taken another's place.
 */
export function guardPresses(): void {
  const onClick = (event: MouseEvent): void => {
    const control = (event.target as Element).closest(CONTROL);
    if (event.detail <= 1) last = control ? { control, words: wordsOf(control) } : undefined;
    else if (control && (control !== last?.control || wordsOf(control) !== last.words)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  // Enter clicks again for as long as it is held.
  const onKey = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === 'Enter' && (event.target as Element).closest(CONTROL)) event.preventDefault();
  };
  // The second press lands beside the dialog that the first has opened, and would take the focus from its field.
  addEventListener('mousedown', (event) => {
    if (event.detail > 1 && event.target instanceof HTMLDialogElement) event.preventDefault();
  });
  addEventListener('click', onClick, { capture: true });
  addEventListener('keydown', onKey, { capture: true });
}
