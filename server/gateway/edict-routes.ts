import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { z } from 'zod';
import type { Shape } from '../../shared/answers/index.ts';
import * as schemas from '../../shared/commands.ts';
import { isLive, type Memorial } from '../../shared/memorial.ts';
import { summarise } from '../../shared/summary.ts';
import { costOf } from '../../shared/usage.ts';
import type { Court } from '../court.ts';
import { existingWorkspace } from '../home.ts';
import type { Kernel } from '../kernel/kernel.ts';

function reportOf(memorial: Memorial): Shape<'EdictReport'> {
  const { id, status, reply, issues, stage, priority, edict, usage } = memorial;
  const { modelCalls, inputTokens, outputTokens, cachedTokens } = usage;
  return {
    id,
    status,
    reply,
    usage: { modelCalls, inputTokens, outputTokens, cachedTokens, usd: costOf(usage) },
    issues,
    pausedBecause: memorial.pause?.reason,
    stage,
    priority,
    workspace: edict.workspace,
    files: [...new Set(memorial.files.map(({ path }) => path))],
  };
}

async function waitForEnd(kernel: Kernel, memorial: Memorial, seconds: number): Promise<void> {
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    kernel.touch(memorial);
  }, seconds * 1000).unref();
  await kernel.until(memorial, () => late || memorial.status === 'paused' || !isLive(memorial.status));
  clearTimeout(timer);
}

function addReadingRoutes({ api, kernel, journal }: Court): void {
  api.route({
    id: 'getEdict',
    method: 'get',
    path: '/api/edicts/:id',
    summary: 'Status, reply and usage of an edict',
    query: schemas.waitQuerySchema,
    answer: 'EdictReport',
    async handle({ param, query }) {
      const memorial = kernel.require(param('id'));
      if (query.wait) await waitForEnd(kernel, memorial, query.wait);
      const report = reportOf(memorial);
      if (!isLive(memorial.status)) await kernel.writer.durable(memorial.lastSeq);
      return report;
    },
  });
  api.route({
    id: 'listEdictEvents',
    method: 'get',
    path: '/api/edicts/:id/events',
    summary: 'The events of an edict, in order',
    answer: ['Event'],
    handle({ param }) {
      const { id } = kernel.require(param('id'));
      kernel.writer.flush();
      return journal.eventsOf(id);
    },
  });
  api.route({
    id: 'getMemorial',
    method: 'get',
    path: '/api/edicts/:id/memorial',
    summary: 'The folded state of an edict, as the page shows it',
    answer: 'Memorial',
    handle: ({ param }) => kernel.require(param('id')),
  });
  api.route({
    id: 'listEdicts',
    method: 'get',
    path: '/api/edicts',
    summary: 'A page of the archive, newest first',
    query: schemas.archiveQuerySchema,
    answer: 'ArchivePage',
    handle({ query }) {
      const { summaries, next } = journal.archive.page(query);
      const fresh = summaries.map((stored) => {
        const memorial = kernel.live.get(stored.id);
        return memorial ? summarise(memorial) : stored;
      });
      return { summaries: fresh, next };
    },
  });
}

export function addEdictRoutes(court: Court): void {
  const { api, kernel } = court;
  const { commands } = kernel;
  api.route({
    id: 'issueEdict',
    method: 'post',
    path: '/api/edicts',
    summary: 'Issue an edict',
    body: schemas.issueSchema,
    answer: 'Identified',
    status: 201,
    async handle({ body: { protocol, workspace, ...rest } }) {
      const { id } = await commands.issue({
        ...rest,
        protocol: typeof protocol === 'string' ? [protocol] : protocol,
        workspace: workspace === undefined ? court.workspace : existingWorkspace(workspace, court.workspace),
      });
      return { id };
    },
  });
  addReadingRoutes(court);

  function command<Body>(
    name: string,
    verb: string,
    summary: string,
    body: z.ZodType<Body> | undefined,
    act: (id: string, body: Body) => void,
  ): void {
    api.route({
      id: name,
      method: 'post',
      path: `/api/edicts/:id/${verb}`,
      summary,
      body,
      answer: 'Done',
      handle: (input) => act(input.param('id'), input.body),
    });
  }
  command('cancelEdict', 'cancel', 'Cancel an edict, ending its streams and processes', undefined, (id) =>
    commands.cancel(id),
  );
  command('pauseEdict', 'pause', 'Pause an edict', undefined, (id) => commands.pause(id));
  command('resumeEdict', 'resume', 'Resume an edict; after a spent budget, grant it again', undefined, (id) =>
    commands.resume(id),
  );
  command(
    'guideEdict',
    'guide',
    'Send guidance to a running edict, or to one official on it',
    schemas.guideSchema,
    (id, body) => commands.guide(id, body),
  );
  command('followUpEdict', 'follow-up', 'Go on in the same memorial', schemas.followUpSchema, (id, { text }) =>
    commands.followUp(id, text),
  );
  command('retryEdict', 'retry', 'Try again from a failed step', schemas.retrySchema, (id, { assignment }) =>
    commands.retry(id, assignment),
  );
  command('stopAssignment', 'stop', 'Stop one assignment', schemas.stopSchema, (id, { assignment }) =>
    commands.stop(id, assignment),
  );
  command('prioritiseEdict', 'priority', 'Change the priority', schemas.prioritiseSchema, (id, { priority }) =>
    commands.prioritise(id, priority),
  );
  api.route({
    id: 'forkEdict',
    method: 'post',
    path: '/api/edicts/:id/fork',
    summary: 'Start a new memorial from one step of this one',
    body: schemas.forkSchema,
    answer: 'Identified',
    status: 201,
    handle: ({ param, body }) => ({ id: commands.fork(param('id'), body.eventId, body.text).id }),
  });
  api.route({
    id: 'eraseEdict',
    method: 'delete',
    path: '/api/edicts/:id',
    summary: "Erase a finished memorial's text, and the copies of files kept for undo",
    answer: 'Done',
    async handle({ param }) {
      const { id } = kernel.require(param('id'));
      commands.erase(id);
      await rm(join(court.home, 'memorials', id), { recursive: true, force: true });
    },
  });
}
