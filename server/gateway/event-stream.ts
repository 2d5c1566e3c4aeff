import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import type { EventsQuery } from '../../shared/commands.ts';
import type { Handle } from '../kernel/handle.ts';
import { englishJson } from './english.ts';

const PAGE = 500;
/** An empty line this often keeps clients and proxies from giving up on a quiet court. */
const HEARTBEAT_MS = 20_000;

/** Reads from the journal at the reader's own pace, so a slow reader holds no memory. */
export async function streamEvents(
  kernel: Handle,
  { edict, after, follow }: EventsQuery,
  response: Response,
): Promise<void> {
  if (edict) kernel.require(edict);
  kernel.stored();
  let wake = (): void => {};
  const unsubscribe = kernel.subscribe('event stream', (event) => {
    if (!edict || event.edictId === edict) wake();
  });
  const heartbeat = setInterval(() => wake(), HEARTBEAT_MS);
  response.once('close', () => wake());

  async function* lines(): AsyncGenerator<string> {
    for (let seq = after, waited = false; !response.closed; ) {
      const events = edict ? kernel.stored().eventsOf(edict, seq) : kernel.stored().eventsAfter(seq, PAGE);
      seq = events.at(-1)?.seq ?? seq;
      if (events.length > 0 || waited) {
        waited = false;
        yield `${events.map((event) => englishJson(event, response.req)).join('\n')}\n`;
      } else if (follow) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        waited = true;
      } else return;
    }
  }

  response
    .writeHead(200, { 'Content-Type': 'application/x-ndjson; charset=utf-8', 'Cache-Control': 'no-store' })
    .flushHeaders();
  try {
    await pipeline(Readable.from(lines(), { highWaterMark: 1 }), response);
  } catch (error) {
    // A follower ends the stream by hanging up.
    if ((error as NodeJS.ErrnoException).code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  } finally {
    clearInterval(heartbeat);
    unsubscribe();
  }
}
