import type { ProviderSettings } from '../../shared/settings/providers.ts';

/** Each vendor's own SDK adds the version to the address that it is given, so that is how relays publish theirs. */
function rootPath(kind: ProviderSettings['kind'], path: string): string {
  switch (kind) {
    case 'anthropic':
      return path.endsWith('/messages') ? path.replace(/\/messages$/, '') : `${path.replace(/\/v1$/, '')}/v1`;
    case 'gemini':
      return /\/v\d\w*$/.test(path) ? path : `${path}/v1beta`;
    case 'azure':
      return `${path.replace(/\/openai(\/.*)?$/, '')}/openai/v1`;
    default:
      if (path === '') return kind === 'openrouter' ? '/api/v1' : '/v1';
      return path.replace(/\/(chat\/completions|responses)$/, '');
  }
}

/** As people paste it: with a closing slash, with the endpoint, or as a bare host. */
export function apiRoot(kind: ProviderSettings['kind'], pasted: string): string {
  const url = new URL(pasted);
  url.pathname = rootPath(kind, url.pathname.replace(/\/+$/, ''));
  // The portal's addresses carry a dated version, which Azure's v1 API refuses.
  if (kind === 'azure') url.searchParams.delete('api-version');
  return url.href;
}
