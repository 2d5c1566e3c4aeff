import { type ReactElement, useState } from 'react';
import type { ConstitutionFile } from '../../../shared/review.ts';
import { common, translate } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction, useApi } from '../../store/hooks.ts';
import { Button, Field, Loaded, Panel, Problem, Table } from '../../ui/index.ts';
import { RuleAction } from './RuleAction.tsx';
import { t } from './words.ts';

const EXAMPLE = `rules:
  - id: ledger
    when: { tool: [write_file, edit_file], path: accounts/ }
    action: approve
    message: This changes the accounts.`;

function Rules({ rules }: Pick<ConstitutionFile, 'rules'>): ReactElement {
  return (
    <Table headings={[t('rule'), t('action'), t('message')]}>
      {rules.map(({ id, action, message, builtIn }) => (
        <tr key={id}>
          <td className="review-unbroken">
            <code>{id}</code> {builtIn && <small className="muted">{t('builtIn')}</small>}
          </td>
          <td>
            <RuleAction action={action} />
          </td>
          <td>{translate(message)}</td>
        </tr>
      ))}
    </Table>
  );
}

export function ConstitutionPanel(): ReactElement {
  const file = useApi('getConstitution');
  const [draft, setDraft] = useState<{ text: string; base: string }>();
  const action = useAction();
  const saved = draft !== undefined && draft.text === draft.base;

  async function save(): Promise<void> {
    if (!draft) return;
    await api('replaceConstitution', { body: draft });
    setDraft((typed) => typed && { ...typed, base: draft.text });
    file.reload();
  }

  return (
    <Panel title={t('constitution')} hint={t('constitutionHint')}>
      <Loaded from={file}>
        {({ path, text, problem, rules }) => (
          <>
            <Rules rules={rules} />
            <Field label={t('ownRules')} hint={t('ownRulesHint')}>
              <textarea
                className="review-yaml"
                rows={10}
                spellCheck={false}
                wrap="off"
                placeholder={EXAMPLE}
                value={draft?.text ?? text}
                onChange={({ target }) => setDraft({ text: target.value, base: draft?.base ?? text })}
              />
            </Field>
            <Problem error={action.error ?? problem} />
            <div className="row">
              <Button kind="primary" disabled={action.busy || !draft || saved} onClick={() => action.run(save)}>
                {common('save')}
              </Button>
              <span role="status">{saved && t('saved')}</span>
              <code className="muted push clip">{path}</code>
            </div>
          </>
        )}
      </Loaded>
    </Panel>
  );
}
