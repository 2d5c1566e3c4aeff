import { ERASED } from '../erased.ts';
import { type Assignment, assignmentOf, chainOf, latestTurn, type Memorial } from '../memorial.ts';
import { memoryHref } from '../vault.ts';
import { seqOf, type Withholding } from '../withheld.ts';
import { addNote, type Reducers } from './steps.ts';

/** Memories by id, each with its `editedAt` or 0. */
export type Versions = Record<string, number>;

/** One version of a memory that an assignment got or saved. From `since` on, the memorial may repeat it. */
export interface Exposure {
  assignment: string;
  id: string;
  editedAt: number;
  since: number;
  /** The text, if the assignment saved it. */
  saved?: string;
  erased?: boolean;
}

export interface VaultState {
  /** Every memory that has been in the memorial, in the earliest version that was. */
  drewOn: Versions;
  /** What each assignment takes to be in force. */
  given: Record<string, Versions>;
  /** What models can still read of, in some words. */
  exposures: Record<string, Exposure>;
  withheld?: Withholding[];
  saved?: boolean;
  /** It was given words that the emperor does not vouch for. */
  foreign?: boolean;
}

/** The turns that wait for this assignment, and its own, will hold the memory in their results. */
function exposedSince(memorial: Memorial, assignment: Assignment, eventId: string): number {
  const waiting = chainOf(memorial, assignment)
    .flatMap((one) => latestTurn(one) ?? [])
    .filter(({ calls }) => calls.some(({ status }) => status !== 'finished'));
  return Math.min(seqOf(eventId), ...waiting.map(({ event }) => seqOf(event)));
}

export const vaultReducers: Reducers = {
  memories_used(memorial, event) {
    const { assignment, use, memories } = event.payload;
    addNote(assignmentOf(memorial, assignment), event, {
      topic: use === 'saved' ? 'memory_saved' : 'memories',
      text: memories.map(({ text }, i) => `${i + 1}. ${text}`).join('\n'),
      links: memories.map(({ id }, i) => ({ label: `${i + 1}`, href: memoryHref(id) })),
    });
    memorial.vault ??= { drewOn: {}, given: {}, exposures: {} };
    const { vault } = memorial;
    vault.given[assignment] ??= {};
    const since = exposedSince(memorial, assignmentOf(memorial, assignment), event.id);
    for (const { id, text, editedAt = 0, foreign } of memories) {
      const [saved, erased] = [use === 'saved' ? text : undefined, text.includes(ERASED)];
      vault.exposures[`${assignment} ${id} ${editedAt}`] ??= { assignment, id, editedAt, since, saved, erased };
      vault.drewOn[id] ??= editedAt;
      vault.given[assignment][id] ??= editedAt;
      if (foreign) vault.foreign = true;
    }
    if (use === 'saved') vault.saved = true;
  },

  memories_withheld({ vault, assignments }, { id: eventId, payload: { ids } }) {
    if (!vault) return;
    const withdrawn = Object.values(vault.exposures).filter(({ id }) => ids.includes(id));
    const to = seqOf(eventId);
    const from = Math.min(to, ...withdrawn.map(({ since }) => since));
    const texts = withdrawn.flatMap(({ saved }) => saved ?? []);
    vault.withheld = [...(vault.withheld ?? []), { from, to, memories: ids, texts }];
    for (const [key, { id, since, saved }] of Object.entries(vault.exposures))
      if (ids.includes(id) || (since >= from && saved === undefined)) delete vault.exposures[key];
    for (const assignment of Object.values(assignments)) assignment.sentBack = undefined;
  },

  memories_changed(memorial, { payload }) {
    for (const id of payload.ids) delete memorial.vault?.given[payload.assignment]?.[id];
    // They may hold the old fact in any words. The steps themselves are condensed again if they do not fit.
    assignmentOf(memorial, payload.assignment).compaction = undefined;
  },
};
