import type { Session } from './fold/session.ts';
import { type Assignment, assignmentOf, latestTurn, type Memorial, openCallsOf, ownerOf } from './memorial.ts';
import { CLERK } from './officials.ts';
import type { State } from './statechart.ts';
import { streamKey } from './wire.ts';

/** How long an official lies on stage after a failure. */
export const ERROR_SHOWN_MS = 30_000;

const URGENCY: State[] = ['SLEEPING', 'IDLE', 'WAITING', 'THINKING', 'ACTING', 'ERROR', 'WAITING_FOR_HUMAN'];

/** One assignment, as the roster and the scene show it. */
export interface Duty {
  edictId: string;
  assignment: string;
  state: State;
  since: number;
  brief: string;
  title?: string;
  /** The tool that runs, or waits for the emperor. */
  tool?: string;
  /** What waits for the emperor is a draft of the tool's changes. */
  drafted?: boolean;
  /** The figure that handed the edict over, until the first turn on it is done. */
  handedBy?: string;
  deadline?: number;
  /** When a failed model call is tried again. */
  retryAt?: number;
  /** Why an open assignment is idle: its edict is paused, or it queues for a model. */
  held?: 'paused' | 'queued';
  /** The figures waited for. */
  waitingFor: string[];
  /** The key of the draft that is streaming. */
  stream?: string;
}

/** An official, or a clerk for as long as their assignment is open. */
export interface Figure {
  id: string;
  official: string;
  state: State;
  /** Most urgent first. */
  duties: Duty[];
}

export function figureId(memorial: Memorial, assignment: Assignment): string {
  return assignment.official === CLERK ? `${memorial.id}/${assignment.id}` : assignment.official;
}

function dutyOf(memorial: Memorial, assignment: Assignment): Duty {
  const { id, state, since, brief, title, retryAt, handedBy, steps } = assignment;
  const calls = openCallsOf(memorial, assignment);
  const call =
    calls.find(({ status }) => status === 'needs_approval' || status === 'asking') ??
    calls.find(({ status }) => status === 'running');
  const idle = memorial.status === 'in_progress' ? 'queued' : 'paused';
  const takingOver = handedBy && !steps.some((step) => step.kind === 'turn' && step.status === 'done');
  return {
    edictId: memorial.id,
    assignment: id,
    state,
    since,
    brief,
    title,
    tool: call?.name,
    drafted: call?.status === 'needs_approval' && call.drafted ? true : undefined,
    handedBy: takingOver ? figureId(memorial, ownerOf(memorial, handedBy)) : undefined,
    deadline: call?.deadline,
    retryAt,
    held: state === 'IDLE' && retryAt === undefined ? idle : undefined,
    waitingFor: assignment.waitingFor.map((child) => figureId(memorial, assignmentOf(memorial, child))),
    stream:
      latestTurn(assignment)?.status === 'running' ? streamKey(memorial.id, `${id}.${assignment.turn}`) : undefined,
  };
}

/** Who is doing what at `now`: the officials in the order given, then clerks and any dismissed official still at work. */
export function figuresOf(
  officials: readonly string[],
  memorials: Iterable<Memorial>,
  session: Session,
  now: number,
): Figure[] {
  const figures = new Map<string, Figure>(
    officials.map((id) => [id, { id, official: id, state: session.resting[id]?.state ?? 'IDLE', duties: [] }]),
  );
  const shown = [...memorials].flatMap((memorial) => {
    const recent = now - memorial.updatedAt < ERROR_SHOWN_MS;
    return (recent ? Object.keys(memorial.assignments) : memorial.open).map((id) => {
      const assignment = assignmentOf(memorial, id);
      return { memorial, assignment, key: figureId(memorial, assignment) };
    });
  });
  const lastOpened = new Map<string, number>();
  for (const { assignment, key } of shown) lastOpened.set(key, Math.max(lastOpened.get(key) ?? 0, assignment.openedAt));
  for (const { memorial, assignment, key } of shown) {
    const { state, since, outcome, official } = assignment;
    // An official who has taken up other work since is back on their feet.
    const fallen = state === 'ERROR' && now - since < ERROR_SHOWN_MS && since >= (lastOpened.get(key) ?? 0);
    if (outcome && !fallen) continue;
    const figure = figures.get(key) ?? { id: key, official, state: 'IDLE', duties: [] };
    figure.duties.push(dutyOf(memorial, assignment));
    figures.set(key, figure);
  }
  for (const figure of figures.values()) {
    figure.duties.sort((a, b) => URGENCY.indexOf(b.state) - URGENCY.indexOf(a.state));
    figure.state = figure.duties[0]?.state ?? figure.state;
  }
  return [...figures.values()];
}
