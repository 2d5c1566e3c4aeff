import { randomBytes } from 'node:crypto';
import {
  discoverOAuthServerInfo,
  exchangeAuthorization,
  extractWWWAuthenticateParams,
  refreshAuthorization,
  registerClient,
  selectClientAuthMethod,
  startAuthorization,
} from '@modelcontextprotocol/sdk/client/auth.js';
import {
  OAuthError,
  ServerError,
  TemporarilyUnavailableError,
  TooManyRequestsError,
} from '@modelcontextprotocol/sdk/server/auth/errors.js';
import { checkResourceAllowed } from '@modelcontextprotocol/sdk/shared/auth-utils.js';
import { fact } from '../../../shared/facts/index.ts';
import { ToldError } from '../../errors.ts';
import { bounded } from '../../models/http.ts';
import { fetchOutside } from '../../web/outbound.ts';
import type { Account, Authority, Challenge, Login } from './account.ts';

const TIMEOUT_MS = 20_000;
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
/** After these, the refresh token may still be good. */
const PASSING = [ServerError, TemporarilyUnavailableError, TooManyRequestsError];

/** The specification allows plain HTTP on this computer only. It also keeps the page from a `javascript:` address. */
function secure(address: string | URL): URL {
  const url = new URL(address);
  if (url.protocol === 'https:' || (url.protocol === 'http:' && LOOPBACK.includes(url.hostname))) return url;
  throw new ToldError(fact('signInInsecure', { url: url.href }));
}

const fetchFn: typeof fetchOutside = async (url, init) =>
  bounded(await fetchOutside(secure(url), { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }));

const askingOf = ({ metadata, client, resource }: Authority) => ({
  metadata,
  clientInformation: client,
  resource,
  fetchFn,
});

export interface Attempt {
  state: string;
  /** Where the user's browser goes. */
  url: string;
  /** Takes the query with which the browser came back. */
  finish(answer: { code?: string; iss?: string; error?: string; error_description?: string }): Promise<Login>;
}

export async function beginSignIn(
  url: string,
  redirectUrl: string,
  given: Record<string, string | undefined>,
  { resourceMetadataUrl, scope: challenged }: Challenge = {},
): Promise<Attempt> {
  const found = await discoverOAuthServerInfo(secure(url), { resourceMetadataUrl, fetchFn });
  const { authorizationServerUrl: issuer, authorizationServerMetadata: metadata, resourceMetadata } = found;
  const resource = resourceMetadata?.resource;
  // Or a server could collect tokens that are meant for another.
  if (resource && !checkResourceAllowed({ requestedResource: url, configuredResource: resource }))
    throw new ToldError(fact('signInElsewhere'));
  if (!given.clientId && metadata && !metadata.registration_endpoint)
    throw new ToldError(fact('signInNeedsClient', { url: redirectUrl }));
  const scope = given.scope ?? challenged ?? resourceMetadata?.scopes_supported?.join(' ');
  const clientMetadata = {
    client_name: 'Vermilion',
    redirect_uris: [redirectUrl],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: ['none', 'client_secret_basic', 'client_secret_post'].find((method) =>
      metadata?.token_endpoint_auth_methods_supported?.includes(method),
    ),
  };
  // Each sign-in registers afresh, since the court may be at another address than the last time.
  const client = given.clientId
    ? { client_id: given.clientId, client_secret: given.clientSecret }
    : await registerClient(issuer, { metadata, clientMetadata, scope, fetchFn });
  const authority = { url, issuer, metadata, client, resource };
  const state = randomBytes(24).toString('base64url');
  const { authorizationUrl, codeVerifier } = await startAuthorization(issuer, {
    ...askingOf(authority),
    redirectUrl,
    scope,
    state,
  });
  return {
    state,
    url: secure(authorizationUrl).href,
    async finish({ code, iss, error, error_description }) {
      if (iss !== undefined && iss !== (metadata?.issuer ?? issuer)) throw new ToldError(fact('signInElsewhere'));
      if (!code) throw new ToldError(fact('signInDenied', { text: error_description ?? error }));
      const exchange = { authorizationCode: code, codeVerifier, redirectUri: redirectUrl };
      return { ...authority, tokens: await exchangeAuthorization(issuer, { ...askingOf(authority), ...exchange }) };
    },
  };
}

