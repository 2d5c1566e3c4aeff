import type { Language, Sentence } from '../../../../shared/facts/index.ts';
import type { Picture } from '../../../kernel/ports.ts';
import type { Bounds } from '../../../workspace/paths.ts';
import type { Course } from './course.ts';

/** What a method works from. */
export interface Task {
  course: Course;
  bounds: Bounds;
  /** The user's words since the last reply. */
  request: string;
  /** The request, after the exchange before it if it is a follow-up. */
  asked: string;
  attached: string[];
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
