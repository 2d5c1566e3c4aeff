import type { Muster } from '../../shared/events/review.ts';
import { inEnglish } from '../../shared/facts/index.ts';
import type { Remark } from '../../shared/memorial.ts';
import { atLeast } from '../../shared/muster.ts';
import { CLERK } from '../../shared/officials.ts';
import { isGated, lastOrders, PURPOSES, tierOf } from '../../shared/review.ts';
import type { Court } from '../court.ts';
import type { Hooks, Place } from '../kernel/ports.ts';
import type { Classification } from '../officials/muster/classify.ts';
import { excerpt } from './gate/briefs.ts';
import type { Library } from './lessons/library.ts';
import type { Personnel, Request } from './personnel.ts';

const SCOUTED_LENGTH = 8000;

function teamMessage({ tier, team }: Muster): string {
  const ministers = team.filter(({ title, source, covers }) => !title && (source !== 'base' || covers.length > 0));
  const clerks = team.flatMap(({ title }) => title ?? []);
  const owners = ministers.map(({ official, covers }) =>
    covers.length > 0 ? `${official} (${covers.join(', ')})` : official,
  );
  return [
    `This edict is ${tier}. Give each delegation "criteria", and a "check" command where one can test the result.`,
    owners.length > 0 ? `Mustered for it: ${owners.join('; ')}.` : '',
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

type Orders = Remark & { text: string };

/** An edict that was followed up before its first turn is one request with its follow-ups. */
function unheardOrders({ memorial, assignment }: Place): Orders {
  const last = lastOrders(memorial);
  const orders = assignment.turn !== undefined ? [last] : memorial.conversation.filter(({ kind }) => kind === 'edict');
  return { ...last, text: orders.map(({ text }) => inEnglish(text)).join('\n') };
}

/** What an official is told before their first turn: the team, the scout's report, and what was learnt before. */
export function briefingHooks({ kernel, settings }: Court, personnel: Personnel, library: Library): Hooks {
  function announce(place: Place, words: Orders, muster: Muster): void {
    const { memorial, assignment } = place;
    // The edict may have been cancelled meanwhile.
    if (assignment.outcome) return;
    const payload = { ...muster, assignment: assignment.id, words: words.event };
    const { id } = kernel.record(memorial, 'team_mustered', payload, { source: 'personnel', parent: words.event });
    kernel.deliver(place, 'context', teamMessage(muster), { source: 'personnel', parent: id });
    const scouts = atLeast(muster.tier, settings.current.review.scoutFrom) && assignment.official !== 'historian';
    if (!scouts || !kernel.roleOf('historian')) return;
    const opening = { official: 'historian', brief: scoutBrief(words.text), parent: assignment.id };
    kernel.open(memorial, { ...opening, purpose: PURPOSES.scout }, { source: 'kernel', parent: id });
  }

  async function musterFor(place: Place, words: Orders, request: Request, sized: Classification): Promise<void> {
    const plan = await library.consult(place, words.text);
    announce(place, words, await personnel.muster(request, sized, plan));
  }

  function briefRoot(place: Place): Promise<void> | undefined {
    const { memorial } = place;
    const words = unheardOrders(place);
    if (memorial.review?.muster?.words === words.event) return undefined;
    const request = { ...memorial.edict, text: words.text };
    const sized = personnel.size(request);
    // A follow-up is mustered anew only if it is larger than what went before.
    if (!atLeast(tierOf(memorial), sized.tier)) return musterFor(place, words, request, sized);
    return library.open ? library.consult(place, words.text).then(() => undefined) : undefined;
  }

  return {
    name: 'briefing',
    prepare(place) {
      const { memorial, assignment } = place;
      if (assignment.id === memorial.root) return briefRoot(place);
      return isGated(assignment) && library.open ? library.advise(place) : undefined;
    },
  };
}
