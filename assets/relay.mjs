/*
 * Runs a command for the court, on the command's side of the sandbox, where it has no rights that the command lacks.
 * It gives the command the ports of the edict's servers. Beside a background command it also takes the court's
 * requests, as HTTP/2 on descriptor 5.
 *
 *   node relay.mjs '{"sockets": FOLDER, "ports": [3000], "workspace": FOLDER, "background": true}' PROGRAM ARGS...
 */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect, createServer, Socket } from 'node:net';
import { constants } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';

const [options, program, ...args] = process.argv.slice(2);
const { sockets, ports, workspace, background } = JSON.parse(options);
const HALF_OPEN = { allowHalfOpen: true };
const listeners = new Map();

function couple(one, other) {
  one.on('error', () => other.destroy()).pipe(other);
  other.on('error', () => one.destroy()).pipe(one);
  one.once('close', () => other.end().resume());
  other.once('close', () => one.end().resume());
}

/** Listens on exactly these ports, as far as they are free, and answers with those that it holds. */
async function forward(wanted) {
  for (const [port, listener] of listeners) if (!wanted.includes(port) && listeners.delete(port)) listener.close();
  for (const port of wanted.filter((other) => !listeners.has(other))) {
    const path = join(sockets, `${port}`);
    const listener = createServer(HALF_OPEN, (socket) => couple(socket, connect({ path, ...HALF_OPEN })));
    await once(listener.listen(port, '127.0.0.1'), 'listening').then(
      () => listeners.set(port, listener),
      () => undefined,
    );
  }
  return [...listeners.keys()];
}

/** Made through the overlay, a change reaches its caches and the programs that watch it. */
function change({ path, kind, mode, target }, content) {
  const place = join(workspace, path);
  const found = lstatSync(place, { throwIfNoEntry: false });
  // A file is written in place, since some programs watch the file and not its name.
  const stays =
    (kind === 'file' && found?.isFile() && found.mode & 0o200) || (kind === 'folder' && found?.isDirectory());
  if (!stays) rmSync(place, { recursive: true, force: true });
  if (kind === 'folder') mkdirSync(place, { recursive: true });
  if (kind === 'link') symlinkSync(target, place);
  if (kind !== 'file') return;
  writeFileSync(place, content);
  chmodSync(place, mode);
}

async function answer(stream, headers) {
  const { dial, ports: wanted, edit } = JSON.parse(decodeURIComponent(headers[':path'].slice(1)));
  stream.on('error', () => {});
  if (dial) {
    stream.respond();
    return couple(stream, connect({ ...dial, ...HALF_OPEN }));
  }
  const outcome = await buffer(stream)
    .then((content) => (edit ? change(edit, content) : forward(wanted)))
    .catch((error) => `${error.code}`);
  if (stream.destroyed) return;
  stream.respond();
  stream.end(JSON.stringify(outcome ?? null));
}

/** The court has gone, perhaps in a crash. */
function endAll() {
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', `${process.pid}`, '/T', '/F']);
  try {
    process.kill(-process.pid, 'SIGKILL');
  } finally {
    // In bubblewrap it leads no group, and its own end ends the rest.
    process.exit(1);
  }
}

await forward(ports);
if (background) {
  const server = (await import('node:http2')).createServer({ maxSessionMemory: 200 }).on('stream', answer);
  // Python would hold its output back until it ends.
  process.env.PYTHONUNBUFFERED = '1';
  server.on('session', (session) => session.on('close', endAll)).emit('connection', new Socket({ fd: 5 }));
}
const child = spawn(program, args, { stdio: 'inherit', windowsHide: true, windowsVerbatimArguments: true });
const [code, signal] = await once(child, 'exit');
process.exit(code ?? 128 + constants.signals[signal]);
