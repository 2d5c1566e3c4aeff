import { setTimeout as sleep } from 'node:timers/promises';
import type { Edict, Opening } from '../../shared/events/core.ts';
import type { CourtEvent, EventOf, EventType, Payload } from '../../shared/events/index.ts';
import { fact, type Sentence } from '../../shared/facts/index.ts';
import { fold, foldAll } from '../../shared/fold/index.ts';
import type { Session } from '../../shared/fold/session.ts';
import { type Assignment, assignmentOf, type Call, callOf, isLive, type Memorial } from '../../shared/memorial.ts';
import { CLERK } from '../../shared/officials.ts';
import { CourtError, causeOf, messageOf } from '../errors.ts';
import { eventId } from '../journal/chain.ts';
import type { Journal } from '../journal/journal.ts';
import { advance, recover } from './advance.ts';
import { type Attribution, attribute } from './attribution.ts';
import { Commands } from './commands.ts';
import { type Consultation, consult } from './consult.ts';
import { addCourtTools, OWN_HOOKS } from './court-tools.ts';
import { Desk } from './desk.ts';
import { cutOff } from './door.ts';
import { Effects } from './effects.ts';
import { closeAssignment, type Ending, finishEdict, type Outcome } from './endings.ts';
import { eraseEvents, redactMemorial } from './erasure.ts';
import { HookLists } from './hooks.ts';
import { bringLate, type LateDraft } from './late.ts';
import type { CallPlace, Hooks, Model, ModelReply, Place, Ports, Role, Tool } from './ports.ts';
import { ModelQueue } from './queue.ts';
import { type Listener, Subscribers } from './subscribers.ts';
import { Toolbox } from './toolbox.ts';
import { MAX_UNFINISHED, MAX_UNFINISHED_LENGTH, RECENT_MEMORIALS, SHUTDOWN_GRACE_MS } from './tuning.ts';
import { Watchers } from './watchers.ts';
import { Writer } from './writer.ts';

/** The one writer. Each event is folded at once, and the memorial it touched is then advanced. */
export class Kernel {
  readonly writer: Writer;
  readonly commands = new Commands(this);
  readonly hooks: HookLists;
  readonly toolbox = new Toolbox();
  readonly effects = new Effects();
  readonly queue = new ModelQueue();
  /** The unfinished memorials. */
  readonly live = new Map<string, Memorial>();
  readonly recent = new Map<string, Memorial>();
  readonly desks = new WeakMap<Assignment, Desk>();
  onFault: (() => void) | undefined;
  private phase: 'new' | 'running' | 'closing' | 'closed' = 'new';
  private advancing = false;
  private readonly touched = new Set<Memorial>();
  private readonly subscribers = new Subscribers((...failure) => this.reportHandlerError(...failure));
  private readonly watchers = new Watchers();

  constructor(
    readonly journal: Journal,
    readonly ports: Ports,
  ) {
    this.hooks = new HookLists([OWN_HOOKS, ...ports.hookOrder]);
    this.writer = new Writer(journal, {
      committed: (events) => this.subscribers.publish(events),
      faultChanged: () => {
        this.effects.stall(this.writer.fault !== null);
        for (const memorial of this.live.values()) this.touch(memorial);
        this.onFault?.();
      },
    });
    addCourtTools(this);
  }

  get session(): Session {
    return this.writer.session;
  }

  /** False while nothing new may start: before `start`, during shutdown, and while the journal cannot be written. */
  get working(): boolean {
    return this.phase === 'running' && this.writer.fault === null;
  }

  use(hooks: Hooks): void {
    this.hooks.add(hooks);
  }

  addTool<Args>(tool: Tool<Args>): void {
    this.toolbox.add(tool as Tool);
  }

  removeTool(name: string): void {
    this.toolbox.remove(name);
  }

  /** Hears committed events. A listener that throws or rejects becomes a `handler_error` event. */
  subscribe(name: string, listener: Listener): () => void {
    return this.subscribers.add(name, listener);
  }

  /** With `resume`, every unfinished edict goes on. */
  start(resume: boolean): void {
    this.phase = 'running';
    if (resume) for (const id of this.journal.archive.liveIds()) this.memorial(id);
    for (const memorial of this.live.values()) this.touch(memorial);
  }

  /** Stops all work. What is unfinished goes on at the next start. */
  async halt(): Promise<void> {
    this.phase = 'closing';
    const deadline = Date.now() + SHUTDOWN_GRACE_MS;
    const { running } = this.effects;
    while (Date.now() < deadline && [...running.values()].some(({ changing }) => changing)) await sleep(20);
    for (const effect of [...running.values()]) effect.abort();
    this.writer.stopWaiting();
  }

