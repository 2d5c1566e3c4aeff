import { Pool } from 'undici';
import type { Harness } from '../../tests/support/harness.ts';
import { mustEqual } from './contest.ts';

/** Issues an edict over kept connections, as a script would, and waits for its reply. */
export function edictRunner(court: Harness): {
  run(text: string, reply: string): Promise<void>;
  close(): Promise<void>;
} {
  const pool = new Pool(court.url);
  const headers = { authorization: `Bearer ${court.token}` };
  const send = async (method: string, path: string, body?: string) =>
    (await pool.request({ method, path, headers, body })).body.json();
  return {
    async run(text, reply) {
      const { id } = await send('POST', '/api/edicts', JSON.stringify({ text }));
      const edict = await send('GET', `/api/edicts/${id}?wait=120`);
      mustEqual(`${edict.status} ${edict.reply}`, `completed ${reply}`);
    },
    close: () => pool.close(),
  };
}
