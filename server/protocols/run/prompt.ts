import type { Hat, Protocol } from '../../../shared/events/protocol.ts';
import { publicationOf, type Run, type Summons } from '../../../shared/protocol/run.ts';
import { COORDINATOR, gatesOn, HUMAN, hasWorkers, matchesAny, topicsOf } from '../../../shared/protocol/topics.ts';
import { evidenceFor } from '../evidence.ts';
import type { Post } from './post.ts';
import { needsNoEvidence } from './propose.ts';

export function section(title: string, lines: readonly (string | false | undefined)[]): string {
  const body = lines.filter(Boolean).join('\n');
  return body && `## ${title}\n${body}`;
}

/** The events that woke the hat, in the form that Ralph's instructions refer to. */
export function briefOf(run: Run, { publications, wave }: Summons): string {
  return publications
    .map((position) => publicationOf(run, position))
    .map(({ topic, payload, wave: place }) => {
      const event = `Event: ${topic}${payload && ` - ${payload}`}`;
      return wave !== undefined && place ? `${event}\n\nYou are worker ${place.index + 1} of ${place.total}.` : event;
    })
    .join('\n\n');
}

function describeTopic(post: Post, topic: string): string {
  const { protocol } = post.run;
  const notes = protocol.topics.find((known) => known.topic === topic);
  const gates = gatesOn(protocol, post.activation.hat, topic);
  const claimed = needsNoEvidence(post, topic) ? [] : evidenceFor(topic);
  const facts = [
    topic === protocol.promise && 'ends the run; its payload is the reply to the user',
    topic === protocol.cancellation && 'cancels the run; say why',
    notes?.meaning,
    notes?.onPublish,
    hasWorkers(protocol, topic) && 'send several payloads to have them worked on in parallel',
    gates.length > 0 && `accepted only if this then succeeds: ${gates.join('; ')}`,
    claimed.length > 0 && `its payload must truthfully report ${claimed.join(', ')}`,
  ].filter(Boolean);
  return `- ${topic}${facts.length > 0 ? `: ${facts.join('. ')}` : ''}`;
}

function hatSections(post: Post, hat: Hat): string[] {
  const { protocol } = post.run;
  const topics = topicsOf(protocol, hat);
  const meanings = protocol.topics.filter(
    ({ topic, onTrigger }) => onTrigger && matchesAny([...hat.triggers, ...hat.triggersAll], topic),
  );
  return [
    section(`Your hat: ${hat.name}`, [
      "You are one step of a workflow. Do this hat's part for the pending events in the first message, and no other.",
      hat.description,
      hat.instructions && `\n${hat.instructions}`,
      ...meanings.map(({ topic, onTrigger }) => `On ${topic}: ${onTrigger}`),
    ]),
    section('Publishing', [
      topics.length > 0
        ? 'End by publishing one of these with the publish tool:'
        : 'You observe and publish nothing. End with a short note.',
      ...topics.map((topic) => describeTopic(post, topic)),
    ]),
  ];
}

function hatLine(protocol: Protocol, hat: Hat): string {
  const wakers = [...hat.triggers, ...(hat.triggersAll.length > 0 ? [`all of ${hat.triggersAll.join(' + ')}`] : [])];
  return `- ${hat.id}: ${hat.description} Woken by ${wakers.join(', ')}; publishes ${topicsOf(protocol, hat).join(', ') || 'nothing'}.`;
}

function coordinatorSections(post: Post): string[] {
  const { protocol } = post.run;
  const { promise, cancellation, required, hats } = protocol;
  const triggers = hats
    .flatMap((hat) => hat.triggers)
    .filter((topic) => gatesOn(protocol, COORDINATOR, topic).length > 0 || evidenceFor(topic).length > 0);
  const duty =
    hats.length === 0
      ? `Work on the objective yourself. You are woken again, with a fresh context, until you publish ${promise}.`
      : 'You coordinate a workflow, and get the events that no hat takes. Do not do the work of a hat: publish the topic that wakes the right one, with all that it must know.';
  return [
    section('Your part', [duty, ...hats.map((hat) => hatLine(protocol, hat))]),
    section('Publishing', [
      `Use the publish tool. Publish ${promise} only when the objective is met${required.length > 0 ? ` and ${required.join(', ')} have been published` : ''}.`,
      ...[...new Set([promise, cancellation ?? promise, ...triggers])].map((topic) => describeTopic(post, topic)),
      hats.length > 0 && `- ${HUMAN.interact}: asks the user, when only they can unblock the work`,
    ]),
  ];
}

/** True if the hat's words or the protocol's task list call for Ralph's commands. */
export function usesRalph({ run: { protocol }, hat }: Post): boolean {
  return protocol.tasks || /ralph/i.test([hat?.instructions, ...protocol.guardrails].join());
}

/** What stays the same for a hat comes first, so that providers cache it from one edict to the next. */
export function instructionsOf(post: Post): string {
  const { protocol } = post.run;
  const scratchpad = post.hat ? post.hat.scratchpad : protocol.scratchpad;
  return [
    ...(post.hat ? hatSections(post, post.hat) : coordinatorSections(post)),
    section('Rules', [
      ...protocol.guardrails.map((rule) => `- ${rule}`),
      usesRalph(post) &&
        '- Run ralph commands with the ralph tool, apart from any other command. They need no approval.',
      scratchpad && `- Your context ends with this turn. Notes for later turns go in ${scratchpad}.`,
      protocol.specsDir && `- Specifications, if there are any, are in ${protocol.specsDir}.`,
    ]),
    section('Objective', [
      post.memorial.edict.text,
      protocol.prompt && `\n${protocol.prompt.trim()}`,
      protocol.promptFile && `\nIf ${protocol.promptFile} exists, it is part of the objective.`,
      ...(post.memorial.edict.attachments ?? []).map((path) => `Attached: ${path}`),
    ]),
  ]
    .filter(Boolean)
    .join('\n\n');
}
