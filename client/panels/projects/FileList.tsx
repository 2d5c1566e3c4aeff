import { type ReactElement, type UIEvent, useRef, useState } from 'react';
import { type FileEntry, projectName } from '../../../shared/projects.ts';
import { formatBytes, formatTime } from '../../i18n/format.ts';
import { api } from '../../store/api.ts';
import { useAction, useApi } from '../../store/hooks.ts';
import { navigate } from '../../store/route.ts';
import { Badge, Icon, Problem } from '../../ui/index.ts';
import { Listbox, SteeringBox, useChoices } from '../../ui/Listbox.tsx';
import { FoundFile, splitPath, useFileSearch } from './finding.tsx';
import { changesFiles, useAgainOnReturn } from './live.ts';
import { Trail } from './Trail.tsx';
import { t } from './words.ts';

const FOUND = 100;
/** The next page is fetched this far from the end. */
const AHEAD_PX = 800;

export const showFolder = (path: string): void => navigate('project', ...(path ? ['files', `${path}/`] : []));

/** A folder's first page, which is kept fresh, and as many more as have been scrolled to. */
function useFolder(workspace: string, path: string) {
  const first = useAgainOnReturn(useApi('listProjectFiles', { query: { workspace, path } }, changesFiles));
  const [later, setLater] = useState<{ from: string; entries: FileEntry[]; next: string | null }>();
  const { run, busy, error } = useAction();
  const { entries = [], total, next = null } = first.data ?? {};
  const from = `${path}/${next}`;
  const rest = later?.from === from ? later : { entries: [], next };
  const after = rest.next;
  function more(): void {
    if (after === null || busy || first.loading) return;
    run(async () => {
      const page = await api('listProjectFiles', { query: { workspace, path, after } });
      setLater({ from, entries: [...rest.entries, ...page.entries], next: page.next });
    });
  }
  return { entries: [...entries, ...rest.entries], total, more, stale: first.loading, error: first.error ?? error };
}

function Listed({ entry: { path, kind, bytes, modifiedAt, keys } }: { entry: FileEntry }): ReactElement {
  const [, name] = splitPath(path);
  return (
    <>
      <Icon name={kind} />
      <span className="clip grow" title={modifiedAt ? `${name}\n${formatTime(modifiedAt)}` : name}>
        {name}
      </span>
      {kind === 'folder' && <Icon name="next" />}
      {keys ? <Badge tone="warn">{t('keys')}</Badge> : bytes !== undefined && <small>{formatBytes(bytes)}</small>}
    </>
  );
}

interface FileListProps {
  workspace: string;
  folder: string;
  /** The file that is shown beside the list. */
  open?: string;
}

/** One folder, or what a search finds in the whole project. */
export function FileList({ workspace, folder, open }: FileListProps): ReactElement {
  const [typed, setTyped] = useState('');
  const box = useRef<HTMLInputElement>(null);
  const q = typed.trim() || null;
  const listing = useFolder(workspace, folder);
  const search = useFileSearch(workspace, q, FOUND);
  const { entries, stale, error } = q ? search : listing;

  function go(path: string): void {
    setTyped('');
    showFolder(path);
  }
  const asked = q ?? `${folder}/`;
  const choices = useChoices(entries, {
    asked,
    stale,
    start: q
      ? 0
      : Math.max(
          0,
          entries.findIndex(({ path }) => path === open),
        ),
    choose({ path, kind }) {
      if (kind === 'folder') go(path);
      else navigate('project', 'files', path);
      if (matchMedia('(pointer: fine)').matches) box.current?.focus();
    },
  });
  function onScroll({ currentTarget: list }: UIEvent): void {
    if (!q && list.scrollHeight - list.scrollTop - list.clientHeight < AHEAD_PX) listing.more();
  }

  const names = folder ? folder.split('/') : [];
  const steps = names.map((name, depth) => ({ name, path: names.slice(0, depth + 1).join('/') }));
  const searched = !search.done ? 'searching' : search.partial ? 'partial' : entries.length === 0 && 'noFile';
  const note = q ? searched : listing.total === 0 && 'emptyFolder';
  return (
    <div className="project-list-pane">
      <SteeringBox
        ref={box}
        choices={choices}
        label={t('findFile')}
        autoFocus={matchMedia('(pointer: fine)').matches}
        value={typed}
        onChange={setTyped}
        onBack={() => go(splitPath(folder)[0])}
      />
      <Trail steps={[{ name: projectName(workspace), path: '' }, ...(q ? [] : steps)]} onChoose={go}>
        {!q && listing.total !== undefined && <small className="muted">{t('count', { n: listing.total })}</small>}
      </Trail>
      <Problem error={error} />
      <div className="project-entries">
        <Listbox
          key={asked}
          choices={choices}
          label={t('files')}
          keyOf={({ path }) => path}
          current={open}
          onScroll={onScroll}
        >
          {(entry) => (q ? <FoundFile entry={entry} /> : <Listed entry={entry} />)}
        </Listbox>
        {note && !error && (note !== 'searching' || entries.length === 0) && <p role="status">{t(note)}</p>}
      </div>
    </div>
  );
}
