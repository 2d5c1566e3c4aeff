import { hash } from 'node:crypto';
import { z } from 'zod';
import { isWebAddress } from '../../../shared/addresses.ts';
import type { Part } from '../../../shared/events/core.ts';
import { fact } from '../../../shared/facts/index.ts';
import type { Court } from '../../court.ts';
import type { Assessment, CallPlace, RunningTool, ToolResult } from '../../kernel/ports.ts';
import { browsersOf } from '../../web/browser/browsers.ts';
import type { Tab } from '../../web/browser/tab.ts';
import { isKnown } from '../../web/known.ts';
import { keepPage } from '../../web/sources/copies.ts';
import type { Workspaces } from '../../workspace/workspaces.ts';
import type { BuiltIn } from '../built-in.ts';
import { redactorOf } from '../context.ts';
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

  /** A script can make any click submit, so only a link to a known address goes unasked. */
  async function assessAction(tab: Tab, args: Args, place: CallPlace): Promise<Assessment> {
    const element = await tab.element(refOf(args));
    const address = tab.page.url();
    if (tab.reach === 'own' || isOwn(place, address)) return { risk: 'low' };
    const target = await element.evaluate((node) => {
      const field = node as HTMLInputElement;
      const label = field.ariaLabel || field.labels?.[0]?.textContent || field.textContent || field.placeholder;
      return {
        label: (label || field.name || field.value || '').trim().slice(0, 200),
        tag: node.localName,
        link: node.closest('a')?.href,
        sendsTo: field.form?.getAttribute('action') ?? undefined,
        frame: location.href,
      };
    });
    const typing = args.action === 'type';
    const link = !typing && isWebAddress(String(target.link)) ? new URL(target.link as string) : undefined;
    if (link && isKnown(place.memorial, link)) return { risk: 'low' };
    const { host } = new URL(isWebAddress(target.frame) ? target.frame : address);
    const leadsTo = link?.href ?? target.sendsTo;
    const text = [address, `<${target.tag}> ${target.label}${leadsTo ? ` → ${leadsTo}` : ''}`, typing && args.text];
    return {
      risk: 'high',
      reason: fact(typing ? 'typesOutside' : 'clicksOutside', { host }),
      binds: hash('sha256', JSON.stringify([address, target])),
      show: () =>
        tab.within(seconds(), undefined, async () => {
          await element.evaluate((node) => node.scrollIntoView({ block: 'center', behavior: 'instant' }));
          const mark = await element.evaluateHandle((node) =>
            node.animate({ outline: Array(2).fill('4px solid #e34234') }, { fill: 'forwards' }),
          );
          const shown = await picture(tab, place);
          await mark.evaluate((animation) => animation.cancel());
          return { kind: 'text', text: text.filter(Boolean).join('\n'), picture: shown };
        }),
    };
  }

  async function act(tab: Tab, args: Args): Promise<number | undefined> {
    const { action, url = '', text = '', width, ref } = args;
    if (width) await tab.page.setViewportSize({ width, height: 800 });
    const status = action === 'open' ? await tab.goto(new URL(url)) : undefined;
    if (action === 'click') await tab.click(refOf(args));
    if (action === 'type') await tab.type(refOf(args), text);
    if (action === 'screenshot' && ref) await (await tab.element(refOf(args))).scrollIntoViewIfNeeded();
    if (action !== 'read' && action !== 'screenshot') await tab.settle();
    return status;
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
    const head = [`${status >= 400 ? `HTTP ${status} ` : ''}${address} ${title}`.trim(), ...tab.takeNotes()];
    if (args.action === 'screenshot') return { output: head.join('\n'), parts };
    const text = redact(
      await page
        .locator(':root')
        .innerText()
        .catch(() => ''),
    );
    if (status < 400) keepPage(court, place, { address: redact(address), asked: args.url || undefined, title, text });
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
      if (place.call.drafted) return workspaces.assessDraft(place, 'download', redactorOf(court, place.memorial));
      if (args.action === 'open') return assessOpening(args, place);
      // A rule for a site is found by `url`, and must cover nothing but opening it.
      if (args.url) throw new Error(`Only open takes a url. Open the page, then ${args.action} without one.`);
      const tab = tabOf(place);
      if (args.action === 'read' || args.action === 'screenshot') return { risk: 'low' };
      return tab.within(seconds(), undefined, () => assessAction(tab, args, place));
    },
    async run(args, place, { signal }) {
      if (place.call.drafted) return workspaces.applyDraft(place);
      const reach = !isOwn(place, args.url ?? '') ? 'web' : args.network ? 'both' : 'own';
      const tab =
        args.action === 'open' ? await browsers.open(place.memorial.id, reach, place.assignment.id) : tabOf(place);
      const { files, result } = await tab.within(seconds(), signal, async () => {
        const status = await act(tab, args);
        return { files: await tab.takeDownloads(), result: await report(tab, args, place, status) };
      });
      if (files.length === 0) return result;
      await draftDownloads(workspaces, place, files);
      return { output: result.failed ? 'It is a download.' : result.output, drafted: true };
    },
  };
}

export default {
  tools: { browser: { traits: ['network'], heldBy: ['works', 'war'] } },
  make: (court, workspaces) => [browserTool(court, workspaces)],
} satisfies BuiltIn;