/** Undefined if only a new sign-in will do. */
async function renew(account: Account, login: Login): Promise<Login | undefined> {
  const refreshToken = login.tokens.refresh_token;
  if (!refreshToken) return undefined;
  const tokens = await refreshAuthorization(login.issuer, { ...askingOf(login), refreshToken }).catch((error) => {
    if (!(error instanceof OAuthError) || PASSING.some((kind) => error instanceof kind)) throw error;
  });
  // The user may have signed out meanwhile.
  if (account.login?.tokens.refresh_token === refreshToken) account.save(tokens ? { ...login, tokens } : undefined);
  return account.loginAt(login.url);
}

/**
 * Sends the access token, and renews it when it is refused. The SDK's transports can do this too, but they would
 * register with a service before the user asks, and renew once for each of several calls.
 */
export function withAccount(
  send: typeof fetchOutside,
  account: Account,
  url: string,
  hasHeaders: boolean,
): typeof fetchOutside {
  function sendAs(login: Login | undefined, ...[target, init]: Parameters<typeof fetchOutside>): Promise<Response> {
    const headers = Object.fromEntries(new Headers(init?.headers));
    if (login && new URL(target).origin === new URL(url).origin)
      headers.authorization = `Bearer ${login.tokens.access_token}`;
    return send(target, { ...init, headers });
  }

  function after(refused: Login): Promise<Login | undefined> | Login | undefined {
    const current = account.loginAt(url);
    if (current?.tokens.access_token !== refused.tokens.access_token) return current;
    account.renewing ??= renew(account, current).finally(() => {
      account.renewing = undefined;
    });
    return account.renewing;
  }

  return async (target, init) => {
    const login = account.loginAt(url);
    let response = await sendAs(login, target, init);
    if (response.status === 401 && login) {
      await response.body?.cancel();
      const renewed = await after(login);
      if (renewed) response = await sendAs(renewed, target, init);
    }
    // Such a server takes a key in a header of its own, and has refused it.
    if (hasHeaders && !login && !response.headers.has('www-authenticate')) return response;
    const { error, scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
    if (response.status !== 401 && !(response.status === 403 && error === 'insufficient_scope')) return response;
    await response.body?.cancel();
    const scopes = scope && [...new Set(`${login?.tokens.scope ?? ''} ${scope}`.trim().split(' '))].join(' ');
    account.challenge = { resourceMetadataUrl, scope: scopes };
    throw new ToldError(fact('signInNeeded'));
  };
}

/** RFC 7009, where the service offers it. Revoking a refresh token ends the access tokens that came from it. */
export async function revoke({ metadata, client, tokens }: Login): Promise<void> {
  const { revocation_endpoint: endpoint, revocation_endpoint_auth_methods_supported: methods = [] } = (metadata ??
    {}) as { revocation_endpoint?: string; revocation_endpoint_auth_methods_supported?: string[] };
  if (!endpoint) return;
  const { client_id, client_secret } = client;
  const basic = selectClientAuthMethod(client, methods) === 'client_secret_basic';
  const token = tokens.refresh_token ?? tokens.access_token;
  const response = await fetchFn(endpoint, {
    method: 'POST',
    redirect: 'error',
    headers: {
      'content-type': 'application/x-www-form-urlencoded',
      ...(basic && { authorization: `Basic ${btoa(`${client_id}:${client_secret}`)}` }),
    },
    body: `${new URLSearchParams({ token, ...(!basic && { client_id, ...(client_secret && { client_secret }) }) })}`,
  });
  await response.body?.cancel();
}
