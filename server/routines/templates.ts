import { calendarValues, fillBlanks } from '../../shared/blanks.ts';
import { issueSchema } from '../../shared/commands.ts';
import { fact } from '../../shared/facts/index.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { type Template, titleSchema } from '../../shared/settings/routines.ts';
import { type Court, requireOfficial } from '../court.ts';
import { CourtError, parseInput } from '../errors.ts';
import { existingWorkspace, projectPath } from '../home.ts';
import { protocolOf, requireSound } from '../protocols/routes.ts';
import { entryOf, routeEntries } from '../settings/entries.ts';
import { issueEdict } from './issue.ts';

export function issueTemplate(
  court: Court,
  template: Template,
  values: Record<string, string>,
  channel?: string,
): Promise<Memorial> {
  const { text, missing } = fillBlanks(template.text, values);
  if (missing.length > 0) throw new CourtError('bad_input', fact('fillIn', { names: missing }));
  return issueEdict(court, { ...template, text: parseInput(issueSchema, { text }).text }, channel);
}

/** Refuses an entry whose official, folder or protocol would keep it from being issued. */
export function checkReferences<Entry extends Template>(court: Court, entry: Entry): Entry {
  const { text, official, protocol } = entry;
  requireOfficial(court, official);
  const workspace = existingWorkspace(entry.workspace ?? '', court.workspace);
  const checked = protocolOf(court, { text, official, workspace, protocol: protocol ? [protocol] : undefined });
  if (checked) requireSound(checked);
  return entry;
}

export function installTemplates(court: Court): void {
  const { api, settings } = court;
  routeEntries(court, {
    section: 'templates',
    noun: 'template',
    name: titleSchema,
    admit: (template) => checkReferences(court, template),
  });
  api.handle('listTemplates', () =>
    Object.entries(settings.current.templates).map(([name, template]) => ({
      name,
      settings: template,
      project: template.workspace && projectPath(template.workspace, court.workspace),
    })),
  );
  api.handle('issueTemplate', async ({ params, body }) => {
    const template = entryOf(settings.current.templates, params.name, 'template');
    const { id } = await issueTemplate(
      court,
      { ...template, workspace: template.workspace ?? body.workspace },
      {
        ...calendarValues(template.text, Date.now()),
        ...body.values,
      },
    );
    return { id };
  });
}
