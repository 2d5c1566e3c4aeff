import { fact, inEnglish, sentences } from '../../../shared/facts/index.ts';
import { wasTold } from '../../../shared/inspect.ts';
import { callOf, latestTurn } from '../../../shared/memorial.ts';
import type { Proposal } from '../../../shared/protocol/run.ts';
import { blockedTopic, gatesOn, HUMAN, isPattern } from '../../../shared/protocol/topics.ts';
import { judgementsOf } from '../../../shared/review.ts';
import { oneLine } from '../../../shared/summary.ts';
import type { Handle } from '../../kernel/handle.ts';
import { recordRound, runCheck } from '../../review/gate/check.ts';
import { lastWords, type Post, refuse } from './post.ts';
import { textAbovePromise } from './promise.ts';
import { scopeFault } from './propose.ts';
import { isAsking } from './questions.ts';
import { PROJECT_TESTS, testCommand } from './test-command.ts';

/** How often a hat may fail its gates in one activation before the topic counts as blocked. */
const GATE_ATTEMPTS = 3;
const LAST_WORDS_SHOWN = 600;
const SILENCE_NUDGE = 'You published nothing. If the work is finished, publish';

/** What goes out for a hat that only spoke. Silence never keeps the promise. */
function spokenFor({ run: { protocol }, hat, activation, assignment }: Post): Proposal[] {
  const [only, second] = hat?.publishes ?? [];
  const isResult = activation.wave !== undefined && only !== undefined && second === undefined && !isPattern(only);
  const payload = lastWords(assignment);
  const topic = hat?.defaultPublishes ?? (isResult && payload ? only : undefined);
  return topic && topic !== protocol.promise ? [{ topic, payload }] : [];
}

/** A hat that had ended its turn, then heard from the emperor or was tried again, and published anew, has changed its mind. */
function standingProposals({ memorial, assignment, activation: { proposals, firstStep } }: Post): Proposal[] {
  const heard = assignment.steps.findLastIndex((step) => step.kind === 'input' && step.from === 'emperor');
  const answered = assignment.steps.findIndex(
    (step, index) => index > heard && index >= firstStep && step.kind === 'turn',
  );
  const isNew = ({ call = '' }: Proposal): boolean => answered >= 0 && Number(call.split('.')[1]) >= answered;
  if (!proposals.some((proposal) => isNew(proposal) && proposal.topic !== HUMAN.ack)) return [...proposals];
  return proposals.filter(
    (proposal) => isNew(proposal) || callOf(memorial, proposal.call as string).name !== 'publish',
  );
}

/** All that the activation would publish if it ended now. What it did not ask for by a call has no `call`. */
export function outcomeOf(post: Post): Proposal[] {
  const { memorial, run, activation, assignment } = post;
  const { promise } = run.protocol;
  const proposals = standingProposals(post);
  const refused = (topic: string): boolean => activation.refusals.some((refusal) => refusal.topic === topic);
  const said = textAbovePromise(lastWords(assignment), promise) !== undefined && !scopeFault(post, promise);
  const unjudged = judgementsOf(memorial, assignment).some(({ outcome }) => outcome === 'unjudged');
  const gaveUp = unjudged || activation.refusals.length >= GATE_ATTEMPTS;
  if (said && !(refused(promise) && gaveUp) && proposals.at(-1)?.topic !== promise)
    proposals.push({ topic: promise, payload: '' });
  if (proposals.some(({ topic }) => topic !== HUMAN.ack)) return proposals;
  const refusal = activation.refusals.at(-1);
  if (refusal)
    return [...proposals, { topic: blockedTopic(refusal.topic), payload: `${refusal.topic}: ${refusal.reason}` }];
  return [...proposals, ...spokenFor(post)];
}

/** True while a gate runs, or once one has turned a topic away. */
function isHeldByGates(kernel: Handle, post: Post, outcome: Proposal[]): boolean {
  const { memorial, assignment, run, activation } = post;
  const standIn = blockedTopic(activation.refusals.at(-1)?.topic ?? '');
  for (const { topic, call } of outcome) {
    if (!call && activation.refusals.length > 0 && topic === standIn) continue;
    for (const gate of gatesOn(run.protocol, activation.hat, topic)) {
      const command = gate === PROJECT_TESTS ? testCommand(kernel, post) : gate;
      if (command === undefined) return true;
      if (command === null) continue;
      // A later turn may have changed the files, so each has its own run of the command.
      const finding = runCheck(kernel, post, `gate ${assignment.turn} ${command}`, command)?.finding;
      if (!finding) return true;
      const isNew = judgementsOf(memorial, assignment).every((round) => round.call !== finding.call);
      if (isNew) recordRound(kernel, post, finding);
      if (finding.outcome === 'passed') continue;
      const failed = finding.outcome === 'failed';
      const reason = `the gate \`${command}\` ${failed ? 'failed' : 'was not run'}.\n${inEnglish(finding.feedback)}`;
      refuse(kernel, post, topic, reason);
      // No further work of the hat's can change that a check was rejected or blocked.
      if (failed && activation.refusals.length < GATE_ATTEMPTS) {
        kernel.deliver(post, 'rework', fact('sentBackByGate', { topic, command, feedback: finding.feedback }));
      }
      return true;
    }
  }
  return false;
}

/** The topics of a worker that has none to show. Its collector would otherwise never hear of its task. */
function resultsOwed({ hat, activation }: Post, outcome: Proposal[]): string[] {
  return activation.wave !== undefined && outcome.every(({ topic }) => topic === HUMAN.ack)
    ? (hat?.publishes ?? [])
    : [];
}

/** Where Ralph would start the hat afresh, asking once more keeps its context. */
function isNudged(kernel: Handle, post: Post, outcome: Proposal[]): boolean {
  const { hat, run, assignment } = post;
  const { promise } = run.protocol;
  const owed = outcome.length === 0 && hat?.defaultPublishes === promise ? [promise] : resultsOwed(post, outcome);
  if (owed.length === 0 || wasTold(assignment, 'silence')) return false;
  kernel.deliver(post, 'nudge', `${SILENCE_NUDGE} ${owed.join(' or ')}.`, { key: 'silence' });
  return true;
}

/** The hat has had its last turn. It is sent back, kept waiting for a gate or the emperor, or closed. */
export function review(kernel: Handle, post: Post): void {
  const outcome = outcomeOf(post);
  if (isNudged(kernel, post, outcome) || isHeldByGates(kernel, post, outcome) || isAsking(kernel, post, outcome))
    return;
  if (resultsOwed(post, outcome).length > 0) {
    kernel.close(post, 'failed', sentences(fact('noResult'), oneLine(lastWords(post.assignment), LAST_WORDS_SHOWN)));
    return;
  }
  const spoke = latestTurn(post.assignment)?.calls.length === 0 && post.assignment.answer.trim() !== '';
  const published = outcome.map(({ topic, payload }) => (payload ? `${topic}: ${payload}` : topic)).join('\n\n');
  kernel.close(post, 'done', spoke ? undefined : published || undefined);
}
