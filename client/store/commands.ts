import { api } from './api.ts';

export const edictPath = (id: string, rest = ''): string =>
  `/api/edicts/${encodeURIComponent(id)}${rest && `/${rest}`}`;

type Verb = 'pause' | 'resume' | 'cancel' | 'undo' | 'guide' | 'follow-up' | 'retry' | 'stop' | 'priority' | 'fork';

export function command<Answer = void>(edictId: string, verb: Verb, body: object = {}): Promise<Answer> {
  return api<Answer>('POST', edictPath(edictId, verb), body);
}
