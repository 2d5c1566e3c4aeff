import { spentBudget } from '../../shared/budget.ts';
import type { RequestedCall } from '../../shared/events/core.ts';
import { fact, type Sentence, sentences } from '../../shared/facts/index.ts';
import { type Assignment, latestTurn } from '../../shared/memorial.ts';
import { streamKey } from '../../shared/wire.ts';
import { nestsTooDeep } from '../nesting.ts';
import { asModelError, modelDeadline, repetitions, retryDelay } from './breakers.ts';
import { planCompaction } from './context.ts';
import { unwrapCall, wrapCalls } from './deferred.ts';
import type { Desk } from './desk.ts';
import type { Kernel } from './kernel.ts';
import { loadPictures } from './pictures.ts';
import type { Model, ModelError, ModelReply, ModelRequest, Place } from './ports.ts';
import { ANSWER_NUDGES, COMPACT_AT, LOOP_LIMIT, LOOP_WARNING, MAX_CALLS_IN_TURN } from './tuning.ts';

const LOOP_NUDGE = `You have made the same call ${LOOP_WARNING} times with the same result. Do something else, or report what blocks you.`;
const TOO_MANY_NUDGE = `Only the first ${MAX_CALLS_IN_TURN} calls of that turn were made. Send the others again if you need them.`;
const EMPTY_NUDGE = 'You gave no answer. Go on with the work, or say what you did and found.';
const UNSENT_NUDGE =
  'You wrote a call as text, and it was not run. Make it as a tool call, or reply with only <tool_call>{"name": "...", "arguments": {...}}</tool_call>. If you were only quoting it, answer again with it in a code block and a sentence after that.';
const CUT_OFF_NUDGE =
  'Your answer was cut off by the output limit. Give it again, shorter; put long text in a file, a part at a time.';

const CUT_OFF_CALL =
  'This call was cut off by your output limit, and was not run. Work in smaller parts: write the start of a long file first, then add each further part with an edit.';

/** The event of the latest brief or words of the emperor that no turn has followed yet. */
function freshOrders({ steps, turn }: Assignment): string | undefined {
  return steps
    .slice(turn ?? 0)
    .findLast((step) => step.kind === 'input' && (step.from === 'brief' || step.from === 'emperor'))?.event;
}

function isReady({ memorial, assignment }: Place): boolean {
  const { outcome, openCalls, waitingFor } = assignment;
  return memorial.status === 'in_progress' && !outcome && openCalls.length === 0 && waitingFor.length === 0;
}

/** Takes an assignment with something unread to its next model call, unless it must wait or stop. */
export function requestTurn(kernel: Kernel, place: Place): void {
  const desk = kernel.deskOf(place);
  if (desk.busy || kernel.hooks.of('holds').some((holds) => holds(place))) return;
  if (waitsToRetry(kernel, place, desk) || prepares(kernel, place, desk)) return;

  const repeated = repetitions(place.assignment);
  if (repeated >= LOOP_LIMIT) {
    kernel.close(place, 'failed', fact('looping', { n: repeated }));
    return;
  }
  if (repeated === LOOP_WARNING) kernel.deliver(place, 'nudge', LOOP_NUDGE);

  let model: Model;
  try {
    model = kernel.modelNamed(desk.role.model);
  } catch (error) {
    kernel.close(place, 'failed', asModelError(error).sentence);
    return;
  }
  desk.busy = true;
  kernel.queue.join({
    model,
    owner: place.memorial,
    start(leave) {
      desk.busy = false;
      // A desk that is gone belongs to an assignment that was stopped, and may have queued anew since.
      const wanted = kernel.working && kernel.desks.get(place.assignment) === desk && isReady(place);
      const started = kernel.guard(place.memorial, () => wanted && startTurn(kernel, place, model, leave));
      if (!started) leave();
    },
  });
}

