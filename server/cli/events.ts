import { type Command, InvalidArgumentError } from 'commander';
import type { CourtEvent } from '../../shared/events/index.ts';
import { gistOf } from '../../shared/genealogy.ts';
import { matchesAny } from '../../shared/protocol/topics.ts';
import { CourtError } from '../errors.ts';
import { englishJson } from '../gateway/english.ts';
import type { Client } from './client.ts';
import { printable } from './terminal.ts';

interface EventOptions {
  edict?: string;
  topic?: string[];
  type?: string[];
  source?: string[];
  after?: number;
  last?: number;
  follow?: boolean;
  json?: boolean;
}

function isWanted(event: CourtEvent, { topic, type, source }: EventOptions): boolean {
  if (topic && !(event.type === 'topic_published' && matchesAny(topic, event.payload.topic))) return false;
  return (type?.includes(event.type) ?? true) && (source?.includes(event.source) ?? true);
}

function lineOf(event: CourtEvent): string {
  const time = new Date(event.at).toTimeString().slice(0, 8);
  const columns = [String(event.seq).padStart(6), time, event.edictId ?? '-', event.source.padEnd(10), event.type];
  return printable(`${columns.join('  ')}  ${gistOf(event)}`.trimEnd());
}

async function print(client: Client, options: EventOptions): Promise<void> {
  const { edict, last, follow, json } = options;
  const show = (event: CourtEvent): void => console.log(json ? englishJson(event) : lineOf(event));
  let { after } = options;
  if (last !== undefined) {
    const tail: CourtEvent[] = [];
    for await (const event of client.events({ edict, after })) {
      after = event.seq;
      if (isWanted(event, options) && tail.push(event) > last) tail.shift();
    }
    for (const event of tail) show(event);
    if (!follow) return;
  }
  for await (const event of client.events({ edict, after, follow })) {
    if (isWanted(event, options)) show(event);
    // Whatever read the output, such as `head`, has had enough.
    if (process.stdout.errored) return;
  }
}

async function events(edict: string | undefined, options: EventOptions): Promise<void> {
  const [{ connect, withCourt }, { eventSchemas }] = await Promise.all([
    import('./client.ts'),
    import('../../shared/events/index.ts'),
  ]);
  const unknown = options.type?.find((type) => !Object.hasOwn(eventSchemas, type));
  if (unknown)
    throw new CourtError(
      'bad_input',
      `There is no event type ${unknown}. The types are ${Object.keys(eventSchemas).join(', ')}.`,
    );
  const wanted = { ...options, edict: options.edict ?? edict };
  if (options.follow) await print(await connect(), wanted);
  else await withCourt((client) => print(client, wanted));
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').map((item) => item.trim())];
}

function count(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(value);
}

export function register(program: Command): void {
  program
    .command('events')
    .description("print the journal's events, oldest first")
    .argument('[edict]', 'the same as --edict')
    .option('--edict <id>', 'only those of one edict')
    .option('--topic <patterns>', 'only published topics that match, such as review.* or *', collect)
    .option('--type <types>', 'only these types, such as tool_started', collect)
    .option('--source <ids>', 'only those of these officials, emperor or kernel', collect)
    .option('--after <seq>', 'only later ones', count)
    .option('--last <n>', 'only the latest n that match', count)
    .option('-f, --follow', 'go on printing as they happen')
    .option('--json', 'one JSON object a line')
    .addHelpText(
      'after',
      '\nA line holds seq, time, edict, source, type and gist. "vermilion genealogy e42" shows what led to seq 42.',
    )
    .action(events);
}
