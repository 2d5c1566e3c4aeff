import { onTestFinished } from 'vitest';
import { call, type Script, testCourt, waitFor } from '../support/court.ts';
import { startEmbeddingServer } from '../support/embedding-server.ts';
import type { Harness } from '../support/harness.ts';

export async function add(court: Harness, ...items: (string | object)[]): Promise<string[]> {
  const body = items.map((item) => (typeof item === 'string' ? { text: item } : item));
  return (await court.post('/api/memories', body)).map(({ id }) => id);
}

export const search = (court: Harness, q: string, more = {}) =>
  court.get(`/api/memories?${new URLSearchParams({ q, ...more })}`);
export const texts = async (court: Harness, q = '', more = {}) =>
  (await search(court, q, more)).map(({ text }) => text);

/** Has the chancellor make one call, and returns the edict's id with what the model was told. */
export async function useTool(court: Harness, name: string, args: object, edict = {}) {
  court.model.script = ({ turn }) => (turn === 0 ? call(name, args) : 'Done');
  const { id } = await court.run('Go', edict);
  return { id, result: court.model.requests.at(-1).results[0] };
}

/** What the model is sent for an edict. */
export async function contextFor(court: Harness, text: string, edict = {}) {
  court.model.script = () => 'Done';
  await court.run(text, edict);
  return court.model.requests.at(-1).transcript;
}

/** A court whose embeddings come from a server on loopback. `use` changes the model's name. */
export async function courtWithVectors(embed: Parameters<typeof startEmbeddingServer>[0], script?: Script) {
  const server = await startEmbeddingServer(embed);
  onTestFinished(server.close);
  const court = await testCourt({ script, server: 'none' });
  const providers = { vectors: server.provider, local: { kind: 'openai-compatible', baseUrl: court.model.baseUrl } };
  const use = (model: string) => court.configure({ providers, embeddings: `vectors/${model}` });
  use('first');
  await court.start();
  return { court, use };
}

export async function upload(court: Harness, query: string, body: string | Uint8Array) {
  const response = await court.fetch(`/api/knowledge?${query}`, { method: 'POST', body });
  return { status: response.status, body: await response.json() };
}

/** Adjourns, and opens again once the work of these officials has been through its summary. */
export async function adjourn(court: Harness, ...officials: string[]) {
  const after = court.court.journal.lastSeq;
  await court.post('/api/court/adjourn');
  const done = () => court.court.journal.courtEvents(['work_summarised'], after).map(({ payload }) => payload.official);
  await waitFor(() => officials.every((official) => done().includes(official)), 'the summaries');
  await court.post('/api/court/open');
}

/** What the model is sent for a follow-up. */
export async function followUp(court: Harness, id: string, text: string) {
  await court.post(`/api/edicts/${id}/follow-up`, { text });
  await court.settled(id);
  return court.model.requests.at(-1).transcript;
}
