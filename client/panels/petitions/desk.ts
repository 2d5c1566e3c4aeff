import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { WaitingApproval, WaitingQuestion } from '../../../shared/petitions.ts';
import { courtStore } from '../../store/court.ts';
import type { Edits } from './edits.ts';

export type Petition = WaitingApproval | WaitingQuestion;

/** What the emperor has typed into a petition: an answer or a reason, and edits to a call. */
interface Draft {
  text: string;
  edits?: Edits;
}

interface Desk {
  /** By petition. They outlive putting it off, turning to another and a reload. */
  drafts: Record<string, Draft>;
  /** The petition on top. */
  shown?: string;
  /** Petitions put off for later. A new one opens the dialog again. */
  putOff: string[];
  /** The user asked for the dialog, which then takes the focus even from a text box. */
  summoned: boolean;
}

export const useDesk = create<Desk>()(
  persist((): Desk => ({ drafts: {}, putOff: [], summoned: false }), {
    name: 'vermilion-petitions',
    storage: createJSONStorage(() => sessionStorage),
    partialize: ({ drafts }) => ({ drafts }),
  }),
);

export function useDraft(id: string): [Draft, (change: Partial<Draft>) => void] {
  const draft = useDesk(({ drafts }) => drafts[id]) ?? { text: '' };
  return [
    draft,
    (change) => useDesk.setState(({ drafts }) => ({ drafts: { ...drafts, [id]: { ...draft, ...change } } })),
  ];
}

export function waitingPetitions(): Petition[] {
  const { approvals, questions } = courtStore.getState();
  return [...approvals, ...questions].sort((a, b) => a.at - b.at);
}

/** Opens the dialog, at the petition of that assignment, or of that very call, if one is given. */
export function showPetition(of?: { edictId: string; assignment: string; call?: string }): void {
  const waiting = waitingPetitions();
  if (waiting.length === 0) return;
  const wanted = waiting.find(
    ({ edictId, assignment, call }) =>
      edictId === of?.edictId && assignment === of.assignment && call === (of.call ?? call),
  );
  useDesk.setState(({ shown }) => ({ shown: wanted?.id ?? shown, putOff: [], summoned: true }));
}

export function putOff(): void {
  useDesk.setState({ shown: undefined, putOff: waitingPetitions().map(({ id }) => id) });
}
