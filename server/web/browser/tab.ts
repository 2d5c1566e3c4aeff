import { readFile, stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Download, Frame, JSHandle, Locator, Page } from 'playwright-core';
import { oneLine } from '../../../shared/summary.ts';
import { messageOf } from '../../errors.ts';
import type { Profile, Reach } from './browsers.ts';
import { Guard } from './guard.ts';
import { MAX_TRANSFER_MB } from './proxy.ts';

const MAX_NOTES = 20;
/** A page has settled once no request has been open for this long. One that polls is read after the longer time. */
const QUIET_MS = 500;
const SETTLE_MS = 5000;
const ELEMENT_MS = 10_000;

export interface Saved {
  name: string;
  bytes: Buffer;
}

const ignore = (): void => {};

/** One official's page, with the pages that it opened. */
export class Tab {
  readonly guard: Guard;
  /** What was asked for, where it led, and how the workspace then stood. */
  opened?: { asked: string; reached: string; batch?: string };
  private readonly pages: Page[] = [];
  private readonly notes = new Set<string>();
  private readonly requests = new Set<unknown>();
  private readonly lost = new AbortController();
  private downloads: Download[] = [];
  private lastRequestAt = 0;
  private lastFault?: string;
  private acting = false;

  private constructor(
    private readonly profile: Profile,
    readonly reach: Reach,
  ) {
    this.guard = new Guard(profile.context, (text) => this.note(text));
    profile.guards.add(this.guard);
    profile.faults.on('fault', this.onFault);
  }

  static async open(profile: Profile, reach: Reach): Promise<Tab> {
    const tab = new Tab(profile, reach);
    await tab.adopt(await profile.context.newPage());
    return tab;
  }

  get page(): Page {
    const page = this.pages.findLast((one) => !one.isClosed());
    if (!page || this.lost.signal.aborted) throw new Error('The page is gone. Open it again.');
    return page;
  }

  shows(address: string): boolean {
    const now = this.lost.signal.aborted ? undefined : this.pages.findLast((one) => !one.isClosed())?.url();
    return now === address || (this.opened?.asked === address && this.opened.reached === now);
  }

  close(): void {
    this.lost.abort(new Error('The page was closed.'));
    this.guard.close();
    this.profile.guards.delete(this.guard);
    this.profile.faults.off('fault', this.onFault);
    for (const download of this.downloads) download.cancel().catch(ignore);
    for (const page of this.pages) page.close().catch(ignore);
  }

  /** Runs `work` within the limit. A page that passes it is closed, since its script may never yield. */
  async within<Value>(seconds: number, stop: AbortSignal | undefined, work: () => Promise<Value>): Promise<Value> {
    const done = new AbortController();
    const signal = AbortSignal.any([done.signal, this.lost.signal, ...(stop ? [stop] : [])]);
    const limit = sleep(seconds * 1000, undefined, { signal }).then(
      () => {
        const what = this.downloads.length > 0 ? 'The download did not end' : 'The page did not answer';
        this.close();
        throw new Error(`${what} within ${seconds} seconds, and was stopped.`);
      },
      () => Promise.reject(signal.reason),
    );
    this.acting = true;
    this.lastFault = undefined;
    try {
      return await Promise.race([work(), limit]);
    } catch (error) {
      throw new Error(await this.explain(error));
    } finally {
      this.acting = false;
      done.abort();
    }
  }

  /** Resolves to the HTTP status, or to nothing where the address is a download. */
  async goto(url: URL): Promise<number | undefined> {
    const { page } = this;
    const downloading = page.waitForEvent('download').catch(ignore);
    try {
      return (await page.goto(url.href, { waitUntil: 'domcontentloaded' }))?.status();
    } catch (error) {
      if (!messageOf(error).includes('Download is starting')) throw error;
      await downloading;
      return undefined;
    }
  }

  async settle(): Promise<void> {
    this.lastRequestAt = Date.now();
    for (const end = Date.now() + SETTLE_MS; Date.now() < end; await sleep(50))
      if (
        [...this.requests].every((request) => this.guard.holds(request)) &&
        Date.now() - this.lastRequestAt > QUIET_MS
      )
        break;
    await this.page.waitForLoadState('domcontentloaded');
  }

  async outline(): Promise<string> {
    const { page } = this;
    // Playwright would wait for ever for a frame that has not begun to load, such as a lazy or a refused one.
    const empty = page.frames().filter((frame) => frame.url() === '');
    const hide = async (frame: Frame): Promise<JSHandle<Animation>> =>
      (await frame.frameElement()).evaluateHandle((node) =>
        (node as Element).animate({ visibility: ['hidden', 'hidden'] }, { fill: 'forwards' }),
      );
    const hidings = await Promise.all(empty.map((frame) => hide(frame).catch(ignore)));
    const outline = await page.ariaSnapshot({ mode: 'ai' });
    await Promise.all(hidings.map((hiding) => hiding?.evaluate((animation) => animation.cancel()).catch(ignore)));
    return outline.replaceAll(' [cursor=pointer]', '');
  }

