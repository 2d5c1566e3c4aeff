import { posix } from 'node:path';
import { z } from 'zod';
import { isOrdered } from '../../../shared/inspect.ts';
import { argsOf, latestTurn } from '../../../shared/memorial.ts';
import { messageOf } from '../../errors.ts';
import type { Handle } from '../../kernel/handle.ts';
import type { CallPlace, Effect, Tool, ToolResult } from '../../kernel/ports.ts';
import { hasTrait } from '../../tools/catalogue.ts';
import { type Post, postOf } from '../run/post.ts';
import { proposer, requirePost } from '../run/propose.ts';
import { readArguments } from './arguments.ts';
import { callsRalph, ralphCommands } from './script.ts';
import { taskCommand } from './tasks.ts';

const MAX_COMMANDS = 100;
const TASKS_FILE = '.ralph/agent/tasks.jsonl';

const USAGE = `ralph emit TOPIC [PAYLOAD] [--json]
ralph wave emit TOPIC --payloads A B ...
ralph tools task add|ensure TITLE [--key K] [-d TEXT] [-p 1-5] [--blocked-by IDS]
ralph tools task list|ready, or show|start|close|fail|reopen ID [--format json]
ralph tools memory add TEXT [-t pattern|decision|fix|context], or search QUERY
ralph tools interact progress TEXT`;

/** What one command of a call works with. */
interface Sitting {
  kernel: Handle;
  place: CallPlace;
  post: Post;
  effect: Effect;
  propose: ReturnType<typeof proposer>;
  /** Its place among the call's commands. */
  position: number;
}

function emit({ propose }: Sitting, args: string[]): string {
  const { words, options } = readArguments(args, { ts: '', file: '', payload: '' }, { json: 'j' });
  const [topic, ...text] = words;
  if (!topic) throw new Error('Name the topic to emit.');
  const payload = options.get('payload') ?? text.join(' ');
  try {
    if (options.has('json') && payload) JSON.parse(payload);
  } catch (error) {
    throw new Error(`The payload is not JSON: ${messageOf(error)}`);
  }
  return propose({ topic, payloads: [payload] }) ?? `Event emitted: ${topic}`;
}

function emitWave({ propose, post }: Sitting, args: string[]): string {
  const [topic, ...payloads] = readArguments(args, {}, { payloads: '' }).words;
  if (!topic || payloads.length === 0) throw new Error('A wave needs a topic and at least one payload.');
  const started = `Wave w-${post.assignment.id} of ${payloads.length} starts when you end your turn.`;
  return propose({ topic, payloads, wave: true }) ?? started;
}

function tasks({ kernel, place, post: { memorial, run, assignment } }: Sitting, args: string[]): string {
  if (!run.protocol.tasks) throw new Error('This protocol has no task list.');
  const at = latestTurn(assignment)?.at ?? assignment.openedAt;
  const call = place.call.id;
  return taskCommand(
    { tasks: run.tasks, at, save: (task) => kernel.record(memorial, 'task_saved', { call, task }) },
    args,
  );
}

/** Ralph's memories are the vault's. Each command is a call of its own, so that rules hold and a restart repeats none. */
async function borrow({ kernel, place, effect, position }: Sitting, name: string, args: unknown): Promise<string> {
  if (!kernel.equipmentOf(place).tools.specs.some((spec) => spec.name === name))
    throw new Error(`This hat may not use ${name}.`);
  const call = kernel.order(place, `ralph ${place.call.id} ${position}`, { name, args });
  await kernel.until(place.memorial, () => call.status === 'finished', effect.signal);
  if (call.outcome !== 'ok') throw new Error(call.output);
  return call.output ?? '';
}

