import { fact, sentences } from '../../../../shared/facts/index.ts';
import { isTable } from '../../../documents/formats.ts';
import { calculate } from './calculating.ts';
import { likeliest, neighboursOf, offered, subjectsOf } from './choosing.ts';
import { doubtsAbout, read } from './material.ts';
import { inWordsOf } from './quoting.ts';
import { type Method, paragraphs, type Result, type Task } from './task.ts';
import { type Tongue, tongueOf, translated } from './translating.ts';

const GIVES = 'gives it';
const LACKS = 'lacks it';
const REPLIES = [
  ['The rent is due on the 3rd.', GIVES],
  ['The files do not mention a landlord.', LACKS],
  ['文件中没有提到价格。', LACKS],
  ['不需要签名，盖章即可。', GIVES],
] as const;

/** How to answer, and the answer's first word, without which the request or the file draws it into their own language. */
const MANNERS: Record<'quoting' | 'brief', Record<Tongue, [manner: string, opening?: string]>> = {
  quoting: {
    en: ['Answer in English. Use the exact words of the file, and say each thing once.', 'Answer:'],
    zh: ['请用中文回答，照抄文件的原话，不要遗漏要点，也不要重复。', '回答：'],
  },
  brief: { en: ['Answer briefly.'], zh: ['请用中文简短回答。', '回答：'] },
};

async function answerFrom(task: Task, paths: string[], kind: 'question' | 'summary'): Promise<Result> {
  const { course, notes, asked } = task;
  const material = read(task, paths);
  // A question may be answered from the notes, which are in the user's own language.
  const foreign = material.tongue !== tongueOf(task) && (kind === 'summary' || !notes) ? material.tongue : undefined;
  const [manner, opening] = MANNERS[foreign || kind === 'summary' ? 'quoting' : 'brief'][foreign ?? tongueOf(task)];
  const text = paragraphs(material.text, notes, asked, manner);
  const answered = await course.ask({ text, pictures: material.pictures, opening });
  const words = inWordsOf(material.bare, answered);
  const found = await course.label('reply by whether it gives the information', REPLIES, answered);
  const said = foreign ? await translated(task, words, foreign) : words;
  if (found === LACKS) return { said, left: fact('guideNotFound') };
  return { said, left: sentences(doubtsAbout(said, text, material), foreign && fact('guideTranslated')) || undefined };
}

/** A name says little of where a fact is, so the short files beside the likeliest are shown with it. */
async function answer(task: Task): Promise<Result> {
  const offer = await offered(task);
  const subjects = offer.named.length > 0 || offer.count === 0 ? offer.named : [await likeliest(task, offer)];
  const [first] = subjects;
  if (first && subjects.every(isTable)) return calculate(task, subjects, offer);
  const neighbours = first && offer.named.length === 0 ? await neighboursOf(task, first, offer) : [];
  return answerFrom(task, [...neighbours, ...subjects], 'question');
}

export const answering: Method = { official: 'historian', tools: ['read_file', 'query_table'], run: answer };

export const summarising: Method = {
  official: 'historian',
  tools: ['read_file'],
  run: async (task) => answerFrom(task, await subjectsOf(task, await offered(task)), 'summary'),
};

export const chatting: Method = {
  official: 'chancellor',
  tools: [],
  run: async ({ course, notes, asked }) => ({ said: await course.ask({ text: paragraphs(notes, asked) }) }),
};

/** In the user's own words, which a small model would bend. */
export const remembering: Method = {
  official: 'historian',
  tools: ['save_memory'],
  async run({ course, request }) {
    course.call('save_memory', { text: request, category: 'personal' });
    return { said: fact('guideRemembered', { text: request }) };
  },
};
