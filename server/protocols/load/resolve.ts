import type { Gate, Hat, Protocol } from '../../../shared/events/protocol.ts';
import { toolsThat } from '../../tools/catalogue.ts';
import type { HatFile } from './schema.ts';
import type { Stack } from './stack.ts';

const DEFAULT_SCRATCHPAD = '.ralph/agent/scratchpad.md';

/** Ralph's files name tools as Claude Code does. */
const COURT_TOOLS = new Map(
  Object.entries({
    read: ['read_file'],
    glob: ['list_files'],
    ls: ['list_files'],
    grep: ['search_files'],
    edit: ['edit_file'],
    multiedit: ['edit_file'],
    write: ['write_file', 'delete_file'],
    bash: toolsThat('executes'),
    webfetch: ['fetch_url', 'browser'],
    websearch: ['search_web'],
    askuserquestion: ['ask_emperor'],
  }),
);

/** `Bash(git push:*)` bars every command: barring too much is the safe way to be wrong. */
function courtTools(written: string): string[] {
  const names = written.replace(/\([^)]*\)/g, '').split(/[\s,]+/);
  return names.filter(Boolean).flatMap((name) => COURT_TOOLS.get(name.toLowerCase()) ?? [name]);
}

/** The name of an official or a backend, whatever its letter case or width. */
export function plainName(written: string): string {
  return written.normalize('NFKC').trim().toLowerCase();
}

function scratchpadOf(written: HatFile['scratchpad'], inherited: string | undefined): string | undefined {
  if (written === undefined) return inherited;
  if (typeof written === 'string') return written || undefined;
  const { enabled = true, path } = typeof written === 'boolean' ? { enabled: written, path: undefined } : written;
  return enabled ? (path ?? inherited ?? DEFAULT_SCRATCHPAD) : undefined;
}

function resolveHat(id: string, hat: HatFile, scratchpad: string | undefined, backend: string | undefined): Hat {
  return {
    id,
    name: hat.name?.trim() ?? '',
    description: hat.description?.trim() ?? '',
    triggers: [...new Set(hat.triggers)],
    triggersAll: [...new Set(hat.triggers_all)],
    publishes: [...new Set(hat.publishes)],
    instructions: [hat.instructions ?? '', ...(hat.extra_instructions ?? [])]
      .map((part) => part.trimEnd())
      .filter(Boolean)
      .join('\n'),
    defaultPublishes: hat.default_publishes,
    maxActivations: hat.max_activations,
    backend: typeof hat.backend === 'object' ? (hat.backend.type ?? 'custom') : (hat.backend ?? backend),
    official: hat.official && plainName(hat.official),
    model: hat.model,
    scratchpad: scratchpadOf(hat.scratchpad, scratchpad),
    disallowedTools: [...new Set(hat.disallowed_tools?.flatMap(courtTools))],
    concurrency: hat.concurrency ?? 1,
    timeoutSeconds: hat.timeout ?? 300,
    aggregates: hat.aggregate !== undefined,
  };
}

function gatesOf({ hats, events }: Stack): Gate[] {
  return [
    ...[...hats].flatMap(([hat, { gate }]) => (gate ? [{ ...gate, hat }] : [])),
    ...[...events].flatMap(([topic, { gate }]) => (gate ? [{ command: gate.command, topics: [topic] }] : [])),
  ];
}

/** Fills in Ralph's defaults. */
export function resolveProtocol(stack: Stack, name: string, description: string): Protocol {
  const loop = stack.section('event_loop');
  const core = stack.section('core');
  const robot = stack.section('RObot');
  const { backend } = stack.section('cli');
  const scratchpad = scratchpadOf(core.scratchpad, DEFAULT_SCRATCHPAD);
  return {
    name,
    description,
    prompt: loop.prompt,
    promptFile: loop.prompt_file === 'PROMPT.md' ? undefined : loop.prompt_file,
    start: loop.starting_event ?? 'task.start',
    promise: loop.completion_promise ?? 'LOOP_COMPLETE',
    cancellation: loop.cancellation_promise || undefined,
    required: loop.required_events ?? [],
    maxIterations: loop.max_iterations ?? 100,
    maxRuntimeSeconds: loop.max_runtime_seconds ?? 14_400,
    maxCostUsd: loop.max_cost_usd,
    maxFailures: loop.max_consecutive_failures ?? 5,
    cooldownSeconds: loop.cooldown_delay_seconds ?? 0,
    humanTimeoutSeconds: robot.enabled ? robot.timeout_seconds : undefined,
    persistent: loop.persistent ?? false,
    tasks: stack.section('tasks').enabled ?? true,
    memories: stack.section('memories').enabled ?? true,
    guardrails: core.guardrails ?? [],
    specsDir: core.specs_dir,
    scratchpad,
    backend,
    topics: [...stack.events].map(([topic, { description, on_trigger, on_publish }]) => ({
      topic,
      meaning: description ?? '',
      onTrigger: on_trigger ?? '',
      onPublish: on_publish ?? '',
    })),
    gates: gatesOf(stack),
    hats: [...stack.hats].map(([id, hat]) => resolveHat(id, hat, scratchpad, backend)),
  };
}
