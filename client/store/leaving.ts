/** Has the browser ask before a reload or a close, whenever that would lose something. Returns the way to stop. */
export function askBeforeLeaving(wouldLose: () => boolean): () => void {
  const ask = (event: Event): void => {
    if (wouldLose()) event.preventDefault();
  };
  addEventListener('beforeunload', ask);
  return () => removeEventListener('beforeunload', ask);
}
