import { type ChangeEvent, type ReactElement, useState } from 'react';
import { useStore } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { createStore } from 'zustand/vanilla';
import type { SkillText } from '../../../shared/integrations.ts';
import { messages } from '../../i18n/index.ts';
import { api } from '../../store/api.ts';
import { Button, Field, FormDialog } from '../../ui/index.ts';
import { word } from '../entries/words.ts';

type Written = Omit<SkillText, 'files'>;

const t = messages({
  write: ['Write a skill', '新写技能', '新寫技能'],
  description: ['When to use it', '何时使用', '何時使用'],
  descriptionHint: [
    'All that an official sees before loading it.',
    '官员在载入之前只看得到这一句。',
    '官員在載入之前只看得到這一句。',
  ],
  body: ['Instructions', '内容', '內容'],
  restored: [
    'This is what you typed and did not save.',
    '这是您上次写下但未保存的内容。',
    '這是您上次寫下但未儲存的內容。',
  ],
  discard: ['Discard it', '放弃', '捨棄'],
});

/** What was typed and not saved outlives Esc and a reload. */
const unsaved = createStore<Record<string, Written | undefined>>()(
  persist(() => ({}), { name: 'vermilion-skills', version: 1, storage: createJSONStorage(() => sessionStorage) }),
);

interface SkillFormProps {
  draftKey: string;
  /** The skill that is being edited. */
  was?: string;
  start?: Written;
  onClose(): void;
}

export function SkillForm({ draftKey, was, start, onClose }: SkillFormProps): ReactElement {
  const draft = useStore(unsaved, (drafts) => drafts[draftKey]);
  const [restored] = useState(draft !== undefined);
  const { name = '', description = '', body = '' } = draft ?? start ?? {};
  const skill = { name, description, body };
  const keep = (written?: Written): void => void unsaved.setState({ [draftKey]: written });
  const bound = (field: keyof Written) => ({
    required: true,
    value: skill[field],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      keep({ ...skill, [field]: target.value }),
  });
  async function save(): Promise<void> {
    await (was ? api('changeSkill', { name: was, body: skill }) : api('addSkill', { body: skill }));
    keep();
  }
  return (
    <FormDialog
      wide
      drafted
      title={was ? word('editNamed', { name: was }) : t('write')}
      submit={save}
      onClose={onClose}
    >
      {restored && draft && (
        <div className="note tone-info" role="status">
          <span>{t('restored')}</span>
          <Button small onClick={() => keep()}>
            {t('discard')}
          </Button>
        </div>
      )}
      <Field label={word('name')}>
        <input {...bound('name')} maxLength={64} placeholder="release-checklist" />
      </Field>
      <Field label={t('description')} hint={t('descriptionHint')}>
        <input {...bound('description')} />
      </Field>
      <Field label={t('body')}>
        <textarea {...bound('body')} rows={12} />
      </Field>
    </FormDialog>
  );
}
