import { useEffect, useRef } from 'react';
import { oneLine } from '../../shared/summary.ts';
import { messages } from '../i18n/index.ts';
import { officialName, statusName } from '../i18n/words.ts';
import { courtStore } from '../store/court.ts';
import { useCourt, useCourtEvents } from '../store/hooks.ts';
import { preferences } from '../store/preferences.ts';
import { chime } from '../ui/chime.ts';

const t = messages({
  name: ['Vermilion', '朱批', '朱批'],
  waiting: ['({n}) Waiting for you · Vermilion', '({n}) 等您批示 · 朱批', '({n}) 等您批示 · 朱批'],
  asks: ['{name} needs you', '{name}等您批示', '{name}等您批示'],
});

const wantsNotification = (): boolean => preferences.getState().notify && !document.hasFocus();

/** Tells of what waits for the emperor: in the tab's title and, if they chose so, by a notification and a chime. */
export function useAttention(): void {
  const approvals = useCourt((state) => state.approvals);
  const questions = useCourt((state) => state.questions);
  const notifications = useRef(new Map<string, Notification | undefined>());
  useCourtEvents((event) => {
    if (event.type !== 'edict_finished' || !wantsNotification()) return;
    const text = courtStore.getState().memorials[event.edictId ?? '']?.edict.text ?? '';
    notify(statusName(event.payload.status), oneLine(text), event.id);
  });
  useEffect(() => {
    const waiting = [...approvals, ...questions];
    const told = notifications.current;
    document.title = waiting.length ? t('waiting', { n: waiting.length }) : t('name');
    for (const [id, notification] of told) {
      if (waiting.some((petition) => petition.id === id)) continue;
      notification?.close();
      told.delete(id);
    }
    const fresh = waiting.filter(({ id }) => !told.has(id));
    if (fresh.length && preferences.getState().chime) chime();
    for (const petition of fresh) {
      const body = 'tool' in petition ? petition.tool : petition.question;
      told.set(
        petition.id,
        wantsNotification()
          ? notify(t('asks', { name: officialName(petition.official) }), body, petition.id)
          : undefined,
      );
    }
  }, [approvals, questions]);
}

function notify(title: string, body: string, tag: string): Notification | undefined {
  try {
    return Object.assign(new Notification(title, { body, tag, icon: '/favicon.png' }), { onclick: () => focus() });
  } catch {
    // Chrome on Android throws: it allows notifications only from a service worker.
    return undefined;
  }
}
