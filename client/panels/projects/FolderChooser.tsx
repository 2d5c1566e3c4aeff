import { type ReactElement, useState } from 'react';
import { projectName } from '../../../shared/projects.ts';
import type { CourtFacts } from '../../../shared/wire.ts';
import { common } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction, useApi, useNotice } from '../../store/hooks.ts';
import { useProject } from '../../store/projects.ts';
import { Button, Dialog, Field, FormDialog, Icon, Problem } from '../../ui/index.ts';
import { Listbox, SteeringBox, useChoices } from '../../ui/Listbox.tsx';
import { enterProject, showChooser } from './state.ts';
import { Trail } from './Trail.tsx';
import { t } from './words.ts';

const WHOLE_PATH = /^([\\/]|~([\\/]|$)|[a-z]:[\\/])/i;

/** The folder, and the start of a name in it. */
function split(path: string): [string, string] {
  const cut = path === '~' ? 1 : path.search(/[^\\/]*$/);
  return [path.slice(0, cut), path.slice(cut)];
}

/** Walks the server's folders, to open one as a project or to make one. */
export function FolderChooser({ creating }: { creating: boolean }): ReactElement {
  const project = useProject();
  const isUsual = useNotice<CourtFacts>('court')?.workspace === project;
  const [folder, setFolder] = useState(project && !isUsual ? split(project)[0] : undefined);
  const [typed, setTyped] = useState('');
  const [name, setName] = useState('');
  const { run, busy, error } = useAction();

  // Windows copies a path in quotes.
  const plain = typed.trim().replace(/^"(.*)"$/, '$1');
  const isPath = WHOLE_PATH.test(plain);
  const [path, q] = isPath ? split(plain) : [folder, plain];
  const listing = useApi('browseFolders', { query: { path, q } });
  const { data, loading } = listing;
  const target = isPath ? plain : data?.path;

  const go = (next: string | undefined): void => {
    setFolder(next);
    setTyped('');
  };
  const open = (workspace: string | undefined): Promise<boolean> =>
    run(async () => enterProject((await api('getProject', { query: { workspace } })).path));
  const ready = !busy && !loading && target !== undefined && (!creating || name.trim() !== '');
  const create = async (): Promise<void> =>
    enterProject((await api('makeFolder', { body: { parent: target ?? '', name } })).path);
  const choices = useChoices(data ? [...(q || creating ? [] : [data.path]), ...data.folders] : [], {
    asked: `${path} ${q}`,
    stale: loading,
    choose: (chosen) => (chosen === data?.path ? open(chosen) : go(chosen)),
  });

  const close = (): void => showChooser();
  const folders = (
    <div className="chooser">
      <Trail steps={data?.trail.map((step) => ({ path: step, name: projectName(step) })) ?? []} onChoose={go}>
        <Button small kind="quiet" icon="home" label={t('home')} onClick={() => go('~')} />
      </Trail>
      <SteeringBox
        choices={choices}
        label={t('findFolder')}
        maxLength={4096}
        // In no form, so that Enter goes into a folder and never makes the project.
        form=""
        value={typed}
        onChange={setTyped}
        onBack={() => go(data ? (data.trail.at(-2) ?? data.path) : undefined)}
      />
      <Problem error={error ?? listing.error} />
      <Listbox key={data?.path} choices={choices} label={t('folders')} keyOf={(each) => each} aria-busy={loading}>
        {(each) => (
          <>
            <Icon name={each === data?.path ? 'check' : 'folder'} />
            <span className="clip grow">{each === data?.path ? t('thisFolder') : projectName(each)}</span>
            {each !== data?.path && <Icon name="next" />}
          </>
        )}
      </Listbox>
      {data && q && data.folders.length === 0 && <small className="muted">{t('noFolder')}</small>}
      {data && data.more > 0 && <small className="muted">{t('moreFolders', { n: data.more })}</small>}
    </div>
  );
  if (creating) {
    return (
      <FormDialog title={t('newProject')} verb={t('create')} incomplete={!ready} submit={create} onClose={close}>
        <Field label={t('folderName')} hint={t('madeIn')}>
          <input maxLength={200} value={name} onChange={(event) => setName(event.target.value)} />
        </Field>
        {folders}
      </FormDialog>
    );
  }
  const actions = (
    <>
      <Button className="chooser-new" icon="plus" onClick={() => showChooser('new')}>
        {t('newFolder')}
      </Button>
      <Button onClick={close}>{common('cancel')}</Button>
      <Button kind="primary" className="chooser-open" disabled={!ready} onClick={() => open(target)}>
        <span className="clip">{t('open', { name: projectName(target ?? '') })}</span>
      </Button>
    </>
  );
  return (
    <Dialog title={t('openFolder')} onClose={close} actions={actions}>
      {folders}
    </Dialog>
  );
}
