import { z } from 'zod';
import { isWebAddress } from '../../../shared/addresses.ts';
import type { Part } from '../../../shared/events/core.ts';
import { fact } from '../../../shared/facts/index.ts';
import type { Court } from '../../court.ts';
import type { Assessment, CallPlace, RunningTool, ToolResult } from '../../kernel/ports.ts';
import { browsersOf } from '../../web/browser/browsers.ts';
import type { Tab } from '../../web/browser/tab.ts';
import { keepPage } from '../../web/sources/copies.ts';
import type { Workspaces } from '../../workspace/workspaces.ts';
import type { BuiltIn } from '../built-in.ts';
import { redactorOf } from '../context.ts';
import { cutOutput } from '../output.ts';
import { assessSending, unsentOf } from './acting.ts';
import { assessAddress } from './address.ts';
import { draftDownloads } from './downloads.ts';
import { READING_MS } from './fetch.tool.ts';

const schema = z.object({
  action: z.enum(['open', 'read', 'click', 'type', 'screenshot']),
  url: z.string().optional(),
  ref: z.string().optional(),
  text: z.string().optional(),
  width: z.int().min(200).max(2000).optional(),
  network: z.boolean().optional(),
});
type Args = z.infer<typeof schema>;

function refOf({ action, ref }: Args): string {
  const found = /\b(f\d+)?e\d+\b/.exec(ref ?? '')?.[0];
  if (!found) throw new Error(`${action} needs the ref of an element in the outline, such as e5.`);
  return found;
}

