import { fact } from '../../shared/facts/index.ts';
import { ancestryOf } from '../../shared/genealogy.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { EXPORT_FILES, type ExportFormat } from '../../shared/review.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { englishJson } from '../gateway/english.ts';
import type { Constitution } from './constitution/constitution.ts';
import type { Library } from './lessons/library.ts';
import type { Personnel } from './personnel.ts';
import type { Tallies } from './tallies.ts';

const DAY_MS = 86_400_000;

export function addMusterRoute({ api, workspace }: Court, personnel: Personnel, library: Library): void {
  api.handle('muster', async ({ body }) => {
    const request = { ...body, workspace };
    const { plan } = await library.find(body.text, { workspace });
    return personnel.muster(
      request,
      personnel.given(body.tier),
      plan?.meta.officials,
      await personnel.patterns(request),
    );
  });
}

export function addSettingsRoutes({ api, settings }: Court): void {
  api.handle('getReviewSettings', () => settings.current.review);
  api.handle('changeReviewSettings', ({ body }) => {
    settings.edit(Object.entries(body).map(([key, value]) => ({ path: ['review', key], value })));
    return settings.current.review;
  });
}

export function addConstitutionRoutes({ api }: Court, constitution: Constitution): void {
  api.handle('getConstitution', () => constitution.describe());
  api.handle('replaceConstitution', ({ body }) => {
    constitution.replace(body.text, body.base);
    return constitution.describe();
  });
}

export function addRecordRoutes({ api, kernel }: Court, tallies: Tallies): void {
  async function exported(memorial: Memorial, format: ExportFormat): Promise<string> {
    if (format === 'markdown') return (await import('./trace/report.ts')).markdownReport(memorial);
    if (format === 'otlp') return `${JSON.stringify((await import('./trace/otlp.ts')).otlpTrace(memorial))}\n`;
    return kernel
      .stored()
      .eventsOf(memorial.id)
      .reduce((lines, event) => `${lines}${englishJson(event)}\n`, '');
  }

  api.handle('getQuality', ({ query }) => tallies.quality(Date.now() - query.days * DAY_MS));
  api.handle('getAncestry', ({ params }) => {
    const ancestry = ancestryOf(params.id, (id) => kernel.stored().event(id));
    if (ancestry.length === 0) throw new CourtError('not_found', fact('noEvent', { id: params.id }));
    return ancestry;
  });
  api.handle('exportMemorial', async ({ params, query: { format }, response }) => {
    const memorial = kernel.require(params.id);
    const { ending, type } = EXPORT_FILES[format];
    const text = await exported(memorial, format);
    response.attachment(`memorial-${memorial.id}${ending}`).type(type).send(text);
  });
}
