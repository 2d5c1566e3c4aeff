import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { fact } from '../../../../shared/facts/index.ts';
import { isTable } from '../../../documents/formats.ts';
import { ToldError } from '../../../errors.ts';
import { locate } from '../../../workspace/paths.ts';
import { holdsCredentials } from '../../../workspace/sensitive.ts';
import { walk } from '../../../workspace/walk.ts';
import { glimpsesOf } from './material.ts';
import { paragraphs, type Task } from './task.ts';

const MOST_WALKED = 20_000;
const MOST_OFFERED = 30;
const NEIGHBOURS_BYTES = 2000;

export interface Offer {
  /** The likeliest files: those named, then those whose paths share most words with the request, then the topmost. */
  paths: string[];
  /** Attached, or spelt out in the request. */
  named: string[];
  count: number;
}

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{sc=Han}|[a-z]{3,}|\d+/gu));

/** Whether the name stands in the text, and not as a part of a longer one. */
export function spells(text: string, name: string): boolean {
  const pieces = text.toLowerCase().split(name.toLowerCase());
  return pieces.slice(1).some((after, at) => !/[\w./-]$/.test(pieces[at] as string) && !/^(\w|[.-]\w)/.test(after));
}

export function filesOf({ bounds }: Task): string[] {
  const all: string[] = [];
  for (const { path, kind } of walk(bounds, locate(bounds, '.'), { gitignore: true }))
    if (kind === 'file' && all.push(path) === MOST_WALKED) break;
  return all;
}

function offerOf(task: Task): Offer {
  const { request, asked, attached } = task;
  const all = filesOf(task);
  const spelt = all.filter((path) => spells(request, path) || spells(request, posix.basename(path)));
  const named = [...new Set([...attached, ...spelt])].slice(0, MOST_OFFERED);
  const wanted = wordsOf(asked);
  const shared = new Map(all.map((path) => [path, [...wordsOf(path)].filter((word) => wanted.has(word)).length]));
  const likely = all.toSorted((a, b) => (shared.get(b) ?? 0) - (shared.get(a) ?? 0));
  return { paths: [...new Set([...named, ...likely])].slice(0, MOST_OFFERED).sort(), named, count: all.length };
}

export const offered = (task: Task): Promise<Offer> => task.course.once(() => offerOf(task));

export function aboutFiles({ asked }: Task, paths: string[], question: string): string {
  return `Files:\n${paths.map((path) => `- \`${path}\``).join('\n')}\n\nRequest: ${asked}\n\n${question}`;
}

/** `opening` is the model's answer up to the name. */
export function pick(task: Task, paths: string[], question: string, opening: string): Promise<string> {
  if (paths.length === 0) throw new ToldError(fact('guideNoFile'));
  return task.course.choose({ text: aboutFiles(task, paths, question), opening: `${opening} \``, choices: paths });
}

export function likeliest(task: Task, { paths }: Offer): Promise<string> {
  return pick(task, paths, 'Which file is this request about?', 'Judging by the names, the most relevant file is');
}

/** The short files of the same type in the same folder. */
export function neighboursOf(task: Task, file: string, { paths }: Offer): Promise<string[]> {
  let room = NEIGHBOURS_BYTES;
  const fits = (path: string): boolean => {
    const size = sizeOf(task, path) ?? Infinity;
    if (size > room || posix.extname(path) !== posix.extname(file) || holdsCredentials(path)) return false;
    room -= size;
    return true;
  };
  return task.course.once(() => besides(file, paths).filter(fits));
}

/** The files that the request names, or else the one that it is about, by its name and then by its first lines. */
export async function subjectsOf(task: Task, offer: Offer): Promise<string[]> {
  if (offer.named.length > 0 || offer.count === 0) return offer.named;
  const file = await likeliest(task, offer);
  const rivals = isTable(file) ? [] : await neighboursOf(task, file, offer);
  if (rivals.length === 0) return [file];
  const choices = [file, ...rivals].sort();
  const text = paragraphs(
    ...glimpsesOf(task, choices).values(),
    `Request: ${task.asked}`,
    'Which file is this request about?',
  );
  return [await task.course.choose({ text, opening: 'The request is about `', choices })];
}

export function besides(file: string, paths: string[]): string[] {
  return paths.filter((path) => path !== file && posix.dirname(path) === posix.dirname(file));
}

export function sizeOf({ bounds }: Task, path: string): number | undefined {
  return statSync(locate(bounds, path, { follow: false }).absolute, { throwIfNoEntry: false })?.size;
}
