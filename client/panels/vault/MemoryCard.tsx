import { type ReactElement, useState } from 'react';
import type { Memory } from '../../../shared/events/vault.ts';
import { projectName } from '../../../shared/projects.ts';
import { oneLine } from '../../../shared/summary.ts';
import type { Hit } from '../../../shared/vault.ts';
import { formatTime } from '../../i18n/format.ts';
import { common, officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Badge, Button, Portrait, Problem } from '../../ui/index.ts';
import { ProjectBadge } from '../projects/belonging.tsx';
import { ForgetDialog } from './ForgetDialog.tsx';
import { MemoryDialog } from './MemoryDialog.tsx';
import { categoryName, finderName, t } from './words.ts';

const SHOWN_LENGTH = 900;
const TONES = { words: 'good', meaning: 'info', neighbour: 'plain', nearest: 'plain', date: 'info' } as const;

interface MemoryCardProps {
  memory: Memory & Partial<Hit>;
  /** In the memorial that it came from, one click drops it. */
  inMemorial?: boolean;
}

export function MemoryCard({ memory, inMemorial }: MemoryCardProps): ReactElement {
  const { run, busy, error } = useAction();
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const [whole, setWhole] = useState(false);
  const {
    id,
    text,
    category,
    author,
    official,
    workspace,
    source,
    place,
    edictIds = [],
    foundBy = [],
    formerly,
    meta,
  } = memory;
  const cut = !whole && text.length > SHOWN_LENGTH;
  const limits = memory.limitedTo?.filter((one) => one !== workspace) ?? [];
  const close = (): void => setDialog(undefined);
  return (
    <li className={`card vault-memory ${memory.retired || memory.outdated ? 'retired' : ''}`}>
      {!inMemorial && <Portrait official={author} size={48} />}
      <div className="vault-body">
        <p className="verbatim">
          {cut ? `${text.slice(0, SHOWN_LENGTH)}… ` : text}
          {cut && (
            <Button small kind="quiet" onClick={() => setWhole(true)}>
              {t('whole')}
            </Button>
          )}
        </p>
        {formerly && (
          <p className="row muted vault-facts">
            {t('formerly', { text: oneLine(formerly) })}
            <Button small disabled={busy} onClick={() => run(() => api('restoreMemory', { id }))}>
              {t('restore')}
            </Button>
          </p>
        )}
        {memory.proposed && !memory.retired && (
          <p className="row muted vault-facts">
            {t('proposed')}
            <Button
              small
              disabled={busy}
              onClick={() => run(() => api('changeMemory', { id, query: { wait: false }, body: { always: true } }))}
            >
              {t('always')}
            </Button>
          </p>
        )}
        <Problem error={error} />
        <div className="row muted vault-facts">
          <Badge>{categoryName(category)}</Badge>
          <button type="button" className="vault-project" title={common('edit')} onClick={() => setDialog('edit')}>
            <ProjectBadge path={workspace} />
          </button>
          {memory.always && <Badge tone="warn">{t('standing')}</Badge>}
          {memory.retired && <Badge tone="bad">{t('retired')}</Badge>}
          {memory.outdated && <Badge tone="bad">{t('outdated')}</Badge>}
          {limits.length > 0 && (
            <Badge>{t('only', { name: limits.map((one) => officialName(projectName(one))).join(', ') })}</Badge>
          )}
          {meta?.kind === 'plan' && (
            <Badge>{t('reused', { uses: Number(meta.uses), successes: Number(meta.successes) })}</Badge>
          )}
          {official && <Badge>{t('only', { name: officialName(official) })}</Badge>}
          {foundBy.map((finder) => (
            <Badge key={finder} tone={TONES[finder]}>
              {finderName(finder)}
            </Badge>
          ))}
          <span className="verbatim" hidden={inMemorial}>
            {[
              source ?? officialName(author),
              place,
              memory.asOf ? t('asOf', { day: memory.asOf }) : formatTime(memory.editedAt ?? memory.createdAt),
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
          {!inMemorial &&
            edictIds.map((edictId, i) => (
              <a key={edictId} href={href('memorials', edictId)}>
                {edictIds.length > 1 ? `${t('memorial')} ${i + 1}` : t('memorial')}
              </a>
            ))}
          {category === 'lesson' && <a href={href('settings', 'skills', 'from', id)}>{t('saveAsSkill')}</a>}
        </div>
      </div>
      <div className="vault-actions">
        <Button small kind="quiet" icon="edit" label={common('edit')} onClick={() => setDialog('edit')} />
        {inMemorial ? (
          <Button small kind="quiet" disabled={busy} onClick={() => run(() => api('dropMemory', { id }))}>
            {t('drop')}
          </Button>
        ) : (
          <Button small kind="quiet" icon="trash" label={common('delete')} onClick={() => setDialog('delete')} />
        )}
      </div>
      {dialog === 'edit' && <MemoryDialog memory={memory} onClose={close} />}
      {dialog === 'delete' && (
        <ForgetDialog title={t('deleteMemory')} subject={{ memories: [id] }} onClose={close}>
          <p className="card verbatim">{oneLine(text)}</p>
          <p>{t('deleteHint')}</p>
        </ForgetDialog>
      )}
    </li>
  );
}
