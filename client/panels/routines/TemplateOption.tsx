import { type ReactElement, useState } from 'react';
import { messages } from '../../i18n/index.ts';
import { fillDraft } from '../../store/draft.ts';
import { useProject } from '../../store/projects.ts';
import { Field } from '../../ui/index.ts';
import { useEntries } from '../entries/data.ts';
import type { EdictOptionProps } from '../features.ts';
import { t as projectWord } from '../projects/words.ts';
import { BlanksForm } from './BlanksForm.tsx';

const t = messages({
  template: ['Template', '模板', '範本'],
  choose: ['Choose…', '选择…', '選擇…'],
  fill: ['Put in the edict box', '填入圣旨', '填入聖旨'],
});

export default function TemplateOption({ draft }: EdictOptionProps): ReactElement | null {
  const templates = useEntries('listTemplates').data ?? [];
  const current = useProject();
  const others = templates.filter(({ project = current }) => project !== current);
  const option = ({ name }: { name: string }): ReactElement => <option key={name}>{name}</option>;
  const [chosen, setChosen] = useState('');
  const template = templates.find(({ name }) => name === chosen);
  if (templates.length === 0) return null;
  const fill = async (_values: unknown, text: string): Promise<void> =>
    fillDraft({
      ...template?.settings,
      workspace: template?.project,
      text: [draft.text.trim(), text].filter(Boolean).join('\n\n'),
    });
  return (
    <>
      <Field label={t('template')}>
        <select value={chosen} onChange={({ target }) => setChosen(target.value)}>
          <option value="">{t('choose')}</option>
          {templates.filter((each) => !others.includes(each)).map(option)}
          {others.length > 0 && <optgroup label={projectWord('others')}>{others.map(option)}</optgroup>}
        </select>
      </Field>
      {template && <BlanksForm template={template} verb={t('fill')} submit={fill} onClose={() => setChosen('')} />}
    </>
  );
}
