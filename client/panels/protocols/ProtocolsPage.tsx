import { type ReactElement, useState } from 'react';
import type { ProtocolEntry } from '../../../shared/protocol/wire.ts';
import { shipped } from '../../i18n/shipped.ts';
import { translate } from '../../i18n/words.ts';
import { useAction, useApi } from '../../store/hooks.ts';
import { href, navigate } from '../../store/route.ts';
import { Badge, Button, FileButton, FormDialog, Loaded, Panel, Problem } from '../../ui/index.ts';
import { lazy } from '../../ui/lazy.tsx';
import type { PageProps } from '../features.ts';
import { type Draft, draftAt, keepDraft, NEW } from './drafts.ts';
import { t } from './words.ts';
import './protocols.css';

const Editor = lazy(() => import('./Editor.tsx'));

async function draftOf(file: File): Promise<Draft> {
  const text = await file
    .arrayBuffer()
    .then((bytes) => new TextDecoder('utf-8', { fatal: true }).decode(bytes))
    .catch(() => Promise.reject(new Error(t('notUtf8', { name: file.name }))));
  return { id: file.name.replace(/\.ya?ml$/i, '').replace(/[^\p{L}\p{N}_-]+/gu, '-'), text };
}

function openDraft(draft: Draft): void {
  keepDraft(NEW, draft);
  navigate('protocols', NEW);
}

function Entry({ entry: { id, origin, name, description, hats, error } }: { entry: ProtocolEntry }): ReactElement {
  return (
    <li className="card stack">
      <div className="row">
        <h3 className="grow">
          <a href={href('protocols', id)}>{shipped(name)}</a>
        </h3>
        <code>{id}</code>
        <Badge tone={origin === 'own' ? 'info' : 'plain'}>{t(origin)}</Badge>
      </div>
      {error ? <p className="note tone-bad">{translate(error)}</p> : description && <p>{shipped(description)}</p>}
      {!error && <small className="muted">{hats.map(shipped).join(' · ') || t('solo')}</small>}
    </li>
  );
}

function Shelf(): ReactElement {
  const entries = useApi('listProtocols');
  const [opened, setOpened] = useState<Draft>();
  const { run, error } = useAction();
  async function openFile(file: File): Promise<void> {
    const draft = await draftOf(file);
    if (draftAt(NEW)) setOpened(draft);
    else openDraft(draft);
  }
  const actions = (
    <>
      <FileButton icon="file" accept=".yml,.yaml" onFiles={([file]) => file && run(() => openFile(file))}>
        {t('openFile')}
      </FileButton>
      <Button data-command="new-protocol" kind="primary" icon="plus" onClick={() => navigate('protocols', NEW)}>
        {t('create')}
      </Button>
    </>
  );
  return (
    <Panel title={t('title')} hint={t('hint')} actions={actions}>
      <Problem error={error} />
      <Loaded from={entries}>
        {(all) => (
          <ul className="plain-list protocol-shelf">
            {all.map((entry) => (
              <Entry key={entry.id} entry={entry} />
            ))}
          </ul>
        )}
      </Loaded>
      {opened && (
        <FormDialog
          danger
          title={`${t('protocol')}: ${opened.id}`}
          verb={t('replace')}
          submit={async () => openDraft(opened)}
          onClose={() => setOpened(undefined)}
        >
          <p>{t('replaceDraft')}</p>
        </FormDialog>
      )}
    </Panel>
  );
}

export default function ProtocolsPage({ path: [address] }: PageProps): ReactElement {
  return address === undefined ? <Shelf /> : <Editor key={address} address={address} />;
}
