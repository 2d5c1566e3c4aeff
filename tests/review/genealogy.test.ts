import { describe, expect, it } from 'vitest';
import { delegate, testCourt, turns } from '../support/court.ts';
import { ANSWER_CHECK, approving, CHECKED_FILES, pass, writeAnswer } from '../support/review.ts';

const HOSTILE = '<img src=x onerror=alert(1)> | ![a](http://example.test/a.png)\n```\n# Not a heading';

/** Has a muster, a scout, a failed check, rework, a verdict and lessons. */
async function eventfulEdict(options = {}) {
  const court = await testCourt({
    files: CHECKED_FILES,
    script: turns({
      historian: ['There is a check.'],
      chancellor: [delegate('works', 'Write the answer', { criteria: HOSTILE, check: ANSWER_CHECK }), HOSTILE],
      works: [writeAnswer('41'), 'Done.', writeAnswer('42'), 'Corrected.'],
      censor: [pass()],
    }),
    ...options,
  });
  const { edict } = await approving(court, 'Find the answer', { tier: 'complex' });
  const exported = async (format) => (await court.fetch(`/api/edicts/${edict.id}/export?format=${format}`)).text();
  return { court, edict, exported, events: await court.events(edict.id) };
}

describe('genealogy', () => {
  it('traces every event back to its edict', async () => {
    const { court, events } = await eventfulEdict();
    expect(events.map(({ type }) => type)).toEqual(
      expect.arrayContaining(['team_mustered', 'gate_judged', 'lesson_kept']),
    );
    for (const { id } of events) {
      const line = await court.get(`/api/events/${id}/ancestry`);
      expect([line[0].id, line.at(-1).id]).toEqual([events[0].id, id]);
      expect(line.slice(1).map(({ parent }) => parent)).toEqual(line.slice(0, -1).map((ancestor) => ancestor.id));
    }
    for (const id of ['e99999', 'nonsense'])
      expect((await court.request('GET', `/api/events/${id}/ancestry`)).status).toBe(404);
  });

  it('shows in the terminal that a corrected file came of a failed check', async () => {
    const { court, edict, events, exported } = await eventfulEdict();
    const { stdout } = await court.cli('genealogy', events.findLast(({ type }) => type === 'file_changed').id);
    expect(stdout).toMatch(
      /^e\d+ +emperor +edict_issued .*Find the answer\n[\s\S]*gate_judged +failed.*found 41[\s\S]*file_changed +answer.txt\n$/,
    );
    expect((await court.cli('export', edict.id)).stdout).toBe(await exported('markdown'));
    expect(await court.cli('export', 'nonsense')).toMatchObject({ code: 1, stderr: 'There is no edict nonsense.\n' });
  });
});

describe('export', () => {
  it('gives the events as JSON Lines', async () => {
    const { exported, events } = await eventfulEdict();
    expect((await exported('jsonl')).trimEnd().split('\n').map(JSON.parse)).toEqual(events);
  });

  it('gives a report in which text stays text', async () => {
    const report = await (await eventfulEdict()).exported('markdown');
    expect(report).toContain(`## Reply\n\n\`\`\`\`text\n${HOSTILE}\n\`\`\`\``);
    expect(report).toContain('- Criteria: \\<img src=x onerror=alert(1)\\> \\| !\\[a\\]');
    expect(report).toMatch(/Round 1: failed by the check.*found 41[\s\S]*Round 2: passed by censor/);
    expect(report).toContain('| answer.txt | created | works |');
  });

  it('gives one OpenTelemetry trace in which each span lies within its parent', async () => {
    const { exported, edict } = await eventfulEdict();
    const { spans } = JSON.parse(await exported('otlp')).resourceSpans[0].scopeSpans[0];
    const [root, ...others] = spans;
    expect(root.traceId).toMatch(/^[0-9a-f]{32}$/);
    expect(new Set(spans.map(({ spanId }) => spanId)).size).toBe(spans.length);
    for (const span of others) {
      const parent = spans.find(({ spanId }) => spanId === span.parentSpanId);
      const times = [parent.startTimeUnixNano, span.startTimeUnixNano, span.endTimeUnixNano, parent.endTimeUnixNano];
      expect(times, span.name).toEqual(times.toSorted());
    }
    expect(spans.filter(({ name }) => name === 'chat scripted')).toHaveLength(edict.usage.modelCalls);
    expect(spans.filter(({ name }) => name === 'execute_tool run_command').map(({ status }) => status.code)).toEqual([
      2,
      undefined,
    ]);
  });
});
