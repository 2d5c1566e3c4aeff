import { z } from 'zod';
import { issueSchema, treasuryQuerySchema } from '../../shared/commands.ts';
import { ancestryOf } from '../../shared/genealogy.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { EXPORT_FILES, type ExportFormat } from '../../shared/review.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import type { Constitution } from './constitution/constitution.ts';
import type { Library } from './lessons/library.ts';
import type { Personnel } from './muster/personnel.ts';
import type { Tallies } from './tallies.ts';

const DAY_MS = 86_400_000;

export function addMusterRoute({ api, workspace }: Court, personnel: Personnel, library: Library): void {
  api.route({
    id: 'muster',
    method: 'post',
    path: '/api/muster',
    summary: 'Size a brief and choose its team, with no model call and nothing recorded',
    body: issueSchema.pick({ text: true, tier: true }),
    answer: 'Muster',
    async handle({ body }) {
      const request = { ...body, workspace };
      const { plan } = await library.find(body.text, { workspace });
      return personnel.muster(request, personnel.size(request), plan);
    },
  });
}

export function addSettingsRoutes({ api, settings }: Court): void {
  const path = '/api/settings/review';
  api.route({
    id: 'getReviewSettings',
    method: 'get',
    path,
    summary: 'How work is reviewed',
    answer: 'ReviewSettings',
    handle: () => settings.current.review,
  });
  api.route({
    id: 'changeReviewSettings',
    method: 'patch',
    path,
    summary: 'Change some of the keys under `review` in court.yaml',
    body: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
    answer: 'ReviewSettings',
    handle({ body }) {
      settings.edit(Object.entries(body).map(([key, value]) => ({ path: ['review', key], value })));
      return settings.current.review;
    },
  });
}

export function addConstitutionRoutes({ api }: Court, constitution: Constitution): void {
  const path = '/api/constitution';
  api.route({
    id: 'getConstitution',
    method: 'get',
    path,
    summary: 'The rules in force, and the text of your own',
    answer: 'ConstitutionFile',
    handle: () => constitution.describe(),
  });
  api.route({
    id: 'replaceConstitution',
    method: 'put',
    path,
    summary: 'Replace your own rules',
    body: z.object({ text: z.string(), base: z.string().optional().describe('The text that was edited') }),
    answer: 'ConstitutionFile',
    handle({ body }) {
      constitution.replace(body.text, body.base);
      return constitution.describe();
    },
  });
}

export function addRecordRoutes({ api, kernel, journal }: Court, tallies: Tallies): void {
  async function exported(memorial: Memorial, format: ExportFormat): Promise<string> {
    if (format === 'markdown') return (await import('./trace/report.ts')).markdownReport(memorial);
    if (format === 'otlp') return `${JSON.stringify((await import('./trace/otlp.ts')).otlpTrace(memorial))}\n`;
    kernel.writer.flush();
    return journal.eventsOf(memorial.id).reduce((lines, event) => `${lines}${JSON.stringify(event)}\n`, '');
  }

  api.route({
    id: 'getQuality',
    method: 'get',
    path: '/api/quality',
    summary: 'First-pass rate, rework and reuse',
    query: treasuryQuerySchema.pick({ days: true }),
    answer: 'Quality',
    handle: ({ query }) => tallies.quality(Date.now() - query.days * DAY_MS),
  });
  api.route({
    id: 'getAncestry',
    method: 'get',
    path: '/api/events/:id/ancestry',
    summary: 'An event and its causes, from the edict down',
    answer: ['Ancestor'],
    handle({ param }) {
      kernel.writer.flush();
      const ancestry = ancestryOf(param('id'), (id) => journal.event(id));
      if (ancestry.length === 0) throw new CourtError('not_found', `There is no event ${param('id')}.`);
      return ancestry;
    },
  });
  api.route({
    id: 'exportMemorial',
    method: 'get',
    path: '/api/edicts/:id/export',
    summary: 'A memorial as a Markdown report, its events as JSON Lines, or an OpenTelemetry trace',
    query: z.object({ format: z.enum(Object.keys(EXPORT_FILES) as ExportFormat[]).default('markdown') }),
    answer: {
      [EXPORT_FILES.markdown.type]: 'Text',
      [EXPORT_FILES.jsonl.type]: 'EventLines',
      [EXPORT_FILES.otlp.type]: 'Document',
    },
    async handle({ param, query: { format }, response }) {
      const memorial = kernel.require(param('id'));
      const { ending, type } = EXPORT_FILES[format];
      const text = await exported(memorial, format);
      response.attachment(`memorial-${memorial.id}${ending}`).type(type).send(text);
    },
  });
}
