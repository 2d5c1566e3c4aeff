import { type ReactElement, useState } from 'react';
import type { Shape } from '../../../shared/answers/index.ts';
import type { FileRevision } from '../../../shared/projects.ts';
import { formatTime } from '../../i18n/format.ts';
import { officialName } from '../../i18n/words.ts';
import { type Resource, useApi } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Button, Choice, Empty, Icon, Loaded, Portrait } from '../../ui/index.ts';
import { FileChanges } from '../files/FileChanges.tsx';
import { ChangeBadge } from '../files/FileLinks.tsx';
import { changesFile } from './live.ts';
import { DownloadButton, Version } from './Version.tsx';
import { t } from './words.ts';

interface FileProps {
  workspace: string;
  path: string;
}

function Changes({ edict, path }: { edict: string; path: string }): ReactElement {
  const diff = useApi('diffFile', { id: edict, query: { path } }, changesFile(path));
  return <Loaded from={diff}>{(data) => <FileChanges of={data} />}</Loaded>;
}

function Versions({ workspace, path, revision }: FileProps & { revision: FileRevision }): ReactElement {
  const { edict, kept, movedFrom } = revision;
  const views = kept.length === 2 ? (['diff', ...kept] as const) : kept;
  const [view, setView] = useState(views[0]);
  const source = view && view !== 'diff' ? { workspace, edict, side: view } : undefined;
  return (
    <div className="stack">
      <div className="row">
        {view ? (
          <Choice
            label={t('version')}
            value={view}
            onChange={(value) => setView(value)}
            options={views.map((value) => ({ value, label: t(value) }))}
          />
        ) : (
          <span className="muted">{t('notKept')}</span>
        )}
        {source && <DownloadButton source={source} path={path} />}
        {movedFrom && <a href={href('project', 'files', movedFrom)}>{t('movedFrom', { path: movedFrom })}</a>}
        <a className="push" href={href('memorials', edict)}>
          {t('memorial')}
        </a>
      </div>
      {view === 'diff' && <Changes edict={edict} path={path} />}
      {source && <Version key={view} source={source} path={path} />}
    </div>
  );
}

function Revision({ first, ...props }: FileProps & { revision: FileRevision; first: boolean }): ReactElement {
  const [open, setOpen] = useState(first);
  const { title, official, at, kind, undone } = props.revision;
  return (
    <details className="revision" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <Portrait official={official} />
        <span className="grow project-row">
          <strong className="clip">{title}</strong>
          <small className="muted">
            {officialName(official)} · {formatTime(at)}
          </small>
        </span>
        <ChangeBadge kind={undone ? 'undone' : kind} />
        <Icon name={open ? 'down' : 'next'} />
      </summary>
      {open && <Versions {...props} />}
    </details>
  );
}

function Older({ before, ...file }: FileProps & { before: number }): ReactElement {
  const [wanted, setWanted] = useState(false);
  const page = useApi('getFileHistory', wanted ? { query: { ...file, before } } : null);
  return wanted ? (
    <History {...file} page={page} older />
  ) : (
    <Button onClick={() => setWanted(true)}>{t('older')}</Button>
  );
}

/** The edicts that changed a file, newest first, each with what it found and what it left. */
export function History({
  page,
  older,
  ...file
}: FileProps & { page: Resource<Shape<'FileHistory'>>; older?: boolean }): ReactElement {
  return (
    <Loaded from={page}>
      {({ revisions, next }) => (
        <>
          {revisions.length === 0 && !older && <Empty title={t('untouched')} />}
          {revisions.map((revision, position) => (
            <Revision key={revision.edict} {...file} revision={revision} first={position === 0 && !older} />
          ))}
          {next !== null && <Older {...file} before={next} />}
        </>
      )}
    </Loaded>
  );
}
