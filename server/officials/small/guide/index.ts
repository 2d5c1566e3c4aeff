import { fact, inLanguage, type Sentence } from '../../../../shared/facts/index.ts';
import { callsOf, roundStart } from '../../../../shared/inspect.ts';
import type { Court } from '../../../court.ts';
import { causeOf } from '../../../errors.ts';
import {
  type Effect,
  type Hooks,
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
  type Place,
} from '../../../kernel/ports.ts';
import { rosterOf } from '../../charters.ts';
import { smallKindOf } from '../roles.ts';
import { answering, chatting, remembering, summarising } from './answering.ts';
import { deleting, moving } from './arranging.ts';
import { type Order, Waiting } from './course.ts';
import { editing, fixing } from './editing.ts';
import { type Intent, intentsOf } from './intent.ts';
import { listingRevisions } from './revisions.ts';
import { surveying } from './surveying.ts';
import { type Method, paragraphs, type Result, type Task, taskOf, workAtHand } from './task.ts';
import { writing } from './writing.ts';

/** For the rest, the model chooses among its tools by itself. */
const METHODS: Partial<Record<Intent, Method>> = {
  question: answering,
  summary: summarising,
  'track changes': listingRevisions,
  chat: chatting,
  'browse folder': surveying,
  'create file': writing,
  'edit file': editing,
  'fix tests': fixing,
  'delete file': deleting,
  'move file': moving,
  remember: remembering,
};
const ON_ITS_OWN = { official: 'works', tools: ['run_command'] };

function finishing({ language }: Task, results: Result[]): Order {
  const worded = (parts: (Sentence | undefined)[]): string =>
    paragraphs(...parts.map((part) => part && inLanguage(part, language)));
  const [said, left] = [worded(results.map(({ said }) => said)), worded(results.map(({ left }) => left))];
  const status = left ? (said ? 'partly' : 'blocked') : 'done';
  const files = results.flatMap(({ files = [] }) => files);
  return { name: 'finish', args: { answer: paragraphs(said, left), status, files, left: left || undefined } };
}

async function followed(task: Task, methods: Method[]): Promise<Order[]> {
  const results: Result[] = [];
  try {
    for (const method of methods) {
      const result = await method.run({ ...task, made: results.flatMap(({ files = [] }) => files) });
      results.push(result);
      // The next step may delete what this one was made from. An edit after a new file takes nothing away.
      if (result.left && !(result.files && methods[results.length] === editing)) break;
    }
    if (results.length < methods.length) results.push({ said: '', left: fact('guideStopped') });
  } catch (error) {
    if (error instanceof Waiting) return error.orders;
    // The kernel retries these. Any other, such as a path outside the workspace, would only come again.
    if (error instanceof ModelError || task.signal.aborted) throw error;
    results.push({ said: '', left: causeOf(error) });
  }
  return [finishing(task, results)];
}

/** The request was read as one that takes a tool, so it is not done until a call has worked. */
function heldToRecord({ memorial, assignment }: Place, order: Order): Order {
  const hasActed = callsOf(assignment).some(
    ({ outcome, startedAt = 0 }) => outcome === 'ok' && startedAt >= roundStart(memorial),
  );
  if (order.name !== 'finish' || hasActed) return order;
  return { ...order, args: { ...(order.args as object), status: 'blocked' } };
}

/** The official to hand the edict to, if the one who holds it cannot do the work. */
function ablerThanHolder(
  court: Court,
  held: string[],
  methods: Pick<Method, 'official' | 'tools'>[],
): string | undefined {
  const suffice = (tools: string[] = []): boolean =>
    methods.every((method) => method.tools.every((tool) => tools.includes(tool)));
  if (suffice(held) || !held.includes('hand_over')) return undefined;
  const ministers = rosterOf(court.settings.current).map(({ id }) => id);
  return [...methods.map(({ official }) => official), ...ministers].find(
    (id) => id !== 'chancellor' && suffice(court.kernel.roleOf(id)?.tools),
  );
}

async function guidedTurn(
  court: Court,
  place: Place,
  model: Model,
  request: ModelRequest,
  effect: Effect,
): Promise<ModelReply> {
  const task = taskOf(court, place, model, request, effect);
  const { course } = task;
  const held = request.tools.map(({ name }) => name);
  const methods = [...new Set((await intentsOf(course, task.request)).map((intent) => METHODS[intent]))];
  const needs = methods.map((method) => method ?? ON_ITS_OWN);
  const official = course.isFresh ? ablerThanHolder(court, held, needs) : undefined;
  if (official) return course.turn([{ name: 'hand_over', args: { official } }]);
  const isAble = needs.every(({ tools }) => tools.every((tool) => held.includes(tool)));
  if (isAble && methods.every((method) => method !== undefined)) return course.turn(await followed(task, methods));
  const isLead = place.assignment.official === 'chancellor';
  const tools = request.tools.filter(({ name }) => isLead || name !== 'hand_over');
  const own = await model.call({ ...request, tools }, effect);
  return course.turn(
    own.calls.map((call) => heldToRecord(place, call)),
    own,
  );
}

/**
 * Leads a small model in the embedded engine through everyday work, one narrow question at a time. Its answers become
 * ordinary calls, which meet the same rules as any other model's.
 */
export function guidance(court: Court): Hooks['steers'] {
  return (model, place) => {
    const { memorial, assignment } = place;
    const { role } = court.kernel.equipmentOf(place);
    if (smallKindOf(role, assignment.official, court.settings.current) !== 'embedded') return undefined;
    // After a review has sent the work back, the same questions would get the same answers.
    const [opening] = workAtHand(assignment);
    const isGuided = assignment.id === memorial.root && opening?.kind === 'input' && opening.from !== 'rework';
    return isGuided ? (request, effect) => guidedTurn(court, place, model, request, effect) : undefined;
  };
}
