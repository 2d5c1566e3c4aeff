import type { Payload } from '../../shared/events/index.ts';
import { fact, inEnglish, type Sentence, sentences } from '../../shared/facts/index.ts';
import { isOrdered } from '../../shared/inspect.ts';
import { argsOf, type Call, openCallsOf } from '../../shared/memorial.ts';
import { streamKey } from '../../shared/wire.ts';
import { messageOf, parseInput } from '../errors.ts';
import { MAX_NESTING } from '../nesting.ts';
import { stillBinds } from './binding.ts';
import type { Kernel } from './kernel.ts';
import type { Assessment, CallPlace, Place, Ruling, RunningTool, Tool, ToolResult } from './ports.ts';
import { UnknownOutcome } from './ports.ts';
import { DEFAULT_TOOL_TIMEOUT_MS } from './tuning.ts';

type Decision =
  | { action: 'refuse'; output: string }
  | { action: 'ask'; request: Omit<Payload<'approval_request'>, 'call'> }
  | { action: 'run'; tool: Tool; args: unknown; assessment: Assessment };

const HIGH_RISK = fact('highRisk');
export const DRAFT_DROPPED = 'Its draft was dropped, so it changed no file in the workspace.';
const MAY_HAVE_REACHED_OUT = 'What it did elsewhere is unknown: check before you repeat it.';

/** Undefined for a tool that the official does not have. */
export function toolFor(kernel: Kernel, place: CallPlace): Tool | undefined {
  for (const intercept of kernel.hooks.of('intercept')) {
    const tool = intercept(place);
    if (tool) return tool;
  }
  const { name } = place.call;
  const allowed = isOrdered(place) || kernel.deskOf(place).tools.specs.some((spec) => spec.name === name);
  return allowed ? kernel.toolbox.get(name) : undefined;
}

/**
 * The one door: takes each open call through the allow-list, the risk check and approval, and runs it.
 * Calls that change nothing run side by side. A changing call keeps its place in the turn, except that
 * all approvals are asked for at once and the emperor may grant them in any order.
 */
export function advanceCalls(kernel: Kernel, place: Place): void {
  const desk = kernel.deskOf(place);
  const entries = openCallsOf(place.memorial, place.assignment).map((call) => {
    const callPlace = { memorial: place.memorial, assignment: place.assignment, call };
    const tool = toolFor(kernel, callPlace);
    return { callPlace, tool, changing: tool !== undefined && 'changing' in tool && tool.changing };
  });
  const isActive = ({ id, status }: Call): boolean =>
    desk.screening.has(id) || status === 'delegated' || kernel.effects.running.has(streamKey(place.memorial.id, id));

  for (const [index, { callPlace, tool, changing }] of entries.entries()) {
    const { call } = callPlace;
    if (isActive(call) || call.status === 'needs_approval' || call.status === 'asking' || call.status === 'finished')
      continue;
    const rivals = entries
      .slice(0, call.status === 'approved' ? undefined : index)
      .filter(
        (other) =>
          other.callPlace.call !== call && other.callPlace.call.status !== 'finished' && (changing || other.changing),
      )
      .map((other) => other.callPlace.call);
    const free = isOrdered(callPlace);
    if (!free && rivals.some(isActive)) continue;
    const behind = !free && call.status !== 'approved' && !call.drafted && rivals.length > 0;
    if (behind && desk.deferred.has(call.id)) continue;

    desk.screening.add(call.id);
    const approval = call.approval;
    void decide(kernel, callPlace, tool).then((decision) => {
      desk.screening.delete(call.id);
      kernel.touch(place.memorial);
      const stale = call.status === 'finished' || call.approval !== approval || place.memorial.status !== 'in_progress';
      if (stale || !kernel.working) return;
      if (behind && decision.action !== 'ask') desk.deferred.add(call.id);
      else kernel.guard(place.memorial, () => carryOut(kernel, callPlace, decision));
    });
  }
}

/** Models often send null for an argument that they mean to leave out. */
function parseArguments({ schema }: Tool, args: NonNullable<unknown>): unknown {
  const exact = schema.safeParse(args);
  return exact.success
    ? exact.data
    : parseInput(schema, Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null)));
}

