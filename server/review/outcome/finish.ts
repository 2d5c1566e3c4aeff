import { z } from 'zod';
import { outcomeSchema } from '../../../shared/events/outcome.ts';
import { inEnglish } from '../../../shared/facts/index.ts';
import { roundStart } from '../../../shared/inspect.ts';
import { type Assignment, type Call, latestTurn } from '../../../shared/memorial.ts';
import type { Court } from '../../court.ts';
import type { CallPlace, ToolResult } from '../../kernel/ports.ts';
import { boundsOf } from '../../tools/context.ts';
import { lastingHooks, REMEMBER } from './lasting.ts';
import { checkFiles, describeFailure, lastFailure } from './record.ts';
import { remindOfUndone } from './reminders.ts';

export const FINISH = 'finish';

const DONE_AND_LEFT = 'You gave both done and left. If work is left, the status is partly. If none is, omit left.';
const ADVICE = 'Put that right, or call finish again with the status and the files that are true.';

const asList = (value: unknown): unknown => (typeof value === 'string' ? [value] : value);
const asText = (value: unknown): unknown => (Array.isArray(value) ? value.join('\n') : value);

/** Each field after `files` goes into the stated outcome as it is, so `outcomeSchema` must have it too. */
const schema = z.object({
  answer: z.string().trim().optional(),
  status: outcomeSchema.shape.status,
  files: z.preprocess(asList, z.array(z.string().trim()).optional()).describe('Those you made or changed'),
  left: z.preprocess(asText, z.string().trim().optional()).describe('If not done: what, and why'),
});
type Args = z.infer<typeof schema>;

/** A change that went well needs no second look. Any other result is one that the answer cannot have allowed for. */
function isUnread({ name, changing, outcome }: Call): boolean {
  return name !== 'plan' && !(changing && outcome === 'ok');
}

/** The turn before was a statement too, and was turned away. */
function insists({ steps, turn }: Assignment): boolean {
  const before = steps.slice(0, turn).findLast((step) => step.kind === 'turn' && step.calls.length > 0);
  return (
    before?.kind === 'turn' &&
    before.calls.some(({ name, outcome, startedAt }) => name === FINISH && outcome === 'error' && startedAt)
  );
}

function finish(court: Court, { answer, files: named = [], ...stated }: Args, place: CallPlace): ToolResult {
  const { memorial, assignment, call } = place;
  const turn = latestTurn(assignment);
  if (turn?.calls.some((other) => other !== call && isUnread(other)))
    return { output: 'Not finished yet: read the results of your other calls first.' };
  const reply = answer || turn?.text.trim() || stated.left;
  if (!reply) return { output: 'Call it again, with your whole answer.', failed: true };

  const { files, doubts } = checkFiles(boundsOf(court, memorial), memorial, assignment.official, named.filter(Boolean));
  const failure = stated.status === 'done' ? lastFailure(assignment, roundStart(memorial), FINISH) : undefined;
  const objections = [...doubts, ...(failure ? [describeFailure(assignment, failure)] : [])];
  // Only the model knows whether its `left` names work or says that there is none.
  const isTorn = stated.status === 'done' && Boolean(stated.left);
  if ((objections.length > 0 || isTorn) && !insists(assignment)) {
    const told = [...objections.map((objection) => inEnglish(objection)), ...(isTorn ? [DONE_AND_LEFT] : []), ADVICE];
    return { output: told.join('\n'), failed: true };
  }
  // A test that fails can be the answer to a question. A call that was rejected or cut off answers nothing.
  const standing = failure?.outcome === 'error' ? doubts : objections;
  const status = isTorn ? 'partly' : stated.status;
  const outcome = { ...stated, status, files, left: status === 'done' ? undefined : stated.left || reply };
  court.kernel.record(memorial, 'outcome_stated', {
    assignment: assignment.id,
    outcome,
    doubts: standing.length > 0 ? standing : undefined,
  });
  return { output: reply, final: true };
}

/** Whoever answers states the outcome in the same call, and is told once where the record says otherwise. */
export function installFinish(court: Court): void {
  const { $schema: _dialect, ...shown } = z.toJSONSchema(schema, { io: 'input' });
  court.kernel.addTool({
    name: FINISH,
    description: 'End your work with your whole answer.',
    schema,
    parameters: { ...shown, properties: { ...shown.properties, remember: REMEMBER }, required: ['answer', 'status'] },
    kind: 'answer',
    advanced: ['remember'],
    short: { without: ['remember'] },
    risk: 'low',
    changing: false,
    run: (args, place) => finish(court, args, place),
  });
  court.kernel.use(lastingHooks(court.kernel, FINISH));
  court.kernel.use({
    name: 'outcome',
    role: (role, { assignment }) =>
      assignment.purpose || role.tools.length === 0 ? role : { ...role, tools: [...role.tools, FINISH] },
    prepare: (place) => remindOfUndone(court.kernel, place),
  });
}
