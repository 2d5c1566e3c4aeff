import { posix } from 'node:path';
import ignore from 'ignore';
import { fact } from '../../../../shared/facts/index.ts';
import { ToldError } from '../../../errors.ts';
import { aboutFiles, filesOf, offered, pick } from './choosing.ts';
import { obstacleOf } from './course.ts';
import type { Method, Result, Task } from './task.ts';

const MOST_AT_ONCE = 50;
const UNTIL = ['`', '\n'];
const NUMBERS = [
  ['Get rid of the lease of 2019', 'one'],
  ['Move the photos to the album', 'several'],
  ['Copy a.txt into b.txt, then delete the original', 'one'],
  ['把 a.txt 和 b.txt 都删了', 'several'],
  ['把 a.jpg 改名为 cover.jpg', 'one'],
] as const;

/** A small model is poor at going through a list, and good at writing a pattern for it. */
async function matching(verb: string, task: Task, paths: string[]): Promise<string[]> {
  const text = aboutFiles(
    task,
    paths,
    `Which glob pattern matches just the files to ${verb}? Keep it simple, like \`*.tmp\` or \`drafts/*\`.`,
  );
  const pattern = await task.course.ask({ text, opening: 'The pattern is `', until: UNTIL });
  const rules = ignore({ allowRelativePaths: true }).add(pattern);
  const found = await task.course.once(async () => {
    const matches: string[] = [];
    for await (const path of filesOf(task)) if (rules.ignores(path) && matches.push(path) > MOST_AT_ONCE) break;
    return matches;
  });
  if (found.length === 0) throw new ToldError(fact('guideNoFile'));
  if (found.length > MOST_AT_ONCE) throw new ToldError(fact('guideTooMany', { n: MOST_AT_ONCE }));
  return found;
}

async function chosenTo(verb: 'delete' | 'move', task: Task): Promise<string[]> {
  const { paths, named } = await offered(task);
  const number = await task.course.label('request by how many files it deletes or moves', NUMBERS, task.request);
  if (number === 'several') return named.length > 1 ? named : matching(verb, task, paths);
  return [await pick(task, paths, `Which file does the request say to ${verb}?`, `The file to ${verb} is`)];
}

async function remove(task: Task): Promise<Result> {
  const paths = await chosenTo('delete', task);
  const calls = task.course.tryAll(paths.map((path) => ({ name: 'delete_file', args: { path } })));
  const gone = paths.filter((_, at) => calls[at]?.outcome === 'ok');
  const failed = calls.find(({ outcome }) => outcome !== 'ok');
  return {
    said: gone.length > 0 ? fact('guideDeleted', { paths: gone }) : '',
    files: gone,
    left: failed && obstacleOf(failed).sentence,
  };
}

async function move(task: Task): Promise<Result> {
  const paths = await chosenTo('move', task);
  const [only] = paths.length === 1 ? paths : [];
  const to = await task.course.ask({
    text: aboutFiles(task, paths, only ? 'What is its new path?' : 'Which folder do they go into?'),
    opening: only ? `The new path of \`${only}\` is \`` : 'They go into the folder `',
    until: UNTIL,
  });
  const isFolder = !only || (posix.extname(only) && !posix.extname(to));
  const files = paths.map((from) => ({ from, to: isFolder ? posix.join(to, posix.basename(from)) : to }));
  task.course.call('move_files', { files });
  const moves = files.map((file) => `\`${file.from}\` → \`${file.to}\``);
  return { said: fact('guideMoved', { moves }), files: files.map((file) => file.to) };
}

export const deleting: Method = { official: 'rites', tools: ['delete_file'], run: remove };
export const moving: Method = { official: 'rites', tools: ['move_files'], run: move };
