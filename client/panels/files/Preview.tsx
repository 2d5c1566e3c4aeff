import { createElement, type ReactElement } from 'react';
import type { FilePreview, SheetPreview } from '../../../shared/files.ts';
import { formatBytes } from '../../i18n/format.ts';
import { messages } from '../../i18n/index.ts';
import { Code, languageOf } from '../../ui/Code.tsx';
import { Empty, Picture } from '../../ui/index.ts';
import { Markdown } from '../../ui/Markdown.tsx';
import { contentUrl, type FileSource } from './source.ts';

const t = messages({
  binary: ['No preview for this kind of file', '此类文件无法预览', '此類檔案無法預覽'],
  truncated: [
    'This is the start of the file. Download it for all {size}.',
    '这里只显示开头，完整的 {size} 请下载查看。',
    '這裡只顯示開頭，完整的 {size} 請下載查看。',
  ],
  rows: [
    '{shown} of {total} {total, plural, one {row} other {rows}}',
    '共 {total} 行，显示 {shown} 行',
    '共 {total} 列，顯示 {shown} 列',
  ],
  isolated: [
    'Shown in isolation: its scripts do not run, and it loads nothing from other sites.',
    '隔离显示：脚本不会运行，也不会从其他网站加载内容。',
    '隔離顯示：指令碼不會執行，也不會從其他網站載入內容。',
  ],
});

const rowOf = (tag: 'th' | 'td', cells: string[]): ReactElement =>
  createElement('tr', null, ...cells.map((cell) => createElement(tag, null, cell)));

export function Table({
  sheet: { name, columns, rows, rowCount },
  named,
}: {
  sheet: SheetPreview;
  named: boolean;
}): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard
    <div className="scroll-x" tabIndex={0}>
      <table className="file-table">
        <caption className="muted">
          {named && <strong>{name} </strong>}
          {t('rows', { shown: rows.length, total: rowCount })}
        </caption>
        <thead>{rowOf('th', columns)}</thead>
        {createElement('tbody', null, ...rows.map((cells) => rowOf('td', cells)))}
      </table>
    </div>
  );
}

export function Preview({ file, id }: { file: FilePreview; id: FileSource }): ReactElement | ReactElement[] {
  const size = formatBytes(file.bytes);
  if (file.kind === 'image') return <Picture url={contentUrl(id, file.path)} name={file.path} mime={file.mime} />;
  if (file.kind === 'table')
    return file.sheets.map((sheet) => <Table key={sheet.name} sheet={sheet} named={file.sheets.length > 1} />);
  if (file.kind === 'binary') {
    return (
      <Empty title={t('binary')} official="works">
        {size}
      </Empty>
    );
  }
  return (
    <>
      {file.truncated && <p className="note">{t('truncated', { size })}</p>}
      {file.kind === 'text' && <Code numbered text={file.text} language={languageOf(file.path)} />}
      {file.kind === 'markdown' && (
        <div className="file-document">
          <Markdown text={file.text} />
        </div>
      )}
      {file.kind === 'html' && (
        <>
          <small className="muted">{t('isolated')}</small>
          {/* The frame inherits the page's content security policy, which is what stops it loading from elsewhere. */}
          <iframe className="file-frame" title={file.path} sandbox="" srcDoc={file.text} />
        </>
      )}
    </>
  );
}
