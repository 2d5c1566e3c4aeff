import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { routes } from '../../../shared/routes/table.ts';
import type { Court } from '../../court.ts';
import { CourtError } from '../../errors.ts';
import { expand, expandValues } from '../../settings/variables.ts';
import { Account } from './account.ts';
import { faultOf } from './faults.ts';
import type { Attempt } from './oauth.ts';
import type { McpServer } from './server.ts';

const ATTEMPT_LASTS_MS = 15 * 60_000;

/** The tokens are forgotten at once, whether or not the service can be told. */
export async function signOut({ settings }: Court, name: string): Promise<void> {
  const account = new Account(settings.keys, name);
  const { login } = account;
  account.save(undefined);
  if (login) await (await import('./oauth.ts')).revoke(login).catch(() => undefined);
}

export function routeSignIn(court: Court, serverNamed: (name: string) => McpServer): void {
  const { api, settings } = court;
  const { keys } = settings;
  /** By their `state`, which is all that the browser brings back to prove that the user began them. */
  const attempts = new Map<string, { attempt: Attempt; name: string }>();
  const failure = (name: string, error: unknown): Sentence =>
    settings.redacted(fact('signInFailed', { name, cause: faultOf(error) }));

  api.handle('signInMcpServer', async ({ params: { name }, request }) => {
    const server = serverNamed(name);
    const { url, oauth } = server.settings;
    if (!url) throw new CourtError('conflict', fact('signInLocal'));
    // Its refusal says where to sign in, and for what.
    if (!server.account.challenge) await server.connect().catch(() => undefined);
    const back = (request.headers.origin ?? `http://${request.headers.host}`) + routes.finishMcpSignIn.path;
    try {
      const { beginSignIn } = await import('./oauth.ts');
      const attempt = await beginSignIn(expand(url, keys), back, expandValues(oauth, keys), server.account.challenge);
      attempts.set(attempt.state, { attempt, name });
      setTimeout(() => attempts.delete(attempt.state), ATTEMPT_LASTS_MS).unref();
      return { url: attempt.url };
    } catch (error) {
      throw new CourtError('conflict', failure(name, error));
    }
  });

  api.handle('finishMcpSignIn', async ({ query, response }) => {
    const begun = attempts.get(query.state);
    if (!begun) throw new CourtError('forbidden', fact('signInStale'));
    attempts.delete(query.state);
    const server = serverNamed(begun.name);
    try {
      server.account.save(await begun.attempt.finish(query));
      await server.disconnect();
      // How it went shows on the server's card.
      server.connect().catch(() => undefined);
    } catch (error) {
      server.report('failed', failure(begun.name, error));
    }
    response.redirect(303, '/#/settings/mcp');
  });

  api.handle('signOutMcpServer', async ({ params: { name } }) => {
    const server = serverNamed(name);
    await Promise.all([signOut(court, name), server.disconnect()]);
  });
}
