import type { Shape } from '../answers/index.ts';
import type { CourtEvent } from '../events/index.ts';
import { nextState } from '../statechart.ts';

/** What holds for the whole court, beside its memorials. */
export type Session = Shape<'Session'>;

export const FIRST_SESSION: Session = { open: true, resting: {} };

export const SESSION_EVENTS = ['court_opened', 'court_adjourned', 'official_slept', 'official_woke'] as const;

/** Returns `session` itself for an event that leaves it as it is. */
export function foldSession(session: Session, event: CourtEvent): Session {
  switch (event.type) {
    case 'court_opened':
    case 'court_adjourned':
      return { ...session, open: event.type === 'court_opened' };
    case 'official_slept':
    case 'official_woke': {
      const { official } = event.payload;
      const before = session.resting[official]?.state ?? 'IDLE';
      const state = nextState(before, event.type === 'official_slept' ? 'sleep' : 'wake');
      return { ...session, resting: { ...session.resting, [official]: { state, since: event.at } } };
    }
    default:
      return session;
  }
}
