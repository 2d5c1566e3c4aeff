import type { ReactElement } from 'react';
import type { Template } from '../../../shared/settings/routines.ts';
import { messages } from '../../i18n/index.ts';
import { common, officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useApi } from '../../store/hooks.ts';
import { Field, OfficialSelect, SuggestingInput } from '../../ui/index.ts';
import { textOf } from '../entries/data.ts';
import { refuseTaken } from '../entries/parts.tsx';
import { word } from '../entries/words.ts';
import { ProjectSelect } from '../projects/belonging.tsx';

const t = messages({
  text: ['Edict', '圣旨', '聖旨'],
  official: ['Send it to', '交给', '交給'],
  protocol: ['Protocol', '章程', '章程'],
  optional: ['optional', '可不填', '可不填'],
});

/** A template or a schedule in its form. With `taken`, it is a new one. */
export interface Edited<Settings> {
  name: string;
  settings: Settings;
  project?: string;
  taken?: string[];
}

export function saveEdited(
  route: 'saveTemplate' | 'saveSchedule',
  { name, settings, taken }: Edited<Template>,
  values: FormData,
  more = {},
): Promise<unknown> {
  const given = textOf(values, 'name') ?? name;
  refuseTaken(given, taken ?? []);
  const fields = ['text', 'official', 'protocol', 'workspace'].map((field) => [field, textOf(values, field)]);
  return api(route, { name: given, body: { ...settings, ...Object.fromEntries(fields), ...more } });
}

/** What templates and schedules have in common. */
export function EdictFields({ edited, hint }: { edited: Edited<Template>; hint: string }): ReactElement {
  const { name, settings, project, taken } = edited;

  const protocols = useApi('listProtocols').data ?? [];

  return (
    <>
      {taken && (
        <Field label={word('name')}>
          <input name="name" required maxLength={80} defaultValue={name} />
        </Field>
      )}
      <Field label={t('text')} hint={hint}>
        <textarea name="text" required rows={5} defaultValue={settings.text} />
      </Field>
      <div className="entry-pair">
        <Field label={t('official')}>
          <OfficialSelect
            name="official"
            defaultValue={settings.official}
            nobody={officialName('chancellor')}
            offers={(id) => id !== 'chancellor'}
          />
        </Field>
        <Field label={t('protocol')}>
          <SuggestingInput
            name="protocol"
            values={protocols.map(({ id }) => id)}
            defaultValue={settings.protocol}
            placeholder={t('optional')}
          />
        </Field>
        <Field label={common('project')}>
          <ProjectSelect name="workspace" general={!('cron' in settings)} defaultValue={project} />
        </Field>
      </div>
    </>
  );
}
