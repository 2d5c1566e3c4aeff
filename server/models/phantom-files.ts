import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Memorial } from '../../shared/memorial.ts';

const CLAIM = /\b(saved?|written|wrote|created|stored)\b|保存|写入|寫入|儲存/i;
const DENIAL = /\b(not|never|cannot|unable|failed|deleted|removed)\b|n't|未|没有|沒有|无法|無法|删除|刪除/i;
const SENTENCE_END = /[.!?](?:\s|$)|[。！？\n]/;
const WORD_BREAK = /[\s"'`*()[\],:;，：；、“”「」《》（）]+/;
const FILE_NAME = /^[\w-][\w./-]*\.(md|txt|csv|json|html|js|ts|py|ya?ml|pdf|docx|xlsx)$/i;

/** The files that an answer says were written, and that neither exist nor were touched by the edict. */
export function phantomFiles(answer: string, { edict, files }: Pick<Memorial, 'edict' | 'files'>): string[] {
  const named = answer
    .split(SENTENCE_END)
    .filter((sentence) => CLAIM.test(sentence) && !DENIAL.test(sentence))
    .flatMap((sentence) => sentence.split(WORD_BREAK).filter((word) => FILE_NAME.test(word)));
  // With nothing written, no such claim can be true. Otherwise a name may be a source mentioned without its folder.
  const unexplained = (name: string): boolean => files.length === 0 || name.includes('/');
  return [...new Set(named)].filter(
    (name) =>
      unexplained(name) &&
      !files.some(({ path }) => path.endsWith(name)) &&
      !existsSync(resolve(edict.workspace, name)),
  );
}
