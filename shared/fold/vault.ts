import { assignmentOf } from '../memorial.ts';
import { memoryHref } from '../vault.ts';
import { addNote, type Reducers } from './steps.ts';

/** Memories by id, each with its `editedAt` or 0. */
export type Versions = Record<string, number>;

export interface VaultState {
  /** Every memory that has been in the memorial, in the earliest version that was. */
  drewOn: Versions;
  /** What each assignment takes to be in force. */
  given: Record<string, Versions>;
  saved?: boolean;
  /** It was given words that the emperor does not vouch for. */
  foreign?: boolean;
}

export const vaultReducers: Reducers = {
  memories_used(memorial, event) {
    const { assignment, use, memories } = event.payload;
    addNote(assignmentOf(memorial, assignment), event, {
      topic: use === 'saved' ? 'memory_saved' : 'memories',
      text: memories.map(({ text }, i) => `${i + 1}. ${text}`).join('\n'),
      links: memories.map(({ id }, i) => ({ label: `${i + 1}`, href: memoryHref(id) })),
    });
    memorial.vault ??= { drewOn: {}, given: {} };
    const { vault } = memorial;
    vault.given[assignment] ??= {};
    for (const { id, editedAt = 0, foreign } of memories) {
      vault.drewOn[id] ??= editedAt;
      vault.given[assignment][id] ??= editedAt;
      if (foreign) vault.foreign = true;
    }
    if (use === 'saved') vault.saved = true;
  },

  memories_changed(memorial, { payload }) {
    for (const id of payload.ids) delete memorial.vault?.given[payload.assignment]?.[id];
    // They may hold the old fact in any words. The steps themselves are condensed again if they do not fit.
    assignmentOf(memorial, payload.assignment).compaction = undefined;
  },
};
