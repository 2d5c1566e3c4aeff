import { type ReactElement, useState } from 'react';
import type { Memory } from '../../../shared/events/vault.ts';
import { oneLine } from '../../../shared/summary.ts';
import type { Hit } from '../../../shared/vault.ts';
import { formatTime } from '../../i18n/format.ts';
import { common, officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { href } from '../../store/route.ts';
import { Badge, Button, Portrait } from '../../ui/index.ts';
import { EraseDialog } from './EraseDialog.tsx';
import { MemoryDialog } from './MemoryDialog.tsx';
import { categoryName, finderName, t } from './words.ts';

const SHOWN_LENGTH = 900;
const TONES = { words: 'good', meaning: 'info', neighbour: 'plain', nearest: 'plain' } as const;

export function MemoryCard({ memory }: { memory: Memory & Partial<Hit> }): ReactElement {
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
  const close = (): void => setDialog(undefined);
  return (
    <li className={`card vault-memory ${memory.retired ? 'retired' : ''}`}>
      <Portrait official={author} size={48} />
      <div className="vault-body">
        <p className="verbatim">
          {cut ? `${text.slice(0, SHOWN_LENGTH)}… ` : text}
          {cut && (
            <Button small kind="quiet" onClick={() => setWhole(true)}>
              {t('whole')}
            </Button>
          )}
        </p>
        {formerly && <p className="muted vault-facts">{t('formerly', { text: oneLine(formerly) })}</p>}
        <div className="row muted vault-facts">
          <Badge>{categoryName(category)}</Badge>
          {memory.always && <Badge tone="warn">{t('standing')}</Badge>}
          {memory.retired && <Badge tone="bad">{t('retired')}</Badge>}
          {meta?.kind === 'plan' && (
            <Badge>{t('reused', { uses: Number(meta.uses), successes: Number(meta.successes) })}</Badge>
          )}
          {official && <Badge>{t('only', { name: officialName(official) })}</Badge>}
          {foundBy.map((finder) => (
            <Badge key={finder} tone={TONES[finder]}>
              {finderName(finder)}
            </Badge>
          ))}
          <span className="verbatim">
            {[
              source ?? officialName(author),
              place,
              formatTime(memory.createdAt),
              workspace && t('onlyIn', { path: workspace }),
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
          {edictIds.map((edictId, i) => (
            <a key={edictId} href={href('memorials', edictId)}>
              {edictIds.length > 1 ? `${t('memorial')} ${i + 1}` : t('memorial')}
            </a>
          ))}
          {category === 'lesson' && <a href={href('settings', 'skills', 'from', id)}>{t('saveAsSkill')}</a>}
        </div>
      </div>
      <div className="vault-actions">
        <Button small kind="quiet" icon="edit" label={common('edit')} onClick={() => setDialog('edit')} />
        <Button small kind="quiet" icon="trash" label={common('delete')} onClick={() => setDialog('delete')} />
      </div>
      {dialog === 'edit' && <MemoryDialog memory={memory} onClose={close} />}
      {dialog === 'delete' && (
        <EraseDialog
          title={t('deleteMemory')}
          subject={oneLine(text)}
          submit={() => api('deleteMemory', { id })}
          onClose={close}
        />
      )}
    </li>
  );
}