function browserTool(court: Court, workspaces: Workspaces): RunningTool<Args> {
  const { network, kernel } = court;
  const browsers = browsersOf(court);
  const seconds = (): number => court.settings.current.fetch.timeoutSeconds;
  const isOwn = ({ memorial }: CallPlace, address: string): boolean =>
    isWebAddress(address) && network.served(memorial.id, new URL(address)) !== undefined;

  function tabOf({ memorial, assignment }: CallPlace): Tab {
    const tab = browsers.tabOf(memorial.id, assignment.id);
    if (!tab) throw new Error('You have no page open. Open one first.');
    return tab;
  }

  async function picture({ page }: Tab, { memorial }: CallPlace): Promise<Part> {
    const bytes = await page.screenshot({ type: 'jpeg', quality: 75 });
    const kept = { hash: court.kept.put(memorial.id, bytes), bytes: bytes.length };
    return { ...kept, name: 'screenshot.jpg', mediaType: 'image/jpeg', ...page.viewportSize() };
  }

  function assessOpening({ url, network: online }: Args, place: CallPlace): Assessment {
    if (!url) throw new Error('open needs a url.');
    const assessment = assessAddress(court, place.memorial, url);
    if (!online || !isOwn(place, url)) return assessment;
    return { risk: 'high', reason: fact('ownPageOnline'), preview: { kind: 'url', text: url } };
  }

  const isOutside = (tab: Tab, place: CallPlace): boolean => tab.reach !== 'own' && !isOwn(place, tab.page.url());
  /** A call comes to the door again with its downloads, or with what its click would send. */
  const hasDownloads = (place: CallPlace): boolean =>
    place.call.drafted !== undefined && workspaces.draftOf(place).isSaved;
  const asksToSend = ({ action, network: online }: Args, { call }: CallPlace): boolean =>
    action === 'type' || online === true || call.drafted !== undefined;

  /** With a url, `read` and `screenshot` open it, unless that page is open and shows the files as they are. */
  function opens({ action, url, network: online }: Args, place: CallPlace): boolean {
    if (action === 'open' || !url) return action === 'open';
    const tab = browsers.tabOf(place.memorial.id, place.assignment.id);
    const { href } = network.checkedUrl(place.memorial.id, url);
    const isOpen = tab?.shows(href) ?? false;
    if (action === 'click' || action === 'type') {
      if (isOpen) return false;
      throw new Error(`${href} is not the open page. Open it, then ${action} with a ref from its outline.`);
    }
    const stale = tab?.opened?.batch !== place.memorial.lastBatch || (online === true && tab?.reach === 'own');
    return !isOpen || (isOwn(place, href) && stale);
  }

  async function assessAction(tab: Tab, args: Args, place: CallPlace): Promise<Assessment> {
    if (!isOutside(tab, place) || !asksToSend(args, place))
      return tab.element(refOf(args)).then(() => ({ risk: 'low' }));
    return assessSending(tab, refOf(args), args.action === 'type' ? (args.text ?? '') : undefined, (take) =>
      tab.within(seconds(), undefined, () => take(() => picture(tab, place))),
    );
  }

  async function open(tab: Tab, url: URL, { memorial }: CallPlace): Promise<number | undefined> {
    const status = await tab.goto(url);
    await tab.settle();
    tab.opened = { asked: url.href, reached: tab.page.url(), batch: memorial.lastBatch };
    return status;
  }

  async function act(tab: Tab, args: Args, place: CallPlace): Promise<void> {
    const { action, text = '', ref } = args;
    if (action === 'screenshot' && ref) await (await tab.element(refOf(args))).scrollIntoViewIfNeeded();
    if (action !== 'click' && action !== 'type') return;
    if (isOutside(tab, place) && !asksToSend(args, place)) return tab.clickGuarded(refOf(args));
    await (action === 'type' ? tab.type(refOf(args), text) : tab.click(refOf(args)));
    await tab.settle();
  }

  /** Shows the page to the emperor, keeps its text, and describes it to the official. */
  async function report(tab: Tab, args: Args, place: CallPlace, status = 200): Promise<ToolResult> {
    const { memorial, call } = place;
    const { page } = tab;
    const address = page.url();
    if (!isWebAddress(address)) return { output: ['No page was loaded.', ...tab.takeNotes()].join('\n'), failed: true };
    const redact = redactorOf(court, memorial);
    const title = redact(await page.title());
    const parts = [await picture(tab, place)];
    if (call.status !== 'finished')
      kernel.record(
        memorial,
        'page_shown',
        { call: call.id, address: redact(address), title, parts },
        { source: 'kernel' },
      );
    const unsent = args.action === 'click' && unsentOf(tab);
    const head = [`${status >= 400 ? `HTTP ${status} ` : ''}${address} ${title}`.trim(), ...tab.takeNotes()];
    if (unsent) head.push(`Not sent: ${unsent}. If the page needs that, click again with network, which asks.`);
    if (args.action === 'screenshot') return { output: head.join('\n'), parts };
    const text = redact(
      await page
        .locator(':root')
        .innerText()
        .catch(() => ''),
    );
    if (status < 400)
      keepPage(court, place, {
        address: redact(address),
        asked: tab.opened?.reached === address ? tab.opened.asked : undefined,
        title,
        text,
      });
    return { output: [...head, await tab.outline()].join('\n'), failed: status >= 400 };
  }

  return {
    name: 'browser',
    description:
      'Use a web page. click and type take a ref from its outline; end text with \\n for Enter. network lets your own page load from the internet.',
    schema,
    risk: 'high',
    changing: true,
    timeoutMs: () => seconds() * 1000 + READING_MS,
    assess(args, place) {
      if (hasDownloads(place)) return workspaces.assessDraft(place, 'download', redactorOf(court, place.memorial));
      if (opens(args, place)) return assessOpening(args, place);
      const tab = tabOf(place);
      if (args.action === 'read' || args.action === 'screenshot') return { risk: 'low' };
      return tab.within(seconds(), undefined, () => assessAction(tab, args, place));
    },
    async run(args, place, { signal }) {
      if (hasDownloads(place)) return workspaces.applyDraft(place);
      const { action, url = '', width } = args;
      const opening = opens(args, place);
      const reach = !isOwn(place, url) ? 'web' : args.network ? 'both' : 'own';
      const tab = opening ? await browsers.open(place.memorial.id, reach, place.assignment.id) : tabOf(place);
      const done = await tab.within(seconds(), signal, async () => {
        if (width) await tab.page.setViewportSize({ width, height: 800 });
        const status = opening ? await open(tab, new URL(url), place) : undefined;
        await act(tab, args, place);
        if (action === 'click' && tab.guard.caught.some(({ matters }) => matters)) return undefined;
        return { files: await tab.takeDownloads(), result: await report(tab, args, place, status) };
      });
      if (!done) return { output: `Not sent: ${unsentOf(tab)}`, drafted: true };
      // The court takes it that the output of a call that comes a second time was cut at the first.
      const result = place.call.drafted ? await cutOutput(court, done.result, place) : done.result;
      if (done.files.length === 0) return result;
      await draftDownloads(workspaces, place, done.files);
      return { output: result.failed ? 'It is a download.' : result.output, drafted: true };
    },
  };
}

export default {
  tools: { browser: { traits: ['network'], heldBy: ['works', 'war'] } },
  make: (court, workspaces) => [browserTool(court, workspaces)],
} satisfies BuiltIn;
