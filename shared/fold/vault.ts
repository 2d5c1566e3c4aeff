import { assignmentOf } from '../memorial.ts';
import { memoryHref } from '../vault.ts';
import { addNote, type Reducers } from './steps.ts';

export const vaultReducers: Reducers = {
  memories_used(memorial, event) {
    const { assignment, use, memories } = event.payload;
    addNote(assignmentOf(memorial, assignment), event, {
      topic: use === 'saved' ? 'memory_saved' : 'memories',
      text: memories.map(({ text }, i) => `${i + 1}. ${text}`).join('\n'),
      links: memories.map(({ id }, i) => ({ label: `${i + 1}`, href: memoryHref(id) })),
    });
  },
};
