/** `fetch` through HTTPS_PROXY, as model calls go, and with no deadline but the caller's. */
export async function fetchOutside(url: string | URL, init: RequestInit = {}): Promise<Response> {
  const [{ fetch }, { dispatcherFor }] = await Promise.all([import('undici'), import('../models/http.ts')]);
  const options = { ...init, dispatcher: dispatcherFor(new URL(url)) } as Parameters<typeof fetch>[1];
  return (await fetch(url, options)) as unknown as Response;
}
