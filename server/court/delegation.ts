import { z } from 'zod';
import type { Memorial } from '../../shared/memorial.ts';
import { CLERK } from '../../shared/officials.ts';
import { tierOf } from '../../shared/review.ts';
import type { Settings } from '../../shared/settings/index.ts';
import type { Court } from '../court.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { Hooks, Place, Ruling, Screening, Tool } from '../kernel/ports.ts';

const EVERYONE = '*';
/** A clerk is the lowest tier, and a censor who gave out work would have to judge it. */
const DEFAULT_MATRIX: Settings['delegation'] = { [CLERK]: [], censor: [] };

const PROPOSE_PLAN = 'propose_plan';
const PLAN_FIRST = `Before any work starts the user must approve your plan: call ${PROPOSE_PLAN} first, on its own.`;

function mayDelegateTo(from: string, { delegation }: Settings): string[] {
  const rowIn = (matrix: Settings['delegation'], id: string): string[] | undefined =>
    Object.hasOwn(matrix, id) ? matrix[id] : undefined;
  return rowIn(delegation, from) ?? rowIn(DEFAULT_MATRIX, from) ?? rowIn(delegation, EVERYONE) ?? [EVERYONE];
}

function substituteFor(official: string, review: Memorial['review']): string | undefined {
  if (!review || !Object.hasOwn(review.substitutes, official)) return undefined;
  const substitute = review.substitutes[official] as string;
  return substituteFor(substitute, review) ?? substitute;
}

function objectionTo({ memorial, assignment, args }: Screening, settings: Settings): string | undefined {
  const { official, criteria } = args as { official: string; criteria?: string };
  const allowed = mayDelegateTo(assignment.official, settings);
  if (!allowed.includes(EVERYONE) && !allowed.includes(official)) {
    const others = allowed.length > 0 ? `You may delegate to: ${allowed.join(', ')}.` : 'Do the work yourself.';
    return `${assignment.official} may not delegate to ${official}. ${others}`;
  }
  const substitute = substituteFor(official, memorial.review);
  if (substitute) return `${official} has been replaced on this edict. Delegate to ${substitute} instead.`;
  if (tierOf(memorial) === 'simple' || criteria?.trim()) return undefined;
  return `On a ${tierOf(memorial)} edict every delegation needs "criteria": what the result must satisfy. Send the call again with them, and with a "check" command if one can test the result.`;
}

function planTool(kernel: Kernel): Tool<{ plan: string }> {
  return {
    name: PROPOSE_PLAN,
    description: 'Show the user your plan and wait for their approval.',
    schema: z.object({ plan: z.string().trim().min(1).describe('Each part, who does it, and how it is checked') }),
    risk: 'low',
    changing: false,
    run(_args, { memorial, call }) {
      kernel.record(memorial, 'plan_approved', { call: call.id });
      return 'The user approved the plan. Carry it out.';
    },
  };
}

/** Who may give work to whom, on what terms, and from when. */
export function delegationHooks({ kernel, settings }: Court): Hooks {
  const plan = planTool(kernel);
  kernel.addTool(plan);
  const plans = ({ memorial, assignment }: Place): boolean =>
    settings.current.review.approvePlan && assignment.id === memorial.root;

  function awaitPlan({ memorial, call, risk }: Screening): Ruling | undefined {
    if (memorial.review?.planApproved || (risk === 'low' && call.name !== 'delegate')) return undefined;
    return { action: 'block', reason: `${PLAN_FIRST} It takes one argument, "plan".` };
  }

  return {
    name: 'delegation',
    role: (role, place) =>
      plans(place)
        ? { ...role, instructions: `${role.instructions}\n${PLAN_FIRST}`, tools: [...role.tools, PROPOSE_PLAN] }
        : role,
    // The setting may be turned on after an assignment's tools were fixed.
    intercept: (place) => (place.call.name === PROPOSE_PLAN && plans(place) ? (plan as Tool) : undefined),
    screen(screening) {
      const { call, args } = screening;
      if (call.name === PROPOSE_PLAN) {
        const preview = { kind: 'text' as const, text: (args as { plan: string }).plan };
        return { action: 'ask', reason: 'No work starts until you approve the plan.', preview };
      }
      const reason = call.name === 'delegate' ? objectionTo(screening, settings.current) : undefined;
      return (plans(screening) && awaitPlan(screening)) || (reason ? { action: 'block', reason } : undefined);
    },
  };
}
