import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Assignment, latestTurn, type Memorial } from '../../shared/memorial.ts';

const CLAIM = /\b(saved?|written|wrote|created|stored)\b|保存|写入|寫入|儲存/i;
/** "I have saved" tells of a deed. "Settings are saved in" may only explain. */
const DEED =
  /(^\W*|\b(I|we|has been|have been)('ve|’ve| have)? (\w+ly |now |also )?)(saved|written|wrote|created)\b|已.{0,20}(保存|写入|寫入|儲存)/i;
const DENIAL = /\b(not|never|cannot|unable|failed|deleted|removed)\b|n['’]t|未|没有|沒有|无法|無法|删除|刪除/i;
const SENTENCE_END = /[.!?](?:\s|$)|[。！？\n]/;
/** Chinese sets no space before a name. */
const WORD_BREAK = /[\s"'`*()[\],:;，：；、“”「」《》（）]+|(?<=[到至入为為在])/;
const FILE_NAME = /^[\w-][\w./-]*\.(md|txt|csv|json|html|js|ts|py|ya?ml|pdf|docx|xlsx)$/i;
const LIBRARY = /^[A-Z]\w*\.js$/;

function namesIn(answer: string, claim: RegExp): string[] {
  return answer
    .split(SENTENCE_END)
    .filter((sentence) => claim.test(sentence) && !DENIAL.test(sentence))
    .flatMap((sentence) => sentence.split(WORD_BREAK).filter((word) => FILE_NAME.test(word) && !LIBRARY.test(word)));
}

/** The files that an answer says were written, and that neither exist nor were touched by the edict. */
export function phantomFiles(answer: string, { edict, files }: Pick<Memorial, 'edict' | 'files'>): string[] {
  // With nothing written, no such claim can be true. Otherwise a name may be a source mentioned without its folder.
  const unexplained = (name: string): boolean => files.length === 0 || name.includes('/');
  return [...new Set(namesIn(answer, CLAIM))].filter(
    (name) =>
      unexplained(name) &&
      !files.some(({ path }) => path.endsWith(name)) &&
      !existsSync(resolve(edict.workspace, name)),
  );
}

/** Those beyond doubt: the answer tells of writing them, or the brief named them. An answer that quotes code may be the file. */
export function surePhantoms(assignment: Assignment, memorial: Memorial): string[] {
  const answer = latestTurn(assignment)?.text ?? '';
  if (answer.includes('```')) return [];
  return phantomFiles(answer, memorial).filter(
    (name) => assignment.brief.includes(name) || namesIn(answer, DEED).includes(name),
  );
}

export function describePhantom(name: string): string {
  return `The reply says that ${name} was written, but there is no such file.`;
}
