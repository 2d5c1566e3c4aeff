import { type ReactElement, useState } from 'react';
import type { FileDiff } from '../../../shared/files.ts';
import { messages } from '../../i18n/index.ts';
import { common } from '../../i18n/words.ts';
import { download } from '../../store/api.ts';
import { useAction, useApi } from '../../store/hooks.ts';
import { Button, Choice, Diff, Empty, Loaded, Problem } from '../../ui/index.ts';
import type { MemorialProps, PageProps } from '../features.ts';
import { filesOf, LISTED, type NetChange, nameOf } from './changes.ts';
import { DocumentPreview } from './DocumentPreview.tsx';
import { FileLinks } from './FileLinks.tsx';

const t = messages({
  none: ['This edict has changed no file', '这道圣旨没有改动文件', '這道聖旨沒有變更檔案'],
  view: ['View', '视图', '檢視'],
  preview: ['Preview', '预览', '預覽'],
  diff: ['Changes', '改动', '變更'],
  noDiff: [
    'The changes cannot be shown: this is not text, or it is too large.',
    '无法显示改动：不是文本，或文件过大。',
    '無法顯示變更：不是文字，或檔案過大。',
  ],
  lines: [
    '{added} {added, plural, one {line} other {lines}} added, {removed} removed',
    '新增 {added} 行，删除 {removed} 行',
    '新增 {added} 行，刪除 {removed} 行',
  ],
});

function Changes({ diff, added, removed }: FileDiff): ReactElement {
  if (diff === null) return <p className="note">{t('noDiff')}</p>;
  return (
    <>
      <small className="muted">{t('lines', { added, removed })}</small>
      <Diff text={diff} />
    </>
  );
}

function OpenFile({ id, change: { path, from, kind } }: { id: string; change: NetChange }): ReactElement {
  const [view, setView] = useState(kind === 'created' || kind === 'attached' || from ? 'preview' : 'diff');
  const { run, error } = useAction();
  const file = { id, query: { path } };
  const preview = useApi('previewFile', view === 'preview' ? file : null);
  const diff = useApi('diffFile', view === 'diff' ? file : null);
  return (
    <div className="stack">
      <header className="row file-head">
        <h3 className="grow verbatim">{nameOf({ path, from })}</h3>
        {kind !== 'attached' && (
          <Choice
            label={t('view')}
            value={view}
            onChange={(value) => setView(value)}
            options={(['preview', 'diff'] as const).map((value) => ({ value, label: t(value) }))}
          />
        )}
        <Button
          small
          icon="download"
          onClick={() => run(() => download('downloadFile', file, path.split('/').at(-1) ?? path))}
        >
          {common('download')}
        </Button>
      </header>
      <Problem error={error} />
      {view === 'diff' ? (
        <Loaded from={diff}>{(data) => <Changes {...data} />}</Loaded>
      ) : (
        <Loaded from={preview}>{(data) => <DocumentPreview file={data} id={id} />}</Loaded>
      )}
    </div>
  );
}

export default function FilesTab({ memorial, path: [wanted] }: MemorialProps & PageProps): ReactElement {
  const changes = filesOf(memorial);
  const change = changes.find(({ path }) => path === wanted) ?? changes[0];
  if (!change) return <Empty title={t('none')} official="works" />;
  const version = memorial.files.findLast(({ path }) => path === change.path)?.after;
  return (
    <div className="files">
      {changes.length > 1 && (
        <FileLinks memorial={memorial} changes={changes} linked current={change.path} limit={LISTED} />
      )}
      <OpenFile key={`${change.path} ${change.kind} ${version}`} id={memorial.id} change={change} />
    </div>
  );
}
