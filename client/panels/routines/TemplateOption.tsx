import { type ReactElement, useState } from 'react';
import { messages } from '../../i18n/index.ts';
import { fillDraft } from '../../store/draft.ts';
import { Field } from '../../ui/index.ts';
import { useEntries } from '../entries/data.ts';
import type { EdictOptionProps } from '../features.ts';
import { BlanksForm } from './BlanksForm.tsx';

const t = messages({
  template: ['Template', '模板', '範本'],
  choose: ['Choose…', '选择…', '選擇…'],
  fill: ['Put in the edict box', '填入圣旨', '填入聖旨'],
});

export default function TemplateOption({ draft }: EdictOptionProps): ReactElement | null {
  const templates = useEntries('listTemplates').data ?? [];
  const [chosen, setChosen] = useState('');
  const template = templates.find(({ name }) => name === chosen);
  if (templates.length === 0) return null;
  const fill = async (_values: unknown, text: string): Promise<void> =>
    fillDraft({ ...template?.settings, text: [draft.text.trim(), text].filter(Boolean).join('\n\n') });
  return (
    <>
      <Field label={t('template')}>
        <select value={chosen} onChange={({ target }) => setChosen(target.value)}>
          <option value="">{t('choose')}</option>
          {templates.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </Field>
      {template && <BlanksForm template={template} verb={t('fill')} submit={fill} onClose={() => setChosen('')} />}
    </>
  );
}
