import { type ReactElement, useState } from 'react';
import { spentBudget } from '../../../shared/budget.ts';
import { isLive, type Memorial } from '../../../shared/memorial.ts';
import type { SettingsView } from '../../../shared/setup.ts';
import { common, PRIORITIES, priorityName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction, useNotice } from '../../store/hooks.ts';
import { startReplay } from '../../store/replay.ts';
import { redirect } from '../../store/route.ts';
import { Boundary, Button, Options, Problem } from '../../ui/index.ts';
import { lazy } from '../../ui/lazy.tsx';
import { ForgetDialog } from '../vault/ForgetDialog.tsx';
import { UndoDialog } from './UndoDialog.tsx';
import { t } from './words.ts';

const ExportDialog = lazy(() => import('../replay/ExportDialog.tsx'));

function canReverse(kind: 'undo' | 'redo', memorial: Memorial): boolean {
  const { assignments, folders = [], whollyUndone = false, lapsed } = memorial;
  const saved = Object.values(assignments).some(({ steps }) =>
    steps.some((step) => step.kind === 'note' && step.topic === 'memory_saved'),
  );
  const changed = [memorial.files, memorial.bulks ?? [], whollyUndone && kind === 'undo' ? [] : folders].some(
    (entries) => entries.some(({ undone = false }) => undone === (kind === 'redo')),
  );
  return (changed && !lapsed) || (saved && whollyUndone === (kind === 'redo'));
}

export function MemorialActions({ memorial }: { memorial: Memorial }): ReactElement {
  const { id, status, priority, pause, assignments } = memorial;
  const [asking, setAsking] = useState<'undo' | 'redo' | 'export' | 'delete'>();
  const { run, busy, error } = useAction();
  const budget = useNotice<SettingsView>('settings')?.budget;
  const spent = pause?.by === 'budget' && budget && spentBudget(memorial, budget);
  const retriable =
    status !== 'completed' && Object.values(assignments).some(({ outcome }) => outcome && outcome !== 'done');
  const steer = (verb: 'pause' | 'resume' | 'cancel' | 'retry') => () => busy || run(() => api(`${verb}Edict`, { id }));
  const replay = (): Promise<boolean> => run(async () => startReplay(await api('listEdictEvents', { id })));
  return (
    <>
      {isLive(status) ? (
        <div key="live" className="row memorial-actions" data-commands={t('memorial')}>
          <Button
            small
            kind={pause ? 'primary' : 'plain'}
            icon={pause ? 'play' : 'pause'}
            onClick={steer(pause ? 'resume' : 'pause')}
          >
            {t(spent ? 'grant' : pause ? 'resume' : 'pause')}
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
            <Options values={PRIORITIES} nameOf={priorityName} />
          </select>
          <Button small kind="quiet" className="push" onClick={replay}>
            {t('replay')}
          </Button>
        </div>
      ) : (
        <div key="ended" className="row memorial-actions" data-commands={t('memorial')}>
          {retriable && (
            <Button small kind="primary" icon="retry" onClick={steer('retry')}>
              {t('retry')}
            </Button>
          )}
          <Button small icon="play" onClick={replay}>
            {t('replay')}
          </Button>
          <Button small icon="download" onClick={() => setAsking('export')}>
            {t('export')}
          </Button>
          {(['undo', 'redo'] as const).map(
            (kind) =>
              canReverse(kind, memorial) && (
                <Button key={kind} small icon={kind === 'undo' ? 'undo' : 'retry'} onClick={() => setAsking(kind)}>
                  {t(kind)}
                </Button>
              ),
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
      {asking === 'export' && (
        <Boundary quiet>
          <ExportDialog id={id} onClose={() => setAsking(undefined)} />
        </Boundary>
      )}
      {(asking === 'undo' || asking === 'redo') && (
        <UndoDialog kind={asking} memorial={memorial} onClose={() => setAsking(undefined)} />
      )}
      {asking === 'delete' && (
        <ForgetDialog
          title={t('deleteTitle')}
          subject={{ memorials: [id] }}
          onDone={() => redirect()}
          onClose={() => setAsking(undefined)}
        >
          <p>{t('deleteBody')}</p>
        </ForgetDialog>
      )}
    </>
  );
}
