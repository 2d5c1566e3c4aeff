import { type ReactElement, useState } from 'react';
import type { Undone } from '../../../shared/files.ts';
import { dueFor } from '../../../shared/fold/tools.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { translate } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Button, Check, Dialog, Problem } from '../../ui/index.ts';
import { LISTED, type NetChange, nameOf, netChanges } from '../files/changes.ts';
import { ChangeBadge, moreFiles } from '../files/FileLinks.tsx';
import { t } from './words.ts';

type Kind = 'undo' | 'redo';

/** What an undo would take back, or a redo put in place again. */
function reversible(kind: Kind, { files, bulks = [] }: Memorial): NetChange[] {
  const due = dueFor(kind, files).map((change) => ({ ...change, undone: false }));
  return [...netChanges(due), ...dueFor(kind, bulks).map(({ path, kind }) => ({ path, kind }))];
}

interface ChoicesProps {
  changes: NetChange[];
  spared: string[];
  onChange(spared: string[]): void;
}

function Choices({ changes, spared, onChange }: ChoicesProps): ReactElement {
  return (
    <ul className="undo-files plain-list">
      {changes.slice(0, LISTED).map(({ path, from, kind }) => (
        <li key={path}>
          <Check
            checked={!spared.includes(path)}
            onChange={({ target }) =>
              onChange(target.checked ? spared.filter((each) => each !== path) : [...spared, path])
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
  const [spared, setSpared] = useState<string[]>([]);
  const [undone, setUndone] = useState<Undone>();
  const { run, busy, error } = useAction();
  if (undone) return <Outcome kind={kind} undone={undone} onClose={onClose} />;

  // Without `paths` the whole edict is meant, its memories too.
  const paths =
    spared.length > 0 ? changes.map(({ path }) => path).filter((path) => !spared.includes(path)) : undefined;
  const confirm = (
    <Button
      kind="primary"
      icon={kind === 'undo' ? 'undo' : 'retry'}
      disabled={busy || paths?.length === 0}
      onClick={() => run(async () => setUndone(await api(`${kind}Edict`, { id: memorial.id, body: { paths } })))}
    >
      {t(kind)}
    </Button>
  );
  return (
    <Dialog title={t(`${kind}Title`)} onClose={onClose} actions={confirm}>
      <p>{t(kind === 'redo' ? 'redoBody' : paths ? 'undoSome' : 'undoBody')}</p>
      {changes.length > 0 && <Choices changes={changes} spared={spared} onChange={setSpared} />}
      {kind === 'undo' && <small className="muted">{t('undoHint')}</small>}
      <Problem error={error} />
    </Dialog>
  );
}