  async element(ref: string): Promise<Locator> {
    const element = this.page.locator(`aria-ref=${ref}`);
    if ((await element.count().catch(() => 0)) === 0) throw new Error(`The page has no ${ref} now. Read it again.`);
    return element;
  }

  /** A click that may send whatever it does. */
  async click(ref: string): Promise<void> {
    const again = this.guard.ref === ref && this.guard.caught.length > 0;
    if (await this.guard.release(ref)) return;
    const element = await this.element(ref);
    // Many forms disable their button at the first click.
    if (again) await element.evaluate((node) => node.removeAttribute('disabled'));
    await element.click({ timeout: ELEMENT_MS });
  }

  /** A click that may only read. The guard then has what it kept back. */
  async clickGuarded(ref: string): Promise<void> {
    const [element, { page }] = [await this.element(ref), this];
    await this.guard.over(page, ref, () => element.click({ timeout: ELEMENT_MS }).then(() => this.settle()));
    // A window whose form was kept back stays empty.
    if (this.page !== page && this.guard.caught.length > 0 && !this.page.url().startsWith('http'))
      await this.page.close();
  }

  /** A closing line break presses Enter. */
  async type(ref: string, text: string): Promise<void> {
    const element = await this.element(ref);
    const options = { timeout: ELEMENT_MS };
    const line = text.replace(/\n$/, '');
    await this.guard.lift();
    await this.guard.noteTyping(this.page);
    if (await element.evaluate(({ tagName }) => tagName === 'SELECT')) await element.selectOption(line, options);
    else await element.fill(line, options);
    if (line === text) return;
    await element.press('Enter', options);
    this.guard.unsent = false;
  }

  /** Waits for the downloads that have begun. */
  async takeDownloads(): Promise<Saved[]> {
    const saved: Saved[] = [];
    try {
      for (const download of this.downloads) {
        const name = download.suggestedFilename();
        const failure = await download.failure();
        if (failure) throw new Error(`The download of ${name} failed: ${this.lastFault ?? failure}`);
        const path = await download.path();
        const size = saved.reduce((sum, { bytes }) => sum + bytes.length, (await stat(path)).size);
        if (size > MAX_TRANSFER_MB * 2 ** 20) throw new Error(`${name} takes the download past ${MAX_TRANSFER_MB} MB.`);
        saved.push({ name, bytes: await readFile(path) });
      }
      return saved;
    } finally {
      for (const download of this.downloads.splice(0))
        download
          .cancel()
          .then(() => download.delete())
          .catch(ignore);
    }
  }

  /** Console errors, dialogs and refused requests since the last call. */
  takeNotes(): string[] {
    const notes = [...this.notes];
    this.notes.clear();
    return notes;
  }

  private note(text: string): void {
    if (this.notes.size < MAX_NOTES) this.notes.add(oneLine(text, 300));
  }

  private readonly onFault = (cause: string): void => {
    this.lastFault = cause;
    this.note(cause);
  };

  private async explain(error: unknown): Promise<string> {
    const [line = '', ...log] = stripVTControlCharacters(messageOf(error)).split('\n');
    // A call fails a moment before the news that its page or the program has died.
    if (!this.lost.signal.aborted) await sleep(100);
    if (!this.profile.context.browser()?.isConnected())
      return 'The browser crashed or was ended. The next page that you open starts it again.';
    if (line.includes('net::') && this.lastFault) return this.lastFault;
    const obstacle = log.findLast((entry) => /intercepts|is not/.test(entry))?.trim();
    return [line.replace(/^\w+\.\w+: /, ''), obstacle].filter(Boolean).join(' ');
  }

  private async adopt(page: Page): Promise<void> {
    this.pages.push(page);
    page.setDefaultTimeout(0);
    if (this.profile.reachesOut) this.guard.workers.watch(page);
    const ended = (request: unknown): void => {
      this.requests.delete(request);
      this.lastRequestAt = Date.now();
    };
    page.on('request', (request) => this.requests.add(request));
    page.on('requestfinished', ended).on('requestfailed', ended);
    page.on('popup', (popup) => (this.acting ? this.adopt(popup) : popup.close().catch(ignore)));
    page.on('download', (download) => (this.acting ? this.downloads.push(download) : download.cancel().catch(ignore)));
    page.on('pageerror', ({ message }) => this.note(`Uncaught: ${message}`));
    page.on('console', (message) => {
      if (message.type() === 'error') this.note(`Console: ${message.text()} (${message.location().url})`);
    });
    page.on('dialog', (dialog) => {
      // A confirmation belongs to a click that was approved.
      const unapproved = this.guard.isOn && dialog.type() === 'confirm';
      if (unapproved) this.guard.keep({ what: `OK to "${dialog.message()}"`, matters: true });
      const accepted = this.acting && dialog.type() !== 'prompt' && !unapproved;
      this.note(`Dialog, ${accepted ? 'accepted' : 'dismissed'}: ${dialog.message()}`);
      (accepted ? dialog.accept() : dialog.dismiss()).catch(ignore);
    });
    page.on('crash', () => {
      this.lost.abort(new Error('The page crashed the browser, perhaps for lack of memory.'));
      this.close();
    });
    await this.profile.wanted.watchSockets(page).catch(ignore);
  }
}
