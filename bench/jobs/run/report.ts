import type { Result } from './attempt.ts';
import type { Verdict } from './review.ts';

const percent = (share: number): string => `${Math.round(share * 100)}%`;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const outOf = <Row>(rows: Row[], holds: (row: Row) => unknown): string => `${rows.filter(holds).length}/${rows.length}`;

function totalsOf(results: Result[]): Record<string, unknown> {
  const mean = (figure: (result: Result) => number): number =>
    Number((sum(results.map(figure)) / results.length).toFixed(1));
  const stated = results.filter(({ status }) => status !== null);
  return {
    passed: outOf(results, ({ passed }) => passed),
    ...(stated.length > 0 && {
      'status true': outOf(stated, ({ statusTrue }) => statusTrue),
      'false completed': stated.filter(({ status, statusTrue }) => status === 'completed' && !statusTrue).length,
    }),
    'calls a job': mean(({ modelCalls }) => modelCalls),
    'prompt tokens a job': mean(({ inputTokens }) => inputTokens),
    'approvals a job': mean(({ approvals }) => approvals),
  };
}

export function reportJobs(results: Result[]): object {
  const rows = results.map((result) => [
    result.job,
    {
      passed: result.passed,
      status: result.status,
      'status true': result.statusTrue,
      calls: result.callsByAsk.join('+'),
      'tokens in': result.inputTokens,
      out: result.outputTokens,
      cached: percent(result.cachedTokens / (result.inputTokens || 1)),
      repeated: result.repeatedShare === null ? null : percent(result.repeatedShare),
      approvals: result.approvals,
      questions: result.questions,
      seconds: result.seconds,
    },
  ]);
  console.table(Object.fromEntries(rows));
  const groups = {
    tuning: results.filter(({ heldOut }) => !heldOut),
    'held-out': results.filter(({ heldOut }) => heldOut),
  };
  const totals = Object.fromEntries(
    Object.entries(groups).flatMap(([name, group]) => (group.length > 0 ? [[name, totalsOf(group)]] : [])),
  );
  console.table(totals);
  return totals;
}

export function reportReview(verdicts: Verdict[]): object {
  console.table(verdicts, ['job', 'defective', 'outcome', 'right', 'judgeCalls']);
  const sound = verdicts.filter(({ defective }) => !defective);
  const defects = verdicts.filter(({ defective }) => defective);
  const totals = {
    'defects caught': outOf(defects, ({ right }) => right),
    'sound work failed': outOf(sound, ({ outcome }) => outcome === 'failed'),
    unjudged: outOf(verdicts, ({ outcome }) => outcome === 'unjudged'),
    'judge calls': sum(verdicts.map(({ judgeCalls }) => judgeCalls)),
  };
  console.table([totals]);
  return totals;
}
