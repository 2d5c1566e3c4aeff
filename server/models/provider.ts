import { fact } from '../../shared/facts/index.ts';
import type { ProviderSettings } from '../../shared/settings/providers.ts';
import { isVendor, VENDOR_NAMES, VENDORS } from '../../shared/vendors.ts';
import { ModelError } from '../kernel/ports.ts';
import type { Keys } from '../settings/keys.ts';

/** A provider's settings with the defaults filled in and the key looked up. */
export interface Provider extends ProviderSettings {
  name: string;
  /** Empty for the embedded engine. */
  baseUrl: string;
  key?: string;
}

/** As people paste it: with a closing slash, with the endpoint, or as a bare host, where servers answer under /v1. */
function apiRoot(pasted: string): string {
  const url = new URL(pasted);
  const path = url.pathname.replace(/\/+$/, '');
  url.pathname = path === '' ? '/v1' : path.replace(/\/chat\/completions$/, '');
  return url.href;
}

export function endpointOf({ baseUrl }: Provider, path: string): URL {
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${path}`;
  return url;
}

export function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname);
}

export function providerSettingsOf(name: string, providers: Record<string, ProviderSettings>): ProviderSettings {
  const configured = Object.hasOwn(providers, name) ? providers[name] : undefined;
  if (configured) return configured;
  if (isVendor(name) || name === 'embedded') return { kind: name };
  const known = new Set([...Object.keys(providers), ...VENDOR_NAMES, 'embedded']);
  throw new ModelError('not_configured', fact('noProvider', { name, names: [...known] }));
}

export function resolveProvider(name: string, settings: ProviderSettings, keys: Keys): Provider {
  const vendor = isVendor(settings.kind) ? VENDORS[settings.kind] : undefined;
  const apiKeyEnv =
    settings.apiKeyEnv ?? vendor?.keyVariables.find((variable) => keys.get(variable)) ?? vendor?.keyVariables[0];
  // The vendors' own clients honour OPENAI_BASE_URL and the like, and a key set beside one is meant for that address.
  const redirected = vendor && apiKeyEnv && keys.beside(apiKeyEnv, `${settings.kind.toUpperCase()}_BASE_URL`);
  const address = settings.baseUrl ?? (redirected && URL.canParse(redirected) ? redirected : undefined);
  return {
    ...settings,
    name,
    apiKeyEnv,
    key: apiKeyEnv && keys.get(apiKeyEnv),
    baseUrl: address ? apiRoot(address) : (vendor?.baseUrl ?? ''),
  };
}

/** A server of the user's own may need no key; a vendor always does. */
export function requireKey({ kind, key, name, apiKeyEnv }: Provider): void {
  if (key || !isVendor(kind)) return;
  throw new ModelError('not_configured', fact('keyMissing', { name, variable: apiKeyEnv }));
}

export function isSmallProvider({ small, kind }: { small?: boolean; kind: string }): boolean {
  return small ?? kind === 'embedded';
}
