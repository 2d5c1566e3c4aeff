import { type ReactElement, use, useState } from 'react';
import type { Replaced as ReplacedVersion } from '../../../shared/events/tools.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { formatTime } from '../../i18n/format.ts';
import { messages } from '../../i18n/index.ts';
import { Button, Icon } from '../../ui/index.ts';
import type { MemorialProps } from '../features.ts';
import { PlaceContext } from '../memorial/place.ts';
import { DownloadButton, Version } from '../projects/Version.tsx';
import './replaced.css';

const AT_A_TIME = 6;

const t = messages({
  title: [
    'Saved while commands ran, then overwritten or deleted',
    '命令执行期间保存过，随后被覆盖或删除的版本',
    '指令執行期間儲存過，隨後被覆寫或刪除的版本',
  ],
  keys: ['To get it with its keys, run:', '要取回含密钥的原文，请运行：', '要取回含金鑰的原文，請執行：'],
  more: ['Show more versions', '显示更多版本', '顯示更多版本'],
});

function Row({ memorial, path, version, savedAt, keys }: { memorial: Memorial } & ReplacedVersion): ReactElement {
  const [open, setOpen] = useState(false);
  const source = { workspace: memorial.edict.workspace, edict: memorial.id, version };
  return (
    <details className="replaced" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="row">
        <Icon name="file" />
        <span className="clip grow">{path}</span>
        <small className="muted">{formatTime(savedAt)}</small>
        <Icon name={open ? 'down' : 'next'} />
      </summary>
      {open && (
        <div className="stack">
          {keys ? (
            <p>
              {t('keys')} <code>{`vermilion kept ${memorial.id} ${version}`}</code>
            </p>
          ) : (
            <>
              <div className="row">
                <DownloadButton source={source} path={path} />
              </div>
              <Version source={source} path={path} />
            </>
          )}
        </div>
      )}
    </details>
  );
}

/** The versions that stood between the two ends of a change, newest first. With `path`, those of one file. */
export default function Replaced({ memorial, path }: MemorialProps & { path?: string }): ReactElement | null {
  const [shown, setShown] = useState(AT_A_TIME);
  const versions = (memorial.replaced ?? []).filter((one) => one.path === (path ?? one.path)).reverse();
  if (use(PlaceContext).recorded || versions.length === 0) return null;
  return (
    <section aria-label={t('title')}>
      <h3 className="outcome-heading">{t('title')}</h3>
      {versions.slice(0, shown).map((one) => (
        <Row key={`${one.path} ${one.version}`} memorial={memorial} {...one} />
      ))}
      {versions.length > shown && (
        <Button small onClick={() => setShown(shown * 4)}>
          {t('more')}
        </Button>
      )}
    </section>
  );
}
