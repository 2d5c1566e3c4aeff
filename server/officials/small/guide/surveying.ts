import { fact, inLanguage, type Sentence } from '../../../../shared/facts/index.ts';
import { isMarkdown, isPackedDocument, isTable } from '../../../documents/formats.ts';
import { holdsCredentials } from '../../../workspace/sensitive.ts';
import { offered } from './choosing.ts';
import { framed, glimpsesOf } from './material.ts';
import { outlineOf } from './tables.ts';
import { type Method, paragraphs, type Result, type Task } from './task.ts';
import { type Tongue, tongueOf } from './translating.ts';

const MOST_COLUMNS = 8;
const QUESTIONS: Record<Tongue, [question: string, opening: string]> = {
  en: ['That is only its start. Say in a few words what this file is for.', 'It holds'],
  zh: ['以上只是文件的开头。用一句短话说明这个文件的用途。', '这个文件是'],
};

async function columnsOf(task: Task, path: string): Promise<string[]> {
  const { columns } = await outlineOf(task, path);
  return [...columns.slice(0, MOST_COLUMNS).map(({ name }) => name), ...(columns.length > MOST_COLUMNS ? ['…'] : [])];
}

/** A title or a row of headings says it exactly. From the first lines of such a file, a small model makes up the rest. */
async function describe(task: Task, path: string, start: string): Promise<Sentence> {
  const title = (isMarkdown(path) || isPackedDocument(path)) && /^#+ (.+)/.exec(start)?.[1];
  const columns = isTable(path) ? await task.course.once(() => columnsOf(task, path).catch(() => [])) : [];
  if (columns.length > 0) return fact('guideTable', { columns });
  if (title) return fact('guideTitled', { title });
  const [question, opening] = QUESTIONS[tongueOf(task)];
  return task.course.ask({ text: paragraphs(framed(path, start), question), opening, until: ['\n', '. ', '。'] });
}

/** One file at a time, so that none is left out. */
async function survey(task: Task): Promise<Result> {
  const { paths, count } = await offered(task);
  if (count === 0) return { said: fact('guideEmpty') };
  const glimpses = glimpsesOf(
    task,
    paths.filter((path) => !holdsCredentials(path)),
  );
  const entries: string[] = [];
  for (const path of paths) {
    const start = glimpses.get(path);
    const about = start && inLanguage(await describe(task, path, start), task.language);
    entries.push(`- \`${path}\`${about ? `: ${about}` : ''}`);
  }
  return {
    said: entries.join('\n'),
    left: count > paths.length ? fact('guideUnlisted', { n: count - paths.length }) : undefined,
  };
}

export const surveying: Method = { official: 'historian', tools: ['read_file'], run: survey };
