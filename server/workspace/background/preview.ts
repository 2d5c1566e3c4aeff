import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { couple } from './relay.ts';

const ENTRANCE = '/.vermilion/';

/**
 * Shows one port of a background command to the user's browser. It has a port of its own, so the page has another
 * origin than the court and cannot read its token. Only a browser that has followed the secret link is let in.
 */
export class Preview {
  private readonly secret = randomBytes(18).toString('base64url');
  private readonly http = createServer((incoming, outgoing) => this.serve(incoming, outgoing));
  private readonly socketPath: string;
  private readonly host: string;
  private readonly listening: Promise<unknown>;

  /** Listens on `address`, for the server whose `port` is behind `socketPath`. */
  constructor(address: string, socketPath: string, port: number) {
    this.socketPath = socketPath;
    this.host = `localhost:${port}`;
    this.http.on('upgrade', (incoming, socket, head) => this.upgrade(incoming, socket, head));
    this.listening = once(this.http.listen(0, address), 'listening');
  }

  async link(hostname: string): Promise<string> {
    await this.listening;
    return `http://${hostname}:${this.port}${ENTRANCE}${this.secret}`;
  }

  close(): void {
    this.http.close().closeAllConnections();
  }

  private get port(): number | undefined {
    return (this.http.address() as AddressInfo | null)?.port;
  }

  /** A host's ports share their cookies. */
  private get cookie(): string {
    return `vermilion-preview-${this.port}=${this.secret}`;
  }

  /** As if the browser had asked the server itself, since servers check Host and Origin. Undefined for a stranger. */
  private headersOf({ headers }: IncomingMessage): OutgoingHttpHeaders | undefined {
    const { cookie = '', origin, ...rest } = headers;
    const cookies = cookie.split(/; */);
    if (!cookies.includes(this.cookie)) return undefined;
    const own = cookies.filter((one) => !one.startsWith('vermilion-preview-')).join('; ');
    return {
      ...rest,
      host: this.host,
      ...(own && { cookie: own }),
      ...(origin && { origin: origin === `http://${headers.host}` ? `http://${this.host}` : origin }),
    };
  }

  private serve(incoming: IncomingMessage, outgoing: ServerResponse): void {
    const { url: path, method } = incoming;
    const headers = this.headersOf(incoming);
    if (path === ENTRANCE + this.secret) {
      outgoing.writeHead(303, { location: '/', 'set-cookie': `${this.cookie}; Path=/; HttpOnly; SameSite=Lax` }).end();
    } else if (!headers) {
      outgoing.writeHead(403).end('Open this preview from its memorial in Vermilion.');
    } else {
      const asked = request({ socketPath: this.socketPath, agent: false, path, method, headers }, (answer) => {
        const { statusCode = 502, headers: given } = answer;
        if (given.location) given.location = given.location.replace(`http://${this.host}/`, '/');
        outgoing.writeHead(statusCode < 100 ? 502 : statusCode, given);
        answer.on('error', () => outgoing.destroy()).pipe(outgoing);
      });
      asked.on('error', () =>
        outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(502).end('The server did not answer.'),
      );
      outgoing.once('close', () => asked.destroy());
      incoming.pipe(asked);
    }
  }

  /** A WebSocket, by which a development server reloads its page. */
  private upgrade(incoming: IncomingMessage, socket: Duplex, head: Buffer): void {
    const headers = this.headersOf(incoming);
    if (!headers) {
      socket.destroy();
      return;
    }
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const server = connect(this.socketPath);
    server.write(`${incoming.method} ${incoming.url} HTTP/1.1\r\n${lines.join('')}\r\n`, 'latin1');
    server.write(head);
    couple(socket, server);
  }
}