function waitsToRetry(kernel: Kernel, { memorial, assignment }: Place, desk: Desk): boolean {
  const wait = (assignment.retryAt ?? 0) - Date.now();
  if (wait <= 0) return false;
  clearTimeout(desk.retryTimer);
  desk.retryTimer = setTimeout(() => kernel.touch(memorial), wait).unref();
  return true;
}

function prepares(kernel: Kernel, place: Place, desk: Desk): boolean {
  const orders = freshOrders(place.assignment);
  if (orders === undefined || orders === desk.preparedFor) return false;
  desk.preparedFor = orders;
  const pending = kernel.hooks.of('prepare').flatMap((prepare) => prepare(place) ?? []);
  if (pending.length === 0) return false;
  desk.busy = true;
  // Preparation is a help, not a need: the work goes on without what failed.
  const reported = pending.map((promise) =>
    promise.catch((error) => kernel.reportHandlerError('prepare', error, place.memorial.id)),
  );
  void Promise.all(reported).then(() => {
    desk.busy = false;
    kernel.touch(place.memorial);
  });
  return true;
}

/** Pictures make room before any words do. Those that the model has yet to see stay, unless they alone can be too much. */
function dropPictures(kernel: Kernel, { memorial, assignment }: Place, desk: Desk, model: Model): boolean {
  const { tokens, firstPictured } = desk.context();
  const refused = latestTurn(assignment)?.error?.kind === 'context_too_long';
  if (!refused && tokens <= model.contextWindow * COMPACT_AT) return false;
  const answered = assignment.steps.findLastIndex(
    (step) => step.kind === 'turn' && step.status === 'done' && !step.compacting,
  );
  const keepFrom = refused && answered < 0 ? assignment.steps.length : answered;
  if (firstPictured >= keepFrom) return false;
  kernel.record(memorial, 'parts_dropped', { assignment: assignment.id, keepFrom });
  desk.forgetContext();
  return true;
}

function chooseRequest(
  desk: Desk,
  { memorial, assignment }: Place,
  model: Model,
  lightened: boolean,
): { request: ModelRequest; keepFrom?: number } {
  const context = desk.context();
  const last = latestTurn(assignment);
  const refused = !lightened && last?.error?.kind === 'context_too_long';
  const justCompacted = last?.compacting === true && last.status === 'done';
  if (refused || (!justCompacted && context.tokens > model.contextWindow * COMPACT_AT)) {
    // A refusal shows that the window is smaller than was thought; each further one halves the guess.
    const window = refused
      ? Math.min(model.contextWindow, context.tokens) / 2 ** (assignment.failures - 1)
      : model.contextWindow;
    const compaction = planCompaction({ memorial, assignment }, window);
    if (compaction) return compaction;
  }
  const place = { edictId: memorial.id, assignment: assignment.id, workspace: memorial.edict.workspace };
  const messages = wrapCalls(context.messages, desk.tools.deferred);
  return { request: { system: desk.role.instructions, tools: desk.tools.shown, messages, place } };
}

function startTurn(kernel: Kernel, place: Place, model: Model, leave: () => void): boolean {
  const { memorial, assignment } = place;
  const limits = kernel.ports.limits();
  const spent = spentBudget(memorial, limits.budget);
  if (spent) {
    const reason = fact('budgetSpent', { cause: spent });
    kernel.record(memorial, 'edict_paused', { by: 'budget', reason }, { parent: assignment.lastEvent });
    return false;
  }

  const desk = kernel.deskOf(place);
  const { request, keepFrom } = chooseRequest(desk, place, model, dropPictures(kernel, place, desk, model));
  const pictured = keepFrom === undefined && desk.context().firstPictured < Infinity;
  const compacting = keepFrom === undefined ? undefined : true;
  kernel.record(memorial, 'model_started', {
    assignment: assignment.id,
    model: desk.role.model ?? model.provider,
    compacting,
  });
  const effect = kernel.effects.start(
    streamKey(memorial.id, `${assignment.id}.${assignment.turn}`),
    modelDeadline(limits, (error) => kernel.guard(memorial, () => failTurn(kernel, place, error))),
  );
  void (async () => {
    let conclude: () => void;
    try {
      if (pictured)
        request.messages = await loadPictures(request.messages, (hash) => kernel.ports.part(memorial.id, hash));
      const steered = compacting
        ? undefined
        : kernel.hooks
            .of('steers')
            .map((steers) => steers(model, place))
            .find(Boolean);
      const reply = await (steered ? steered(request, effect) : model.call(request, effect));
      conclude = () => finishTurn(kernel, place, reply, keepFrom);
    } catch (error) {
      conclude = () => failTurn(kernel, place, asModelError(error));
    }
    if (effect.end()) kernel.guard(memorial, conclude);
    // After this edict has had its chance to queue again, so that an urgent one keeps the model.
    queueMicrotask(leave);
  })();
  return true;
}

