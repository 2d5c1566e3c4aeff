import { linesOf, sentencesOf } from './quoting.ts';
import { paragraphs, type Task } from './task.ts';

export type Tongue = 'en' | 'zh';

const NAMES: Record<Tongue, string> = { en: 'English: ', zh: '中文：' };
const EXAMPLES: Record<Tongue, string>[] = [
  {
    en: 'Marketing sends the printer two drafts of the leaflet, by 9 May.',
    zh: '市场部在5月9日前向印刷厂发送两份传单草稿。',
  },
  { en: 'Still open:', zh: '待定：' },
  { en: 'Attendance fell in the winter, but not as far as the year before.', zh: '冬季出勤率下降，但降幅不及前一年。' },
];

export const tongueOf = ({ language }: Task): Tongue => (language === 'en' ? 'en' : 'zh');

/**
 * Asked across languages, a small model bends the facts, and no code can check it. It does better one sentence at a
 * time, and each then stands above its original.
 */
export async function translated(task: Task, text: string, from: Tongue): Promise<string> {
  const to = tongueOf(task);
  const lead = (original: string): string => `${NAMES[from]}${original}\n${NAMES[to]}`;
  let worked = EXAMPLES.map((example) => `${lead(example[from])}${example[to]}\n\n`).join('');
  const entries: string[] = [];
  for (const { mark, text: words } of linesOf(text).filter((line) => line.text)) {
    const rendered: string[] = [];
    for (const sentence of sentencesOf(words)) {
      worked += lead(sentence.trim());
      const question = `Translate each line faithfully into ${to === 'en' ? 'English' : 'Chinese'}.`;
      rendered.push(await task.course.ask({ text: question, opening: worked.trimEnd(), until: ['\n'] }));
      worked += `${rendered.at(-1)}\n\n`;
    }
    const indent = mark.startsWith('#') ? '' : ' '.repeat(mark.length);
    entries.push(`${mark}${rendered.join(to === 'en' ? ' ' : '')}\n${indent}> ${words}`);
  }
  return paragraphs(...entries);
}
