import { expect, onTestFinished } from 'vitest';
import { journalPath } from '../../server/home.ts';
import { verifyJournal } from '../../server/journal/verify.ts';
import { eventSchemas } from '../../shared/events/index.ts';
import { Harness, type HarnessOptions } from './harness.ts';

export { waitFor } from './harness.ts';
export * from './model-server.ts';

/** A court for one test. When the test ends, whatever it journaled must fit the schemas and the chain. */
export async function testCourt(options: HarnessOptions = {}) {
  const harness = await Harness.create(options);
  onTestFinished(async () => {
    try {
      expect(harness.model.faults).toEqual([]);
      if (!harness.inside) return;
      for (const { type, payload } of harness.court.journal.eventsAfter(0, -1)) {
        expect(eventSchemas[type].safeParse(payload).error?.message, type).toBeUndefined();
      }
      expect(verifyJournal(journalPath(harness.home))).toMatchObject({ ok: true });
    } finally {
      await harness.close();
    }
  });
  return harness;
}
