import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 1,
  tabs: [{ id: 'project', label: ['Project', '项目', '專案'], view: lazy(() => import('./ProjectPage.tsx')) }],
  commands: [async () => (await import('./commands.ts')).projectCommands()],
} satisfies Feature;
