import { fact } from '../../shared/facts/index.ts';
import type { Connection } from '../../shared/setup.ts';
import { type Model, ModelError, type ModelRequest } from '../kernel/ports.ts';
import { endpointOf, type Provider, requireKey } from './provider.ts';

/** Long enough for a local model to load from a slow disk. */
const PROBE_SECONDS = 120;
const LIST_TIMEOUT_MS = 15_000;

const PROBE: ModelRequest = {
  system: 'You are testing a connection.',
  tools: [
    {
      name: 'ring_bell',
      description: 'Rings the palace bell.',
      parameters: { type: 'object', properties: { times: { type: 'integer' } }, required: ['times'] },
    },
  ],
  messages: [{ role: 'user', text: 'Ring the bell once.' }],
};

/** One short call, which shows that the address, the key and the model are right and that tools work. */
export async function probe(model: Model, cancelled?: AbortSignal): Promise<Omit<Connection, 'model'>> {
  const timeout = AbortSignal.timeout(PROBE_SECONDS * 1000);
  const signal = cancelled ? AbortSignal.any([timeout, cancelled]) : timeout;
  const started = Date.now();
  try {
    const { calls } = await model.call(PROBE, { id: 'probe', signal, stream: () => {} });
    return { ms: Date.now() - started, callsTools: calls.length > 0 };
  } catch (error) {
    if (cancelled?.aborted) throw new ModelError('timeout', fact('probeCancelled'));
    if (!timeout.aborted) throw error;
    throw new ModelError('timeout', fact('probeTimedOut', { model: model.provider, n: PROBE_SECONDS }));
  }
}

interface ModelList {
  data?: { id: string }[] | null;
  models?: { name: string; supportedGenerationMethods?: string[] }[];
}

/** Anthropic and Gemini page their lists; 1,000 is the largest page of both. */
const LIST_QUERY: Partial<Record<Provider['kind'], string>> = { anthropic: 'limit=1000', gemini: 'pageSize=1000' };

export async function listModels(provider: Provider): Promise<string[]> {
  if (provider.kind === 'embedded') return [];
  requireKey(provider);
  const { requestJson } = await import('./http.ts');
  const url = endpointOf(provider, 'models');
  url.search ||= LIST_QUERY[provider.kind] ?? '';
  const list = await requestJson<ModelList>({ provider, id: '' }, url, {
    signal: AbortSignal.timeout(LIST_TIMEOUT_MS),
  });
  if (![list.data, list.models].every((part) => Array.isArray(part ?? []))) {
    throw new ModelError('bad_request', fact('noModelList', { name: provider.name }));
  }
  const gemini = list.models?.filter((model) => model.supportedGenerationMethods?.includes('generateContent'));
  return (list.data?.map(({ id }) => id) ?? gemini?.map(({ name }) => name.replace(/^models\//, '')) ?? []).sort();
}
