import { readFile } from 'node:fs/promises';
import { fact, inLanguage } from '../../../../shared/facts/index.ts';
import { isPackedDocument } from '../../../documents/formats.ts';
import { REVISION } from '../../../documents/markup.ts';
import { documentText, joinPassages } from '../../../documents/text.ts';
import { locate } from '../../../workspace/paths.ts';
import { answering } from './answering.ts';
import { offered, subjectsOf } from './choosing.ts';
import { type Method, paragraphs, type Result, type Task } from './task.ts';

async function revisedIn({ bounds, signal, language }: Task, path: string): Promise<string> {
  const passages = await documentText(await readFile(locate(bounds, path).absolute), path, signal);
  const lines = joinPassages(passages, path).split('\n');
  const revised = lines.filter((line) => REVISION.test(line)).map((line) => `> ${line.trim()}`);
  const lead = fact(revised.length > 0 ? 'guideMarked' : 'guideUnmarked', { path });
  return paragraphs(inLanguage(lead, language), ...revised);
}

/** The reader marks them, so the list is exact and whole. A small model would add clauses that nobody changed. */
async function listRevisions(task: Task): Promise<Result> {
  const paths = await subjectsOf(task, await offered(task));
  if (paths.length === 0 || !paths.every(isPackedDocument)) return answering.run(task);
  // The rules decide whether the files may be read.
  task.course.all(paths.map((path) => ({ name: 'read_file', args: { path, limit: 1 } })));
  const lists = await task.course.once(() => Promise.all(paths.map((path) => revisedIn(task, path))));
  return { said: paragraphs(...lists) };
}

export const listingRevisions: Method = { ...answering, run: listRevisions };
