import type { Task } from '../../../shared/events/protocol.ts';
import { type Arguments, readArguments } from './arguments.ts';

const MAX_TASKS = 1000;

export interface TaskList {
  tasks: readonly Task[];
  /** When the model asked, which stays the same if the call is run again after a restart. */
  at: number;
  save(task: Task): void;
}

export function isUnfinished({ status }: Task): boolean {
  return status === 'open' || status === 'in_progress';
}

export function isReady(tasks: readonly Task[], task: Task): boolean {
  const isClosed = (id: string): boolean => tasks.some((other) => other.id === id && other.status === 'closed');
  return task.status === 'open' && task.blocked_by.every(isClosed);
}

export function taskLine({ id, status, priority, title, key }: Task): string {
  return `${id} [${status}] P${priority} ${title}${key ? ` (key: ${key})` : ''}`;
}

function find({ tasks }: TaskList, wanted: string | undefined): Task {
  const task = wanted && (tasks.find(({ id }) => id === wanted) ?? tasks.find(({ key }) => key === wanted));
  if (task) return task;
  const known = tasks.slice(-20).map(taskLine).join('\n');
  throw new Error(
    `${wanted ? `There is no task ${wanted}.` : 'Name the task by its id.'} The tasks are:\n${known || 'none'}`,
  );
}

function create(list: TaskList, { words, options }: Arguments, keyed: boolean): Task {
  const title = (options.get('title') ?? words.join(' ')).trim();
  const key = options.get('key');
  if (keyed && !key) throw new Error('ensure needs --key.');
  if (options.has('priority') && !/^[1-5]$/.test(options.get('priority') ?? ''))
    throw new Error('The priority is 1 to 5.');
  const created = new Date(list.at).toISOString();
  const known = list.tasks.find((task) => (key ? task.key === key : task.title === title && task.created === created));
  if (!title && !known) throw new Error('A task needs a title.');
  if (!known && list.tasks.length >= MAX_TASKS) throw new Error(`A run holds at most ${MAX_TASKS} tasks.`);
  const blockers = options
    .get('blocked-by')
    ?.split(/[\s,]+/)
    .filter(Boolean);
  return {
    id: `task-${Math.floor(list.at / 1000)}-${(list.tasks.length + 1).toString(16).padStart(4, '0')}`,
    status: 'open',
    created,
    ...known,
    title: title || (known?.title ?? ''),
    key,
    description: options.get('description') ?? known?.description,
    priority: Number(options.get('priority') ?? known?.priority ?? 3),
    blocked_by: blockers?.map((id) => find(list, id).id) ?? known?.blocked_by ?? [],
  };
}

const STATUS_AFTER = new Map<string, Task['status']>([
  ['start', 'in_progress'],
  ['close', 'closed'],
  ['fail', 'failed'],
  ['reopen', 'open'],
]);

function moved(task: Task, status: Task['status'], at: number): Task {
  const now = new Date(at).toISOString();
  const started = status === 'in_progress' ? (task.started ?? now) : task.started;
  return { ...task, status, started, closed: status === 'closed' || status === 'failed' ? now : undefined };
}

function listed({ tasks }: TaskList, verb: string, { options }: Arguments): Task[] {
  const wanted = (task: Task): boolean => {
    if (verb === 'ready') return isReady(tasks, task);
    if (options.has('status')) return task.status === options.get('status');
    return options.has('all') || isUnfinished(task);
  };
  return tasks.filter(wanted).sort((a, b) => a.priority - b.priority);
}

/** `ralph tools task ...` */
export function taskCommand(list: TaskList, [verb = '', ...rest]: readonly string[]): string {
  const valued = {
    key: 'k',
    title: '',
    description: 'd',
    priority: 'p',
    'blocked-by': '',
    format: '',
    status: 's',
    reason: '',
  };
  const args = readArguments(rest, valued, { all: 'a', json: '' });
  const format = args.options.has('json') ? 'json' : (args.options.get('format') ?? 'table');
  if (!['table', 'json', 'quiet'].includes(format)) throw new Error('The formats are table, json and quiet.');
  if (verb === 'list' || verb === 'ready') {
    const tasks = listed(list, verb, args);
    if (format === 'json') return JSON.stringify(tasks);
    return tasks.map((task) => (format === 'quiet' ? task.id : taskLine(task))).join('\n') || 'No tasks.';
  }

  const status = STATUS_AFTER.get(verb);
  const creates = verb === 'add' || verb === 'ensure';
  if (!status && !creates && verb !== 'show')
    throw new Error('The task commands are add, ensure, list, ready, show, start, close, fail and reopen.');
  const found = creates ? create(list, args, verb === 'ensure') : find(list, args.words[0] ?? args.options.get('key'));
  const task = status ? moved(found, status, list.at) : found;
  if (verb !== 'show') list.save(task);
  if (format !== 'table') return format === 'json' ? JSON.stringify(task) : task.id;
  return verb === 'show' && task.description ? `${taskLine(task)}\n${task.description}` : taskLine(task);
}
