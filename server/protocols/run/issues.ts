import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { assignmentOf, type Memorial } from '../../../shared/memorial.ts';
import { type Activation, publicationOf, type Run } from '../../../shared/protocol/run.ts';
import { hatOf, isRejection } from '../../../shared/protocol/topics.ts';
import { oneLine } from '../../../shared/summary.ts';
import { COMMAND_TOOL } from '../../../shared/tools.ts';
import { ordersOf } from './post.ts';

function activationsSinceOpening({ activations, openedAt }: Run): [string, Activation][] {
  return Object.entries(activations).filter(([, { publications }]) => publications.some((at) => at >= openedAt));
}

/** The coordinator can keep the promise after a gate has blocked the work. Only a later pass makes that good. */
function unpassedGates(memorial: Memorial, run: Run): Sentence[] {
  const checks = activationsSinceOpening(run)
    .flatMap(([id]) => ordersOf({ memorial, assignment: assignmentOf(memorial, id) }, COMMAND_TOOL))
    .sort((one, other) => (one.endedAt ?? 0) - (other.endedAt ?? 0));
  const latest = new Map(checks.map((check) => [(check.args as { command: string }).command, check]));
  return [...latest]
    .filter(([, { outcome }]) => outcome !== 'ok')
    .map(([command, { output = '' }]) => fact('gateUnpassed', { command, text: oneLine(output) }));
}

/** Every lost worker, and each other hat whose last activation failed or was stopped. */
function unfinishedHats(memorial: Memorial, run: Run): Sentence[] {
  const activations = activationsSinceOpening(run);
  const latest = new Map(activations.map(([id, { hat }]) => [hat, id]));
  return activations.flatMap(([id, { hat, wave, publications }]) => {
    const { outcome, error = '', title = '' } = assignmentOf(memorial, id);
    if (outcome === 'done' || (wave === undefined && latest.get(hat) !== id)) return [];
    const { topic, payload } = publicationOf(run, publications[0] as number);
    return fact('unfinished', { official: title, brief: oneLine(payload || topic), cause: error });
  });
}

/** A hat's last word that was a rejection, and whatever was lost to a hat that had no activation left. */
function standingRejections(run: Run): Sentence[] {
  const { protocol, publications, openedAt, activations, tally } = run;
  const titleOf = (hat: string): string => hatOf(protocol, hat)?.name ?? hat;
  const wasTaken = (position: number, hat: string): boolean =>
    Object.values(activations).some((taker) => taker.hat === hat && taker.publications.includes(position));
  const looksAgain = (hat: string, position: number): boolean =>
    Object.values(activations).some((later) => later.hat === hat && later.publications.some((at) => at > position));
  return publications.flatMap((publication, position) => {
    const { topic, payload, from, takers } = publication;
    if (position < openedAt || !hatOf(protocol, from)) return [];
    const told = { topic, text: oneLine(payload) };
    const loser = takers.find((hat) => tally.exhausted.includes(hat) && !wasTaken(position, hat));
    if (loser) return fact('neverTaken', { title: titleOf(loser), ...told });
    const stands = isRejection(topic) && !looksAgain(from, position);
    return stands ? fact('rejectionStands', { title: titleOf(from), ...told }) : [];
  });
}

/** What an ended run left undone. */
export function issuesOf(memorial: Memorial, run: Run): Sentence[] {
  const failedTasks = run.tasks
    .filter(({ status }) => status === 'failed')
    .map(({ title }) => fact('taskFailed', { title: oneLine(title) }));
  return [
    ...unfinishedHats(memorial, run),
    ...unpassedGates(memorial, run),
    ...standingRejections(run),
    ...failedTasks,
  ];
}
