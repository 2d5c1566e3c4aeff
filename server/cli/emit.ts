import type { Command } from 'commander';
import { COORDINATOR } from '../../shared/protocol/topics.ts';
import { CourtError, messageOf } from '../errors.ts';
import { printable } from './terminal.ts';

async function emit(topic: string, words: string[], options: { edict?: string; json?: boolean }): Promise<void> {
  const payload = words.join(' ');
  try {
    if (options.json) JSON.parse(payload);
  } catch (error) {
    throw new CourtError('bad_input', `The payload is not JSON: ${messageOf(error)}`);
  }
  const client = await (await import('./client.ts')).connect();
  const { edict, takers } = await client.call('publishTopic', { body: { topic, payload, edict: options.edict } });
  const names = takers.map((id) => (id === COORDINATOR ? 'the coordinator' : id)).join(', ');
  console.log(printable(`Published ${topic} to edict ${edict}${names && `; it goes to ${names}`}.`));
}

export function register(program: Command): void {
  program
    .command('emit')
    .description('publish a topic to a running protocol; human.guidance steers it, human.response answers it')
    .argument('<topic>', 'such as review.requested')
    .argument('[payload...]', 'the words that go with it')
    .option('--edict <id>', 'needed when several edicts follow a protocol')
    .option('-j, --json', 'refuse a payload that is not JSON')
    .action(emit);
}
