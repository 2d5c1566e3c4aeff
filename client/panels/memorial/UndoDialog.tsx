import { type ReactElement, useState } from 'react';
import type { Undone } from '../../../shared/files.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { translate } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Button, Check, Dialog, Problem } from '../../ui/index.ts';
import { LISTED, type NetChange, netChanges } from '../files/changes.ts';
import { ChangeBadge, moreFiles } from '../files/FileLinks.tsx';
import { t } from './words.ts';

interface ChoicesProps {
  standing: NetChange[];
  spared: string[];
  onChange(spared: string[]): void;
}

/** A file that the user saved while a command ran looks like the command's work, so they get to see each one. */
function Choices({ standing, spared, onChange }: ChoicesProps): ReactElement {
  return (
    <ul className="undo-files plain-list">
      {standing.slice(0, LISTED).map(({ path, kind }) => (
        <li key={path}>
          <Check
            checked={!spared.includes(path)}
            onChange={({ target }) =>
              onChange(target.checked ? spared.filter((each) => each !== path) : [...spared, path])
            }
          >
            {path}
          </Check>
          <ChangeBadge kind={kind} />
        </li>
      ))}
      {standing.length > LISTED && <li className="muted">{moreFiles(standing.length - LISTED)}</li>}
    </ul>
  );
}

function Outcome({ undone: { restored, skipped }, onClose }: { undone: Undone; onClose(): void }): ReactElement {
  return (
    <Dialog title={t('undoneTitle')} onClose={onClose} actions={<Button onClick={onClose}>{t('done')}</Button>}>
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
  memorial: { id, files },
  onClose,
}: {
  memorial: Memorial;
  onClose(): void;
}): ReactElement {
  const [standing] = useState(() => netChanges(files).filter(({ kind }) => kind !== 'undone'));
  const [spared, setSpared] = useState<string[]>([]);
  const [undone, setUndone] = useState<Undone>();
  const { run, busy, error } = useAction();
  if (undone) return <Outcome undone={undone} onClose={onClose} />;

  // Without `paths` the whole edict is undone, its memories too.
  const paths =
    spared.length > 0 ? standing.map(({ path }) => path).filter((path) => !spared.includes(path)) : undefined;
  const confirm = (
    <Button
      kind="primary"
      icon="undo"
      disabled={busy || paths?.length === 0}
      onClick={() => run(async () => setUndone(await api('undoEdict', { id, body: { paths } })))}
    >
      {t('undo')}
    </Button>
  );
  return (
    <Dialog title={t('undoTitle')} onClose={onClose} actions={confirm}>
      <p>{t(paths ? 'undoSome' : 'undoBody')}</p>
      {standing.length > 0 && (
        <>
          <Choices standing={standing} spared={spared} onChange={setSpared} />
          <small className="muted">{t('undoHint')}</small>
        </>
      )}
      <Problem error={error} />
    </Dialog>
  );
}
