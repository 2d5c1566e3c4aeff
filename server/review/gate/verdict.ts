import { z } from 'zod';
import { type Assignment, argsOf } from '../../../shared/memorial.ts';
import type { Tool } from '../../kernel/ports.ts';

// Small models often put the word in quotation marks.
const flag = z.preprocess((value) => (value === 'true' || value === 'false' ? value === 'true' : value), z.boolean());

const verdictSchema = z
  .object({
    pass: flag,
    checked: flag.optional().describe('True if you saw all that the criteria need, false if you could not'),
    feedback: z
      .string()
      .trim()
      .default('')
      .describe('For a failure: what is wrong, where, and what would put it right'),
  })
  .refine(({ pass, feedback }) => pass || feedback !== '', 'A failure needs feedback that the worker can act on.');

export type Verdict = z.infer<typeof verdictSchema>;

/** The call itself is the record: the gate reads it from the judge's steps, so a restart loses and doubles nothing. */
export const verdictTool: Tool<Verdict> = {
  name: 'verdict',
  description: 'Give your judgement. This ends your review.',
  schema: verdictSchema,
  risk: 'low',
  changing: false,
  run: ({ pass, feedback }) => ({ output: `${pass ? 'Passed.' : 'Not passed.'} ${feedback}`.trim(), final: true }),
};

/** The latest verdict. If one turn gives several, any failure among them stands. */
export function verdictOf(judge: Assignment): Verdict | undefined {
  const byTurn = judge.steps.map((step) =>
    (step.kind === 'turn' ? step.calls : [])
      .filter(({ name, outcome }) => name === verdictTool.name && outcome === 'ok')
      .map((call) => verdictSchema.parse(argsOf(call))),
  );
  const verdicts = byTurn.findLast((given) => given.length > 0);
  return verdicts?.find(({ pass }) => !pass) ?? verdicts?.[0];
}
