import { inEnglish, type Language, type Sentence } from '../../../../shared/facts/index.ts';
import type { Assignment, Step, TurnStep } from '../../../../shared/memorial.ts';
import { excerpt } from '../../../../shared/summary.ts';
import { isWithheld } from '../../../../shared/withheld.ts';
import type { Court } from '../../../court.ts';
import { languageOf } from '../../../documents/making/outline.ts';
import { picturesIn } from '../../../kernel/pictures.ts';
import type { Effect, Model, ModelRequest, Picture, Place } from '../../../kernel/ports.ts';
import { instructionsFor } from '../../../projects/instructions.ts';
import { boundsOf } from '../../../tools/context.ts';
import type { Bounds } from '../../../workspace/paths.ts';
import { Course } from './course.ts';

/** What a method works from. */
export interface Task {
  course: Course;
  bounds: Bounds;
  /** The user's words since the last reply. */
  request: string;
  /** The request, after the exchange before it if it is a follow-up. */
  asked: string;
  attached: string[];
  /** The files of the request's earlier step. */
  made: string[];
  /** Recalled memories and the user's instructions. */
  notes: string;
  language: Language;
  /** The pictures that have been read, with their bytes. */
  pictures: Picture[];
  /** How many bytes of files one question may hold. */
  room: number;
  signal: AbortSignal;
}

export interface Result {
  /** The court words what was done, since a small model would tell of more. */
  said: Sentence;
  files?: string[];
  /** Why it is only partly done. */
  left?: Sentence;
}

export interface Method {
  /** Who takes it, if whoever holds the edict lacks the tools. */
  official: string;
  tools: string[];
  run(task: Task): Promise<Result>;
}

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

const EARLIER_LENGTH = 500;
const MOST_ROOM = 12_000;

const opensWork = (step: Step): boolean => step.kind === 'input' && ['brief', 'emperor', 'rework'].includes(step.from);
const isTurn = (step: Step): step is TurnStep => step.kind === 'turn' && step.status === 'done' && !step.compacting;

/** The steps from the latest words that set work. */
export function workAtHand({ steps }: Assignment): Step[] {
  return steps.slice(steps.findLastIndex(opensWork));
}

export function taskOf(court: Court, place: Place, model: Model, { messages }: ModelRequest, effect: Effect): Task {
  const { memorial, assignment } = place;
  const { conversation } = memorial;
  const replied = conversation.findLastIndex(({ kind }) => kind === 'reply');
  const orders = conversation.slice(replied + 1).filter(({ from }) => from === 'emperor');
  const request = orders.map(({ text }) => inEnglish(text)).join('\n') || assignment.brief;
  const earlier = conversation
    .slice(0, replied + 1)
    .filter(({ kind, event }) => kind === 'edict' || (kind === 'reply' && !isWithheld(memorial, event)))
    .slice(-2)
    .map(
      ({ kind, text }) =>
        `${kind === 'edict' ? 'Earlier request' : 'Your reply'}: ${excerpt(inEnglish(text), EARLIER_LENGTH)}`,
    );
  const recalled = assignment.steps.flatMap((step) =>
    step.kind === 'input' && step.from === 'context' && !step.key && !isWithheld(memorial, step.event) ? step.text : [],
  );
  return {
    course: new Course(model, effect, workAtHand(assignment).filter(isTurn)),
    bounds: boundsOf(court, memorial),
    request,
    asked: paragraphs(...earlier, request),
    attached: orders.flatMap(({ attachments = [] }) => attachments),
    made: [],
    notes: paragraphs(
      court.settings.current.officials[assignment.official]?.instructions,
      instructionsFor(court, memorial.edict.workspace),
      ...recalled,
    ),
    language: languageOf(request) === 'zh' ? 'zh-Hans' : 'en',
    pictures: messages.flatMap(picturesIn),
    // Less than a call's result may hold, so that a file which fills it is known to be cut.
    room: Math.min(MOST_ROOM, Math.floor(model.contextWindow * 0.75)),
    signal: effect.signal,
  };
}
