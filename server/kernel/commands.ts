import { randomInt } from 'node:crypto';
import { spentBudget } from '../../shared/budget.ts';
import type { Decide, Guide } from '../../shared/commands.ts';
import type { Edict, Priority } from '../../shared/events/core.ts';
import type { CourtEvent } from '../../shared/events/index.ts';
import { fact } from '../../shared/facts/index.ts';
import { type Assignment, assignmentOf, callOf, isLive, LATE, type Memorial, ownerOf } from '../../shared/memorial.ts';
import { CLERK } from '../../shared/officials.ts';
import { waitingQuestions } from '../../shared/petitions.ts';
import { CourtError, parseInput } from '../errors.ts';
import { recover } from './advance.ts';
import { repetitions } from './breakers.ts';
import { toolFor } from './door.ts';
import { eraseMemorial } from './erasure.ts';
import { historyUpTo } from './fork.ts';
import type { Kernel } from './kernel.ts';
import type { CallPlace } from './ports.ts';
import { LOOP_LIMIT } from './tuning.ts';
import { unfinishedParts } from './unfinished.ts';

const BY_EMPEROR = { source: 'emperor' };
const RETRY_NUDGE = 'The emperor asks you to try again, in another way.';

/** Ordered by time, which keeps the journal's index growing at one end. */
function newEdictId(): string {
  return (
    Date.now().toString(36) +
    randomInt(36 ** 5)
      .toString(36)
      .padStart(5, '0')
  );
}

function findAssignment(memorial: Memorial, id: string): Assignment {
  if (!Object.hasOwn(memorial.assignments, id)) throw new CourtError('not_found', fact('noAssignment', { id }));
  return assignmentOf(memorial, id);
}

/** What the emperor can do. Each throws `CourtError` or records its events; await `kernel.durable()` before acknowledging. */
export class Commands {
  constructor(private readonly kernel: Kernel) {}

  async issue(edict: Edict): Promise<Memorial> {
    const { kernel } = this;
    if (edict.official !== undefined && (edict.official === CLERK || !kernel.ports.role(edict.official))) {
      throw new CourtError('bad_input', fact('noOfficial', { id: edict.official }));
    }
    const admitted = await Promise.all(kernel.hooks.of('admit').map((admit) => admit(edict)));
    kernel.writer.refuseIfFaulty();
    const memorial = kernel.begin(newEdictId(), edict);
    kernel.guard(memorial, () => {
      for (const record of admitted) record?.(memorial);
    });
    return memorial;
  }

  /** A new memorial that holds everything before the given event, and goes on from there. */
  fork(id: string, eventId: string, guidance?: string): Memorial {
    const { kernel } = this;
    this.find(id);
    kernel.writer.flush();
    const events = kernel.journal
      .eventsOf(id)
      .flatMap((event) =>
        event.type === 'history_inherited' ? [...(event.payload.events as CourtEvent[]), event] : event,
      );
    const index = events.findIndex((event) => event.id === eventId);
    if (index < 0) throw new CourtError('not_found', fact('noEventHere', { id: eventId }));
    const past = historyUpTo(events, index);

    // As it was issued: what follow-ups attached comes with them, if they are inherited.
    const { channel: _channel, ...edict } = (events[0] as CourtEvent).payload as Edict;
    const memorial = kernel.begin(newEdictId(), { ...edict, origin: { edictId: id, eventId } });
    kernel.record(memorial, 'history_inherited', { events: past }, BY_EMPEROR);
    recover(kernel, memorial);
    if (guidance !== undefined) {
      const told = memorial.open.length > 0 || !memorial.root ? memorial.open : [memorial.root];
      kernel.record(memorial, 'guidance_given', { text: guidance, assignments: [...told] }, BY_EMPEROR);
    }
    return memorial;
  }

  followUp(id: string, text: string, attachments?: string[]): void {
    this.kernel.record(this.find(id), 'edict_followed_up', { text, attachments }, BY_EMPEROR);
  }

  /** Where it is meant for one official alone, who has asked a question, it is taken as the answer. */
  guide(id: string, { text, official, assignment }: Guide): void {
    const memorial = this.findLive(id);
    if (memorial.endedAs) return void this.followUp(id, text);
    const working = memorial.open.filter((open) => assignmentOf(memorial, open).purpose !== LATE);
    // Whoever took the edict may have answered, while late changes keep it from ending.
    const told = (working.length === 0 && memorial.root ? [memorial.root] : working).filter(
      (open) =>
        (assignment ?? open) === open && (official === undefined || assignmentOf(memorial, open).official === official),
    );
    if (told.length === 0 && (official ?? assignment)) {
      throw new CourtError('conflict', fact('notAtWork', { official: official ?? assignment }));
    }
    const alone = told.length === 1 || official !== undefined;
    const question = alone && waitingQuestions([memorial]).find((asked) => told.includes(asked.assignment));
    if (question) this.kernel.record(memorial, 'question_answered', { call: question.call, answer: text }, BY_EMPEROR);
    else this.kernel.record(memorial, 'guidance_given', { text, assignments: told }, BY_EMPEROR);
  }

