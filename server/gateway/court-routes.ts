import type { Shape } from '../../shared/answers/index.ts';
import { eventsQuerySchema, treasuryQuerySchema } from '../../shared/commands.ts';
import type { Court } from '../court.ts';
import { streamEvents } from './event-stream.ts';
import { treasuryOf } from './treasury.ts';

export function addCourtRoutes({ api, kernel }: Court): void {
  api.route({
    id: 'getHealth',
    method: 'get',
    path: '/api/health',
    summary: 'Whether the court is ready',
    open: true,
    answer: 'Health',
    handle() {
      kernel.writer.refuseIfFaulty();
      return { status: 'ready' } as const;
    },
  });
  api.route({
    id: 'openCourt',
    method: 'post',
    path: '/api/court/open',
    summary: 'Open court',
    answer: 'Done',
    handle: () => kernel.commands.setCourtOpen(true),
  });
  api.route({
    id: 'adjournCourt',
    method: 'post',
    path: '/api/court/adjourn',
    summary: 'Adjourn court: running edicts finish, new ones wait, idle officials sleep',
    answer: 'Done',
    handle: () => kernel.commands.setCourtOpen(false),
  });
  api.route({
    id: 'getCourt',
    method: 'get',
    path: '/api/court',
    summary: 'Whether court is open, and who sleeps',
    answer: 'Session',
    handle: () => kernel.session,
  });
  api.route({
    id: 'streamEvents',
    method: 'get',
    path: '/api/events',
    summary: 'Events as JSON lines; with `follow`, also those still to come',
    query: eventsQuerySchema,
    answer: { 'application/x-ndjson': 'EventLines' },
    handle: ({ query, response }) => streamEvents(kernel, query, response),
  });
  api.route({
    id: 'getTreasury',
    method: 'get',
    path: '/api/treasury',
    summary: 'Tokens, money and time by day, official and edict',
    query: treasuryQuerySchema,
    answer: 'Treasury',
    handle: ({ query }) => treasuryOf(kernel, query),
  });
  let description: Promise<Shape<'Document'>> | undefined;
  api.route({
    id: 'getOpenApi',
    method: 'get',
    path: '/api/openapi.json',
    summary: 'This description',
    answer: 'Document',
    handle() {
      description ??= import('./openapi.ts').then(({ describeApi }) => describeApi(api));
      return description;
    },
  });
}
