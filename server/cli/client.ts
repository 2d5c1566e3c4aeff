import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { EventsQuery } from '../../shared/commands.ts';
import type { CourtEvent } from '../../shared/events/index.ts';
import { AS_FACTS } from '../../shared/facts/index.ts';
import { type AnswerOf, type ArgsThen, type RouteId, requestOf } from '../../shared/routes/index.ts';
import type { ApiError } from '../../shared/wire.ts';
import type { RunningCourt } from '../app.ts';
import { CourtError, messageOf } from '../errors.ts';
import { accessToken, defaultHome, HomeInUse, lockHome, publishedAddress } from '../home.ts';

const STARTING_POLL_MS = 50;
const STARTING_POLLS = 200;

/** A court's HTTP API, for commands in the terminal. Refusals are thrown as `CourtError`. */
export class Client {
  constructor(
    readonly url: string,
    private readonly token: string,
  ) {}

  async send<Id extends RouteId>(id: Id, ...[args]: ArgsThen<Id>): Promise<IncomingMessage> {
    const { method, url, body } = requestOf(id, args);
    const request = httpRequest(this.url + url, {
      method,
      headers: { authorization: `Bearer ${this.token}`, ...AS_FACTS },
    });
    const [response] = (await once(request.end(JSON.stringify(body)), 'response').catch((error) => {
      throw new CourtError('unavailable', `The court at ${this.url} does not answer: ${messageOf(error)}`);
    })) as [IncomingMessage];
    if ((response.statusCode ?? 500) < 300) return response;
    const { error } = (await json(response)) as ApiError;
    throw new CourtError(error.code as CourtError['code'], error.message);
  }

  async call<Id extends RouteId>(id: Id, ...args: ArgsThen<Id>): Promise<AnswerOf<Id>> {
    return (await json(await this.send(id, ...args))) as AnswerOf<Id>;
  }

  async *events(query: Partial<EventsQuery>): AsyncGenerator<CourtEvent> {
    const response = await this.send('streamEvents', { query });
    const lines = createInterface({ input: response });
    try {
      for await (const line of lines) if (line) yield JSON.parse(line);
    } catch (error) {
      throw new CourtError(
        'unavailable',
        `The court stopped (${messageOf(error)}). Unfinished edicts go on when it is next served.`,
      );
    } finally {
      lines.on('error', () => {});
      response.destroy();
    }
  }
}

/** The court that is running on this data folder, if there is one. */
async function runningCourt(home: string): Promise<Client | undefined> {
  for (let poll = 0; poll < STARTING_POLLS; poll += 1) {
    const unlock = lockHome(home);
    if (unlock) return void unlock();
    const url = publishedAddress(home);
    if (url) return new Client(url, accessToken(home));
    await sleep(STARTING_POLL_MS);
  }
  throw new HomeInUse(home);
}

/** For commands that steer a running court. */
export async function connect(): Promise<Client> {
  const client = await runningCourt(defaultHome());
  if (!client) throw new CourtError('unavailable', 'No court is running. Start one with "vermilion serve".');
  return client;
}

/** Undefined if another process has the data folder. */
async function openForOneCommand(home: string): Promise<RunningCourt | undefined> {
  const { startCourt } = await import('../app.ts');
  return startCourt({ home, resident: false }).catch((error) => {
    if (error instanceof HomeInUse) return undefined;
    throw error;
  });
}

/** Uses the running court or, where there is none, holds one for as long as `use` and any other terminal need it. */
export async function withCourt<Result>(use: (client: Client) => Promise<Result>): Promise<Result> {
  const home = defaultHome();
  // Another command may be opening or closing a court just now.
  for (let poll = 1; ; poll += 1) {
    const client = await runningCourt(home);
    const hold = await client?.send('holdCourt').catch((error: CourtError) => {
      if (error.code !== 'unavailable' || poll === STARTING_POLLS) throw error;
    });
    // A restore ends the hold from the other side.
    hold?.on('error', () => {});
    if (client && hold) return use(client).finally(() => hold.destroy());
    const running = client ? undefined : await openForOneCommand(home);
    if (running) return useAndClose(running, use);
    await sleep(STARTING_POLL_MS);
  }
}

async function useAndClose<Result>(running: RunningCourt, use: (client: Client) => Promise<Result>): Promise<Result> {
  try {
    if (running.court.settings.problem) throw new CourtError('bad_input', running.court.settings.problem);
    return await use(new Client(running.url, running.token));
  } finally {
    await running.released();
    await running.close();
  }
}
