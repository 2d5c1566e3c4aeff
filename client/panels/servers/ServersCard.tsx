import type { ReactElement } from 'react';
import type { Shape } from '../../../shared/answers/index.ts';
import { BACKGROUND_NOTICE, type BackgroundNotice } from '../../../shared/tools.ts';
import { messages } from '../../i18n/index.ts';
import { translate } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction, useApi, useNotice, useVersioned } from '../../store/hooks.ts';
import { Badge, Button, Check, Problem } from '../../ui/index.ts';
import type { MemorialProps } from '../features.ts';
import './servers.css';

const t = messages({
  title: ['Background commands', '后台命令', '背景指令'],
  running: ['Running', '运行中', '執行中'],
  ended: ['Ended', '已结束', '已結束'],
  preview: ['Open port {port}', '打开端口 {port}', '開啟連接埠 {port}'],
  keep: ['Keep after the edict', '圣旨结束后保留', '聖旨結束後保留'],
  stop: ['Stop', '停止', '停止'],
  output: ['Output', '输出', '輸出'],
  drafts: [
    'What it writes reaches your files when it ends.',
    '它写入的内容将在它结束时存入您的文件。',
    '它寫入的內容將在它結束時存入您的檔案。',
  ],
});

function Command({ edictId, view }: { edictId: string; view: Shape<'BackgroundCommand'> }): ReactElement {
  const { command, kept, drafts, ending, output, ports } = view;
  const { run, busy, error } = useAction();
  const which = { id: edictId, call: view.id };
  return (
    <li aria-label={command} data-commands={command}>
      <div className="row server-head">
        <Badge tone={ending ? 'plain' : 'good'}>{t(ending ? 'ended' : 'running')}</Badge>
        <code className="clip grow" title={command}>
          {command}
        </code>
        {!ending && (
          <Button small icon="stop" disabled={busy} onClick={() => run(() => api('stopBackgroundCommand', which))}>
            {t('stop')}
          </Button>
        )}
      </div>
      {ending ? (
        <small className="muted">{translate(ending)}</small>
      ) : (
        <div className="row">
          {ports.map(({ port, preview }) => (
            <a key={port} href={preview} target="_blank" rel="noopener noreferrer">
              {t('preview', { port: `${port}` })}
            </a>
          ))}
          <Check
            checked={kept}
            onChange={() => run(() => api('keepBackgroundCommand', { ...which, body: { kept: !kept } }))}
          >
            {t('keep')}
          </Check>
          {drafts && <small className="muted">{t('drafts')}</small>}
        </div>
      )}
      {output && (
        <details>
          <summary>{t('output')}</summary>
          <div className="server-output">
            <pre>{output}</pre>
          </div>
        </details>
      )}
      <Problem error={error} />
    </li>
  );
}

export default function ServersCard({ memorial: { id } }: MemorialProps): ReactElement | null {
  const revision = useNotice<BackgroundNotice>(BACKGROUND_NOTICE)?.revision;
  const { data = [] } = useVersioned(useApi('listBackgroundCommands', { id }), revision);
  if (data.length === 0) return null;
  return (
    <ul className="card plain-list servers" aria-label={t('title')}>
      {data.map((view) => (
        <Command key={view.id} edictId={id} view={view} />
      ))}
    </ul>
  );
}
