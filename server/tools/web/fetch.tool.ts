import { MIMEType } from 'node:util';
import { z } from 'zod';
import type { Court } from '../../court.ts';
import { offload } from '../../documents/offload.ts';
import { documentText, joinPassages } from '../../documents/text.ts';
import type { WebPage } from '../../documents/web-page.ts';
import { messageOf } from '../../errors.ts';
import type { RunningTool } from '../../kernel/ports.ts';
import { browsersOf } from '../../web/browser/browsers.ts';
import type { Download } from '../../web/download.ts';
import { keepPage } from '../../web/sources/copies.ts';
import type { BuiltIn } from '../built-in.ts';
import { redactorOf } from '../context.ts';
import { assessAddress } from './address.ts';

/** For starting the browser and reading a document, beyond the time that the site gets. */
export const READING_MS = 90_000;
/** HTML must declare its encoding within this many bytes. */
const DECLARATION_BYTES = 1024;

async function readable({ url, contentType, bytes }: Download, signal: AbortSignal): Promise<WebPage> {
  const { essence, params } = new MIMEType(contentType || 'text/plain');
  const plain = { title: '', needsScripts: false };
  if (!/^text\/|json|javascript|yaml|[/+]xml$/.test(essence)) {
    const name = essence === 'application/pdf' ? 'answer.pdf' : url.pathname;
    return { ...plain, text: joinPassages(await documentText(bytes, name, signal), name) };
  }
  const isHtml = essence.includes('html');
  const declared = isHtml && /<meta[^>]+charset=["']?([\w-]+)/i.exec(bytes.toString('latin1', 0, DECLARATION_BYTES));
  const text = new TextDecoder(params.get('charset') ?? (declared ? declared[1] : 'utf-8')).decode(bytes);
  return isHtml ? offload('webPage', [text, url.href], signal) : { ...plain, text };
}

const schema = z.object({ url: z.string().min(1) });

function fetchUrlTool(court: Court): RunningTool<z.infer<typeof schema>> {
  const seconds = (): number => court.settings.current.fetch.timeoutSeconds;

  async function drawn(edictId: string, url: URL, signal: AbortSignal): Promise<WebPage & { address: string }> {
    const tab = await browsersOf(court).open(edictId, court.network.served(edictId, url) ? 'own' : 'web');
    try {
      const html = await tab.within(seconds(), signal, async () => {
        await tab.goto(url);
        await tab.settle();
        return tab.page.content();
      });
      const address = tab.page.url();
      if (!address.startsWith('http')) throw new Error(tab.takeNotes().join(' '));
      return { ...(await offload('webPage', [html, address], signal)), address };
    } finally {
      tab.close();
    }
  }

  return {
    name: 'fetch_url',
    description: 'Get a web page or document as text. Cite it as [name](url "exact quote").',
    schema,
    risk: 'high',
    changing: false,
    timeoutMs: () => 2 * seconds() * 1000 + READING_MS,
    assess: ({ url }, { memorial }) => assessAddress(court, memorial, url),
    async run({ url }, place, { signal }) {
      const { memorial } = place;
      const { download } = await import('../../web/download.ts');
      const answer = await download(court.network, memorial.id, url, seconds(), signal);
      let page = { ...(await readable(answer, signal)), address: answer.url.href };
      let failure = answer.status >= 400 && `HTTP ${answer.status}`;
      let caveat = '';
      if (page.needsScripts && !failure) {
        try {
          page = await drawn(memorial.id, answer.url, signal);
        } catch (error) {
          caveat = `[Its scripts could not be run, so text may be missing. ${messageOf(error)}]`;
          if (!page.text) failure = 'The page has no text without its scripts.';
        }
      }
      const asked = new URL(url).href;
      const redact = redactorOf(court, memorial);
      const { address, title, text } = page;
      if (!failure) keepPage(court, place, { address, asked, title: redact(title), text: redact(text) });
      const moved = address !== asked && `[Redirected to ${address}]`;
      const heading = title && !text.includes(title) && `Title: ${title}`;
      const output = [failure, moved, caveat, heading, text].filter(Boolean).join('\n') || '(empty answer)';
      return { output, failed: Boolean(failure) };
    },
  };
}

export default {
  tools: { fetch_url: { traits: ['network'], heldBy: ['works', 'war', 'historian'] } },
  make: (court) => [fetchUrlTool(court)],
} satisfies BuiltIn;
