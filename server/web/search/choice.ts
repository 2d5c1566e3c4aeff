import type { SearchSettings } from '../../../shared/settings/web.ts';
import { splitModelName } from '../../../shared/vendors.ts';
import type { Court } from '../../court.ts';
import type { Provider } from '../../models/provider.ts';

/** `usd` is the list price of one search. */
export const SERVICES = {
  searxng: { label: 'SearXNG', baseUrl: '', variable: undefined, usd: 0 },
  brave: { label: 'Brave', baseUrl: 'https://api.search.brave.com', variable: 'BRAVE_API_KEY', usd: 0.005 },
  tavily: { label: 'Tavily', baseUrl: 'https://api.tavily.com', variable: 'TAVILY_API_KEY', usd: 0.008 },
};
/** What a provider charges for one search, besides the tokens. */
export const PROVIDER_FEES = { anthropic: 0.01, openai: 0.01, gemini: 0.014 };

export interface SearchingProvider {
  kind: keyof typeof PROVIDER_FEES;
  provider: Provider;
  id: string;
}

export function searchingProvider({ models }: Court): SearchingProvider | undefined {
  const { provider: name, id } = splitModelName(models.defaultName() ?? '');
  if (!models.providerNames().includes(name)) return undefined;
  const provider = models.provider(name);
  const { kind } = provider;
  return kind === 'anthropic' || kind === 'openai' || kind === 'gemini' ? { kind, provider, id } : undefined;
}

export function keyVariableOf({ kind, apiKeyEnv }: SearchSettings): string | undefined {
  return kind === 'none' ? undefined : (apiKeyEnv ?? SERVICES[kind].variable);
}
