import { eventsQuerySchema, treasuryQuerySchema } from '../../shared/commands.ts';
import type { Court } from '../court.ts';
import { streamEvents } from './event-stream.ts';
import { treasuryOf } from './treasury.ts';

export function addCourtRoutes({ api, kernel }: Court): void {
  api.route({
    method: 'post',
    path: '/api/court/open',
    summary: 'Open court',
    handle: () => kernel.commands.setCourtOpen(true),
  });
  api.route({
    method: 'post',
    path: '/api/court/adjourn',
    summary: 'Adjourn court: running edicts finish, new ones wait, idle officials sleep',
    handle: () => kernel.commands.setCourtOpen(false),
  });
  api.route({
    method: 'get',
    path: '/api/court',
    summary: 'Whether court is open, and who sleeps',
    handle: () => kernel.session,
  });
  api.route({
    method: 'get',
    path: '/api/events',
    summary: 'Events as JSON lines; with `follow`, also those still to come',
    query: eventsQuerySchema,
    handle: ({ query, response }) => streamEvents(kernel, query, response),
  });
  api.route({
    method: 'get',
    path: '/api/treasury',
    summary: 'Tokens, money and time by day, official and edict',
    query: treasuryQuerySchema,
    handle: ({ query }) => treasuryOf(kernel, query),
  });
  api.route({
    method: 'get',
    path: '/api/openapi.json',
    summary: 'This description',
    handle: async () => (await import('./openapi.ts')).describeApi(api),
  });
}
