import { roundStart } from '../../shared/inspect.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { CLERK } from '../../shared/officials.ts';
import { lastJudgement } from '../../shared/review.ts';
import type { Settings } from '../../shared/settings/index.ts';
import type { Court } from '../court.ts';
import type { Hooks, Screening } from '../kernel/ports.ts';

const EVERYONE = '*';
/** A clerk is the lowest tier, and a censor who gave out work would have to judge it. */
const DEFAULT_MATRIX: Settings['delegation'] = { [CLERK]: [], censor: [] };
/** A task that fails every round may be given once more, as to a substitute. Then it is for the emperor. */
const MOST_HANDS = 2;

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

function isHopeless(task: string, memorial: Memorial): boolean {
  if (!memorial.review) return false;
  const failures = Object.values(memorial.assignments)
    .filter(
      (part) => part.brief === task && part.outcome === 'failed' && lastJudgement(memorial, part)?.outcome === 'failed',
    )
    .filter(({ openedAt }) => openedAt >= roundStart(memorial));
  return failures.length >= MOST_HANDS;
}

function objectionTo({ memorial, assignment, args }: Screening, settings: Settings): string | undefined {
  const { official, task } = args as { official: string; task?: string };
  const allowed = mayDelegateTo(assignment.official, settings);
  if (!allowed.includes(EVERYONE) && !allowed.includes(official)) {
    const others = allowed.length > 0 ? `You may delegate to: ${allowed.join(', ')}.` : 'Do the work yourself.';
    return `${assignment.official} may not delegate to ${official}. ${others}`;
  }
  if (task && isHopeless(task, memorial))
    return 'This task has twice failed every round of review. Tell the user what stands in the way.';
  const substitute = substituteFor(official, memorial.review);
  return substitute && `${official} has been replaced on this edict. Delegate to ${substitute} instead.`;
}

/** Who may give work to whom, and on what terms. */
export function delegationHooks({ settings }: Court): Hooks {
  return {
    name: 'delegation',
    screen(screening) {
      const reason = ['delegate', 'hand_over'].includes(screening.call.name)
        ? objectionTo(screening, settings.current)
        : undefined;
      return reason ? { action: 'block', reason } : undefined;
    },
  };
}