  async shutDown(): Promise<void> {
    await this.writer.close();
    this.writer.flush();
    this.phase = 'closed';
  }

  memorial(id: string): Memorial | undefined {
    const inMemory = (): Memorial | undefined => this.live.get(id) ?? this.recent.get(id);
    // The commit has subscribers, one of which may ask for the same memorial.
    if (!inMemory()) this.writer.flush();
    const known = inMemory();
    if (known) return known;
    const memorial = foldAll(this.journal.eventsOf(id));
    if (!memorial) return undefined;
    this.shelve(memorial);
    if (isLive(memorial.status)) recover(this, memorial);
    return memorial;
  }

  require(id: string): Memorial {
    const memorial = this.memorial(id);
    if (!memorial) throw new CourtError('not_found', fact('noEdict', { id }));
    return memorial;
  }

  /** Folds the event now and commits it with the others of this turn of the event loop. */
  record<Type extends EventType>(
    of: Memorial | null,
    type: Type,
    payload: Payload<Type>,
    given: Partial<Attribution> = {},
  ): EventOf<Type> {
    const memorial = of ? this.require(of.id) : undefined;
    const event = this.stamp(memorial?.id ?? null, type, payload, attribute(memorial, type, payload, given));
    this.append(memorial, event as CourtEvent);
    return event;
  }

  /** Opens a memorial. `commands.issue` is the way in; it checks the edict first. */
  begin(id: string, edict: Edict): Memorial {
    if (this.live.size >= MAX_UNFINISHED) {
      throw new CourtError('too_many', fact('tooManyEdicts', { n: MAX_UNFINISHED }));
    }
    let length = edict.text.length;
    for (const memorial of this.live.values()) length += memorial.edict.text.length;
    if (length > MAX_UNFINISHED_LENGTH) {
      throw new CourtError('too_many', fact('edictsTooLong', { n: MAX_UNFINISHED_LENGTH }));
    }
    return this.append(
      undefined,
      this.stamp(id, 'edict_issued', edict, { source: 'emperor', parent: null }),
    ) as Memorial;
  }

  /** Resolves once what is recorded, or all up to `seq`, is on disk. Rejects if the journal cannot be written. */
  durable(seq?: number): Promise<void> {
    return this.writer.durable(seq);
  }

  /** As `durable`, but waits out a full disk. */
  eventuallyDurable(): Promise<void> {
    return this.writer.eventuallyDurable();
  }

  /** Why the journal cannot be written just now. */
  get fault(): Writer['fault'] {
    return this.writer.fault;
  }

  refuseIfFaulty(): void {
    this.writer.refuseIfFaulty();
  }

  /** The journal, with all that has been recorded so far in it. */
  stored(): Journal {
    this.writer.flush();
    return this.journal;
  }

  /** The unfinished memorials, and the finished ones that were used lately. */
  inMemory(): Memorial[] {
    return [...this.live.values(), ...this.recent.values()];
  }

  /** Undefined for an id that no official has. */
  roleOf(official: string): Role | undefined {
    return this.ports.role(official);
  }

  /** The role as every feature has amended it. Reading `tools` fixes what the model is offered. */
  equipmentOf(place: Place): Pick<Desk, 'role' | 'tools'> {
    return this.deskOf(place);
  }

  toolNamed(name: string): Tool | undefined {
    return this.toolbox.get(name);
  }

  open(memorial: Memorial, opening: Opening, given?: Partial<Attribution>): Assignment {
    const assignment = `a${memorial.assignmentCount + 1}`;
    this.record(memorial, 'assignment_opened', { assignment, ...opening }, given);
    return assignmentOf(memorial, assignment);
  }

  /** Puts text before the assignment's model at its next turn. `wasTold` finds it again by `key`. */
  deliver(
    { memorial, assignment }: Place,
    kind: Payload<'message_delivered'>['kind'],
    text: Sentence,
    { key, ...given }: Partial<Attribution> & { key?: string } = {},
  ): void {
    if (!assignment.outcome)
      this.record(
        memorial,
        'message_delivered',
        { assignment: assignment.id, kind, text, key },
        { source: 'kernel', ...given },
      );
  }

  /** Makes a call on the assignment's behalf, once for each key, and returns it as it stands. */
  order({ memorial, assignment }: Place, key: string, call: { name: string; args: unknown }): Call {
    if (!Object.hasOwn(assignment.orders, key)) {
      this.record(memorial, 'call_ordered', { assignment: assignment.id, key, ...call }, { source: 'kernel' });
    }
    return callOf(memorial, assignment.orders[key] as string);
  }

