import type { ReactElement } from 'react';
import type { Issue } from '../../../shared/commands.ts';
import type { Priority } from '../../../shared/events/core.ts';
import { common, PRIORITIES, priorityName } from '../../i18n/words.ts';
import { changeDraft } from '../../store/draft.ts';
import { Field, Options, Plugged } from '../../ui/index.ts';
import { slot } from '../features.ts';

export function EdictOptions({ draft }: { draft: Issue }): ReactElement {
  return (
    <div className="edict-options stack">
      <Field label={common('priority')}>
        <select
          value={draft.priority ?? 'normal'}
          onChange={({ target: { value } }) =>
            changeDraft({ priority: value === 'normal' ? undefined : (value as Priority) })
          }
        >
          <Options values={PRIORITIES} nameOf={priorityName} />
        </select>
      </Field>
      <Plugged views={slot('edictOptions')} props={{ draft, change: changeDraft }} />
    </div>
  );
}
