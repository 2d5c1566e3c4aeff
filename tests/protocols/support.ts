import { stringify } from 'yaml';
import { testCourt } from '../support/court.ts';
import type { Harness, HarnessOptions } from '../support/harness.ts';
import { type Answer, type Asked, call, type Script } from '../support/model-server.ts';

export const publish = (topic: string, payload?: string) => call('publish', { topic, payload });
export const shell = (command: string) => call('run_command', { command });

export const hatOf = ({ system }: Asked) => /^## Your hat: (.*)$/m.exec(system)?.[1] ?? 'coordinator';

/** Each hat's answers, turn by turn within an activation. After the last, it says that it is done. */
export function byHat(parts: Record<string, (Answer | Script)[]>): Script {
  return (asked) => {
    const own = parts[hatOf(asked)];
    if (!own) throw new Error(`The script has no part for ${hatOf(asked)}, woken by ${asked.brief}`);
    const answer = own[asked.turn] ?? 'Done.';
    return typeof answer === 'function' ? answer(asked) : answer;
  };
}

/** A protocol from `go` to `DONE`. Each hat is `[triggers, publishes, other keys]`, and is named by its id. */
export function flow(hats: Record<string, [string | string[], string | string[], object?]>, loop = {}, rest = {}) {
  const written = Object.entries(hats).map(([id, [triggers, publishes, more]]) => [
    id,
    { name: id, description: `The ${id}.`, triggers, publishes, ...more },
  ]);
  const event_loop = { starting_event: 'go', completion_promise: 'DONE', ...loop };
  return stringify({ event_loop, hats: Object.fromEntries(written), ...rest });
}

export async function startFlow(text: string, parts: Parameters<typeof byHat>[0], options: HarnessOptions = {}) {
  const court = await testCourt({ ...options, script: byHat(parts), files: { 'flow.yml': text, ...options.files } });
  const id = await court.issue('Repair the dyke', { protocol: 'flow.yml' });
  return {
    court,
    id,
    end: () => court.settled(id),
    topics: () => topicsOf(court, id),
    /** The first request of each activation of a hat. */
    woken: (hat: string) => court.model.requests.filter((asked) => hatOf(asked) === hat && asked.turn === 0),
    asked: (hat: string) => court.model.requests.filter((asked) => hatOf(asked) === hat),
  };
}

export async function topicsOf(court: Harness, id: string): Promise<string[]> {
  return (await court.events(id, 'topic_published')).map(({ payload }) => payload.topic);
}
