import type { Tier } from '../../shared/events/core.ts';
import type { Muster } from '../../shared/events/review.ts';
import { inEnglish } from '../../shared/facts/index.ts';
import { assignmentOf, latestTurn, type Memorial } from '../../shared/memorial.ts';
import { atLeast, TIERS } from '../../shared/muster.ts';
import { CLERK } from '../../shared/officials.ts';
import { isGated, lastOrders, PURPOSES } from '../../shared/review.ts';
import { excerpt } from '../../shared/summary.ts';
import type { Court } from '../court.ts';
import type { Hooks, Place } from '../kernel/ports.ts';
import type { Library } from './lessons/library.ts';
import type { Personnel, Sizing } from './personnel.ts';

const SCOUTED_LENGTH = 8000;
const SIZING_TOOLS = ['hand_over', 'delegate', 'plan'];

function teamMessage({ tier, team }: Muster): string {
  const ministers = team.filter(({ title, source, covers }) => !title && (source !== 'base' || covers.length > 0));
  const clerks = team.flatMap(({ title }) => title ?? []);
  const owners = ministers.map(({ official, covers }) =>
    covers.length > 0 ? `${official} (${covers.join(', ')})` : official,
  );
  return [
    `This edict is ${tier}, so its work is reviewed. Give a delegation a "check" command where one can test the result.`,
    owners.length > 0 ? `Its wording points to: ${owners.join('; ')}.` : '',
    clerks.length > 0
      ? `A minister may split a large part among ${CLERK}s, with the titles: ${clerks.join(', ')}.`
      : '',
  ]
    .filter(Boolean)
    .join('\n');
}

function scoutBrief(request: string): string {
  return `Scout for this request, and do none of its work.\nLook through the workspace and the vault, then report briefly what exists, the conventions and test commands, and what a plan must allow for.\n\n## Request\n${excerpt(request, SCOUTED_LENGTH)}`;
}

/** What the emperor has ordered since the last reply. */
function openOrders({ conversation }: Memorial): string {
  const since = conversation.findLastIndex(({ kind }) => kind === 'reply');
  const orders = conversation.filter(({ kind }, index) => kind === 'edict' && index > since);
  return orders.map(({ text }) => inEnglish(text)).join('\n');
}

/** The size that the holder of the edict gives in the calls of the turn at hand. */
function statedSize({ assignment }: Place): Tier | undefined {
  const calls = assignment.openCalls.length > 0 ? (latestTurn(assignment)?.calls ?? []) : [];
  return calls
    .filter(({ name }) => SIZING_TOOLS.includes(name))
    .map(({ args }) => TIERS.find((tier) => tier === (args as { size?: unknown } | null)?.size))
    .find((size) => size !== undefined && size !== 'simple');
}

/** Has each edict and follow-up sized by whoever holds it, unless the emperor has given its size, and musters its team. */
export function sizingHooks({ kernel, settings }: Court, personnel: Personnel, library: Library): Hooks {
  /** The emperor's size is for the edict itself, which lasts until its first reply. */
  const givenSize = (memorial: Memorial): Sizing | undefined =>
    memorial.conversation.some(({ kind }) => kind === 'reply') ? undefined : personnel.given(memorial.edict.tier);

  function muster({ memorial, assignment }: Place, sizing: Sizing): { team: Muster; event: string } {
    const request = { text: openOrders(memorial), workspace: memorial.edict.workspace };
    const team = personnel.muster(request, sizing, memorial.review?.offer?.officials);
    const words = lastOrders(memorial).event;
    const payload = { ...team, assignment: assignment.id, words };
    return {
      team,
      event: kernel.record(memorial, 'team_mustered', payload, { source: 'personnel', parent: words }).id,
    };
  }

  /** Only a size that is known before the first call leaves time to scout. */
  function musterAhead(place: Place): void {
    const { memorial, assignment } = place;
    const given = givenSize(memorial);
    // The edict may have been cancelled meanwhile.
    if (!given || given.tier === 'simple' || memorial.review?.sized || assignment.outcome) return;
    const { team, event } = muster(place, given);
    kernel.deliver(place, 'context', teamMessage(team), { source: 'personnel', parent: event });
    const scouts = atLeast(given.tier, settings.current.review.scoutFrom) && assignment.official !== 'historian';
    if (!scouts || !kernel.roleOf('historian')) return;
    const opening = { official: 'historian', brief: scoutBrief(openOrders(memorial)), parent: assignment.id };
    kernel.open(memorial, { ...opening, purpose: PURPOSES.scout }, { source: 'kernel', parent: event });
  }

  return {
    name: 'muster',
    prepare(place) {
      const { memorial, assignment } = place;
      if (assignment.id !== memorial.root) {
        const reviewed = isGated(assignment) || (assignment.call && memorial.review?.sized);
        return reviewed && library.open ? library.advise(place) : undefined;
      }
      if (!library.open) return void musterAhead(place);
      return library.consult(place, openOrders(memorial)).then(() => musterAhead(place));
    },
    drive(memorial) {
      if (!memorial.root || memorial.review?.sized) return;
      const place = { memorial, assignment: assignmentOf(memorial, memorial.root) };
      const tier = statedSize(place);
      if (tier && !givenSize(memorial)) muster(place, { tier, by: place.assignment.official, override: false });
    },
  };
}
