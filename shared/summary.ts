import type { Shape } from './answers/index.ts';
import { attributed } from './fold/files.ts';
import { faultOf, type Memorial } from './memorial.ts';

const LINE_LENGTH = 160;

export type Summary = Shape<'Summary'>;

export function oneLine(text: string, length: number = LINE_LENGTH): string {
  const characters = [
    ...text
      .trimStart()
      .slice(0, length * 4)
      .replace(/\s+/g, ' ')
      .trimEnd(),
  ];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

/** The first `head` and last `tail` characters, with a mark where the rest was. */
export function endsOf(text: string, head: number, tail: number): string {
  return `${text.slice(0, head)}\n[…]\n${text.slice(text.length - Math.floor(tail))}`.toWellFormed();
}

/** Keeps the start and, where reports and commands sum up, the end. */
export function excerpt(text: string, length: number): string {
  return text.length <= length ? text : endsOf(text, length / 4, length * 0.75);
}

export function summarise(memorial: Memorial): Summary {
  const { id, status, stage, priority, issuedAt, updatedAt, usage } = memorial;
  const failure = status === 'failed' ? memorial.conversation.findLast(({ kind }) => kind === 'failure') : undefined;
  return {
    id,
    seq: memorial.firstSeq,
    title: oneLine(memorial.edict.text),
    gist: oneLine(memorial.reply ?? ''),
    workspace: memorial.edict.workspace,
    status,
    stage,
    priority,
    issuedAt,
    updatedAt,
    officials: [...new Set(Object.values(memorial.assignments).map((assignment) => assignment.official))],
    fileCount: new Set(attributed(memorial.files).map((change) => change.path)).size,
    fault: failure && faultOf(memorial, failure),
    usage,
  };
}
