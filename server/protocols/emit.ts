import { fact } from '../../shared/facts/index.ts';
import { isLive, type Memorial } from '../../shared/memorial.ts';
import { waitingQuestions } from '../../shared/petitions.ts';
import { HUMAN, isPattern, takersOf } from '../../shared/protocol/topics.ts';
import type { Emitted } from '../../shared/protocol/wire.ts';
import { oneLine } from '../../shared/summary.ts';
import { CourtError } from '../errors.ts';
import type { Handle } from '../kernel/handle.ts';
import { publish } from './run/post.ts';
import { obstacleTo } from './run/promise.ts';

function onlyRun(kernel: Handle): Memorial {
  const running = [...kernel.live.values()].filter(({ protocol }) => protocol);
  if (running.length === 1) return running[0] as Memorial;
  if (running.length === 0) throw new CourtError('conflict', fact('noProtocolRuns'));
  const choices = running.map(({ id, edict }) => `${id} (${oneLine(edict.text, 40)})`).join(', ');
  throw new CourtError('conflict', fact('severalProtocols', { choices }));
}

/** Publishes a topic as the emperor, whose word needs no gate. */
export function emit(kernel: Handle, edict: string | undefined, topic: string, payload: string): Emitted {
  kernel.refuseIfFaulty();
  const memorial = edict === undefined ? onlyRun(kernel) : kernel.require(edict);
  const run = memorial.protocol;
  if (!run) throw new CourtError('conflict', fact('followsNoProtocol'));
  if (run.ending || !isLive(memorial.status)) throw new CourtError('conflict', fact('protocolEnded'));
  if (isPattern(topic)) throw new CourtError('bad_input', fact('topicIsPattern', { topic }));
  if (!payload.trim() && (topic === HUMAN.guidance || topic === HUMAN.response)) {
    throw new CourtError('bad_input', fact('topicNeedsWords', { topic }));
  }
  const [question] = waitingQuestions([memorial]);
  if (topic === HUMAN.response && question) {
    kernel.commands.answer(question.id, payload);
    return { edict: memorial.id, takers: [run.activations[question.assignment]?.hat ?? question.official] };
  }

  const { promise, cancellation } = run.protocol;
  const obstacle = topic === promise && obstacleTo(run);
  if (obstacle) throw new CourtError('conflict', fact('promiseRefused', { topic: promise, cause: obstacle }));
  const ends = topic === promise || topic === cancellation;
  const takers = ends || topic === HUMAN.guidance || topic === HUMAN.ack ? [] : takersOf(run.protocol, topic);
  publish(kernel, memorial, { topic, payload, takers }, 'emperor');
  if (topic === HUMAN.guidance) {
    kernel.record(
      memorial,
      'guidance_given',
      { text: payload, assignments: [...memorial.open] },
      { source: 'emperor' },
    );
  }
  if (ends) {
    const ending = {
      reason: topic === promise ? 'completed' : 'cancelled',
      text: payload || `The emperor published ${topic}.`,
    } as const;
    kernel.record(memorial, 'protocol_ended', ending, { source: 'emperor' });
  }
  return { edict: memorial.id, takers };
}
