import { fact } from '../../../../shared/facts/index.ts';
import { aboutFiles, offered, pick } from './choosing.ts';
import type { Method, Result, Task } from './task.ts';

const NUMBERS = [
  ['Get rid of the lease of 2019', 'one'],
  ['Move the photos to the album', 'several'],
  ['Copy a.txt into b.txt, then delete the original', 'one'],
  ['把 a.txt 和 b.txt 都删了', 'several'],
  ['把 a.jpg 改名为 cover.jpg', 'one'],
] as const;
const MATCHES = [
  ['the photos / IMG_12.jpg', 'yes'],
  ['the photos / notes.txt', 'no'],
  ['a.txt and b.txt / c.txt', 'no'],
  ['所有的备份 / site.bak', 'yes'],
] as const;

/** One file, or each of those that the request means. */
async function chosenTo(verb: 'delete' | 'move', task: Task): Promise<string[]> {
  const { course, request } = task;
  const { paths, named } = await offered(task);
  const first = await pick(task, paths, `Which file does the request say to ${verb}?`, `The file to ${verb} is`);
  const chosen = [first];
  if ((await course.label('request by how many files it deletes or moves', NUMBERS, request)) === 'one') return chosen;
  for (const path of (named.length > 1 ? named : paths).filter((other) => other !== first)) {
    const match = await course.label('pair by whether the request means that file', MATCHES, `${request} / ${path}`);
    if (match === 'yes') chosen.push(path);
  }
  return chosen;
}

async function remove(task: Task): Promise<Result> {
  const paths = await chosenTo('delete', task);
  task.course.all(paths.map((path) => ({ name: 'delete_file', args: { path } })));
  return { said: fact('guideDeleted', { paths }), files: paths };
}

async function move(task: Task): Promise<Result> {
  const paths = await chosenTo('move', task);
  const files: { from: string; to: string }[] = [];
  for (const from of paths) {
    const text = aboutFiles(task, paths, 'Give the new path of each file.');
    const opening = `${files.map((file) => `\`${file.from}\` -> \`${file.to}\`\n`).join('')}\`${from}\` -> \``;
    files.push({ from, to: await task.course.ask({ text, opening, until: ['`', '\n'] }) });
  }
  task.course.call('move_files', { files });
  return {
    said: fact('guideMoved', { moves: files.map(({ from, to }) => `\`${from}\` → \`${to}\``) }),
    files: files.map(({ to }) => to),
  };
}

export const deleting: Method = { official: 'rites', tools: ['delete_file'], run: remove };
export const moving: Method = { official: 'rites', tools: ['move_files'], run: move };
