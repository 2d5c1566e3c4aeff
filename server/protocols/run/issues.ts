import { assignmentOf, type Memorial } from '../../../shared/memorial.ts';
import { publicationOf, type Run } from '../../../shared/protocol/run.ts';
import { oneLine } from '../../../shared/summary.ts';
import { ordersOf } from './review.ts';

/** The coordinator can keep the promise after a gate has blocked the work. Only a later pass makes that good. */
function unpassedGates(memorial: Memorial, run: Run): string[] {
  const checks = Object.entries(run.activations)
    .filter(([, { publications }]) => publications.some((position) => position >= run.openedAt))
    .flatMap(([id]) => ordersOf({ memorial, assignment: assignmentOf(memorial, id) }, 'run_command'))
    .sort((one, other) => (one.endedAt ?? 0) - (other.endedAt ?? 0));
  const latest = new Map(checks.map((check) => [(check.args as { command: string }).command, check]));
  return [...latest]
    .filter(([, { outcome }]) => outcome !== 'ok')
    .map(([command, { output = '' }]) => `The gate \`${command}\` did not pass: ${oneLine(output)}`);
}

/** What an ended run left undone. */
export function issuesOf(memorial: Memorial, run: Run): string[] {
  const lostWorkers = Object.entries(run.activations).flatMap(([id, { wave, publications }]) => {
    const { outcome, error, title } = memorial.assignments[id] ?? {};
    const task = publicationOf(run, publications[0] as number).payload;
    const lost = wave !== undefined && wave >= run.openedAt && outcome !== 'done';
    return lost ? `${title} did not finish "${oneLine(task)}": ${error}` : [];
  });
  const failedTasks = run.tasks
    .filter(({ status }) => status === 'failed')
    .map(({ title }) => `The task "${oneLine(title)}" failed.`);
  return [...lostWorkers, ...unpassedGates(memorial, run), ...failedTasks];
}
