import type { CourtEvent } from '../../shared/events/index.ts';
import { callOf, type Memorial, ownerOf } from '../../shared/memorial.ts';
import { figureId } from '../../shared/presence.ts';
import { PURPOSES } from '../../shared/review.ts';
import type { MarkName, SignName } from '../art/signs.ts';
import { type Conduct, conductWith } from './conduct.ts';

/** A mark that flies from one figure to another or, without `from`, is stamped on one. */
export interface Errand {
  mark: MarkName | SignName;
  /** The work for which the mark is a receipt. */
  chore?: Conduct;
  from?: string;
  to: string;
}

/** What an event sends across the stage. */
export function errandsOf(event: CourtEvent, memorial: Memorial | undefined): Errand[] {
  if (!memorial) return [];
  const holder = (id: string | undefined): string => {
    const assignment = memorial.assignments[id ?? ''];
    return assignment ? figureId(memorial, assignment) : 'emperor';
  };
  const superior = (id: string): string => holder(memorial.assignments[id]?.parent);

  switch (event.type) {
    case 'assignment_opened': {
      // A specialist has no figure until now, so the tally of their `team_adjusted` finds nobody.
      if (event.payload.purpose === PURPOSES.aid)
        return [{ mark: 'tally', from: 'personnel', to: holder(event.payload.assignment) }];
      const { handedBy, assignment } = event.payload;
      if (handedBy)
        return [{ mark: 'handedEdict', from: holder(ownerOf(memorial, handedBy).id), to: holder(assignment) }];
      const from = superior(event.payload.assignment);
      return [{ mark: from === 'emperor' ? 'edict' : 'scroll', from, to: holder(event.payload.assignment) }];
    }
    case 'assignment_finished': {
      const { assignment, outcome } = event.payload;
      const reports = outcome === 'done' && !memorial.assignments[assignment]?.successor;
      return reports ? [{ mark: 'scroll', from: holder(assignment), to: superior(assignment) }] : [];
    }
    case 'message_delivered': {
      const { assignment, kind } = event.payload;
      const from = event.source === 'kernel' ? superior(assignment) : event.source;
      return kind === 'rework' ? [{ mark: 'rework', from, to: holder(assignment) }] : [];
    }
    case 'guidance_given':
      return event.payload.assignments.map((id) => ({ mark: 'edict', from: 'emperor', to: holder(id) }));
    case 'approval_decided': {
      const { call, decision } = event.payload;
      const approved = callOf(memorial, call).drafted ? 'sealed' : 'approved';
      return [{ mark: decision === 'approve' ? approved : 'rejected', to: holder(ownerOf(memorial, call).id) }];
    }
    case 'draft_sealed': {
      const { call } = event.payload;
      // One that had to wait was carried up on foot.
      if (callOf(memorial, call).approval) return [];
      return [{ mark: 'draft', from: holder(ownerOf(memorial, call).id), to: 'emperor' }];
    }
    case 'team_mustered':
      return event.payload.team.map(({ official }) => ({ mark: 'tally', from: 'personnel', to: official }));
    case 'team_adjusted': {
      const { action, member } = event.payload;
      const [from, to] = action === 'release' ? [member.official, 'personnel'] : ['personnel', member.official];
      return [{ mark: 'tally', from, to }];
    }
    case 'gate_judged': {
      const { assignment, outcome } = event.payload;
      return outcome === 'unjudged'
        ? []
        : [{ mark: outcome === 'passed' ? 'approved' : 'rejected', to: holder(assignment) }];
    }
    case 'tool_finished': {
      const { name, startedAt } = callOf(memorial, event.payload.call);
      const chore = conductWith(name);
      if (startedAt === undefined || !chore.sign) return [];
      return [{ mark: chore.sign, chore, to: holder(ownerOf(memorial, event.payload.call).id) }];
    }
    default:
      return [];
  }
}