  bringLate(memorial: Memorial, late: LateDraft): Call {
    return bringLate(this, memorial, late);
  }

  /** Gives a result to a call that will get none of its own. */
  giveUp(place: CallPlace, cause: Sentence): void {
    cutOff(this, place, cause);
  }

  /** Ends an assignment, after whatever runs in it or under it. */
  close(place: Place, outcome: Outcome, text?: Sentence): void {
    closeAssignment(this, place, outcome, text);
  }

  /** Ends the edict. Unless `status` says it went otherwise, the audit decides whether it is `completed`. */
  finish(memorial: Memorial, ending: Ending): void {
    finishEdict(this, memorial, ending);
  }

  /** Resolves once `reached` holds for the memorial. Rejects when `signal` fires first. */
  until(memorial: Memorial, reached: () => boolean, signal?: AbortSignal): Promise<void> {
    return this.watchers.until(memorial.id, reached, signal);
  }

  consult(consultation: Consultation, signal?: AbortSignal): Promise<ModelReply> {
    return consult(this, consultation, signal);
  }

  erase(seqs: number[]): void {
    eraseEvents(this, seqs);
  }

  redact(edictId: string, texts: string[]): void {
    redactMemorial(this, edictId, texts);
  }

  modelNamed(name: string | undefined): Model {
    for (const serve of this.hooks.of('model')) {
      const model = name === undefined ? undefined : serve(name);
      if (model) return model;
    }
    return this.ports.model(name);
  }

  deskOf(place: Place): Desk {
    const { memorial, assignment } = place;
    let desk = this.desks.get(assignment);
    if (!desk) {
      // An official who was dismissed meanwhile finishes the work as a clerk.
      const base = (this.ports.role(assignment.official) ?? this.ports.role(CLERK)) as Role;
      const role = this.hooks.of('role').reduce((amended, amend) => amend(amended, place), base);
      desk = new Desk({ memorial, assignment }, role, this.toolbox);
      this.desks.set(assignment, desk);
    }
    return desk;
  }

  /** Has the memorial advanced once the code now running has finished. */
  touch(memorial: Memorial): void {
    if (!this.advancing) queueMicrotask(() => this.advanceTouched());
    this.advancing = true;
    this.touched.add(memorial);
  }

  /** A fault of ours in one edict ends that edict, with the cause, and no other. */
  guard<Result>(memorial: Memorial, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.reportHandlerError('kernel', error, memorial.id);
      if (this.phase !== 'closed')
        this.finish(memorial, { status: 'failed', issues: [fact('ownFault', { text: causeOf(error) })] });
      return undefined;
    }
  }

  reportHandlerError(handler: string, error: unknown, edictId: string | null): void {
    const cutShort = this.phase === 'closing' && error instanceof CourtError && error.code === 'unavailable';
    if (cutShort || this.phase === 'closed') return;
    const memorial = edictId === null ? undefined : this.memorial(edictId);
    this.record(memorial ?? null, 'handler_error', { handler, message: messageOf(error) });
  }

  private stamp<Type extends EventType>(
    edictId: string | null,
    type: Type,
    payload: Payload<Type>,
    { source, parent }: Attribution,
  ): EventOf<Type> {
    const seq = this.writer.nextSeq;
    return { seq, id: eventId(seq), edictId, type, source, parent, at: Date.now(), payload };
  }

  private append(before: Memorial | undefined, event: CourtEvent): Memorial | undefined {
    if (this.phase === 'closed') throw new CourtError('unavailable', fact('shutDown'));
    const payload = JSON.stringify(event.payload);
    const memorial = event.edictId === null ? undefined : fold(before, event);
    this.writer.append(event, payload, memorial);
    if (!memorial) return undefined;
    if (isLive(memorial.status) !== this.live.has(memorial.id)) this.shelve(memorial);
    this.touch(memorial);
    for (const observe of this.hooks.of('observe')) observe(event, memorial);
    return memorial;
  }

  private shelve(memorial: Memorial): void {
    const [to, from] = isLive(memorial.status) ? [this.live, this.recent] : [this.recent, this.live];
    from.delete(memorial.id);
    to.set(memorial.id, memorial);
    // While commits fail, memory holds the only copy.
    if (this.recent.size > RECENT_MEMORIALS && !this.writer.fault)
      this.recent.delete(this.recent.keys().next().value as string);
  }

  private advanceTouched(): void {
    for (const memorial of this.touched) {
      this.touched.delete(memorial);
      if (this.working) this.guard(memorial, () => advance(this, memorial));
      for (const check of this.watchers.of(memorial.id)) this.guard(memorial, check);
    }
    this.advancing = false;
  }
}
