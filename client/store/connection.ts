import { io, type Socket } from 'socket.io-client';
import type { CourtEvent } from '../../shared/events/index.ts';
import type { ClientMessages, Draft, ServerMessages } from '../../shared/wire.ts';
import { courtStore } from './court.ts';
import { lastSeq, receiveDeltas, receiveEvents, receiveNotice, receiveSync } from './feed.ts';
import { preferences } from './preferences.ts';

/** A hidden tab catches up this often, which is enough for its title and its chime. */
const HIDDEN_FLUSH_MS = 1000;

const socket: Socket<ServerMessages, ClientMessages> = io({
  autoConnect: false,
  transports: ['websocket'],
  // A connection that closes before its handshake raises no error, and is given up only after this long.
  timeout: 5000,
  reconnectionDelay: 400,
  reconnectionDelayMax: 3000,
  auth: (send) => send({ token: preferences.getState().token }),
});

const inbox = { events: [] as CourtEvent[], deltas: [] as Record<string, Draft>[] };
let flushTimer: ReturnType<typeof setTimeout> | undefined;

function flush(acted: boolean): void {
  clearTimeout(flushTimer);
  flushTimer = undefined;
  if (inbox.deltas.length) receiveDeltas(inbox.deltas.splice(0));
  receiveEvents(inbox.events.splice(0), acted);
}

function deliver(): void {
  if (!document.hidden) flush(true);
  else flushTimer ??= setTimeout(flush, HIDDEN_FLUSH_MS, false);
}

/** Takes the token itself or the whole printed link. */
export function signIn(tokenOrLink: string): void {
  const inLink = /#token=([^&\s]+)/.exec(tokenOrLink)?.[1];
  preferences.setState({ token: inLink ? decodeURIComponent(inLink) : tokenOrLink.trim() });
  socket.disconnect().connect();
}

export function signOut(): void {
  preferences.setState({ token: '' });
  location.reload();
}

/** The token leaves the address at once, so that it is in no bookmark or screenshot. */
function signInByAddress(): boolean {
  if (!location.hash.startsWith('#token=')) return false;
  signIn(location.hash);
  location.replace('#/');
  return true;
}

export function connect(): void {
  socket.on('connect', () => {
    flush(false);
    socket.emit('sync', { after: lastSeq() }, receiveSync);
  });
  socket.on('events', (events) => {
    inbox.events = inbox.events.concat(events);
    deliver();
  });
  socket.on('deltas', (deltas) => {
    inbox.deltas.push(deltas);
    deliver();
  });
  socket.on('notice', receiveNotice);
  socket.on('disconnect', (reason) => {
    if (reason === 'io client disconnect') return;
    courtStore.setState({ connection: 'offline' });
    if (reason === 'io server disconnect') socket.connect();
  });
  // Socket.IO keeps trying unless the server itself refused the handshake.
  socket.on('connect_error', () => courtStore.setState({ connection: socket.active ? 'offline' : 'signed-out' }));
  document.addEventListener('visibilitychange', () => flush(false));
  addEventListener('hashchange', signInByAddress);

  if (signInByAddress()) return;
  if (preferences.getState().token) socket.connect();
  else courtStore.setState({ connection: 'signed-out' });
}
