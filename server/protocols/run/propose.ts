import { z } from 'zod';
import { inEnglish } from '../../../shared/facts/index.ts';
import { latestTurn } from '../../../shared/memorial.ts';
import {
  blockedTopic,
  gatesOn,
  HUMAN,
  isPattern,
  isUnlisted,
  matchesAny,
  topicsOf,
} from '../../../shared/protocol/topics.ts';
import { MAX_PAYLOAD_LENGTH, payloadSchema, topicSchema } from '../../../shared/routes/inputs.ts';
import { parseInput } from '../../errors.ts';
import type { Handle } from '../../kernel/handle.ts';
import type { CallPlace, Tool } from '../../kernel/ports.ts';
import { evidenceFault } from '../evidence.ts';
import { type Post, postOf } from './post.ts';
import { obstacleTo } from './promise.ts';

const MAX_PROPOSALS = 200;
const EMPERORS_TOPICS: string[] = [HUMAN.response, HUMAN.guidance, HUMAN.timeout];

export interface Request {
  topic: string;
  payloads: string[];
  wave?: boolean;
}

export function requirePost(place: CallPlace): Post {
  const post = postOf(place);
  if (!post) throw new Error('This assignment is not part of a protocol, so it has nothing to publish to.');
  return post;
}

/** Why the hat may not publish the topic, if it may not. */
export function scopeFault({ run, hat }: Post, topic: string): string | undefined {
  if (isPattern(topic)) return `${topic} is a pattern. Publish one topic that it matches.`;
  if (EMPERORS_TOPICS.includes(topic)) return `Only the emperor publishes ${topic}.`;
  if (!hat || topic === HUMAN.ack) return undefined;
  if (topic === HUMAN.interact && !hat.disallowedTools.includes('ask_emperor')) return undefined;
  const own = topicsOf(run.protocol, hat);
  if (matchesAny(own, topic)) return undefined;
  // Some of Ralph's files name their promise only in a prompt file.
  if (topic === run.protocol.promise && own.length > 0 && isUnlisted(run.protocol, topic)) return undefined;
  return `${topic} was not published: this hat may publish ${own.length > 0 ? `only ${own.join(', ')}` : 'nothing'}.`;
}

/** A wave's results and a real check need no claims. */
export function needsNoEvidence({ run, activation }: Post, topic: string): boolean {
  const isResult = activation.wave !== undefined && topic === 'review.done';
  return isResult || gatesOn(run.protocol, activation.hat, topic).length > 0;
}

/** Why the payload is too little for one of Ralph's gated topics. */
export function lackOfEvidence(post: Post, topic: string, payload: string): string | undefined {
  return needsNoEvidence(post, topic) ? undefined : evidenceFault(topic, payload);
}

/** Throws if the request cannot be taken. */
function vet(post: Post, { topic, payloads, wave }: Request): void {
  parseInput(z.object({ topic: topicSchema }), { topic });
  const fault = scopeFault(post, topic);
  if (fault) throw new Error(fault);
  if (wave && post.activation.wave !== undefined) throw new Error('A worker of a wave cannot start another wave.');
  if (post.activation.proposals.length + payloads.length > MAX_PROPOSALS) {
    throw new Error(`One activation publishes at most ${MAX_PROPOSALS} events.`);
  }
  if (payloads.some(({ length }) => length > MAX_PAYLOAD_LENGTH)) {
    throw new Error(`A payload holds at most ${MAX_PAYLOAD_LENGTH} characters. Put the text in a file and name it.`);
  }
}

/** What the hat can still put right before its turn ends. */
function warningOn(post: Post, { topic, payloads }: Request): string | undefined {
  const { run, activation } = post;
  const coming = activation.proposals.map((proposal) => proposal.topic);
  const obstacle = topic === run.protocol.promise && obstacleTo(run, coming);
  if (obstacle) return `As things stand ${topic} will be refused: ${inEnglish(obstacle)}.`;
  const lack = lackOfEvidence(post, topic, payloads[0] ?? '');
  return (
    lack && `${topic} will be replaced by ${blockedTopic(topic)}: ${lack}. If you have that evidence, publish it again.`
  );
}

/**
 * Takes the topics that one call asks for. They go out when the assignment ends, so the next hat never sees work that
 * is half done. A call that is run again after a restart proposes nothing twice.
 */
export function proposer(kernel: Handle, place: CallPlace): (request: Request) => string | undefined {
  const post = requirePost(place);
  const call = place.call.id;
  let proposedBefore = post.activation.proposals.filter((proposal) => proposal.call === call).length;
  return (request) => {
    const { topic, payloads, wave } = request;
    proposedBefore -= payloads.length;
    if (proposedBefore < 0) {
      vet(post, request);
      const messages = payloads.map((payload) => ({ topic, payload }));
      kernel.record(post.memorial, 'topics_proposed', { assignment: post.assignment.id, call, messages, wave });
    }
    return warningOn(post, request);
  };
}

const publishSchema = z.object({
  topic: topicSchema,
  payload: payloadSchema.optional(),
  payloads: z.array(payloadSchema).nullish(),
});

/** True if this call closes its turn and the model has no failure of that turn to hear of. */
function closesTurn({ assignment, call }: CallPlace): boolean {
  const calls = latestTurn(assignment)?.calls ?? [];
  return calls.at(-1) === call && calls.every(({ name, outcome }) => (outcome ? outcome === 'ok' : name === 'publish'));
}

export function publishTool(kernel: Handle): Tool<z.infer<typeof publishSchema>> {
  return {
    name: 'publish',
    description: 'Hand your work on by publishing a topic. This ends your turn, so call it last.',
    schema: publishSchema,
    parameters: {
      type: 'object',
      properties: {
        topic: { type: 'string' },
        payload: { type: 'string', description: 'All that the next hat must know' },
        payloads: { type: 'array', items: { type: 'string' }, description: 'Instead: a wave, one worker for each' },
      },
      required: ['topic'],
    },
    risk: 'low',
    changing: false,
    run({ topic, payload = '', payloads }, place) {
      const request = payloads?.length ? { topic, payloads, wave: true } : { topic, payloads: [payload] };
      const warning = proposer(kernel, place)(request);
      if (warning) return warning;
      return { output: `Published ${topic}.`, final: (topic !== HUMAN.ack && closesTurn(place)) || undefined };
    },
  };
}
