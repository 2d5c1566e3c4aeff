import type { Browser, Locator, Page } from 'playwright';
import type { HarnessOptions } from '../../../tests/support/harness.ts';
import type { GaugedCourt } from '../gauged-court.ts';

export interface Bench {
  court: GaugedCourt;
  browser: Browser;
  time<Value>(feature: string, work: () => Promise<Value>): Promise<Value>;
  /** Times the way from the court, already drawn, to a view that shows `sign`. */
  view(feature: string, route: string, sign: (page: Page) => Locator): Promise<void>;
  /** Throws unless the program exits with 0. */
  cli(...args: string[]): Promise<void>;
}

/** Features that are timed on one small and one large input. */
export interface Group {
  unit: string;
  sizes: [small: number, large: number];
  options?: HarnessOptions;
  run(bench: Bench, size: number): Promise<void>;
}
