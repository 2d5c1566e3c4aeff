import type { Recording } from '../../shared/replay.ts';
import { messages } from '../i18n/index.ts';
import { RequestError } from './api.ts';
import { courtStore } from './court.ts';
import { foldOnto } from './feed.ts';
import { startReplay, stopReplay } from './replay.ts';

const t = messages({
  leftOut: ['This was left out of the replay.', '回放中不含此项内容。', '重播中不含此項內容。'],
});

function responseOf(answer: unknown): Response {
  if (answer === undefined) throw new RequestError({ code: 'not_found', message: t('leftOut') });
  if (typeof answer !== 'string') return Response.json(answer);
  return new Response(Uint8Array.from(atob(answer.slice(answer.indexOf(',') + 1)), (letter) => letter.charCodeAt(0)));
}

/** Plays a memorial that is in no journal here, and answers for the server about it. `alone`: there is no server. */
export function openRecording({ events, answers, included }: Recording, alone: boolean): void {
  const memorial = foldOnto(undefined, events);
  const own = `/api/edicts/${memorial.id}/`;
  const answer = (url: string): Response | undefined =>
    alone || url.startsWith(own) ? responseOf(answers[url]) : undefined;
  courtStore.setState({ recording: { memorial, included, alone, answer } });
  startReplay(events);
}

export function closeRecording(): void {
  stopReplay();
  courtStore.setState({ recording: undefined });
}
