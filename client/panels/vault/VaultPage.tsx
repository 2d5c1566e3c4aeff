import { type ReactElement, useState } from 'react';
import { api, download } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Button, FileButton, Panel, Problem, Tabs } from '../../ui/index.ts';
import type { PageProps } from '../features.ts';
import { Documents } from './Documents.tsx';
import { useVaultStatus } from './live.ts';
import { Memories, OneMemory } from './Memories.tsx';
import { MemoryDialog } from './MemoryDialog.tsx';
import { ModelNote } from './ModelNote.tsx';
import { t } from './words.ts';
import './vault.css';

async function importFile(file: File): Promise<string> {
  const body = await new Response(file).json().catch(() => undefined);
  if (body?.format !== 'vermilion-vault') throw new Error(t('notAnExport', { name: file.name }));
  return t('imported', await api('importVault', { body }));
}

export default function VaultPage({ path: [part] }: PageProps): ReactElement {
  const [adding, setAdding] = useState(false);
  const [imported, setImported] = useState<string>();
  const { run, busy, error } = useAction();
  const status = useVaultStatus();
  const count = status ? status.count - status.superseded - status.passages : 0;
  const tabs = [
    { id: 'memories', label: t('memories'), href: href('vault') },
    { id: 'documents', label: t('documents'), href: href('vault', 'documents') },
  ];
  const actions = (
    <>
      <FileButton
        data-command="import-vault"
        accept=".json"
        disabled={busy}
        onFiles={([file]) => file && run(() => importFile(file).then(setImported))}
      >
        {t('import')}
      </FileButton>
      <Button
        data-command="export-vault"
        icon="download"
        disabled={busy || !status?.count}
        onClick={() => run(() => download('exportVault', {}, 'vermilion-vault.json'))}
      >
        {t('export')}
      </Button>
      <Button data-command="add-memory" kind="primary" icon="plus" onClick={() => setAdding(true)}>
        {t('add')}
      </Button>
    </>
  );
  return (
    <Panel title={t('title')} hint={t('count', { count })} actions={actions}>
      <div className="stack">
        <Tabs label={t('title')} current={part === 'documents' ? part : 'memories'} tabs={tabs} />
        <Problem error={error} />
        {imported && !error && (
          <div className="note tone-good" role="status">
            {imported}
          </div>
        )}
        <ModelNote />
        {part === undefined ? <Memories /> : part === 'documents' ? <Documents /> : <OneMemory id={part} />}
      </div>
      {adding && <MemoryDialog onClose={() => setAdding(false)} />}
    </Panel>
  );
}
