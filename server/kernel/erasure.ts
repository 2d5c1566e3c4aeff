import { eraser, rewriteText } from '../../shared/events/erase.ts';
import { foldAll } from '../../shared/fold/index.ts';
import { assignmentOf, callOf, type Memorial } from '../../shared/memorial.ts';
import { digestOf } from '../journal/chain.ts';
import type { Kernel } from './kernel.ts';

const BY_EMPEROR = { source: 'emperor' };

/** Removes whole payloads of court events from the database files. */
export function eraseEvents(kernel: Kernel, seqs: number[]): void {
  const payloads = new Map(seqs.map((seq) => [seq, null]));
  kernel.writer.commitErasure(() => kernel.record(null, 'events_erased', { seqs }, BY_EMPEROR), { payloads });
}

/** Work under way holds on to its memorial, assignment and call, so those objects stay and take the replay's fields. */
function adopt(kernel: Kernel, replay: Memorial): void {
  const held = kernel.live.get(replay.id) ?? kernel.recent.get(replay.id);
  if (!held) return;
  for (const [id, assignment] of Object.entries(replay.assignments)) {
    for (const calls of assignment.steps.map((step) => ('calls' in step ? step.calls : []))) {
      for (const [index, call] of calls.entries()) calls[index] = Object.assign(callOf(held, call.id), call);
    }
    replay.assignments[id] = Object.assign(assignmentOf(held, id), assignment);
    kernel.desks.get(assignmentOf(held, id))?.forgetContext();
  }
  Object.assign(held, replay);
}

/** Takes these texts out of a memorial's events, and folds it again from what is left. */
export function redactMemorial(kernel: Kernel, edictId: string, texts: string[]): void {
  const erase = eraser(texts);
  kernel.writer.flush();
  const payloads = new Map<number, string>();
  const events = kernel.journal.eventsOf(edictId).map((before) => {
    const after = rewriteText(before, erase);
    const payload = JSON.stringify(after.payload);
    if (payload !== JSON.stringify(before.payload)) payloads.set(after.seq, payload);
    return after;
  });
  if (payloads.size === 0) return;
  const replay = foldAll(events) as Memorial;
  const redacted = Object.fromEntries([...payloads].map(([seq, payload]) => [seq, digestOf(payload)]));
  kernel.writer.commitErasure(
    () => kernel.record(null, 'events_erased', { redacted, redactedIn: [edictId] }, BY_EMPEROR),
    { payloads, replay },
    () => adopt(kernel, replay),
  );
}

export function eraseMemorial(kernel: Kernel, { id: edictId, spending }: Memorial): void {
  kernel.writer.commitErasure(
    () => kernel.record(null, 'events_erased', { edictId, spending }, BY_EMPEROR),
    { edictId },
    () => kernel.recent.delete(edictId),
  );
}
