import { fact } from '../../../../shared/facts/index.ts';
import { isTable } from '../../../documents/formats.ts';
import { holdsCredentials } from '../../../workspace/sensitive.ts';
import { calculate } from './calculating.ts';
import { likeliest, neighboursOf, offered, subjectsOf } from './choosing.ts';
import { doubtsAbout, glimpsesOf, read } from './material.ts';
import { type Method, paragraphs, type Result, type Task } from './task.ts';

const GIVES = 'gives it';
const LACKS = 'lacks it';
const REPLIES = [
  ['The rent is due on the 3rd.', GIVES],
  ['The files do not mention a landlord.', LACKS],
  ['文件中没有提到价格。', LACKS],
  ['不需要签名，盖章即可。', GIVES],
] as const;

async function answerFrom(task: Task, paths: string[], manner?: string): Promise<Result> {
  const { course, notes, asked, language } = task;
  const material = read(task, paths);
  const text = paragraphs(material.text, notes, asked, language === 'en' ? manner : '请用中文简短回答。');
  // Else the words of an English file or notice draw it into English.
  const opening = language === 'en' ? undefined : '回答：';
  const said = await course.ask({ text, pictures: material.pictures, opening });
  const found = await course.label('reply by whether it gives the information', REPLIES, said);
  return { said, left: found === LACKS ? fact('guideNotFound') : doubtsAbout(said, text, material) };
}

/** A name says little of where a fact is, so the short files beside the likeliest are shown with it. */
async function answer(task: Task): Promise<Result> {
  const offer = await offered(task);
  const subjects = offer.named.length > 0 || offer.count === 0 ? offer.named : [await likeliest(task, offer)];
  const [first] = subjects;
  if (first && subjects.every(isTable)) return calculate(task, subjects, offer);
  const neighbours = first && offer.named.length === 0 ? await neighboursOf(task, first, offer) : [];
  return answerFrom(task, [...neighbours, ...subjects], 'Answer briefly.');
}

export const answering: Method = { official: 'historian', tools: ['read_file', 'query_table'], run: answer };

export const summarising: Method = {
  official: 'historian',
  tools: ['read_file'],
  run: async (task) =>
    answerFrom(
      task,
      await subjectsOf(task, await offered(task)),
      'Use the exact words of the file, and say each thing once.',
    ),
};

export const chatting: Method = {
  official: 'chancellor',
  tools: [],
  run: async ({ course, notes, asked }) => ({ said: await course.ask({ text: paragraphs(notes, asked) }) }),
};

/** One question for each file, so that none is left out. */
async function survey(task: Task): Promise<Result> {
  const { course, language } = task;
  const { paths, count } = await offered(task);
  if (count === 0) return { said: fact('guideEmpty') };
  const glimpses = glimpsesOf(
    task,
    paths.filter((path) => !holdsCredentials(path)),
  );
  const [question, opening] =
    language === 'en'
      ? ['That is only its start. Say in a few words what this file is for.', 'It holds']
      : ['以上只是文件的开头。用一句短话说明这个文件的用途。', '这个文件是'];
  const entries: string[] = [];
  for (const path of paths) {
    const glimpse = glimpses.get(path);
    const about =
      glimpse && (await course.ask({ text: paragraphs(glimpse, question), opening, until: ['\n', '. ', '。'] }));
    entries.push(`- \`${path}\`${about ? `: ${about}` : ''}`);
  }
  return {
    said: entries.join('\n'),
    left: count > paths.length ? fact('guideUnlisted', { n: count - paths.length }) : undefined,
  };
}

export const surveying: Method = { official: 'historian', tools: ['read_file'], run: survey };

/** In the user's own words, which a small model would bend. */
export const remembering: Method = {
  official: 'historian',
  tools: ['save_memory'],
  async run({ course, request }) {
    course.call('save_memory', { text: request, category: 'personal' });
    return { said: fact('guideRemembered', { text: request }) };
  },
};
