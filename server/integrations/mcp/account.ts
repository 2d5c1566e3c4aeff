import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
  OAuthTokens,
} from '@modelcontextprotocol/sdk/shared/auth.js';
import { orNothing } from '../../../shared/values.ts';
import { type Keys, variablePart } from '../../settings/keys.ts';

/** Whom a sign-in was made with. Its code and tokens go to this service and no other. */
export interface Authority {
  /** The MCP server's address. */
  url: string;
  issuer: string;
  metadata?: AuthorizationServerMetadata;
  client: OAuthClientInformationMixed;
  resource?: string;
}

export interface Login extends Authority {
  tokens: OAuthTokens;
}

/** What a server asked for when it refused a request. */
export interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
}

/** One server's sign-in, kept in the key store. */
export class Account {
  /** Set while the server wants a sign-in. */
  challenge?: Challenge;
  /** A refresh token may be good for one use, so all who need a new access token wait for the same one. */
  renewing?: Promise<Login | undefined>;
  private readonly keys: Keys;
  private readonly variable: string;

  constructor(keys: Keys, server: string) {
    this.keys = keys;
    this.variable = `OAUTH_MCP_${variablePart(server)}`;
  }

  get login(): Login | undefined {
    const saved = Buffer.from(this.keys.get(this.variable) ?? '', 'base64url').toString();
    const login = orNothing((): Login => JSON.parse(saved));
    if (!login) return undefined;
    this.keys.hide([login.tokens.access_token, login.tokens.refresh_token, login.client.client_secret]);
    return login;
  }

  /** A server that was given another address gets nothing of the old one's. */
  loginAt(url: string): Login | undefined {
    const { login } = this;
    return login?.url === url ? login : undefined;
  }

  save(login: Login | undefined): void {
    if (login) this.keys.set(this.variable, Buffer.from(JSON.stringify(login)).toString('base64url'));
    else if (this.keys.sourceOf(this.variable)) this.keys.set(this.variable, null);
  }
}
