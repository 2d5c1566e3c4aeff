import type { Course } from './course.ts';

const INTENTS = [
  'question',
  'summary',
  'track changes',
  'chat',
  'browse folder',
  'create file',
  'edit file',
  'fix tests',
  'delete file',
  'move file',
  'remember',
  'shell or web',
] as const;
export type Intent = (typeof INTENTS)[number];

const AND = '; ';

const EXAMPLES: [request: string, intents: Intent | `${Intent}; ${Intent}`][] = [
  ['Set the timeout to 30 in settings.ini', 'edit file'],
  ['上个月的运费总共是多少？', 'question'],
  ['Analyse sales by shop and write a report', 'create file'],
  ['这个文件夹里都有些什么？', 'browse folder'],
  ['The parser tests are red, sort that out', 'fix tests'],
  ['Sum up lease.pdf and list the deadlines', 'summary'],
  ['Translate menu.txt to French as menu-fr.txt, then remove draft.txt', 'create file; delete file'],
  ['Good morning', 'chat'],
  ['Show the last commits', 'shell or web'],
  ['把 a.jpg 改名为 cover.jpg', 'move file'],
  ['My boiler broke. Who do I ring?', 'question'],
  ['also make the heading bold', 'edit file'],
  ['给房东写一封退租信', 'create file'],
  ['Keep in mind that I am allergic to peanuts', 'remember'],
  ['概括一下这份合同的要点', 'summary'],
  ['Put the letter into German', 'create file'],
  ['List the comments and edits in draft.docx', 'track changes'],
  ['Send the invoice to the client', 'shell or web'],
];

const CHOICES = INTENTS.flatMap((first) => INTENTS.map((then) => (then === first ? first : first + AND + then)));

/** One thing that the request asks for, or two in a row. */
export async function intentsOf(course: Course, request: string): Promise<Intent[]> {
  const chosen = await course.label('request to a file assistant with its intent', EXAMPLES, request, CHOICES);
  return chosen.split(AND) as Intent[];
}
