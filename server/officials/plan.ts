import { z } from 'zod';
import { sizeArgument } from '../kernel/court-tools.ts';
import type { Handle } from '../kernel/handle.ts';
import type { Tool } from '../kernel/ports.ts';

const MOST_STEPS = 30;

const schema = z.object({
  steps: z.array(z.string().trim().min(1).max(300)).min(1).max(MOST_STEPS),
  done: z.coerce.number().min(0).optional(),
  size: sizeArgument,
});

export function planTool(kernel: Handle): Tool<z.infer<typeof schema>> {
  return {
    name: 'plan',
    description: 'For long work only, beside other calls: show its steps and how many are done.',
    schema,
    risk: 'low',
    changing: false,
    run({ steps, done = 0 }, { memorial, assignment }) {
      const plan = { steps, done: Math.min(Math.floor(done), steps.length) };
      kernel.record(memorial, 'plan_updated', { assignment: assignment.id, ...plan });
      return 'Shown.';
    },
  };
}
