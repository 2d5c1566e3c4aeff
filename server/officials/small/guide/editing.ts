import { posix } from 'node:path';
import { fact } from '../../../../shared/facts/index.ts';
import { excerpt } from '../../../../shared/summary.ts';
import { isPackedDocument } from '../../../documents/formats.ts';
import { ToldError } from '../../../errors.ts';
import { locate } from '../../../workspace/paths.ts';
import { testCommandIn } from '../../../workspace/test-command.ts';
import { offered, pick } from './choosing.ts';
import { obstacleOf } from './course.ts';
import { FILE_ENDS, fileStart, framed, read } from './material.ts';
import { type Method, paragraphs, type Result, type Task } from './task.ts';

/** Up to this length a file is written again whole, which a small model does better than it names a change. */
const REWRITTEN_LENGTH = 3000;
const FIXES = 3;
const FAILURE_LENGTH = 700;

const isRewritable = (text: string): boolean =>
  text.length <= REWRITTEN_LENGTH && !FILE_ENDS.some((end) => text.includes(end));

const textOf = ({ course }: Task, path: string): string => course.call('read_file', { path }).output ?? '';

async function rewritten({ course }: Task, path: string, old: string, lead: string, wish: string): Promise<string> {
  const text = paragraphs(
    lead,
    framed(path, old),
    wish,
    'Write the whole file again, and leave all else in it as it is.',
  );
  const fresh = await course.ask({ text, opening: fileStart(path), until: FILE_ENDS });
  return old.slice(0, old.length - old.trimStart().length) + fresh + old.slice(old.trimEnd().length);
}

async function replacement({ course, asked }: Task, shown?: string): Promise<{ old: string; new: string }> {
  const text = paragraphs(shown, `Request: ${asked}`, 'Give the exact text to find, and the text to put in its place.');
  const until = ['`', '\n'];
  const old = await course.ask({ text, opening: 'Find: `', until });
  return { old, new: await course.ask({ text, opening: `Find: \`${old}\`\nReplace with: \``, until }) };
}

async function editDocument(task: Task, path: string): Promise<void> {
  // The request often quotes the text, which spares reading the document.
  const call = task.course.try('edit_document', { path, edits: [await replacement(task)] });
  if (call.outcome === 'error')
    task.course.call('edit_document', { path, edits: [await replacement(task, read(task, [path]).text)] });
  else if (call.outcome !== 'ok') throw obstacleOf(call);
}

/** The old text must be in the file as it stands, so a reading that was cut short can lose nothing. */
async function editText(task: Task, path: string): Promise<void> {
  const old = textOf(task, path);
  const edit = isRewritable(old)
    ? { old, new: await rewritten(task, path, old, task.notes, task.request) }
    : await replacement(task, framed(path, old.slice(0, task.room)));
  if (edit.old === edit.new) throw new ToldError(fact('guideUnchanged', { path }));
  task.course.call('edit_file', { path, ...edit });
}

async function edit(task: Task): Promise<Result> {
  const { paths, named } = await offered(task);
  const path = await pick(
    task,
    named.length > 0 ? named : paths,
    'Which file is to be changed?',
    'The file to change is',
  );
  // It was written to this same request a moment ago.
  if (task.made.includes(path)) return { said: '' };
  await (isPackedDocument(path) ? editDocument : editText)(task, path);
  const others = named.filter((other) => other !== path);
  return {
    said: fact('guideChanged', { path }),
    files: [path],
    left: others.length > 0 ? fact('guideUntouched', { paths: others }) : undefined,
  };
}

export const editing: Method = { official: 'rites', tools: ['read_file', 'edit_file', 'edit_document'], run: edit };

/** The command of the nearest project around the file. */
function commandFor(task: Task, path: string): string | null {
  const folder = posix.dirname(path);
  const command = testCommandIn(locate(task.bounds, folder).absolute);
  if (folder === '.') return command ?? null;
  // Only these characters mean the same within quotes to every shell.
  return command && /^[\p{L}\p{N} ._/-]+$/u.test(folder) ? `cd "./${folder}" && ${command}` : commandFor(task, folder);
}

/** The tests judge each try. If none passes, the file is put back. */
async function fix(task: Task): Promise<Result> {
  const { course } = task;
  const { paths } = await offered(task);
  const test = await pick(task, paths, 'Which file holds the tests?', 'The tests are in');
  const command = await course.once(() => commandFor(task, test));
  // With no tests to judge by, a fix is a change like any other.
  if (!command) return edit(task);
  const failure = (): string | undefined => {
    const call = course.try('run_command', { command });
    if (call.outcome !== 'ok' && call.outcome !== 'error') throw obstacleOf(call);
    return call.outcome === 'ok' ? undefined : excerpt(call.output ?? '', FAILURE_LENGTH);
  };
  let failed = failure();
  if (!failed) return { said: fact('guidePassing', { command }) };
  const others = paths.filter((path) => path !== test);
  const path = await pick(task, others, `Which file holds the code that ${test} tests?`, 'The code under test is in');
  const tests = read(task, [test]).text;
  const original = textOf(task, path);
  let code = original;
  for (let tries = 0; tries < FIXES && failed && isRewritable(code); tries += 1) {
    const wish = `A test fails${tries > 0 ? `:\n${failed}` : '.'}\n\nFix the bug in ${path}, so that all the tests pass.`;
    const fresh = await rewritten(task, path, code, tests, wish);
    if (fresh === code) break;
    course.call('edit_file', { path, old: code, new: fresh });
    [code, failed] = [fresh, failure()];
  }
  if (!failed) return { said: fact('guideFixed', { path, command }), files: [path] };
  if (code !== original) course.call('edit_file', { path, old: code, new: original });
  throw new ToldError(fact('guideUnfixed', { path, command }));
}

export const fixing: Method = { official: 'works', tools: ['read_file', 'edit_file', 'run_command'], run: fix };
