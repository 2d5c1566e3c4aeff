import { lookup } from 'node:dns';
import { once } from 'node:events';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import { bareHost, isThisMachine, mayReach, portOf } from './addresses.ts';

/** Opens a connection, and resolves once it is open. */
export type Dial = () => Promise<Socket>;

/** Gives a way to reach `url`'s host and port if it serves them for this edict. Asked often; changes nothing. */
export type Service = (edictId: string, url: URL) => Dial | undefined;

/** Every connection that an official's fetch or browser makes is opened here, under the address rules. */
export class Network {
  /** The court's own port, which no setting opens. */
  courtPort?: number;
  private readonly services: Service[] = [];

  constructor(private readonly allowPrivate: () => readonly string[]) {}

  /** What a feature serves comes before the address rules, and is reached without asking. */
  serve(service: Service): void {
    this.services.push(service);
  }

  served(edictId: string, url: URL): Dial | undefined {
    return this.services.map((service) => service(edictId, url)).find(Boolean);
  }

  /** Checks what can be checked without asking DNS. */
  checkedUrl(edictId: string, text: string, base?: URL): URL {
    const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
    if (url?.protocol !== 'http:' && url?.protocol !== 'https:')
      throw new Error(`${text} is not an http or https URL.`);
    if (url.username || url.password) throw new Error('A URL may not hold a user name or password.');
    const refusal = isIP(bareHost(url)) && !this.served(edictId, url) && this.refusal(url, bareHost(url));
    if (refusal) throw refusal;
    return url;
  }

  /** A plain connection to the host and port of `url`. */
  async connect(edictId: string, url: URL, signal: AbortSignal): Promise<Socket> {
    const dial = this.served(edictId, url);
    if (dial) return dial();
    this.checkedUrl(edictId, url.origin);
    const socket = connect({ host: bareHost(url), port: portOf(url), lookup: this.guardedLookup(url) });
    try {
      await once(socket, 'connect', { signal });
      return socket;
    } catch (error) {
      socket.destroy();
      throw error instanceof AggregateError ? error.errors[0] : error;
    }
  }

  private refusal(url: URL, address: string): Error | undefined {
    if (portOf(url) === this.courtPort && isThisMachine(address))
      return new Error(`${url.host} is the court itself, which officials cannot open.`);
    if (mayReach(url, address, this.allowPrivate())) return undefined;
    return new Error(
      `${url.host} is a private address. The emperor can list it under fetch.allowPrivate in the settings.`,
    );
  }

  /** The addresses that are checked are the ones connected to, so a name cannot resolve otherwise in between. */
  private guardedLookup(url: URL): LookupFunction {
    return (hostname, options, done) => {
      lookup(hostname, { ...options, all: true }, (error, found = []) => {
        const refusals = found.map(({ address }) => this.refusal(url, address));
        const allowed = found.filter((_, index) => !refusals[index]);
        if (!allowed[0]) done(error ?? refusals[0] ?? null, '');
        else if (options.all) done(null, allowed);
        else done(null, allowed[0].address, allowed[0].family);
      });
    };
  }
}
