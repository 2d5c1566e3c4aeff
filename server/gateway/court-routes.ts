import type { Court } from '../court.ts';
import { streamEvents } from './event-stream.ts';
import { treasuryOf } from './treasury.ts';

export function addCourtRoutes({ api, kernel }: Court): void {
  api.handle('getHealth', () => {
    kernel.refuseIfFaulty();
    return { status: 'ready' } as const;
  });
  api.handle('openCourt', () => kernel.commands.setCourtOpen(true));
  api.handle('adjournCourt', () => kernel.commands.setCourtOpen(false));
  api.handle('getCourt', () => kernel.session);
  api.handle('streamEvents', ({ query, response }) => streamEvents(kernel, query, response));
  api.handle('getTreasury', ({ query }) => treasuryOf(kernel, query));
  api.handle('getOpenApi', async () => (await import('./openapi.ts')).description);
}
