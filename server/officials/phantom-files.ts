import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fact, type Sentence } from '../../shared/facts/index.ts';
import { callsOf } from '../../shared/inspect.ts';
import { type Assignment, latestTurn, type Memorial } from '../../shared/memorial.ts';

const CLAIM = /\b(saved?|written|wrote|created|stored)\b|保存|写入|寫入|儲存/i;
/** "I have saved" tells of a deed. "Settings are saved in" may only explain. */
const DEED =
  /(^\W*|(?<!\b(once|after|if|when|until)\b.{0,60})\b(I|we|has been|have been)('ve|’ve| have)? (\w+ly |now |also )?)(saved|written|wrote|created)\b(?! by| when)|已[经經]?(成功|[将將把].{0,20})?(保存|写入|寫入|儲存)/i;
/** An order to write, unless it only asks about writing. */
const REQUEST =
  /^(?!.*(\b(how|what|why|where|explain)\b|如何|怎[么麼样樣]|什[么麼])).*(\b(write|save|put|create|into)\b|[写寫存])/i;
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

/** Whether the assignment met the name in its brief, a memory or a file, so that its answer may only be retelling. */
function hasRead(assignment: Assignment, name: string): boolean {
  const inputs = assignment.steps.flatMap((step) => (step.kind === 'input' ? step.text : []));
  const outputs = callsOf(assignment).flatMap(({ outcome, output = '' }) => (outcome === 'ok' ? output : []));
  return [...inputs, ...outputs].some((text) => text.includes(name));
}

/** Those beyond doubt: the brief asked for them, or the answer tells of a deed of its own. Quoted code may be the file. */
export function surePhantoms(assignment: Assignment, memorial: Memorial): string[] {
  const answer = latestTurn(assignment)?.text ?? '';
  const phantoms = answer.includes('```') ? [] : phantomFiles(answer, memorial);
  if (phantoms.length === 0) return [];
  const [asked, told] = [namesIn(assignment.brief, REQUEST), namesIn(answer, DEED)];
  return phantoms.filter((name) => asked.includes(name) || (told.includes(name) && !hasRead(assignment, name)));
}

export function describePhantom(name: string): Sentence {
  return fact('phantomInReply', { path: name });
}
