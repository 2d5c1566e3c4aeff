import { type ReactElement, useState } from 'react';
import { common } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { currentProject } from '../../store/projects.ts';
import { navigate } from '../../store/route.ts';
import { Field, FormDialog } from '../../ui/index.ts';
import { textOf } from '../entries/data.ts';
import { ProjectSelect } from '../projects/belonging.tsx';
import { t } from './words.ts';

export function IssueDialog({ protocol, onClose }: { protocol: string; onClose(): void }): ReactElement {
  const [text, setText] = useState('');

  async function issue(values: FormData): Promise<void> {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    const { id } = await api('issueEdict', {
      body: { text, protocol, timeZone, workspace: textOf(values, 'workspace') },
    });
    navigate('memorials', id, 'protocol');
  }

  return (
    <FormDialog
      title={`${t('protocol')}: ${protocol}`}
      verb={t('issue')}
      incomplete={!text.trim()}
      submit={issue}
      onClose={onClose}
    >
      <Field label={t('objective')}>
        <textarea rows={5} value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
      <Field label={common('project')}>
        <ProjectSelect name="workspace" defaultValue={currentProject()} />
      </Field>
    </FormDialog>
  );
}
