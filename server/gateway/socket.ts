import type { Server as HttpServer } from 'node:http';
import { Server, type Socket } from 'socket.io';
import { syncSchema } from '../../shared/commands.ts';
import type { ClientMessages, ServerMessages, Sync } from '../../shared/wire.ts';
import { messageOf, parseInput } from '../errors.ts';
import type { Kernel } from '../kernel/kernel.ts';
import { type Access, bearerToken } from './access.ts';
import { Broadcast } from './broadcast.ts';

const SYNCED = 'synced';
/** Pages only ever send `sync`. */
const MAX_MESSAGE_BYTES = 16_384;
/** A page that missed more than this gets a snapshot instead. */
const MAX_RESUMED_EVENTS = 500;
/** A page this many messages behind is dropped, so that it holds no memory. It reconnects and takes a snapshot. */
const MAX_BACKLOG = 300;
/** More than one, since the files of the latest may have been undone. */
const DELIVERING_NAMED = 10;

export interface Pages {
  notify(topic: string, value: unknown): void;
  attach(server: HttpServer): void;
  close(): void;
}

/** After a restore, the events that a page has folded may not be this journal's, so no page resumes. */
export function createPages(kernel: Kernel, access: Access, restored: boolean): Pages {
  const notices: Record<string, unknown> = {};
  const io = new Server<ClientMessages, ServerMessages>({
    serveClient: false,
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
    allowRequest(request, answer) {
      const refusal = access.refusalOfPlace(request);
      answer(refusal?.message, !refusal);
    },
  });
  const { sockets } = io.of('/');
  const broadcast = new Broadcast(kernel, {
    isEmpty: () => sockets.size === 0,
    send(events, deltas) {
      for (const { conn } of sockets.values()) {
        // biome-ignore lint/complexity/useLiteralKeys: Engine.IO has no public measure of a client's backlog.
        if (conn['writeBuffer'].length > MAX_BACKLOG) conn.close(true);
      }
      if (events.length > 0) io.to(SYNCED).emit('events', events);
      if (Object.keys(deltas).length > 0) io.to(SYNCED).emit('deltas', deltas);
    },
  });

  function sync(socket: Socket, after: number | undefined): Sync {
    void socket.leave(SYNCED);
    broadcast.flush();
    void socket.join(SYNCED);
    const seq = kernel.journal.lastSeq;
    const resumes = !restored && after !== undefined && after <= seq && seq - after <= MAX_RESUMED_EVENTS;
    const state = resumes
      ? { events: kernel.journal.eventsAfter(after, MAX_RESUMED_EVENTS) }
      : {
          snapshot: {
            session: kernel.session,
            memorials: [...kernel.live.values()],
            delivering: kernel.journal.archive.delivering(DELIVERING_NAMED),
          },
        };
    return { seq, ...state, drafts: kernel.effects.drafts(), notices };
  }

  io.use((socket, next) => next(access.refusalOfToken(socket.handshake.auth.token ?? bearerToken(socket.request))));
  io.on('connection', (socket) => {
    socket.onAny((name: unknown, ...args: unknown[]) => {
      const reply = args.find((arg) => typeof arg === 'function');
      try {
        if (name !== 'sync' || !reply)
          throw new Error('The only message is "sync", with an acknowledgement. Commands go over HTTP.');
        reply(sync(socket, parseInput(syncSchema, args[0]).after));
      } catch (cause) {
        const error = { code: 'bad_input', message: messageOf(cause) };
        socket.emit('refused', error);
        reply?.({ error });
      }
    });
  });

  return {
    notify(topic, value) {
      notices[topic] = value;
      io.to(SYNCED).emit('notice', topic, value);
    },
    attach(server) {
      io.attach(server);
      // Socket.IO would refuse these itself, but with 400.
      server.prependListener('upgrade', (request, connection) => {
        if (!access.refusalOfPlace(request)) return;
        connection.on('error', () => connection.destroy()).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
      });
    },
    close() {
      broadcast.flush();
      io.engine?.close();
    },
  };
}
