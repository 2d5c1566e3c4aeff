import { type ReactElement, useState } from 'react';
import { isLive, type Memorial } from '../../../shared/memorial.ts';
import { common, PRIORITIES, priorityName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { startReplay } from '../../store/replay.ts';
import { redirect } from '../../store/route.ts';
import { Button, DeleteDialog, Problem } from '../../ui/index.ts';
import { UndoDialog } from './UndoDialog.tsx';
import { t } from './words.ts';

function canUndo({ files, assignments }: Memorial): boolean {
  const saved = Object.values(assignments).some(({ steps }) =>
    steps.some((step) => step.kind === 'note' && step.topic === 'memory_saved'),
  );
  return saved || files.some(({ undone }) => !undone);
}

export function MemorialActions({ memorial }: { memorial: Memorial }): ReactElement {
  const { id, status, priority, pause, assignments } = memorial;
  const [asking, setAsking] = useState<'undo' | 'delete'>();
  const { run, busy, error } = useAction();
  const retriable =
    status !== 'completed' && Object.values(assignments).some(({ outcome }) => outcome && outcome !== 'done');
  const steer = (verb: 'pause' | 'resume' | 'cancel' | 'retry') => () => busy || run(() => api(`${verb}Edict`, { id }));
  const replay = (): Promise<boolean> => run(async () => startReplay(await api('listEdictEvents', { id })));
  return (
    <>
      {isLive(status) ? (
        <div key="live" className="row memorial-actions">
          <Button
            small
            kind={pause ? 'primary' : 'plain'}
            icon={pause ? 'play' : 'pause'}
            onClick={steer(pause ? 'resume' : 'pause')}
          >
            {t(pause?.by === 'budget' ? 'grant' : pause ? 'resume' : 'pause')}
          </Button>
          <Button small icon="stop" onClick={steer('cancel')}>
            {t('cancel')}
          </Button>
          <select
            aria-label={common('priority')}
            title={common('priority')}
            value={priority}
            onChange={({ target }) =>
              run(() => api('prioritiseEdict', { id, body: { priority: target.value as Memorial['priority'] } }))
            }
          >
            {PRIORITIES.map((each) => (
              <option key={each} value={each}>
                {priorityName(each)}
              </option>
            ))}
          </select>
          <Button small kind="quiet" className="push" onClick={replay}>
            {t('replay')}
          </Button>
        </div>
      ) : (
        <div key="ended" className="row memorial-actions">
          {retriable && (
            <Button small kind="primary" icon="retry" onClick={steer('retry')}>
              {t('retry')}
            </Button>
          )}
          <Button small icon="play" onClick={replay}>
            {t('replay')}
          </Button>
          {canUndo(memorial) && (
            <Button small icon="undo" onClick={() => setAsking('undo')}>
              {t('undo')}
            </Button>
          )}
          <Button
            small
            kind="quiet"
            className="push"
            icon="trash"
            label={common('delete')}
            onClick={() => setAsking('delete')}
          />
        </div>
      )}
      <Problem error={error} />
      {asking === 'undo' && <UndoDialog memorial={memorial} onClose={() => setAsking(undefined)} />}
      {asking === 'delete' && (
        <DeleteDialog
          title={t('deleteTitle')}
          submit={() => api('eraseEdict', { id }).then(() => redirect())}
          onClose={() => setAsking(undefined)}
        >
          <p>{t('deleteBody')}</p>
        </DeleteDialog>
      )}
    </>
  );
}
