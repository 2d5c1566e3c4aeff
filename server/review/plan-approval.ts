import { z } from 'zod';
import { fact } from '../../shared/facts/index.ts';
import { roundStart } from '../../shared/inspect.ts';
import type { Assignment } from '../../shared/memorial.ts';
import type { Court } from '../court.ts';
import type { Hooks, Place, Screening, Tool } from '../kernel/ports.ts';

const PROPOSE_PLAN = 'propose_plan';
const PLAN_FIRST = `Before any work starts the user must approve your plan: call ${PROPOSE_PLAN} with "plan", on its own.`;

const planSchema = z.object({
  plan: z.string().trim().min(1).describe('Each part, who does it, and how it is checked'),
});

/** Looking around, and noting a preference, may come before the plan. */
function isWork({ call, risk }: Screening): boolean {
  return call.name === 'delegate' || (risk !== 'low' && call.name !== 'save_memory');
}

function wasTurnedDown({ steps }: Assignment, since: number): boolean {
  return steps.some(
    (step) =>
      step.kind === 'turn' &&
      step.at >= since &&
      step.calls.some(({ name, outcome }) => name === PROPOSE_PLAN && outcome === 'rejected'),
  );
}

/** With `review.approvePlan`, whoever takes an edict starts no work until the emperor has approved their plan. */
export function planApprovalHooks({ kernel, settings }: Court): Hooks {
  const tool: Tool<z.infer<typeof planSchema>> = {
    name: PROPOSE_PLAN,
    description: 'Show the user your plan and wait for their approval.',
    schema: planSchema,
    risk: 'low',
    changing: false,
    run(_args, { memorial, call }) {
      kernel.record(memorial, 'plan_approved', { call: call.id });
      return 'The user approved the plan. Carry it out.';
    },
  };
  kernel.addTool(tool);
  const plans = ({ memorial, assignment }: Place): boolean =>
    settings.current.review.approvePlan && assignment.id === memorial.root;
  const awaitsApproval = (place: Place): boolean => plans(place) && !place.memorial.review?.planApproved;

  return {
    name: 'plan approval',
    role: (role, place) =>
      plans(place)
        ? { ...role, instructions: `${role.instructions}\n${PLAN_FIRST}`, tools: [...role.tools, PROPOSE_PLAN] }
        : role,
    // The setting may be turned on after an assignment's tools were fixed.
    intercept: (place) => (place.call.name === PROPOSE_PLAN && plans(place) ? (tool as Tool) : undefined),
    screen(screening) {
      if (screening.call.name === PROPOSE_PLAN) {
        const preview = { kind: 'text' as const, text: planSchema.parse(screening.args).plan };
        return { action: 'ask', reason: fact('planFirst'), preview };
      }
      return awaitsApproval(screening) && isWork(screening) ? { action: 'block', reason: PLAN_FIRST } : undefined;
    },
    reviews(place) {
      if (!awaitsApproval(place) || !wasTurnedDown(place.assignment, roundStart(place.memorial))) return false;
      kernel.close(place, 'done');
      kernel.finish(place.memorial, { status: 'rejected', issues: [fact('planRejected')] });
      return true;
    },
  };
}
