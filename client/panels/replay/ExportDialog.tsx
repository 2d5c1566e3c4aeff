import { type ReactElement, useState } from 'react';
import { EXTRAS, type Extra, replayName } from '../../../shared/replay.ts';
import { formatBytes } from '../../i18n/format.ts';
import { common } from '../../i18n/words.ts';
import { download } from '../../store/api.ts';
import { useApi } from '../../store/hooks.ts';
import { Check, FormDialog, Loaded } from '../../ui/index.ts';
import { Contents } from './Contents.tsx';
import { extraHint, extraName, t } from './words.ts';
import './export.css';

export default function ExportDialog({ id, onClose }: { id: string; onClose(): void }): ReactElement {
  const [include, setInclude] = useState<Extra[]>([]);
  const args = { id, query: { include } };
  const contents = useApi('describeReplay', args, (event) => event.edictId === id);
  const { data, loading } = contents;
  const toggle = (extra: Extra): void =>
    setInclude(EXTRAS.filter((each) => include.includes(each) !== (each === extra)));
  return (
    <FormDialog
      wide
      drafted
      title={t('title')}
      verb={common('download')}
      incomplete={loading || !data}
      submit={() => download('exportReplay', args, replayName(id))}
      onClose={onClose}
    >
      <p>{t('about')}</p>
      <div className="export">
        <div className="stack">
          <div>
            <h3>{t('always')}</h3>
            <small className="muted">{t('alwaysHint')}</small>
          </div>
          <fieldset>
            <legend>
              <h3>{t('extras')}</h3>
            </legend>
            {EXTRAS.map((extra) => (
              <Check key={extra} checked={include.includes(extra)} onChange={() => toggle(extra)}>
                {extraName(extra)} <small className="muted">{extraHint(extra)}</small>
              </Check>
            ))}
          </fieldset>
          <div>
            <h3>{t('never')}</h3>
            <small className="muted">{t('neverHint')}</small>
          </div>
        </div>
        <section className="export-contents" aria-label={t('holds')} aria-busy={loading}>
          <header className="row">
            <h3 className="grow">{t('holds')}</h3>
            <small className="muted" role="status">
              {loading
                ? common('loading')
                : data &&
                  t('sum', { size: formatBytes(data.bytes), texts: data.texts.length, pictures: data.pictures.length })}
            </small>
          </header>
          <small className="muted">{t('read')}</small>
          <Loaded from={contents}>{(held) => <Contents of={held} />}</Loaded>
        </section>
      </div>
    </FormDialog>
  );
}
