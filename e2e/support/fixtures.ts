import { test as base, expect } from '@playwright/test';
import { Harness, type HarnessOptions } from '../../tests/support/harness.ts';

export { waitFor } from '../../tests/support/harness.ts';
export * from '../../tests/support/model-server.ts';
export { expect };

/** `openCourt` starts the built program against a scripted model, and signs the page in. An uncaught error in the page fails the test. */
export const test = base.extend<{ openCourt: (options?: HarnessOptions) => Promise<Harness> }>({
  openCourt: async ({ page }, use) => {
    const harnesses: Harness[] = [];
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(String(error.stack)));
    await use(async (options) => {
      const harness = await Harness.create({ server: 'process', ...options });
      harnesses.push(harness);
      await page.goto(harness.link);
      return harness;
    });
    for (const harness of harnesses) await harness.close();
    expect([...errors, ...harnesses.flatMap(({ model }) => model.faults)]).toEqual([]);
  },
});
