import { expect, onTestFinished } from 'vitest';
import { journalPath } from '../../server/home.ts';
import { verifyJournal } from '../../server/journal/verify.ts';
import { eventSchemas } from '../../shared/events/index.ts';
import { foldAll } from '../../shared/fold/index.ts';
import { type Description, describedBy } from './description.ts';
import { Harness, type HarnessOptions } from './harness.ts';

export { waitFor } from './harness.ts';
export * from './model-server.ts';

/** Every court publishes the same one, so it is fetched once. */
let description: Description | undefined;

/**
 * A court for one test. Each answer must fit the OpenAPI description and, when the test ends, whatever it journaled
 * must fit the schemas and the chain, and replay to the state that it holds.
 */
export async function testCourt(options: HarnessOptions = {}) {
  // Kept for the end, since a test may expect a request to throw.
  const undescribed: string[] = [];
  const harness = await Harness.create({
    ...options,
    async inspect(method, response) {
      description ??= await describedBy(harness);
      undescribed.push(...(await description.faultsOf(method, response)));
    },
  });
  onTestFinished(async () => {
    try {
      expect(harness.model.faults).toEqual([]);
      expect(undescribed).toEqual([]);
      if (!harness.inside) return;
      for (const { type, payload } of harness.court.journal.eventsAfter(0, -1)) {
        expect(eventSchemas[type].safeParse(payload).error?.message, type).toBeUndefined();
      }
      const { kernel, journal } = harness.court;
      kernel.writer.flush();
      for (const memorial of kernel.writer.fault ? [] : [...kernel.live.values(), ...kernel.recent.values()]) {
        expect(memorial, 'live state against a replay').toEqual(foldAll(journal.eventsOf(memorial.id)));
      }
      expect(verifyJournal(journalPath(harness.home))).toMatchObject({ ok: true });
    } finally {
      await harness.close();
    }
  });
  return harness;
}

/** For tests of approvals, in which any command will do for one. */
export const ASKING = { commands: { ask: 'always' } };
/** For tests that watch a command's files while it runs. */
export const UNCONFINED = { commands: { sandbox: false } };
