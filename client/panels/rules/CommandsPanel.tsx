import type { ReactElement } from 'react';
import type { Shape } from '../../../shared/answers/index.ts';
import { formatBytes, formatTime } from '../../i18n/format.ts';
import { translate } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction, useApi } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Check, Field, Loaded, Options, Panel, Problem } from '../../ui/index.ts';
import { t } from './words.ts';

const KEEP_DAYS = [7, 30, 90, 365];

function ModeNote(): ReactElement | null {
  const { data } = useApi('getSandbox');
  if (!data) return null;
  const why = translate(data.noDraft ?? '');
  const mode = data.oldBubblewrap ? 'oldBubblewrap' : data.mode;
  return <p className={`note tone-${mode === 'draft' ? 'good' : 'warn'}`}>{t(mode, { why })}</p>;
}

function Kept({ bytes, edicts, lapsing }: Shape<'KeptVersions'>): ReactElement {
  return (
    <>
      <p>{t('keptSize', { size: formatBytes(bytes), n: edicts })}</p>
      {lapsing.map(({ id, title, at }) => (
        <p key={id} className="note tone-warn">
          <span>
            <a href={href('memorials', id)}>{title}</a> {t('lapses', { time: formatTime(at) })}
          </span>
        </p>
      ))}
    </>
  );
}

export default function CommandsPanel(): ReactElement {
  const settings = useApi('getWorkspaceSettings');
  const kept = useApi('getKeptVersions');
  const { run, error } = useAction();
  const change = (body: Partial<Shape<'WorkspaceSettings'>>): Promise<unknown> =>
    run(() => api('changeWorkspaceSettings', { body })).then(() => Promise.all([settings.reload(), kept.reload()]));
  return (
    <Loaded from={settings}>
      {({ ask, readable, keepDays }) => (
        <>
          <Panel title={t('commands')} hint={t('commandsHint')}>
            <ModeNote />
            <Check
              checked={ask === 'always'}
              onChange={({ target }) => change({ ask: target.checked ? 'always' : 'effects' })}
            >
              {t('askAlways')}
            </Check>
            <Field label={t('readable')} hint={t('readableHint')}>
              <textarea
                key={readable.join('\n')}
                rows={2}
                spellCheck={false}
                defaultValue={readable.join('\n')}
                onBlur={({ target: { value, defaultValue } }) =>
                  value !== defaultValue && change({ readable: value.split('\n').flatMap((line) => line.trim() || []) })
                }
              />
            </Field>
            <Problem error={error} />
          </Panel>
          <Panel title={t('kept')} hint={t('keptHint')}>
            <Loaded from={kept}>{(data) => <Kept {...data} />}</Loaded>
            <Field label={t('keepFor')} hint={t('keepForHint')}>
              <select
                value={keepDays ?? ''}
                onChange={({ target }) => change({ keepDays: Number(target.value) || null })}
              >
                <option value="">{t('untilDeleted')}</option>
                <Options
                  values={[...new Set([...KEEP_DAYS, keepDays ?? []].flat())]}
                  nameOf={(n) => t('days', { n })}
                />
              </select>
            </Field>
          </Panel>
        </>
      )}
    </Loaded>
  );
}
