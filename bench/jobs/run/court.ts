import { mkdirSync, symlinkSync } from 'node:fs';
import { defaultHome } from '../../../server/home.ts';
import { modelsFolder } from '../../../server/models/embedded/files.ts';
import { Harness } from '../../../tests/support/harness.ts';
import type { Sitting, Turn } from './contestant.ts';
import { nothingSpent, type Spent } from './meter.ts';
import type { CourtModel } from './model.ts';

const KEY_VARIABLE = 'JOBS_API_KEY';
const NO_HELP = 'I have nothing to add. Use your own judgement.';
const UNDER_WAY = ['pending', 'in_progress'];

/** The built program with a new data folder. `model` is `tried/ID`; the harness's scripted one is `stage/ANY`. */
export async function openCourt(model: CourtModel, settings: Record<string, unknown>): Promise<Harness> {
  const { provider, id, key } = model;
  const court = await Harness.create({ server: 'none', env: key ? { [KEY_VARIABLE]: key } : {} });
  court.options.server = 'process';
  court.configure({
    providers: {
      tried: { ...provider, ...(key && { apiKeyEnv: KEY_VARIABLE }) },
      stage: { kind: 'openai-compatible', baseUrl: court.model.baseUrl },
    },
    model: `tried/${id}`,
    modelSilenceSeconds: 3600,
    ...settings,
  });
  if (provider.kind === 'embedded') {
    mkdirSync(modelsFolder(defaultHome()), { recursive: true });
    symlinkSync(modelsFolder(defaultHome()), modelsFolder(court.home), 'junction');
  }
  await court.start();
  return court;
}

/** Plays a user who approves everything and helps with nothing, until the edict ends or pauses. */
export async function attend(court: Harness, id: string, signal: AbortSignal): Promise<Turn & { usage: Spent }> {
  const asked = { approvals: 0, questions: 0 };
  for (;;) {
    const { status, reply, issues, usage } = await court.get(`/api/edicts/${id}?wait=1`);
    if (!UNDER_WAY.includes(status)) return { status, reply: reply ?? '', issues, usage, ...asked };
    if (signal.aborted) await court.request('POST', `/api/edicts/${id}/cancel`);
    for (const approval of await court.get('/api/approvals')) {
      await court.request('POST', `/api/approvals/${approval.id}`, { decision: 'approve' });
      asked.approvals += 1;
    }
    for (const question of await court.get('/api/questions')) {
      await court.request('POST', `/api/questions/${question.id}`, { answer: NO_HELP });
      asked.questions += 1;
    }
  }
}

export async function seatCourt(model: CourtModel, site: string, searchable = false): Promise<Sitting> {
  // A provider's own search would reach the real web.
  const search = searchable ? { kind: 'searxng', baseUrl: site } : { kind: 'none' };
  const court = await openCourt(model, { fetch: { allowPrivate: [new URL(site).host] }, search });
  const usageByEdict = new Map<string, Spent>();
  let id = '';
  return {
    workspace: court.workspace,
    async ask(text, followsUp, signal) {
      if (followsUp) await court.post(`/api/edicts/${id}/follow-up`, { text });
      else id = await court.issue(text);
      const { usage, ...turn } = await attend(court, id, signal);
      usageByEdict.set(id, usage);
      return turn;
    },
    spent() {
      const total = nothingSpent();
      for (const usage of usageByEdict.values()) {
        for (const name of Object.keys(total) as (keyof Spent)[]) total[name] += usage[name];
      }
      return total;
    },
    record: () => Promise.all([...usageByEdict.keys()].map((edict) => court.events(edict))),
    close: () => court.close(),
  };
}
