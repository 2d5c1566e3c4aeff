import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import type { BackgroundCommand } from './command.ts';
import type { Listener } from './listeners.ts';
import { Preview } from './preview.ts';
import { couple } from './relay.ts';

/** One port of a background command, as a Unix socket of the court's. Commands, fetches and previews all come through it. */
export class Port {
  readonly owner: BackgroundCommand;
  readonly path: string;
  listener: Listener;
  private readonly server = createServer({ allowHalfOpen: true }, (socket) => void this.admit(socket));
  private readonly sockets = new Set<Socket>();
  /** By the address at which the user reaches the court. */
  private readonly previews = new Map<string, Preview>();

  constructor(owner: BackgroundCommand, listener: Listener, folder: string) {
    this.owner = owner;
    this.listener = listener;
    // Windows has named pipes instead.
    this.path = join(process.platform === 'win32' ? '\\\\?\\pipe' : '', folder, `${listener.port}`);
  }

  async open(): Promise<void> {
    await once(this.server.listen(this.path), 'listening');
  }

  previewAt(address: string): Preview {
    const preview = this.previews.get(address) ?? new Preview(address, this.path, this.listener.port);
    this.previews.set(address, preview);
    return preview;
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
    for (const preview of this.previews.values()) preview.close();
  }

  private async admit(socket: Socket): Promise<void> {
    this.sockets.add(socket.on('error', () => {}).once('close', () => this.sockets.delete(socket)));
    try {
      if ((await this.owner.vouch()) && !socket.destroyed) return couple(socket, this.owner.relay.dial(this.listener));
    } catch {
      // It has ended.
    }
    socket.destroy();
  }
}