/** The door refuses arguments that are text. */
function storable(call: RequestedCall): RequestedCall {
  return nestsTooDeep(call.args) ? { ...call, args: '[too deep]' } : call;
}

function finishTurn(kernel: Kernel, place: Place, reply: ModelReply, keepFrom: number | undefined): void {
  const { memorial, assignment } = place;
  const { text, thinking, carry, usage } = reply;
  const calls = reply.calls.map((call) => unwrapCall(call, kernel.deskOf(place).tools.deferred));
  if (keepFrom !== undefined) {
    kernel.record(memorial, 'context_compacted', { assignment: assignment.id, summary: text, keepFrom, usage });
    return;
  }
  const asked = calls.length > 0 ? calls.slice(0, MAX_CALLS_IN_TURN).map(storable) : undefined;
  kernel.record(memorial, 'model_finished', {
    assignment: assignment.id,
    text,
    thinking: thinking || undefined,
    carry,
    calls: asked,
    usage,
  });
  if (calls.length > MAX_CALLS_IN_TURN) kernel.deliver(place, 'nudge', TOO_MANY_NUDGE);
  const last = latestTurn(assignment)?.calls.at(-1);
  if (reply.truncated && typeof last?.args === 'string')
    kernel.record(memorial, 'tool_finished', { call: last.id, outcome: 'error', output: CUT_OFF_CALL });
  if (asked) return;
  // Only the emperor's reader needs words; a hat may well end in silence.
  const empty = text.trim() === '' && assignment.purpose === undefined;
  if (reply.truncated) askAgain(kernel, place, 'cut off', CUT_OFF_NUDGE, fact('outputLimit'));
  else if (reply.unsentCall) askAgain(kernel, place, 'unsent call', UNSENT_NUDGE, fact('callsAsText'));
  else if (empty) askAgain(kernel, place, 'empty', EMPTY_NUDGE, fact('noAnswer'));
}

function askAgain(kernel: Kernel, place: Place, key: string, nudge: string, failure: Sentence): void {
  const recent = place.assignment.steps.slice(-2 * ANSWER_NUDGES - 1);
  const asked = recent.filter((step) => step.kind === 'input' && step.key === key).length;
  if (asked >= ANSWER_NUDGES) kernel.close(place, 'failed', failure);
  else kernel.deliver(place, 'nudge', nudge, { key });
}

function failTurn(kernel: Kernel, place: Place, error: ModelError): void {
  const { memorial, assignment } = place;
  const { kind, sentence: message } = error;
  const hopeless = kind === 'context_too_long' && assignment.failures > 0 && !planCompaction(place, 1);
  const delay = hopeless ? undefined : retryDelay(error, assignment.failures + 1);
  const retryAt = delay === undefined ? undefined : Date.now() + delay;
  kernel.record(memorial, 'model_failed', { assignment: assignment.id, kind, message, retryAt });
  if (delay !== undefined) return;
  kernel.close(place, 'failed', sentences(message, hopeless && fact('briefTooLong')));
}
