import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Shape } from '../../../shared/answers/index.ts';

/** A return after this long is a new visit. */
const AWAY_MS = 30 * 60_000;
const PRESENCE_MS = 60_000;
const READ_KEPT = 500;
const STORAGE_KEY = 'vermilion-visits';

export type Ending = Shape<'Endings'>['ended'][number];

/** What this browser has been told. Only `presentAt` is by its own clock: the other times are the court's. */
interface Visits {
  /** The audience tells what came after this. Absent on a first visit. */
  since?: number;
  /** Up to when the audience has been seen. The next visit begins there, so nothing passes untold. */
  heard?: number;
  /** By memorial, up to when its outcome has been seen. */
  read: Record<string, number>;
  presentAt?: number;
}

export const useVisits = create<Visits>()(persist((): Visits => ({ read: {} }), { name: STORAGE_KEY, version: 1 }));

export function markRead(id: string, at: number): void {
  useVisits.setState(({ read: { [id]: _before, ...others } }) => ({
    read: Object.fromEntries([...Object.entries(others).slice(-READ_KEPT), [id, at]]),
  }));
}

export const isUnread = ({ id, endedAt }: Ending, read: Visits['read']): boolean => endedAt > (read[id] ?? 0);

/** Notes that the user is here, and says whether they have just come back. */
function attend(): boolean {
  if (document.hidden) return false;
  const { presentAt = Date.now(), heard, since } = useVisits.getState();
  const returned = Date.now() - presentAt > AWAY_MS;
  useVisits.setState({ presentAt: Date.now(), since: returned ? (heard ?? since) : since });
  return returned;
}

/** Whether this load of the page began a visit. */
export const hasReturned: boolean = attend();

setInterval(attend, PRESENCE_MS);
document.addEventListener('visibilitychange', attend);
addEventListener('storage', ({ key }) => key === STORAGE_KEY && useVisits.persist.rehydrate());
