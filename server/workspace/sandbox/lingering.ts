/** By then a command's changes are applied, and the model is thinking. */
const DELAY_MS = 100;

/** Each begins its work at once when called, unless it has begun. */
const lingering = new Set<() => Promise<void>>();

/** Puts off the removal of a sandbox that has ended. What fails to go is removed at the next start. */
export function linger(remove: () => Promise<void>): void {
  let removal: Promise<void> | undefined;
  const begin = (): Promise<void> => {
    removal ??= remove()
      .catch(() => {})
      .finally(() => lingering.delete(begin));
    return removal;
  };
  lingering.add(begin);
  setTimeout(begin, DELAY_MS).unref();
}

export async function closeLingering(): Promise<void> {
  await Promise.all([...lingering].map((begin) => begin()));
}
