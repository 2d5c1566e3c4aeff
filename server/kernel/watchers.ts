/** Those who wait for a memorial to reach some state. */
export class Watchers {
  private readonly checks = new Map<string, Set<() => void>>();

  until(edictId: string, reached: () => boolean, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const checks = this.checks.get(edictId) ?? new Set();
      const check = (): void => {
        if (reached()) resolve();
        else if (signal?.aborted) reject(signal.reason);
        else return;
        signal?.removeEventListener('abort', check);
        checks.delete(check);
        if (checks.size === 0) this.checks.delete(edictId);
      };
      this.checks.set(edictId, checks.add(check));
      signal?.addEventListener('abort', check);
      check();
    });
  }

  /** Each is to be called whenever the memorial has changed. */
  of(edictId: string): Iterable<() => void> {
    return this.checks.get(edictId) ?? [];
  }
}