  /** Calls under way finish; nothing new starts. */
  pause(id: string): void {
    const memorial = this.findLive(id);
    if (memorial.status !== 'paused') this.kernel.record(memorial, 'edict_paused', { by: 'emperor' }, BY_EMPEROR);
  }

  resume(id: string): void {
    const memorial = this.findLive(id);
    if (memorial.status !== 'paused') return;
    const raised = memorial.pause?.by === 'budget' && !spentBudget(memorial, this.kernel.ports.limits().budget);
    this.kernel.record(memorial, 'edict_resumed', raised ? { raised } : {}, BY_EMPEROR);
  }

  cancel(id: string): void {
    if (this.find(id).status !== 'cancelled') this.kernel.finish(this.findLive(id), { status: 'cancelled' });
  }

  /** Ends one assignment. Whoever waits for it is told, and goes on. */
  stop(id: string, assignmentId: string): void {
    const memorial = this.findLive(id);
    this.kernel.close(
      { memorial, assignment: findAssignment(memorial, assignmentId) },
      'stopped',
      fact('stoppedByEmperor'),
    );
  }

  retry(id: string, assignmentId?: string): void {
    const memorial = this.find(id);
    const unfinished = ({ outcome, purpose }: Assignment): boolean =>
      purpose !== LATE && (outcome === 'failed' || outcome === 'stopped');
    const all = Object.values(memorial.assignments);
    const chosen = assignmentId
      ? [findAssignment(memorial, assignmentId)]
      : [...all.filter(({ parent }) => !parent), ...unfinishedParts(memorial)];
    const again = chosen.filter(unfinished);
    if (again.length === 0) throw new CourtError('conflict', fact('nothingFailed'));
    for (const assignment of again) {
      this.kernel.record(memorial, 'assignment_retried', { assignment: assignment.id }, BY_EMPEROR);
      // Or it would be stopped as the same loop before its model was asked.
      if (repetitions(assignment) >= LOOP_LIMIT) this.kernel.deliver({ memorial, assignment }, 'nudge', RETRY_NUDGE);
    }
  }

  prioritise(id: string, priority: Priority): void {
    this.kernel.record(this.findLive(id), 'priority_changed', { priority }, BY_EMPEROR);
  }

  decide(approvalId: string, { decision, reason, args }: Decide): void {
    const place = this.findPetition(approvalId, 'approval_request');
    const { memorial, call } = place;
    if (call.status !== 'needs_approval' || call.approval?.id !== approvalId) {
      throw new CourtError('conflict', fact('alreadyDecided'));
    }
    const edited = decision === 'approve' ? args : undefined;
    if (edited && call.drafted) throw new CourtError('bad_input', fact('draftNotEditable'));
    const tool = edited && toolFor(this.kernel, place);
    if (tool) parseInput(tool.schema, edited);
    this.kernel.record(
      memorial,
      'approval_decided',
      { call: call.id, decision, reason: reason || undefined, args: edited },
      BY_EMPEROR,
    );
  }

  answer(questionId: string, answer: string): void {
    const { memorial, call } = this.findPetition(questionId, 'question_asked');
    if (call.status !== 'asking') throw new CourtError('conflict', fact('alreadyAnswered'));
    this.kernel.record(memorial, 'question_answered', { call: call.id, answer }, BY_EMPEROR);
  }

  /** While the court is adjourned, running edicts finish and new ones wait. */
  setCourtOpen(open: boolean): void {
    const { kernel } = this;
    kernel.writer.refuseIfFaulty();
    if (kernel.session.open === open) return;
    kernel.record(null, open ? 'court_opened' : 'court_adjourned', {}, BY_EMPEROR);
    for (const memorial of kernel.live.values()) kernel.touch(memorial);
  }

  erase(id: string): void {
    eraseMemorial(this.kernel, this.erasable(id));
  }

  /** Throws for a memorial that cannot be erased now. */
  erasable(id: string): Memorial {
    const memorial = this.find(id);
    if (isLive(memorial.status)) throw new CourtError('conflict', fact('notFinished'));
    for (const release of this.kernel.hooks.of('release')) release(memorial);
    return memorial;
  }

  private find(id: string): Memorial {
    this.kernel.writer.refuseIfFaulty();
    return this.kernel.require(id);
  }

  private findLive(id: string): Memorial {
    const memorial = this.find(id);
    if (!isLive(memorial.status)) throw new CourtError('conflict', fact('alreadyEnded', { status: memorial.status }));
    return memorial;
  }

  private findPetition(id: string, type: 'approval_request' | 'question_asked'): CallPlace {
    this.kernel.writer.flush();
    const event = this.kernel.journal.event(id);
    if (event?.type !== type || !event.edictId) throw new CourtError('not_found', fact('nothingWaits', { id }));
    const memorial = this.find(event.edictId);
    return { memorial, assignment: ownerOf(memorial, event.payload.call), call: callOf(memorial, event.payload.call) };
  }
}
