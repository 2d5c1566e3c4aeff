import { EventEmitter, once } from 'node:events';
import type { BrowserContext, Page } from 'playwright-core';

/** News of a request may come a little after its connection. */
const GRACE_MS = 5000;

/**
 * The hosts that a profile's pages have asked for. The program sends requests of its own through a profile too, such as
 * the shape of each form to its maker's autofill service, and this tells them apart.
 */
export class WantedHosts {
  private readonly hosts = new Set<string>();
  private readonly news = new EventEmitter().setMaxListeners(0);

  watch(context: BrowserContext): void {
    context.on('request', (request) => this.add(request.url()));
  }

  /** Playwright tells of a WebSocket only once it has connected. */
  async watchSockets(page: Page): Promise<void> {
    const session = await page.context().newCDPSession(page);
    session.on('Network.webSocketCreated', ({ url }) => this.add(url));
    await session.send('Network.enable');
  }

  async has({ hostname }: URL): Promise<boolean> {
    if (!this.hosts.has(hostname))
      await once(this.news, `host ${hostname}`, { signal: AbortSignal.timeout(GRACE_MS) }).catch(() => {});
    return this.hosts.has(hostname);
  }

  private add(address: string): void {
    if (!URL.canParse(address)) return;
    const { hostname } = new URL(address);
    this.hosts.add(hostname);
    this.news.emit(`host ${hostname}`);
  }
}
