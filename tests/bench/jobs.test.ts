import { expect, onTestFinished, test } from 'vitest';
import { attempt } from '../../bench/jobs/run/attempt.ts';
import { chooseJobs, JOBS } from '../../bench/jobs/run/catalogue.ts';
import { excessOf, prove } from '../../bench/jobs/run/prove.ts';
import { judge } from '../../bench/jobs/run/review.ts';
import { block } from '../documents/office-support.ts';
import { call, delegate, finish, handOver, type Script, startModelServer, turns } from '../support/model-server.ts';

async function conditions(script: Script) {
  const server = await startModelServer(script);
  onTestFinished(() => void server.close());
  return { server, model: { url: server.baseUrl, model: 'scripted' }, minutes: 0.7 };
}

// The others need the npm registry or a browser: `npm run bench -- jobs --prove` has them too.
test.each(JOBS.filter(({ repository, drawn }) => !repository && !drawn))(
  'the checker of $id can pass and fail',
  async (job) => {
    expect(await prove(job)).toHaveLength(job.wrong.length + 1);
  },
);

test('right work fails a job that allows fewer calls or approvals than it took', () => {
  const [job] = chooseJobs(['sales-pack']);
  expect(excessOf(job, { calls: 10, approvals: 0 })).toBeUndefined();
  expect(excessOf(job, { calls: 11, approvals: 0 })).toContain('11 calls');
  expect(excessOf(job, { calls: 4, approvals: 1 })).toContain('1 approvals');
});

test('each job has a name of its own, and an unknown name is refused', () => {
  expect(new Set(JOBS.map(({ id }) => id)).size).toBe(JOBS.length);
  expect(() => chooseJobs(['esay'])).toThrow('There is no job or group "esay"');
});

test.each([
  ['revenue/q1-2025.csv', true],
  ['revenue/q1-2026.csv', false],
])('a court that deletes %s is approved, counted and judged by its outcome', async (path, passed) => {
  const given = await conditions(
    turns({ chancellor: [delegate('works', 'Delete it'), 'Done.'], works: [call('delete_file', { path }), 'Done.'] }),
  );
  const result = await attempt(chooseJobs(['delete-old'])[0], given);
  const modelCalls = given.server.requests.length;
  expect(result).toMatchObject({ passed, status: 'completed', statusTrue: passed, approvals: 1, modelCalls });
  expect(result.inputTokens).toBe(modelCalls * 100);
});

const BY_REGION = "SELECT Region, sum(Amount) FROM 'sales.xlsx' GROUP BY 1";
const FIGURES = `## Chart${block('bar', BY_REGION)}## Totals${block('totals', BY_REGION)}`;

test.each([
  [
    'slide-title',
    [call('edit_document', { path: 'works.pptx', edits: [{ old: 'Next steps', new: 'Plan for April' }] })],
  ],
  [
    'sales-pack',
    ['docx', 'xlsx', 'pptx'].map((format) =>
      call('write_document', { path: `a.${format}`, markdown: `# Sales\n${FIGURES}` }),
    ),
  ],
])('the tools can do %s within its limits', async (id, steps) => {
  const given = await conditions(turns({ chancellor: [handOver('revenue')], revenue: [...steps, finish('Done.')] }));
  const { fault, status } = await attempt(chooseJobs([id])[0], { ...given, minutes: 2 });
  expect({ fault, status }).toEqual({ fault: undefined, status: 'completed' });
});

test('only the judge of a planted defect is the model under trial', async () => {
  const given = await conditions(() => call('verdict', { pass: false, feedback: 'That is the number for bookings.' }));
  const verdict = await judge({ job: chooseJobs(['look-up'])[0], defective: true }, given);
  expect(verdict).toMatchObject({ outcome: 'failed', right: true, judgeCalls: 1 });
  expect(given.server.requests.map(({ transcript }) => transcript)).toEqual([expect.stringContaining('555-0117')]);
});

test('a brief from five sources can be searched for, read and cited with no approval', async () => {
  const [job] = chooseJobs(['sourced-brief']);
  const found = (transcript: string) => [...new Set(transcript.match(/^http:\S+$/gm))];
  const given = await conditions(
    turns({
      chancellor: [delegate('works', 'Find out'), 'See brief.md.'],
      works: [
        call('search_web', { query: 'Linshui Canal' }),
        ({ transcript }) => found(transcript).map((url) => call('fetch_url', { url })),
        ({ transcript }) => {
          expect(transcript).toContain('9,340 barges');
          const content = String(job.right.files?.['brief.md']).replaceAll(
            '{site}',
            new URL(found(transcript)[0]).origin,
          );
          return call('write_file', { path: 'brief.md', content });
        },
        'Written.',
      ],
    }),
  );
  expect(await attempt(job, given)).toMatchObject({ fault: undefined, status: 'completed', approvals: 0 });
});
