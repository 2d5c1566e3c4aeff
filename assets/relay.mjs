/*
 * Runs a command for the court, on the command's side of the sandbox, where it has no rights that the command lacks.
 * It gives the command the ports of the edict's servers. Beside a background command it also takes the court's
 * requests, as HTTP/2 on descriptor 5.
 *
 *   node relay.mjs '{"sockets": FOLDER, "ports": [3000], "workspace": FOLDER, "draft": FOLDER, "background": true}' PROGRAM ARGS...
 */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, lutimesSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect, createServer, Socket } from 'node:net';
import { constants } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';

const [options, program, ...args] = process.argv.slice(2);
const { sockets, ports, workspace, draft, background } = JSON.parse(options);
const HALF_OPEN = { allowHalfOpen: true };
/** SQLite keeps one database in several files. */
const COMPANIONS = ['-wal', '-journal'];
const listeners = new Map();
/** The marks of the files that were put on the draft from here. */
const shown = new Map();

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

/** True if the command has written this file, or one in this folder. Merely opening a file can put it on the draft. */
function isWritten(path, was) {
  const held = lstatSync(join(draft, path), { throwIfNoEntry: false });
  if (held?.isDirectory()) return readdirSync(join(draft, path)).some((name) => isWritten(join(path, name)));
  if (!held?.isFile() && !held?.isSymbolicLink()) return false;
  const mark = shown.get(path) ?? was;
  return held.size !== mark?.size || Math.abs(held.mtimeMs - mark.mtimeMs) > 0.002;
}

/** Made through the overlay, a change reaches its caches and the programs that watch it. */
function change({ path, kind, mode, target, mtimeMs, was }, content) {
  const place = join(workspace, path);
  const found = lstatSync(place, { throwIfNoEntry: false });
  if (kind === 'folder' && found?.isDirectory()) return null;
  // Its own version is the only copy.
  if (isWritten(path, was) || COMPANIONS.some((ending) => isWritten(path + ending))) return 'written';
  shown.delete(path);
  // A file is written in place, since some programs watch the file and not its name.
  if (!(kind === 'file' && found?.isFile() && found.mode & 0o200)) rmSync(place, { recursive: true, force: true });
  if (kind === 'folder') mkdirSync(place, { recursive: true });
  if (kind === 'link') symlinkSync(target, place);
  if (kind === 'file') {
    writeFileSync(place, content);
    chmodSync(place, mode);
    // With the present time, a write of the command's in the same instant could not be told from this one.
    lutimesSync(place, new Date(), mtimeMs / 1000);
  }
  if (kind === 'file' || kind === 'link') shown.set(path, lstatSync(place));
  return null;
}

/** The relay's group holds the command and nothing else. */
function signal() {
  process.on('SIGTERM', () => {}).kill(0, 'SIGTERM');
}

async function answer(stream, headers) {
  const { dial, ports: wanted, edit, end } = JSON.parse(decodeURIComponent(headers[':path'].slice(1)));
  stream.on('error', () => {});
  if (dial) {
    stream.respond();
    return couple(stream, connect({ ...dial, ...HALF_OPEN }));
  }
  const outcome = await buffer(stream)
    .then((content) => (edit ? change(edit, content) : end ? signal() : forward(wanted)))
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
const [code, cause] = await once(child, 'exit');
process.exit(code ?? 128 + constants.signals[cause]);
