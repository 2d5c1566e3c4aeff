import { expect, test } from 'vitest';
import { taskCommand } from './tasks.ts';

function taskList() {
  const byId = new Map();
  return (...args: string[]) =>
    taskCommand({ tasks: [...byId.values()], at: 1_700_000_000_000, save: (task) => byId.set(task.id, task) }, args);
}

test('a task is ready once its blockers are closed, most urgent first', () => {
  const task = taskList();
  const dig = task('add', 'Dig', '--format', 'quiet');
  const fill = task('add', '- Fill', '-p', '1', `--blocked-by=${dig}`, '--format', 'quiet');
  const plant = task('add', 'Plant', '--format', 'quiet');
  expect(task('ready', '--format', 'quiet')).toBe(`${dig}\n${plant}`);
  task('close', dig);
  expect(task('ready', '--format', 'quiet')).toBe(`${fill}\n${plant}`);
  task('reopen', dig);
  expect(JSON.parse(task('show', dig, '--format', 'json'))).not.toHaveProperty('closed');
});

test('ensure keeps the id and status of its key, and an add that is run again adds nothing', () => {
  const task = taskList();
  const id = task('ensure', 'Dig', '--key', 'k', '--format', 'quiet');
  task('start', id);
  expect(task('ensure', 'Dig deep', '--key', 'k')).toBe(`${id} [in_progress] P3 Dig deep (key: k)`);
  expect(task('add', 'Fill')).toBe(task('add', 'Fill'));
});

test.each([
  [['ensure', 'Dig'], 'needs --key'],
  [['add'], 'needs a title'],
  [['add', 'Dig', '-p', '9'], '1 to 5'],
  [['add', 'Dig', '--colour', 'red'], 'no option --colour'],
  [['close', 'task-1-0001'], 'no task task-1-0001'],
])('%j names its fault', (args, cause) => {
  expect(() => taskList()(...args)).toThrow(cause);
});
