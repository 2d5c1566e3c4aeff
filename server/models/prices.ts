import type { Price } from '../../shared/settings/providers.ts';
import type { Tokens } from './adapter.ts';
import { isLoopback, type Provider } from './provider.ts';

export interface Tariff {
  /** Null when the price is unknown. */
  cost(tokens: Tokens): number | null;
  contextWindow?: number;
}

const UNKNOWN: Tariff = { cost: () => null };

function costAt(price: Price, { input, output, cacheRead = 0 }: Tokens): number {
  return ((input - cacheRead) * price.input + cacheRead * (price.cached ?? price.input) + output * price.output) / 1e6;
}

/** The user's own price, else the list price at that address. A model of the same name elsewhere may cost anything. */
export async function tariffOf(provider: Provider, id: string): Promise<Tariff> {
  const price = provider.prices?.[id] ?? provider.prices?.['*'];
  if (price) return { cost: (tokens) => costAt(price, tokens) };
  if (provider.kind === 'embedded') return { cost: () => 0 };
  if (!provider.baseUrl || isLoopback(new URL(provider.baseUrl))) return UNKNOWN;

  const { calcPrice, findProvider } = await import('@pydantic/genai-prices');
  const seller = findProvider(
    provider.kind === 'gemini' ? { providerId: 'google' } : { providerApiUrl: provider.baseUrl },
  );
  if (!seller) return UNKNOWN;
  const quote = ({ input, output, cacheRead, cacheWrite }: Tokens): ReturnType<typeof calcPrice> =>
    calcPrice(
      {
        input_tokens: input,
        output_tokens: output,
        cache_read_tokens: cacheRead ?? 0,
        cache_write_tokens: cacheWrite ?? 0,
      },
      id,
      { providerId: seller.id },
    );
  return {
    cost: (tokens) => quote(tokens)?.total_price ?? null,
    contextWindow: quote({ input: 0, output: 0 })?.model.context_window,
  };
}
