import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

export default {
  order: 60,
  tabs: [
    {
      id: 'routines',
      label: ['Routines', '常例', '常例'],
      view: lazy(() => import('./RoutinesPage.tsx')),
    },
  ],
  commands: [async () => (await import('./commands.ts')).routineCommands()],
  edictOptions: [lazy(() => import('./TemplateOption.tsx'))],
} satisfies Feature;
