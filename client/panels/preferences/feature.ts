import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 90,
  settings: [
    { id: 'browser', label: ['This browser', '本浏览器', '本瀏覽器'], view: lazy(() => import('./Preferences.tsx')) },
  ],
} satisfies Feature;