async function memory(sitting: Sitting, [verb, ...args]: string[]): Promise<string> {
  const { words, options } = readArguments(
    args,
    { type: 't', tags: '', format: '', limit: '', budget: '', last: '' },
    { all: '' },
  );
  const tags = options.get('tags');
  const text = words.join(' ');
  if (verb === 'add') {
    const category = options.get('type') === 'decision' ? 'decision' : 'project';
    return borrow(sitting, 'save_memory', {
      text: text && tags ? `${text} (${tags})` : text,
      category,
      scope: 'workspace',
    });
  }
  if (verb === 'init') return 'The vault is ready.';
  if (verb === 'delete') throw new Error('Only the emperor deletes a memory.');
  if (!['search', 'list', 'show', 'prime'].includes(verb ?? '')) throw new Error(`The commands are:\n${USAGE}`);
  return borrow(sitting, 'search_memory', { query: (text || tags || sitting.post.memorial.edict.text).slice(0, 2000) });
}

function progress({ kernel, post }: Sitting, words: string[]): string {
  const text = words.join(' ').trim();
  if (!text) throw new Error('Say what progress there is.');
  kernel.record(post.memorial, 'progress_reported', { assignment: post.assignment.id, text });
  return 'The user has been told.';
}

const COMMANDS: [string[], (sitting: Sitting, args: string[]) => string | Promise<string>][] = [
  [['emit'], emit],
  [['wave', 'emit'], emitWave],
  [['tools', 'task'], tasks],
  [['tools', 'memory'], memory],
  [['tools', 'interact', 'progress'], progress],
  [['tools', 'skill'], () => 'The skills that you have are listed in your instructions.'],
];

function serve(sitting: Sitting, args: string[]): string | Promise<string> {
  if (args.includes('--help') || args[0] === 'help') return USAGE;
  const [name, command] = COMMANDS.find(([words]) => words.every((word, index) => args[index] === word)) ?? [];
  if (!name || !command) throw new Error(`The court serves only these ralph commands:\n${USAGE}`);
  return command(sitting, args.slice(name.length));
}

const commandSchema = z.object({ command: z.string().trim().min(1) });

export function ralphTool(kernel: Handle): Tool<z.infer<typeof commandSchema>> {
  return {
    name: 'ralph',
    description: `Run the workflow's own commands, one on each line:\n${USAGE}`,
    schema: commandSchema,
    risk: 'low',
    changing: false,
    // A memory command may wait for approval, and has a deadline of its own.
    timeoutMs: () => Infinity,
    async run({ command }, place, effect): Promise<ToolResult> {
      const commands = ralphCommands(callsRalph(command) ? command : `ralph ${command}`);
      if (commands.length > MAX_COMMANDS) throw new Error(`One call holds at most ${MAX_COMMANDS} commands.`);
      const sitting = { kernel, place, effect, post: requirePost(place), propose: proposer(kernel, place) };
      const outputs: string[] = [];
      try {
        for (const [position, args] of commands.entries()) {
          effect.signal.throwIfAborted();
          const output = serve({ ...sitting, position }, args);
          // Not waiting without need keeps the calls of one turn in their order.
          outputs.push(typeof output === 'string' ? output : await output);
        }
        return { output: outputs.join('\n') };
      } catch (error) {
        const skipped = outputs.length + 1 < commands.length ? ['The commands after this one were not run.'] : [];
        return { output: [...outputs, messageOf(error), ...skipped].join('\n'), failed: true };
      }
    },
  };
}

/** Ralph's files tell a hat to read the task list from this file. */
const tasksFile: Tool = {
  name: 'read_file',
  description: 'The task list as JSON lines.',
  schema: z.unknown(),
  risk: 'low',
  changing: false,
  run: (_args, place) =>
    requirePost(place)
      .run.tasks.map((task) => JSON.stringify(task))
      .join('\n') || 'No tasks.',
};

/** The tool that serves a call meant for Ralph, in place of the shell or the disk. */
export function standInFor(place: CallPlace, ralph: Tool): Tool | undefined {
  const { call } = place;
  if (!postOf(place) || isOrdered(place)) return undefined;
  const { command, path } = (argsOf(call) ?? {}) as Record<string, unknown>;
  if (hasTrait(call.name, 'executes') && typeof command === 'string' && callsRalph(command)) return ralph;
  return call.name === 'read_file' && typeof path === 'string' && posix.normalize(path) === TASKS_FILE
    ? tasksFile
    : undefined;
}