async function decide(kernel: Kernel, place: CallPlace, tool: Tool | undefined): Promise<Decision> {
  const { call } = place;
  if (!tool) {
    const names = kernel.deskOf(place).tools.specs.map(({ name }) => name);
    return {
      action: 'refuse',
      output: `You have no tool named ${call.name}. Yours are: ${names.join(', ') || 'none'}.`,
    };
  }
  try {
    if (typeof argsOf(call) === 'string')
      throw new Error(`The arguments are not a JSON object of at most ${MAX_NESTING} levels. Send the call again.`);
    const args = parseArguments(tool, argsOf(call) ?? {});
    // A draft that was sealed before a crash may be half applied, so it cannot be judged again.
    if (call.drafted && call.status === 'running')
      return { action: 'run', tool, args, assessment: { risk: tool.risk } };
    const assessment = (await tool.assess?.(args, place)) ?? { risk: tool.risk };
    const screening = { args, ...place, ...assessment };
    const rulings = kernel.hooks.of('screen').map((screen) => screen(screening));
    const ruled = (action: Ruling['action']): Ruling | undefined => rulings.find((ruling) => ruling?.action === action);

    const block = ruled('block');
    if (block) return { action: 'refuse', output: inEnglish(block.reason) };
    const ask = ruled('ask');
    const { risk, binds } = assessment;
    const approved = call.approval?.decision === 'approve';
    const outdated = approved && !stillBinds(call, binds);
    if (approved ? !outdated : !(ask || (risk === 'high' && !ruled('allow'))))
      return { action: 'run', tool, args, assessment };
    const reason = sentences(
      outdated && fact('changedWhileWaiting'),
      ask?.reason ?? assessment.reason ?? (!outdated && HIGH_RISK),
    );
    const preview = ask?.preview ?? assessment.preview ?? (await assessment.show?.());
    return { action: 'ask', request: { tool: call.name, args: argsOf(call), risk, reason, preview, binds } };
  } catch (error) {
    return { action: 'refuse', output: messageOf(error) };
  }
}

function carryOut(kernel: Kernel, place: CallPlace, decision: Decision): void {
  const { memorial, call } = place;
  if (decision.action === 'refuse') {
    const output = call.drafted
      ? `${call.drafted.output}\n[None of this was applied. ${decision.output}]`.trim()
      : decision.output;
    kernel.record(memorial, 'tool_finished', { call: call.id, outcome: 'error', output });
  } else if (decision.action === 'ask')
    kernel.record(memorial, 'approval_request', { call: call.id, ...decision.request });
  else if ('begin' in decision.tool) decision.tool.begin(decision.args, place);
  else void run(kernel, place, decision.tool, decision.args, decision.assessment);
}

async function run(
  kernel: Kernel,
  place: CallPlace,
  tool: RunningTool<unknown>,
  args: unknown,
  { risk }: Assessment,
): Promise<void> {
  const { memorial, call } = place;
  const { changing } = tool;
  // A draft is never left half applied.
  const ms = call.drafted ? Infinity : (tool.timeoutMs?.(args) ?? DEFAULT_TOOL_TIMEOUT_MS);
  const deadline = Number.isFinite(ms) ? Date.now() + ms : undefined;
  if (call.drafted) kernel.record(memorial, 'draft_sealed', { call: call.id });
  else
    kernel.record(memorial, 'tool_started', {
      call: call.id,
      tool: call.name,
      risk,
      changing: changing || undefined,
      deadline,
    });
  const passed = (): void =>
    kernel.guard(memorial, () => cutOff(kernel, place, `It passed its deadline of ${ms / 1000} seconds.`));
  const effect = kernel.effects.start(streamKey(memorial.id, call.id), { ms, passed }, changing);

  let result: ToolResult;
  try {
    if (changing) await kernel.writer.eventuallyDurable();
    if (kernel.effects.running.get(effect.id) !== effect) return;
    const returned = await tool.run(args, place, effect);
    result = typeof returned === 'string' ? { output: returned } : returned;
  } catch (error) {
    if (error instanceof UnknownOutcome) {
      if (effect.end()) kernel.guard(memorial, () => cutOff(kernel, place, error.message));
      return;
    }
    result = { output: messageOf(error), failed: true };
  }
  try {
    for (const afterCall of kernel.hooks.of('afterCall')) result = await afterCall(result, place);
  } catch (error) {
    // These hooks take keys out and cut to size, so their input must not be journaled instead.
    result = { output: `The call ran, but its output was lost: ${messageOf(error)}`, failed: true };
  }
  if (!effect.end()) return;
  const { output, parts, failed, final, seen, drafted } = result;
  if (drafted)
    return void kernel.guard(memorial, () =>
      kernel.record(memorial, 'tool_drafted', { call: call.id, output, failed }),
    );
  kernel.guard(memorial, () =>
    kernel.record(memorial, 'tool_finished', {
      call: call.id,
      outcome: failed ? 'error' : 'ok',
      output,
      parts,
      final,
      seen,
    }),
  );
}

/** Gives a result to a call that will get none of its own. */
export function cutOff(kernel: Kernel, { memorial, call }: CallPlace, sentence: Sentence): void {
  const cause = inEnglish(sentence);
  kernel.effects.running.get(streamKey(memorial.id, call.id))?.abort();
  const unknown = call.status === 'running' && call.changing === true;
  // A draft that is not the call's own outlives it.
  const dropped = call.drafted ? call.status !== 'running' && !call.drafted.draft : unknown && call.onDraft;
  const output = dropped
    ? `This call did not finish. ${cause} ${DRAFT_DROPPED}${call.onDraft?.reachesOut ? ` ${MAY_HAVE_REACHED_OUT}` : ''}`
    : unknown
      ? `The outcome of this call is unknown. ${cause} It may have taken effect wholly, in part or not at all: check before you repeat it.`
      : `This call did not finish. ${cause}`;
  if (dropped) kernel.record(memorial, 'draft_dropped', { call: call.id });
  kernel.record(memorial, 'tool_finished', { call: call.id, outcome: unknown ? 'unknown' : 'error', output });
}
