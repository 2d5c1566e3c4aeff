import { BACKGROUND_NOTICE, type BackgroundNotice } from '../../../shared/tools.ts';
import { courtStore } from '../../store/court.ts';
import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

const notice = (): BackgroundNotice | undefined =>
  courtStore.getState().notices[BACKGROUND_NOTICE] as BackgroundNotice | undefined;

export default {
  order: 35,
  memorialCards: [
    {
      result: true,
      when: ({ id }) => notice()?.edicts.includes(id) ?? false,
      view: lazy(() => import('./ServersCard.tsx')),
    },
  ],
} satisfies Feature;
