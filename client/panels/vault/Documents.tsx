import { type ReactElement, useState } from 'react';
import { DOCUMENT_KINDS } from '../../../shared/documents.ts';
import type { KnowledgeFile } from '../../../shared/vault.ts';
import { common, officialName } from '../../i18n/words.ts';
import { api, messageOf } from '../../store/api.ts';
import { useApi } from '../../store/hooks.ts';
import { Badge, Button, Empty, Field, FileButton, Icon, Loaded, OfficialSelect, Problem } from '../../ui/index.ts';
import { EraseDialog } from './EraseDialog.tsx';
import { useLive, useVaultStatus } from './live.ts';
import { t } from './words.ts';

const ACCEPTED = ['md', 'markdown', 'txt', ...Object.values(DOCUMENT_KINDS).flat()]
  .map((ending) => `.${ending}`)
  .join();

function Document({ file }: { file: KnowledgeFile }): ReactElement {
  const [deleting, setDeleting] = useState(false);
  const { source, official, passages, unembedded } = file;
  const indexing = useVaultStatus()?.model.state === 'ready' && unembedded > 0;
  const done = passages - unembedded;
  return (
    <li className="card row vault-document">
      <Icon name="file" />
      <strong className="verbatim">{source}</strong>
      <span className="muted">{t('passages', { count: passages })}</span>
      {official && <Badge>{t('only', { name: officialName(official) })}</Badge>}
      <Button
        small
        className="push"
        kind="quiet"
        icon="trash"
        label={common('delete')}
        onClick={() => setDeleting(true)}
      />
      {indexing && <progress aria-label={t('indexing', { done, count: passages })} value={done} max={passages} />}
      {deleting && (
        <EraseDialog
          title={t('deleteDocument')}
          subject={source}
          submit={() => api('deleteKnowledge', { query: { name: source, official } })}
          onClose={() => setDeleting(false)}
        />
      )}
    </li>
  );
}

export function Documents(): ReactElement {
  const files = useLive(useApi('listKnowledge'), useVaultStatus()?.unembedded);
  const [official, setOfficial] = useState('');
  const [reading, setReading] = useState<string>();
  const [errors, setErrors] = useState<string[]>([]);

  async function upload(chosen: File[]): Promise<void> {
    setErrors([]);
    for (const file of chosen) {
      setReading(file.name);
      await api('uploadKnowledge', { query: { name: file.name, official }, body: file }).catch((error) =>
        setErrors((known) => [...known, messageOf(error)]),
      );
    }
    setReading(undefined);
  }

  return (
    <>
      <p className="muted">{t('documentsHint')}</p>
      <div className="row vault-upload">
        <Field label={t('reader')}>
          <OfficialSelect nobody={t('court')} value={official} onChange={({ target }) => setOfficial(target.value)} />
        </Field>
        <FileButton icon="attach" multiple accept={ACCEPTED} disabled={!!reading} onFiles={upload}>
          {t('upload')}
        </FileButton>
      </div>
      {reading && (
        <div className="note vault-note tone-info" role="status">
          <span>{t('reading', { name: reading })}</span>
          <progress aria-label={t('reading', { name: reading })} />
        </div>
      )}
      <Problem error={errors.join(' ')} />
      <Loaded from={files}>
        {(list) =>
          list.length === 0 ? (
            <Empty title={t('noDocuments')} />
          ) : (
            <ul className="plain-list vault-list">
              {list.map((file) => (
                <Document key={`${file.official}/${file.source}`} file={file} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </>
  );
}
