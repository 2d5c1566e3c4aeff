import { z } from 'zod';
import { chainOf } from '../../shared/memorial.ts';
import { CLERK } from '../../shared/officials.ts';
import { findTools } from './deferred.ts';
import type { Kernel } from './kernel.ts';
import { LONG_EDICT, MAX_DEPTH } from './tuning.ts';

export const OWN_HOOKS = 'long edicts';

// Models often send an empty string for an argument they mean to leave out, and a list for criteria.
const asText = (value: unknown): unknown => (Array.isArray(value) ? value.join('\n') : value) || undefined;
const optional = (description: string) => z.preprocess(asText, z.string().optional()).describe(description);

const delegateSchema = z.object({
  official: z.string().trim().toLowerCase(),
  task: z.string().trim().min(1).describe('Complete in itself'),
  criteria: optional('What the result must satisfy, to have it reviewed'),
  check: optional('A command that exits 0 if the work is right'),
  title: optional("A clerk's speciality"),
});

/** The tools whose work is the kernel's own: finding a tool, opening an assignment, and asking the emperor. */
export function addCourtTools(kernel: Kernel): void {
  kernel.addTool(findTools((place) => kernel.deskOf(place).tools.deferred));
  kernel.addTool({
    name: 'delegate',
    description: 'Give a task to an official and get their answer. Calls in one turn run in parallel.',
    schema: delegateSchema,
    risk: 'low',
    assess({ official }, { memorial, assignment }) {
      if (!kernel.ports.role(official))
        throw new Error(`There is no official "${official}". Use an id from your instructions.`);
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
    begin({ task, ...terms }, { memorial, assignment, call }) {
      kernel.open(memorial, { ...terms, brief: task, parent: assignment.id, call: call.id });
    },
  });

  kernel.addTool({
    name: 'ask_emperor',
    description: 'Ask the user something that only they can decide, and wait for the answer.',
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
