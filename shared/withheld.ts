import type { Memorial } from './memorial.ts';

/** A stretch of a memorial in which its officials had a memory that has been withdrawn since. */
export interface Withholding {
  /** The `seq` of its first and of its last event. */
  from: number;
  to: number;
  memories: string[];
  /** Those of them that the memorial saved, as it spelled them out just before. */
  texts: string[];
}

export const seqOf = (eventId: string): number => Number(eventId.slice(1));

/** Whether what began with this event may hold a withdrawn memory in any words. No model is shown it again. */
export function isWithheld({ vault }: Memorial, eventId: string): boolean {
  return vault?.withheld?.some(({ from, to }) => seqOf(eventId) >= from && seqOf(eventId) <= to) ?? false;
}
