import { EventEmitter } from 'node:events';
import type { Browser, BrowserContext } from 'playwright-core';
import { fact } from '../../../shared/facts/index.ts';
import type { Court } from '../../court.ts';
import { messageOf, ToldError } from '../../errors.ts';
import { type Guard, guardSockets } from './guard.ts';
import { findBrowser } from './program.ts';
import { startProxy } from './proxy.ts';
import { Tab } from './tab.ts';
import { WantedHosts } from './wanted.ts';
import { hideUnwatched } from './workers.ts';

/**
 * What a profile may connect to. A page of the edict's own server is made from the user's files, so it reaches the web
 * only once that is approved, and no page of the web reaches it. A file that is only looked at reaches nothing.
 */
export type Reach = 'web' | 'own' | 'both' | 'none';

/** Nothing may go round the proxy: no name is looked up, and no UDP is sent. */
const FLAGS = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
];
const VARIABLES = /^(PATH|HOME|LANG|LC_.*|TZ|TE?MP|TMPDIR|XDG_.*|FONTCONFIG_.*|SYSTEMROOT|USERPROFILE|.*APPDATA)$/i;

export interface Profile {
  context: BrowserContext;
  wanted: WantedHosts;
  /** It may show outside sites, on which clicks are guarded. */
  reachesOut: boolean;
  /** Those of its open tabs. */
  guards: Set<Guard>;
  /** Emits `fault` with the cause of each connection that was refused or cut. */
  faults: EventEmitter;
}

interface Visit {
  browser: Promise<Browser>;
  profiles: Map<Reach, Promise<Profile>>;
  /** By assignment. */
  tabs: Map<string, Tab>;
}

const ignore = (): void => {};

/** One program for all edicts, which runs only while one of them uses it. Each has profiles of its own, held in memory. */
export class Browsers {
  private readonly visits = new Map<string, Visit>();
  private browser?: Promise<Browser>;

  constructor(private readonly court: Court) {}

  tabOf(edictId: string, assignment: string): Tab | undefined {
    return this.visits.get(edictId)?.tabs.get(assignment);
  }

  /** A new tab. With `assignment`, it takes the place of that one's last. */
  async open(edictId: string, reach: Reach, assignment?: string): Promise<Tab> {
    if (!this.court.kernel.live.has(edictId)) throw new Error('The edict has ended.');
    const visit = this.visits.get(edictId) ?? { browser: this.started(), profiles: new Map(), tabs: new Map() };
    this.visits.set(edictId, visit);
    const profile = visit.profiles.get(reach) ?? this.newProfile(visit.browser, edictId, reach);
    visit.profiles.set(reach, profile);
    const tab = await Tab.open(await profile, reach);
    if (assignment) {
      visit.tabs.get(assignment)?.close();
      visit.tabs.set(assignment, tab);
    }
    return tab;
  }

  async end(edictId: string): Promise<void> {
    const visit = this.visits.get(edictId);
    if (!visit) return;
    this.visits.delete(edictId);
    const last = this.visits.size === 0;
    if (last) this.browser = undefined;
    const open = last ? [visit.browser] : [...visit.profiles.values()].map(async (one) => (await one).context);
    await Promise.all(open.map((opened) => opened.then((one) => one.close()).catch(ignore)));
  }

  async close(): Promise<void> {
    await Promise.all([...this.visits.keys()].map((edictId) => this.end(edictId)));
  }

  private started(): Promise<Browser> {
    if (this.browser) return this.browser;
    const browser = this.launch();
    const forget = (): void => {
      if (this.browser !== browser) return;
      this.browser = undefined;
      this.visits.clear();
    };
    browser.then((running) => running.once('disconnected', forget), forget);
    this.browser = browser;
    return browser;
  }

  private async launch(): Promise<Browser> {
    const { path, sandbox } = this.court.settings.current.browser;
    const executablePath = await findBrowser(path);
    if (!executablePath) throw new ToldError(path ? fact('programMissing', { name: path }) : fact('noBrowser'));
    const { chromium } = await import('playwright-core');
    // The program's own traffic, such as checks for updates, goes nowhere.
    const wall = await startProxy({ connect: async () => undefined, report: ignore });
    try {
      const browser = await chromium.launch({
        executablePath,
        args: FLAGS,
        proxy: wall.settings,
        // Chromium cannot sandbox itself as root.
        chromiumSandbox: sandbox && process.getuid?.() !== 0,
        env: Object.fromEntries(Object.entries(process.env).filter(([name]) => VARIABLES.test(name))),
        ...{ handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false },
      });
      return browser.once('disconnected', wall.close);
    } catch (error) {
      wall.close();
      throw new Error(`The browser ${executablePath} did not start: ${messageOf(error).slice(0, 600)}`);
    }
  }

  private async newProfile(starting: Promise<Browser>, edictId: string, reach: Reach): Promise<Profile> {
    const { network } = this.court;
    const browser = await starting;
    const faults = new EventEmitter().setMaxListeners(0);
    const wanted = new WantedHosts();
    const guards = new Set<Guard>();
    const reachesOut = reach === 'web' || reach === 'both';
    const proxy = await startProxy({
      async connect(url, signal) {
        if (!(await wanted.has(url))) return undefined;
        if (reach === 'none') throw new Error(`${url.host} was not loaded: a file is drawn without the network.`);
        const own = network.served(edictId, url) !== undefined;
        if (reach === 'own' && !own) throw new Error(`${url.host} was not loaded: your own page needs network for it.`);
        if (reach === 'web' && own) throw new Error(`${url.host} was not loaded: it is closed to outside pages.`);
        await Promise.all([...guards].map(({ workers }) => workers.ready));
        return network.connect(edictId, url, signal);
      },
      report: (cause) => faults.emit('fault', cause),
    });
    try {
      const context = await browser.newContext({
        proxy: proxy.settings,
        viewport: { width: 1280, height: 800 },
        serviceWorkers: reachesOut ? 'block' : 'allow',
      });
      wanted.watch(context.once('close', proxy.close));
      if (reachesOut) await Promise.all([guardSockets(context, guards), hideUnwatched(context)]);
      return { context, wanted, reachesOut, guards, faults };
    } catch (error) {
      proxy.close();
      throw error;
    }
  }
}

const byCourt = new WeakMap<Court, Browsers>();

export function browsersOf(court: Court): Browsers {
  const browsers = byCourt.get(court) ?? new Browsers(court);
  byCourt.set(court, browsers);
  return browsers;
}
