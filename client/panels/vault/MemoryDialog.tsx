import { type ReactElement, useState } from 'react';
import type { Memory } from '../../../shared/events/vault.ts';
import { type Category, FACT_CATEGORIES, isAboutUser } from '../../../shared/vault.ts';
import { api } from '../../store/api.ts';
import { currentProject } from '../../store/projects.ts';
import { Check, Field, FormDialog, OfficialSelect, Options } from '../../ui/index.ts';
import { ProjectSelect } from '../projects/belonging.tsx';
import { t as projectWord } from '../projects/words.ts';
import { categoryName, t } from './words.ts';

/** Edits `memory`, or adds one. */
export function MemoryDialog({ memory, onClose }: { memory?: Memory; onClose(): void }): ReactElement {
  const [draft, setDraft] = useState({
    text: memory?.text ?? '',
    category: memory?.category ?? 'preference',
    official: memory?.official ?? null,
    workspace: memory?.workspace ?? null,
    always: memory?.always ?? false,
    retired: memory?.retired ?? false,
    asOf: memory?.asOf ?? null,
  });
  const change = (part: Partial<typeof draft>): void => setDraft({ ...draft, ...part });
  // Until the user says where a new memory holds, its category does.
  const [placed, setPlaced] = useState(Boolean(memory));
  const placeOf = (category: Category): string | null =>
    placed ? draft.workspace : isAboutUser(category) ? null : (currentProject() ?? null);

  const categories = [...new Set<Category>([...FACT_CATEGORIES, memory?.category ?? draft.category])];
  const save = (): Promise<unknown> =>
    memory
      ? api('changeMemory', { id: memory.id, query: { wait: false }, body: draft })
      : api('addMemories', { query: { wait: false }, body: [draft] });

  return (
    <FormDialog title={t(memory ? 'edit' : 'add')} incomplete={!draft.text.trim()} submit={save} onClose={onClose}>
      <Field label={t('text')}>
        <textarea rows={5} value={draft.text} onChange={({ target }) => change({ text: target.value })} />
      </Field>
      <div className="vault-pair">
        <Field label={t('category')}>
          <select
            value={draft.category}
            onChange={({ target }) =>
              change({ category: target.value as Category, workspace: placeOf(target.value as Category) })
            }
          >
            <Options values={categories} nameOf={categoryName} />
          </select>
        </Field>
        <Field label={t('reader')}>
          <OfficialSelect
            nobody={t('court')}
            value={draft.official ?? ''}
            onChange={({ target }) => change({ official: target.value || null })}
          />
        </Field>
      </div>
      <div className="vault-pair">
        <Field label={projectWord('holdsIn')}>
          <ProjectSelect
            general
            value={draft.workspace ?? ''}
            onChange={({ target }) => {
              setPlaced(true);
              change({ workspace: target.value || null });
            }}
          />
        </Field>
        <Field label={t('whenTrue')}>
          <input
            type="date"
            value={draft.asOf ?? ''}
            onChange={({ target }) => change({ asOf: target.value || null })}
          />
        </Field>
      </div>
      <Check checked={draft.always} onChange={({ target }) => change({ always: target.checked })}>
        {t('always')}
      </Check>
      {memory && (
        <Check checked={draft.retired} onChange={({ target }) => change({ retired: target.checked })}>
          {t('retire')}
        </Check>
      )}
    </FormDialog>
  );
}
