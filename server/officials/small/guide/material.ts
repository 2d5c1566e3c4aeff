import { fact, type Sentence, sentences } from '../../../../shared/facts/index.ts';
import type { Call } from '../../../../shared/memorial.ts';
import { languageOf } from '../../../documents/making/outline.ts';
import type { Picture } from '../../../kernel/ports.ts';
import type { Task } from './task.ts';
import type { Tongue } from './translating.ts';

const FILE_END = '</file>';
/** Where a file that the model writes is over. */
export const FILE_ENDS = [FILE_END, '</file path'];
export const fileStart = (path: string): string => `<file path="${path}">\n`;

export const framed = (path: string, text: string): string => `${fileStart(path)}${text.trimEnd()}\n${FILE_END}`;

const GLIMPSE = { lines: 8, length: 300 };

export interface Material {
  text: string;
  /** The same, without the marks around each file. */
  bare: string;
  pictures: Picture[];
  /** The language that all the files are in, if they share one. */
  tongue?: Tongue;
  /** Says which files were too long to be shown whole. */
  unread?: Sentence;
}

/** Reads the files, and gives each an equal share of the room. */
export function read({ course, pictures, room }: Task, paths: string[]): Material {
  const calls = course.all(paths.map((path) => ({ name: 'read_file', args: { path } })));
  const whole = calls.map(({ output = '' }) => Buffer.from(output.trimEnd()));
  const share = Buffer.concat(whole).length <= room ? room : Math.floor(room / paths.length);
  const cut = paths.filter((_, at) => (whole[at] as Buffer).length > share);
  const hashes = calls.flatMap(({ parts = [] }) => parts.map(({ hash }) => hash));
  const shown = whole.map((bytes) => String(bytes.subarray(0, share)));
  const [tongue, another] = new Set(shown.map(languageOf));
  return {
    text: paths.map((path, at) => framed(path, shown[at] as string)).join('\n\n'),
    bare: shown.join('\n\n'),
    tongue: another || hashes.length > 0 ? undefined : tongue,
    pictures: hashes.flatMap((wanted) => pictures.findLast(({ hash }) => hash === wanted) ?? []),
    unread: cut.length > 0 ? fact('guideUnread', { paths: cut }) : undefined,
  };
}

/** The start of each file that has words to show. */
export function glimpsesOf({ course }: Task, paths: string[]): Map<string, string> {
  const calls = course.tryAll(paths.map((path) => ({ name: 'read_file', args: { path, limit: GLIMPSE.lines } })));
  return new Map(
    paths.flatMap((path, at) => {
      const { outcome, parts, output = '' } = calls[at] as Call;
      return outcome === 'ok' && !parts ? [[path, output.slice(0, GLIMPSE.length)]] : [];
    }),
  );
}

/** Small numbers count items and name days, and are too often spelt out in a source. */
const LEAST_CHECKED = 101;

function figuresIn(text: string): number[] {
  const joined = text.replace(/(?<=\d)[,，](?=\d{3}(?!\d))/g, '');
  return [text, joined].flatMap((form) => form.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
}

/** The figures that the model wrote and was never shown, even before rounding. */
export function unfounded(written: string, shown: string): string[] {
  const known = figuresIn(shown);
  return (written.match(/\d{1,3}(?:[,，]\d{3})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?/g) ?? []).filter((figure) => {
    const value = Number(figure.replace(/[,，]/g, ''));
    const slack = 0.5 * 10 ** -(figure.split('.')[1]?.length ?? 0);
    return value >= LEAST_CHECKED && !known.some((other) => Math.abs(other - value) <= slack);
  });
}

/** What keeps a text that was written from the material from counting as done. The words in a picture are not at hand. */
export function doubtsAbout(written: string, question: string, { pictures, unread }: Material): Sentence | undefined {
  const figures = pictures.length > 0 ? [] : [...new Set(unfounded(written, question))];
  return sentences(unread, figures.length > 0 && fact('guideUnfounded', { figures })) || undefined;
}
