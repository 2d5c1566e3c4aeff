import { type ReactElement, useState } from 'react';
import { foldersOf, kindOf } from '../../../shared/changes.ts';
import type { Undone } from '../../../shared/files.ts';
import { attributed } from '../../../shared/fold/files.ts';
import { dueFor } from '../../../shared/fold/tools.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { common, translate } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Button, Check, Dialog, Problem } from '../../ui/index.ts';
import { LISTED, type NetChange, nameOf, netChanges } from '../files/changes.ts';
import { ChangeBadge, moreFiles } from '../files/FileLinks.tsx';
import { t } from './words.ts';

type Kind = 'undo' | 'redo';

/** What an undo would take back, or a redo put in place again. */
function reversible(kind: Kind, { files, bulks = [] }: Memorial): NetChange[] {
  const due = attributed(dueFor(kind, files)).map((change) => ({ ...change, undone: false }));
  return [...netChanges(due), ...attributed(dueFor(kind, bulks)).map(({ path, kind }) => ({ path, kind }))];
}

/** What an undo takes back only if it is ticked. A folder goes with the files in it. */
function unattributedIn({ files, bulks = [], folders = [] }: Memorial): NetChange[] {
  const open = <Entry extends { path: string; unattributed?: boolean }>(entries: Entry[]): Entry[] =>
    entries.filter(({ unattributed }) => unattributed);
  const filled = new Set([...open(files), ...open(bulks)].flatMap(({ path }) => [...foldersOf(path), path]));
  const empty = dueFor('undo', open(folders)).filter(({ path }) => !filled.has(path));
  return [
    ...netChanges(open(files)),
    ...dueFor('undo', open(bulks)).map(({ path, kind }) => ({ path, kind })),
    ...empty.map((change) => ({ path: change.path, kind: kindOf(change) })),
  ];
}

interface ChoicesProps {
  changes: NetChange[];
  ticked: string[];
  onChange(ticked: string[]): void;
}

const pathsOf = (changes: NetChange[]): string[] => changes.map(({ path }) => path);

function Choices({ changes, ticked, onChange }: ChoicesProps): ReactElement {
  const chosen = new Set(ticked);
  return (
    <ul className="undo-files plain-list">
      {changes.slice(0, LISTED).map(({ path, from, kind }) => (
        <li key={path}>
          <Check
            checked={chosen.has(path)}
            onChange={({ target }) =>
              onChange(target.checked ? [...ticked, path] : ticked.filter((each) => each !== path))
            }
          >
            {nameOf({ path, from })}
          </Check>
          <ChangeBadge kind={kind} />
        </li>
      ))}
      {changes.length > LISTED && <li className="muted">{moreFiles(changes.length - LISTED)}</li>}
    </ul>
  );
}

function Unattributed({ changes, ticked, onChange }: ChoicesProps): ReactElement {
  return (
    <>
      <p className="note tone-warn">{t('undoUnattributed')}</p>
      <Check
        checked={ticked.length === changes.length}
        onChange={({ target }) => onChange(target.checked ? pathsOf(changes) : [])}
      >
        {t('undoAllOfThem')}
      </Check>
      <Choices changes={changes} ticked={ticked} onChange={onChange} />
    </>
  );
}

function Outcome({
  kind,
  undone: { restored, skipped },
  onClose,
}: {
  kind: Kind;
  undone: Undone;
  onClose(): void;
}): ReactElement {
  return (
    <Dialog title={t(`${kind}neTitle`)} onClose={onClose} actions={<Button onClick={onClose}>{t('done')}</Button>}>
      <p role="status">{t('undone', { n: restored.length })}</p>
      {skipped.slice(0, LISTED).map(({ path, reason }) => (
        <p key={path} className="note tone-warn">
          {t('skipped', { path, reason: translate(reason) })}
        </p>
      ))}
      {skipped.length > LISTED && <p className="muted">{moreFiles(skipped.length - LISTED)}</p>}
    </Dialog>
  );
}

export function UndoDialog({
  kind,
  memorial,
  onClose,
}: {
  kind: Kind;
  memorial: Memorial;
  onClose(): void;
}): ReactElement {
  const [changes] = useState(() => reversible(kind, memorial));
  const [ticked, setTicked] = useState(() => pathsOf(changes));
  const [unsure] = useState(() => (kind === 'undo' ? unattributedIn(memorial) : []));
  const [claimed, setClaimed] = useState<string[]>([]);
  const [undone, setUndone] = useState<Undone>();
  const { run, busy, error } = useAction();
  if (undone) return <Outcome kind={kind} undone={undone} onClose={onClose} />;

  // Without `paths` the whole edict is meant, its memories too.
  const paths = ticked.length < changes.length ? [...ticked, ...claimed] : undefined;
  const unattributed = claimed.length === 0 ? undefined : claimed.length === unsure.length || claimed;
  const actions = (
    <>
      <Button onClick={onClose}>{common('cancel')}</Button>
      <Button
        kind="primary"
        icon={kind === 'undo' ? 'undo' : 'retry'}
        disabled={busy || paths?.length === 0}
        onClick={() =>
          run(async () => setUndone(await api(`${kind}Edict`, { id: memorial.id, body: { paths, unattributed } })))
        }
      >
        {t(kind)}
      </Button>
    </>
  );
  return (
    <Dialog title={t(`${kind}Title`)} onClose={onClose} actions={actions}>
      <p>{t(kind === 'redo' ? 'redoBody' : paths ? 'undoSome' : 'undoBody')}</p>
      {changes.length > 0 && <Choices changes={changes} ticked={ticked} onChange={setTicked} />}
      {unsure.length > 0 && <Unattributed changes={unsure} ticked={claimed} onChange={setClaimed} />}
      {kind === 'undo' && <small className="muted">{t('undoHint')}</small>}
      <Problem error={error} />
    </Dialog>
  );
}
