import type { Memorial } from '../../../shared/memorial.ts';
import { lazy } from '../../ui/lazy.tsx';
import type { Feature } from '../features.ts';

const followsProtocol = (memorial: Memorial): boolean => memorial.protocol !== undefined;

export default {
  order: 20,
  tabs: [
    {
      id: 'protocols',
      label: ['Protocols', '章程', '章程'],
      meaning: ['workflows', '工作流', '工作流程'],
      view: lazy(() => import('./ProtocolsPage.tsx')),
    },
  ],
  memorialTabs: [
    {
      id: 'protocol',
      label: ['Protocol', '章程', '章程'],
      when: followsProtocol,
      view: lazy(() => import('./RunPage.tsx')),
    },
  ],
  memorialCards: [{ when: followsProtocol, view: lazy(() => import('./RunCard.tsx')) }],
  commands: [async () => (await import('./commands.ts')).protocolCommands()],
  edictOptions: [lazy(() => import('./ProtocolOption.tsx'))],
} satisfies Feature;
