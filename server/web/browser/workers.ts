import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, JSHandle, Page, Worker } from 'playwright-core';
import type { Caught } from './guard.ts';

/** A worker that computes or waits answers late, but before it reads the next message from its page. */
const ANSWER_MS = 1000;

/** What a worker may not do: send on a WebSocket, or open one either. */
export type Holding = 'nothing' | 'messages' | 'all';

interface Valve {
  holding: Holding;
  held: { address: string; body?: string; send?(): void }[];
  /** Those of `held` that the court has yet to hear of begin here. */
  told: number;
}

/** Runs in the worker. */
function installValve(holding: Holding): Valve {
  const valve: Valve = { holding, held: [], told: 0 };
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data): void {
    if (valve.holding === 'nothing') send.call(this, data);
    else valve.held.push({ address: this.url, body: `${data}`, send: () => send.call(this, data) });
  };
  globalThis.WebSocket = new Proxy(WebSocket, {
    construct(target, args, subclass): object {
      if (valve.holding !== 'all') return Reflect.construct(target, args, subclass);
      valve.held.push({ address: new URL(args[0], location.href).href });
      throw new DOMException('No click was approved.', 'SecurityError');
    },
  });
  Reflect.deleteProperty(globalThis, 'WebSocketStream');
  return valve;
}

const ignore = (): void => {};
const soon = (work: Promise<unknown>): Promise<unknown> =>
  Promise.race([work.catch(ignore), sleep(ANSWER_MS, undefined, { ref: false })]);

/** Shared workers and streams over sockets cannot be watched, so a page finds none, as in browsers that lack them. */
export async function hideUnwatched(context: BrowserContext): Promise<void> {
  await context.addInitScript('delete globalThis.SharedWorker; delete globalThis.WebSocketStream');
}

/** The WebSockets in the workers of one tab, which Playwright does not route. */
export class WorkerSockets {
  /** Resolves once each worker that has begun is watched. */
  ready: Promise<unknown> = Promise.resolve();
  private readonly valves = new Map<Worker, Promise<JSHandle<Valve>>>();
  private holding: Holding = 'nothing';

  constructor(private readonly keep: (caught: Omit<Caught, 'matters'>, address?: string) => void) {}

  watch(page: Page): void {
    page.on('worker', (worker) => {
      this.ready = Promise.all([this.ready, soon(this.holding === 'all' ? this.end(worker) : this.fit(worker))]);
    });
  }

  /** With `nothing`, what is still held is dropped. */
  async hold(holding: Holding): Promise<void> {
    if (holding === this.holding) return;
    this.holding = holding;
    await this.inEach((valve) =>
      valve.evaluate((own, holding) => void Object.assign(own, { holding, told: own.held.length }), holding),
    );
  }

  /** Hands over what the workers have tried to send since the last call. */
  async collect(): Promise<void> {
    await this.ready;
    await this.inEach(async (valve) => {
      const fresh = await valve.evaluate((own) => {
        const all = own.held.map(({ address, body }, at) => ({ address, body, at })).slice(own.told);
        own.told = own.held.length;
        return all;
      });
      for (const { address, body, at } of fresh) {
        const send = (): unknown => soon(valve.evaluate((own, at) => own.held[at]?.send?.(), at));
        this.keep({ what: `WebSocket ${address}`, body, send: body === undefined ? undefined : send }, address);
      }
    });
  }

  private inEach(work: (valve: JSHandle<Valve>) => Promise<void>): Promise<unknown> {
    return Promise.all([...this.valves.values()].map((valve) => soon(valve.then(work))));
  }

  private async fit(worker: Worker): Promise<void> {
    const valve = worker.evaluateHandle(installValve, this.holding);
    this.valves.set(worker, valve);
    worker.once('close', () => this.valves.delete(worker));
    await valve;
  }

  /** Its first lines run before it can be watched, and could put the text into a socket's address. */
  private async end(worker: Worker): Promise<void> {
    this.keep({ what: `Worker ${worker.url()}` });
    const closed = new Promise((resolve) => worker.once('close', resolve));
    worker.evaluate('close()').catch(ignore);
    await closed;
  }
}
