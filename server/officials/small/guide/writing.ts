import { posix } from 'node:path';
import { fact, sentences } from '../../../../shared/facts/index.ts';
import { isTable } from '../../../documents/formats.ts';
import { languageOf } from '../../../documents/making/outline.ts';
import { plainFileName } from '../../../tools/attachments.ts';
import { type Offer, offered, sizeOf, spells, subjectsOf } from './choosing.ts';
import { doubtsAbout, FILE_ENDS, fileStart, read } from './material.ts';
import { reportOn } from './reporting.ts';
import { areAlike, tablesFor } from './tables.ts';
import { type Method, paragraphs, type Result, type Task } from './task.ts';

const DOCUMENT = /\.(docx|pdf|pptx|xlsx)$/i;

const ORIGINS = [
  ['Put the letter into German', 'a file'],
  ['Write a limerick about a cat', 'scratch'],
  ['分析各门店的销量，出一份报告', 'a file'],
  ['写一个计算阶乘的脚本', 'scratch'],
  ['Make a checklist out of the contract', 'a file'],
] as const;

interface Target {
  path: string;
  isNamed: boolean;
}

async function targetOf(task: Task, { named }: Offer): Promise<Target> {
  const path = await task.course.ask({
    text: `Request: ${task.asked}\n\nWhat is the name of the new file that this request makes?`,
    opening: 'The new file is `',
    until: ['`', '\n'],
  });
  const name = posix.basename(path);
  const spelt = [path, name].find((form) => posix.extname(form) && spells(task.request, form));
  if (spelt) return { path: spelt, isNamed: !named.some((source) => `/${source}`.endsWith(`/${spelt}`)) };
  return { path: plainFileName(posix.extname(name) ? name : `${name || 'new'}.md`), isNamed: false };
}

/** The model may have taken a source, or any file of the user's, for the new one. */
function unused(task: Task, path: string): string {
  const { dir, name, ext } = posix.parse(path);
  let free = path;
  for (let copy = 2; sizeOf(task, free) !== undefined; copy += 1) free = posix.join(dir, `${name}-${copy}${ext}`);
  return free;
}

async function sourcesOf(task: Task, offer: Offer): Promise<string[]> {
  if (offer.named.length > 0 || offer.count === 0) return offer.named;
  const origin = await task.course.label('request by what the new text is made from', ORIGINS, task.request);
  return origin === 'a file' ? subjectsOf(task, offer) : [];
}

async function save(task: Task, wanted: string, content: string): Promise<string> {
  const path = await task.course.once(() => unused(task, wanted));
  if (DOCUMENT.test(path)) task.course.call('write_document', { path, markdown: content });
  else task.course.call('write_file', { path, content });
  return path;
}

async function write(task: Task): Promise<Result> {
  const { course, notes, asked } = task;
  const offer = await offered(task);
  const target = await targetOf(task, offer);
  const sources = await sourcesOf(task, offer);
  const tables =
    sources.length > 0 && sources.every(isTable) && !(target.isNamed && isTable(target.path))
      ? await tablesFor(task, sources, offer)
      : [];
  if (tables.length > 0 && areAlike(tables)) {
    const report = await reportOn(task, tables, !target.isNamed || DOCUMENT.test(target.path));
    const wanted = target.isNamed ? target.path : `${report.measure.replace(/[^\p{L}\p{N}]+/gu, '-')}-report.docx`;
    const path = await save(task, wanted, report.markdown);
    return { said: sentences(report.headline, fact('guideSaved', { path })), files: [path] };
  }
  const material = read(task, sources);
  const text = paragraphs(material.text, notes, asked);
  const opening = fileStart(target.path.replace(DOCUMENT, '.md'));
  const content = await course.ask({ text, pictures: material.pictures, opening, until: FILE_ENDS });
  const path = await save(task, target.path, `${content}\n`);
  const doubts = sources.length > 0 ? doubtsAbout(content, text, material) : undefined;
  const isTranslated = material.tongue !== undefined && material.tongue !== languageOf(content);
  const left = sentences(doubts, isTranslated && fact('guideTranslatedFile', { path })) || undefined;
  return { said: fact('guideSaved', { path }), files: [path], left };
}

export const writing: Method = {
  official: 'rites',
  tools: ['read_file', 'query_table', 'write_file', 'write_document'],
  run: write,
};
