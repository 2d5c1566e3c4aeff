import { MIMEType } from 'node:util';
import { z } from 'zod';
import { fact } from '../../../shared/facts/index.ts';
import type { Court } from '../../court.ts';
import { offload } from '../../documents/offload.ts';
import { documentText, joinPassages } from '../../documents/text.ts';
import type { RunningTool } from '../../kernel/ports.ts';
import type { Download } from '../../web/download.ts';
import type { BuiltIn } from '../built-in.ts';

const TIMEOUT_MS = 60_000;

async function readable({ url, contentType, bytes }: Download, signal: AbortSignal): Promise<string> {
  const { essence, params } = new MIMEType(contentType || 'text/plain');
  if (!/^text\/|json|javascript|yaml|[/+]xml$/.test(essence)) {
    const name = essence === 'application/pdf' ? 'answer.pdf' : url.pathname;
    return joinPassages(await documentText(bytes, name, signal), name);
  }
  const text = new TextDecoder(params.get('charset') ?? 'utf-8').decode(bytes);
  return /html/.test(essence) ? offload('webPage', [text, url.href], signal) : text;
}

const fetchSchema = z.object({ url: z.string().min(1) });

function fetchUrlTool(court: Court): RunningTool<z.infer<typeof fetchSchema>> {
  return {
    name: 'fetch_url',
    description: 'Get a web page or document as text.',
    schema: fetchSchema,
    risk: 'high',
    changing: false,
    timeoutMs: () => TIMEOUT_MS,
    assess(args, { memorial }) {
      const url = court.network.checkedUrl(memorial.id, args.url);
      if (court.network.served(memorial.id, url)) return { risk: 'low' };
      return {
        risk: 'high',
        reason: fact('sendsRequest', { host: url.host }),
        preview: { kind: 'url', text: url.href },
      };
    },
    async run({ url }, { memorial }, { signal }) {
      const { download } = await import('../../web/download.ts');
      const answer = await download(court.network, memorial.id, url, signal);
      const failed = answer.status >= 400;
      const moved = answer.url.href === new URL(url).href ? '' : `[Redirected to ${answer.url}]\n`;
      const text = (await readable(answer, signal)) || '(empty answer)';
      return { output: `${failed ? `HTTP ${answer.status}\n` : ''}${moved}${text}`, failed };
    },
  };
}

export default {
  tools: { fetch_url: { traits: ['network'], heldBy: ['works', 'war', 'historian'] } },
  make: (court) => [fetchUrlTool(court)],
} satisfies BuiltIn;
