import { z } from 'zod';
import { roundStart } from '../../shared/inspect.ts';
import { chainOf, latestTurn } from '../../shared/memorial.ts';
import { TIERS } from '../../shared/muster.ts';
import { CLERK } from '../../shared/officials.ts';
import { findTools } from './deferred.ts';
import type { Kernel } from './kernel.ts';
import type { CallPlace } from './ports.ts';
import { LONG_EDICT, MAX_DEPTH } from './tuning.ts';

export const OWN_HOOKS = 'long edicts';

// Models often send an empty string for an argument they mean to leave out, and a list for criteria.
const asText = (value: unknown): unknown => (Array.isArray(value) ? value.join('\n') : value) || undefined;
const optional = (description: string) => z.preprocess(asText, z.string().optional()).describe(description);

const official = z.string().trim().toLowerCase();
/** The muster reads it from the call. A word that is no size counts for nothing, and costs no second call. */
export const sizeArgument = z.unknown().optional().meta({ type: 'string', enum: TIERS });

const delegateSchema = z.object({
  official,
  task: z.string().trim().min(1),
  size: sizeArgument,
  criteria: optional('To review the result against'),
  check: optional('A command that must exit 0'),
  title: optional("A clerk's speciality"),
});

function requireOfficial(kernel: Kernel, id: string): void {
  if (!kernel.ports.role(id)) throw new Error(`There is no official "${id}". Use an id from your instructions.`);
}

function vetHandOver(to: string, { memorial, assignment, call }: CallPlace): void {
  if (assignment.id !== memorial.root || to === CLERK) throw new Error('Use delegate for that.');
  if (latestTurn(assignment)?.calls.some((other) => other !== call && ['hand_over', 'delegate'].includes(other.name)))
    throw new Error('Only the whole request can be handed over, to one official. For several parts, delegate each.');
  const since = roundStart(memorial);
  const holders = Object.values(memorial.assignments).filter(
    ({ successor, endedAt = since }) => successor && endedAt >= since,
  );
  if ([assignment, ...holders].some((holder) => holder.official === to))
    throw new Error(`${to} has had this request already. Do what you can, and say what is left.`);
}

/** The tools whose work is the kernel's own: finding a tool, opening an assignment, and asking the emperor. */
export function addCourtTools(kernel: Kernel): void {
  kernel.addTool(findTools((place) => kernel.deskOf(place).tools.deferred));
  kernel.addTool({
    name: 'hand_over',
    description: 'Give the whole request to one official, who answers the user.',
    schema: z.object({ official, size: sizeArgument }),
    advanced: ['size'],
    risk: 'low',
    assess({ official }, place) {
      requireOfficial(kernel, official);
      vetHandOver(official, place);
      return { risk: 'low' };
    },
    begin({ official }, { memorial, assignment, call }) {
      kernel.open(memorial, { official, handedBy: call.id }, { source: assignment.official, parent: call.lastEvent });
    },
  });

  kernel.addTool({
    name: 'delegate',
    description: 'Get a part done by an official. Calls in one turn run in parallel.',
    schema: delegateSchema,
    advanced: ['size', 'criteria', 'check', 'title'],
    short: { without: ['title'] },
    risk: 'low',
    assess({ official }, { memorial, assignment }) {
      requireOfficial(kernel, official);
      const chain = chainOf(memorial, assignment)
        .map((above) => above.official)
        .reverse();
      if (official !== CLERK && chain.includes(official)) {
        throw new Error(
          `Refused as a cycle: ${[...chain, official].join(' > ')}. Do the work yourself, or report what you need.`,
        );
      }
      if (assignment.depth >= MAX_DEPTH)
        throw new Error(`Delegation goes at most ${MAX_DEPTH} levels deep. Do the work yourself.`);
      return { risk: 'low' };
    },
    begin({ task, size: _size, ...terms }, { memorial, assignment, call }) {
      kernel.open(memorial, { ...terms, brief: task, parent: assignment.id, call: call.id });
    },
  });

  kernel.addTool({
    name: 'ask_emperor',
    description: 'Ask the user what only they can decide.',
    schema: z.object({ question: z.string().min(1), options: z.array(z.string()).max(8).optional() }),
    risk: 'low',
    begin(question, { memorial, call }) {
      kernel.record(memorial, 'question_asked', { call: call.id, ...question });
    },
  });

  kernel.addTool({
    name: 'read_edict',
    description: "Read the user's own request in full, with any text they pasted into it.",
    schema: z.object({}),
    risk: 'low',
    changing: false,
    run: (_args, { memorial }) => memorial.edict.text,
  });

  kernel.use({
    name: OWN_HOOKS,
    role: (role, { memorial, assignment }) =>
      assignment.call && memorial.edict.text.length > LONG_EDICT
        ? { ...role, tools: [...role.tools, 'read_edict'] }
        : role,
  });
}
