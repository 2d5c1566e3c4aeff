import type { Shape } from '../../shared/answers/index.ts';
import { attributed } from '../../shared/fold/files.ts';
import { isLive, type Memorial } from '../../shared/memorial.ts';
import { summarise } from '../../shared/summary.ts';
import { costOf } from '../../shared/usage.ts';
import type { Court } from '../court.ts';
import { existingWorkspace, projectPath } from '../home.ts';
import type { Handle } from '../kernel/handle.ts';

const DAY_MS = 86_400_000;
const ENDINGS_LISTED = 200;

function reportOf(memorial: Memorial): Shape<'EdictReport'> {
  const { id, status, reply, outcome, issues, stage, priority, edict, usage } = memorial;
  const { modelCalls, inputTokens, outputTokens, cachedTokens } = usage;
  const pathsOf = (changes: Memorial['files']): string[] => [...new Set(changes.map(({ path }) => path))];
  const unsure = memorial.files.filter(({ unattributed }) => unattributed);
  return {
    id,
    status,
    reply,
    outcome,
    usage: { modelCalls, inputTokens, outputTokens, cachedTokens, usd: costOf(usage) },
    issues,
    pausedBecause: memorial.pause?.reason,
    stage,
    priority,
    workspace: edict.workspace,
    files: pathsOf(attributed(memorial.files)),
    unattributed: unsure.length > 0 ? pathsOf(unsure) : undefined,
  };
}

async function waitForEnd(kernel: Handle, memorial: Memorial, seconds: number): Promise<void> {
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    kernel.touch(memorial);
  }, seconds * 1000).unref();
  await kernel.until(memorial, () => late || memorial.status === 'paused' || !isLive(memorial.status));
  clearTimeout(timer);
}

function addReadingRoutes({ api, kernel, journal, workspace: usual }: Court): void {
  api.handle('getEdict', async ({ params, query }) => {
    const memorial = kernel.require(params.id);
    if (query.wait) await waitForEnd(kernel, memorial, query.wait);
    const report = reportOf(memorial);
    if (!isLive(memorial.status)) await kernel.durable(memorial.lastSeq);
    return report;
  });
  api.handle('listEdictEvents', ({ params }) => {
    const { id } = kernel.require(params.id);
    return kernel.stored().eventsOf(id);
  });
  api.handle('getMemorial', ({ params }) => kernel.require(params.id));
  api.handle('listEndings', ({ query: { since = Date.now() - DAY_MS } }) => ({
    since,
    // An edict may yet end within this millisecond.
    now: Date.now() - 1,
    ...kernel.stored().archive.endedSince(since, ENDINGS_LISTED),
  }));
  api.handle('listEdicts', ({ query }) => {
    const workspace = query.workspace && projectPath(query.workspace, usual);
    const { summaries, next } = journal.archive.page({ ...query, workspace });
    const fresh = summaries.map((stored) => {
      const memorial = kernel.live.get(stored.id);
      return memorial ? summarise(memorial) : stored;
    });
    return { summaries: fresh, next };
  });
}

export function addEdictRoutes(court: Court): void {
  const { api, kernel } = court;
  const { commands } = kernel;
  api.handle('issueEdict', async ({ body: { protocol, workspace, ...rest } }) => {
    const { id } = await commands.issue({
      ...rest,
      protocol: typeof protocol === 'string' ? [protocol] : protocol,
      workspace: workspace === undefined ? court.workspace : existingWorkspace(workspace, court.workspace),
    });
    return { id };
  });
  addReadingRoutes(court);

  api.handle('cancelEdict', ({ params }) => commands.cancel(params.id));
  api.handle('pauseEdict', ({ params }) => commands.pause(params.id));
  api.handle('resumeEdict', ({ params }) => commands.resume(params.id));
  api.handle('guideEdict', ({ params, body }) => commands.guide(params.id, body));
  api.handle('followUpEdict', ({ params, body }) => commands.followUp(params.id, body.text, body.attachments));
  api.handle('retryEdict', ({ params, body }) => commands.retry(params.id, body.assignment));
  api.handle('stopAssignment', ({ params, body }) => commands.stop(params.id, body.assignment));
  api.handle('prioritiseEdict', ({ params, body }) => commands.prioritise(params.id, body.priority));
  api.handle('forkEdict', ({ params, body }) => ({ id: commands.fork(params.id, body.eventId, body.text).id }));
  api.handle('eraseEdict', async ({ params }) => {
    const { id } = kernel.require(params.id);
    commands.erase(id);
    // Or a power cut could bring back a memorial without its files.
    await kernel.durable();
    await court.kept.clear([id]);
    return { forks: court.journal.archive.forksOf(id).map((fork) => fork.id) };
  });
}
