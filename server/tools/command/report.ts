import { DRAFT_DROPPED } from '../../kernel/door.ts';
import type { CommandJob, CommandOutcome } from '../../workspace/commands/run.ts';

/** What the system says when the sandbox is in the way, and what the official can do about it. */
const HINTS: [symptom: RegExp, hint: (job: CommandJob) => string | false | undefined][] = [
  [
    /network is unreachable|could not resolve|name resolution|EAI_AGAIN|ENOTFOUND|ENETUNREACH/i,
    ({ sandbox }) => !sandbox?.network && 'has no network unless you set network: true',
  ],
  [
    /read-only file system|operation not permitted|EROFS/i,
    ({ sandbox }) =>
      sandbox?.access === 'read'
        ? 'lets a readOnly command change nothing'
        : 'allows writes in the workspace and $TMPDIR only; the user can add folders to commands.writable',
  ],
  [
    /cross-device link|EXDEV/i,
    ({ sandbox }) => sandbox?.access === 'draft' && 'does not let this program rename an existing folder; use mv',
  ],
  [
    /value too large for defined data type|EOVERFLOW/i,
    () => "cannot change a file of another user or group than the user's own; write_file can",
  ],
  [
    /[=:]\*{4}|^\*{16,}$/m,
    () => 'puts * in place of keys; if the command needs the real ones, name their file in open',
  ],
];

/** A path outside the workspace looks as if it were not there. */
function missesOutside({ workspace }: CommandJob, output: string): boolean {
  const lines = output
    .split('\n')
    .filter((line) => /no such file or directory|ENOENT|permission denied|not permitted/i.test(line));
  const outside = (text: string): boolean =>
    /(^|[\s'"`(=])(~|\$HOME|\.\.|\/(?!bin\/|dev\/|tmp\/?(\s|$))[\w.])/.test(text.replaceAll(workspace, 'workspace'));
  return lines.some(outside);
}

export function hintsFor(job: CommandJob, output: string): string[] {
  return [
    ...HINTS.map(([symptom, hint]) => symptom.test(output) && hint(job)),
    missesOutside(job, output) &&
      'hides all but the workspace, the system and toolchains; to read another path, name it in open',
  ].flatMap((hint) => (hint && job.sandbox ? [`[The sandbox ${hint}.]`] : []));
}

/** The result of a command, for the official. */
export function reportOf(job: CommandJob, { exitCode, timedOut, dropped, leftBehind, output }: CommandOutcome): string {
  const failure = timedOut
    ? `Stopped after ${job.limits.timeoutMs / 1000} s. If it needs longer, set seconds; for a server, set background.`
    : `Exit code ${exitCode ?? 'none: a signal ended it'}`;
  return [
    exitCode !== 0 && failure,
    output.trimEnd() || '(no output)',
    dropped && `[${DRAFT_DROPPED}]`,
    leftBehind && '[The processes that it left running were ended. To keep one running, set background.]',
    ...hintsFor(job, output),
  ]
    .filter(Boolean)
    .join('\n');
}
