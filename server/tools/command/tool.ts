import { join } from 'node:path';
import { z } from 'zod';
import { fact, inEnglish, sentences } from '../../../shared/facts/index.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { MAX_COMMAND_SECONDS } from '../../../shared/settings/tools.ts';
import type { Court } from '../../court.ts';
import type { Effect, RunningTool } from '../../kernel/ports.ts';
import { typedPath } from '../../typed-path.ts';
import { boundsOf, redactorOf } from '../context.ts';
import type { CommandHistory } from '../history/commands.ts';
import type { Change } from '../history/compare.ts';
import { listWorkspace, MAX_SNAPSHOT_ENTRIES } from '../history/survey.ts';
import { NOT_KEPT } from '../history/versions.ts';
import { isDotenv } from '../sensitive.ts';
import type { CommandJob, CommandOutcome, RunCommand } from './run.ts';
import { sandboxProblem } from './sandbox.ts';

/** Linux takes no single argument above 128 KiB. */
const MAX_COMMAND_BYTES = 120_000;
const MAX_OUTPUT_LENGTH = 2_000_000;
/** Time allowed beyond the command's own for copying and comparing the workspace. */
const SNAPSHOT_ALLOWANCE_MS = 300_000;
const MAX_CHANGES_NAMED = 10;
const TOO_LARGE = fact('tooManyFiles', { n: MAX_SNAPSHOT_ENTRIES });
/** Only a command in which the emperor can see git may change the repository. */
const NAMES_GIT = /(^|[\s;&|(])git\s/;
const ONLY_READS_GIT = /git\s+(status|diff|log|show|blame|grep|ls-files|rev-parse)\b/g;
const SANDBOX_SYMPTOM =
  /read-only file system|operation not permitted|network is unreachable|could not resolve|name resolution|EAI_AGAIN|ENOTFOUND|ENETUNREACH|EROFS/i;

const commandSchema = z.object({
  command: z
    .string()
    .refine((command) => command.trim() !== '', 'is empty')
    .refine((command) => !command.includes('\0'), 'holds a NUL character')
    .refine(
      (command) => Buffer.byteLength(command) <= MAX_COMMAND_BYTES,
      'is too long; write a script file and run it',
    ),
  network: z.boolean().optional(),
  seconds: z.number().positive().optional(),
});
type Args = z.infer<typeof commandSchema>;

/** Why commands run unconfined, or null if they do not. */
export function whyUnconfined(court: Court): string | null {
  return court.settings.current.commands.sandbox ? sandboxProblem() : 'it is turned off in the settings';
}

function secondsFor(court: Court, { seconds }: Args): number {
  return Math.min(seconds ?? court.settings.current.commands.timeoutSeconds, MAX_COMMAND_SECONDS);
}

function jobOf(court: Court, args: Args, memorial: Memorial): CommandJob {
  const { variables, writable } = court.settings.current.commands;
  const sandbox = {
    network: args.network ?? false,
    writable: writable.map((path) => typedPath(memorial.edict.workspace, path)),
    hidden: [court.home, ...court.settings.keys.files],
    readable: [join(court.home, 'skills')],
    git: NAMES_GIT.test(args.command),
  };
  return {
    command: args.command,
    workspace: memorial.edict.workspace,
    limits: { timeoutMs: secondsFor(court, args) * 1000, outputLength: MAX_OUTPUT_LENGTH },
    sandbox: whyUnconfined(court) ? null : sandbox,
    variables,
  };
}

function changesNote(changes: Change[] | undefined): string {
  if (!changes) return `[${inEnglish(TOO_LARGE)}]`;
  if (changes.length === 0) return '';
  const named = changes.slice(0, MAX_CHANGES_NAMED).map(({ path, before, after }) => {
    const kind = before === null ? 'new' : after === null ? 'deleted' : 'changed';
    return `${path} (${kind}${before === NOT_KEPT ? ', too large to undo' : ''})`;
  });
  const more = changes.length - named.length;
  return `[Files: ${named.join(', ')}${more > 0 ? ` and ${more} more` : ''}]`;
}

function report(job: CommandJob, { exitCode, timedOut, output }: CommandOutcome, changes?: Change[]): string {
  const failure = timedOut
    ? `Stopped after ${job.limits.timeoutMs / 1000} s. If it needs longer, set seconds.`
    : `Exit code ${exitCode ?? 'none: a signal ended it'}`;
  const hint = '[The sandbox allows writes in the workspace only, and the network only with network: true.]';
  return [
    exitCode === 0 ? '' : failure,
    output.trimEnd() || '(no output)',
    exitCode !== 0 && job.sandbox && SANDBOX_SYMPTOM.test(output) ? hint : '',
    changesNote(changes),
  ]
    .filter(Boolean)
    .join('\n');
}

export function runCommandTool(
  court: Court,
  history: CommandHistory,
  runner: { runCommand: RunCommand },
): RunningTool<Args> {
  return {
    name: 'run_command',
    description: `Run a ${process.platform === 'win32' ? 'cmd.exe' : 'shell'} command in the workspace. Set network if it needs one; seconds is its time limit.`,
    schema: commandSchema,
    risk: 'high',
    changing: true,
    timeoutMs: (args) => secondsFor(court, args) * 1000 + SNAPSHOT_ALLOWANCE_MS,
    async assess({ command, network }, { memorial }) {
      const unconfined = whyUnconfined(court);
      const entries = await listWorkspace(boundsOf(court, memorial));
      const warnings = [
        unconfined && `No sandbox: ${unconfined}. The command can reach all your files, your keys and the network.`,
        !unconfined && network && fact('usesNetwork'),
        NAMES_GIT.test(command.replace(ONLY_READS_GIT, '')) && fact('gitNotUndone'),
        !entries && TOO_LARGE,
      ];
      const warning = sentences(...warnings) || undefined;
      const reason = unconfined ? fact('unsandboxed') : fact('sandboxed');
      return { risk: 'high', reason, preview: { kind: 'command', text: command, warning } };
    },
    async run(args, place, effect) {
      const job = jobOf(court, args, place.memorial);
      const { result, changes } = await history.watch(place, async (snapshot) => {
        const redact = redactorOf(court, place.memorial, [...(snapshot?.files.keys() ?? [])].filter(isDotenv));
        const stream: Effect['stream'] = (channel, text) => effect.stream(channel, redact(text));
        const outcome = await runner.runCommand(job, { id: effect.id, signal: effect.signal, stream });
        return { ...outcome, output: redact(outcome.output) };
      });
      return { output: report(job, result, changes), failed: result.exitCode !== 0 };
    },
  };
}
