import type { ReactElement } from 'react';
import type { Issue } from '../../../shared/commands.ts';
import type { Priority } from '../../../shared/events/core.ts';
import type { CourtFacts } from '../../../shared/wire.ts';
import { messages } from '../../i18n/index.ts';
import { common, PRIORITIES, priorityName } from '../../i18n/words.ts';
import { changeDraft } from '../../store/draft.ts';
import { useNotice } from '../../store/hooks.ts';
import { Field, Plugged } from '../../ui/index.ts';
import { slot } from '../features.ts';

const t = messages({
  workspace: [
    'The folder on the server that officials work in.',
    '官员办事所在的服务器文件夹。',
    '官員辦事所在的伺服器資料夾。',
  ],
});

export function EdictOptions({ draft }: { draft: Issue }): ReactElement {
  const facts = useNotice<CourtFacts>('court');
  return (
    <div className="edict-options stack">
      <Field label={common('workspace')} hint={t('workspace')}>
        <input
          spellCheck={false}
          placeholder={facts?.workspace}
          value={draft.workspace ?? ''}
          onChange={(event) => changeDraft({ workspace: event.target.value })}
        />
      </Field>
      <Field label={common('priority')}>
        <select
          value={draft.priority ?? 'normal'}
          onChange={({ target: { value } }) =>
            changeDraft({ priority: value === 'normal' ? undefined : (value as Priority) })
          }
        >
          {PRIORITIES.map((priority) => (
            <option key={priority} value={priority}>
              {priorityName(priority)}
            </option>
          ))}
        </select>
      </Field>
      <Plugged views={slot('edictOptions')} props={{ draft, change: changeDraft }} />
    </div>
  );
}
