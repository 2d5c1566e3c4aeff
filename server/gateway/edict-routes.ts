import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { z } from 'zod';
import * as schemas from '../../shared/commands.ts';
import { isLive, type Memorial } from '../../shared/memorial.ts';
import { waitingApprovals, waitingQuestions } from '../../shared/petitions.ts';
import { summarise } from '../../shared/summary.ts';
import { costOf } from '../../shared/usage.ts';
import type { Court } from '../court.ts';
import { existingWorkspace } from '../home.ts';
import type { Kernel } from '../kernel/kernel.ts';

function reportOf(memorial: Memorial): object {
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
    method: 'get',
    path: '/api/edicts/:id',
    summary: 'Status, reply and usage of an edict',
    query: schemas.waitQuerySchema,
    async handle({ param, query }) {
      const memorial = kernel.require(param('id'));
      if (query.wait) await waitForEnd(kernel, memorial, query.wait);
      const report = reportOf(memorial);
      if (!isLive(memorial.status)) await kernel.writer.durable(memorial.lastSeq);
      return report;
    },
  });
  api.route({
    method: 'get',
    path: '/api/edicts/:id/events',
    summary: 'The events of an edict, in order',
    handle({ param }) {
      const { id } = kernel.require(param('id'));
      kernel.writer.flush();
      return journal.eventsOf(id);
    },
  });
  api.route({
    method: 'get',
    path: '/api/edicts/:id/memorial',
    summary: 'The folded state of an edict, as the page shows it',
    handle: ({ param }) => kernel.require(param('id')),
  });
  api.route({
    method: 'get',
    path: '/api/edicts',
    summary: 'A page of the archive, newest first',
    query: schemas.archiveQuerySchema,
    handle({ query }) {
      const { summaries, next } = journal.archive.page(query);
      const fresh = summaries.map((stored) => {
        const memorial = kernel.live.get(stored.id);
        return memorial ? summarise(memorial) : stored;
      });
      return { summaries: fresh, next };
    },
  });
  for (const [kind, waiting] of Object.entries({ approvals: waitingApprovals, questions: waitingQuestions })) {
    api.route({
      method: 'get',
      path: `/api/${kind}`,
      summary: `The ${kind} that wait for the emperor, oldest first`,
      handle() {
        // An id is not given out before it is in the journal, where a restart will find it.
        kernel.writer.flush();
        return waiting(kernel.live.values());
      },
    });
  }
}

export function addEdictRoutes(court: Court): void {
  const { api, kernel } = court;
  const { commands } = kernel;
  api.route({
    method: 'post',
    path: '/api/edicts',
    summary: 'Issue an edict',
    body: schemas.issueSchema,
    status: 201,
    async handle({ body: { protocol, workspace, ...rest } }) {
      const { id } = await commands.issue({
        ...rest,
        protocol: typeof protocol === 'string' ? [protocol] : protocol,
        workspace: workspace === undefined ? court.workspace : existingWorkspace(resolve(court.workspace, workspace)),
      });
      return { id };
    },
  });
  addReadingRoutes(court);

  function command<Body>(
    path: string,
    summary: string,
    body: z.ZodType<Body> | undefined,
    act: (id: string, body: Body) => unknown,
  ): void {
    api.route({
      method: 'post',
      path: `/api/${path}`,
      summary,
      body,
      handle: (input) => act(input.param('id'), input.body),
    });
  }
  command('edicts/:id/cancel', 'Cancel an edict, ending its streams and processes', undefined, (id) =>
    commands.cancel(id),
  );
  command('edicts/:id/pause', 'Pause an edict', undefined, (id) => commands.pause(id));
  command('edicts/:id/resume', 'Resume an edict; after a spent budget, grant it again', undefined, (id) =>
    commands.resume(id),
  );
  command(
    'edicts/:id/guide',
    'Send guidance to a running edict, or to one official on it',
    schemas.guideSchema,
    (id, body) => commands.guide(id, body),
  );
  command('edicts/:id/follow-up', 'Go on in the same memorial', schemas.followUpSchema, (id, { text }) =>
    commands.followUp(id, text),
  );
  command('edicts/:id/retry', 'Try again from a failed step', schemas.retrySchema, (id, { assignment }) =>
    commands.retry(id, assignment),
  );
  command('edicts/:id/stop', 'Stop one assignment', schemas.stopSchema, (id, { assignment }) =>
    commands.stop(id, assignment),
  );
  command('edicts/:id/priority', 'Change the priority', schemas.prioritiseSchema, (id, { priority }) =>
    commands.prioritise(id, priority),
  );
  command('approvals/:id', 'Approve or reject one call', schemas.decideSchema, (id, body) => commands.decide(id, body));
  command('questions/:id', "Answer an official's question", schemas.answerSchema, (id, { answer }) =>
    commands.answer(id, answer),
  );
  api.route({
    method: 'post',
    path: '/api/edicts/:id/fork',
    summary: 'Start a new memorial from one step of this one',
    body: schemas.forkSchema,
    status: 201,
    handle: ({ param, body }) => ({ id: commands.fork(param('id'), body.eventId, body.text).id }),
  });
  api.route({
    method: 'delete',
    path: '/api/edicts/:id',
    summary: "Erase a finished memorial's text, and the copies of files kept for undo",
    async handle({ param }) {
      const { id } = kernel.require(param('id'));
      commands.erase(id);
      await rm(join(court.home, 'memorials', id), { recursive: true, force: true });
    },
  });
}
