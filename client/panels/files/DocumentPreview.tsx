import { type ReactElement, type ReactNode, useState } from 'react';
import type { Figures, FilePreview } from '../../../shared/files.ts';
import { hasPages } from '../../../shared/pages.ts';
import { messages } from '../../i18n/index.ts';
import { Choice, Loaded } from '../../ui/index.ts';
import { Markdown, PictureContext } from '../../ui/Markdown.tsx';
import { Figure } from './Figure.tsx';
import { Pages } from './Pages.tsx';
import { Preview } from './Preview.tsx';
import { type FileSource, useFile } from './source.ts';

const t = messages({
  form: ['Shown as', '显示方式', '顯示方式'],
  figures: ['With sources', '带来源', '附來源'],
  pages: ['Pages', '页面', '頁面'],
  content: ['Content', '内容', '內容'],
  source: ['HTML', 'HTML', 'HTML'],
  click: [
    'Click a number, table or chart to see where it comes from.',
    '点击数字、表格或图表，查看数据来源。',
    '點選數字、表格或圖表，查看資料來源。',
  ],
  edited: [
    'This is the document as it was made. It has been changed since.',
    '这是文档生成时的样子，之后已有改动。',
    '這是文件產生時的樣子，之後已有變更。',
  ],
});

type Form = 'figures' | 'pages' | 'content' | 'source';

const GLIMPSED_LENGTH = 4000;
const GLIMPSED_ROWS = 15;

interface PreviewProps {
  file: FilePreview;
  id: FileSource;
  /** Only the start of its first form is wanted. */
  glimpse?: boolean;
}

/** A web page stays whole, since its start may be all style and pictures. */
function startOf(file: FilePreview): FilePreview {
  if (file.kind === 'text' || file.kind === 'markdown')
    return { ...file, text: file.text.slice(0, GLIMPSED_LENGTH), truncated: false };
  if (file.kind !== 'table') return file;
  return {
    ...file,
    sheets: file.sheets.slice(0, 1).map((sheet) => ({ ...sheet, rows: sheet.rows.slice(0, GLIMPSED_ROWS) })),
  };
}

function Forms({
  file,
  id,
  glimpse,
  made: { markdown, figures, isEdited, pictures },
}: PreviewProps & { made: Figures }): ReactElement {
  const paged: Form[] = file.kind === 'table' ? ['content', 'pages'] : ['pages', 'content'];
  const plain: Form[] = hasPages(file.path) ? paged : ['content'];
  // Nothing can be selected from outside a web page's frame.
  if (file.kind === 'html') plain.push('source');
  const forms: Form[] = markdown === null ? plain : isEdited ? [...plain, 'figures'] : ['figures', ...plain];
  const [form, setForm] = useState(forms[0] as Form);
  const pictureOf = (address: string, description: string): ReactNode => {
    const figure = form === 'figures' ? figures[Number(/^figure:(\d+)$/.exec(address)?.[1])] : undefined;
    if (figure) return <Figure figure={figure} />;
    return Object.hasOwn(pictures, address) ? <img src={pictures[address]} alt={description} /> : undefined;
  };
  return (
    <PictureContext value={pictureOf}>
      {forms.length > 1 && !glimpse && (
        <div className="row">
          <Choice
            label={t('form')}
            value={form}
            onChange={(value) => setForm(value)}
            options={forms.map((value) => ({ value, label: t(value) }))}
          />
          {form === 'figures' && <small className="muted">{t(isEdited ? 'edited' : 'click')}</small>}
        </div>
      )}
      {form === 'content' && <Preview file={file} id={id} />}
      {form === 'pages' && <Pages id={id} path={file.path} alone={glimpse} />}
      {form === 'source' && file.kind === 'html' && <Preview file={{ ...file, kind: 'text' }} id={id} />}
      {form === 'figures' && (
        <div className="file-document">
          <Markdown text={markdown ?? ''} />
        </div>
      )}
    </PictureContext>
  );
}

/** A file in each of the forms that it has: with the sources of its figures, as pages, and as text or tables. */
export function DocumentPreview({ file: whole, id, glimpse }: PreviewProps): ReactElement {
  const file = glimpse ? startOf(whole) : whole;
  const isDocument = ['markdown', 'html', 'table'].includes(file.kind);
  const made = useFile('getFileFigures', id, isDocument ? { path: file.path } : null);
  if (!isDocument) return <Preview file={file} id={id} />;
  return <Loaded from={made}>{(data) => <Forms file={file} id={id} glimpse={glimpse} made={data} />}</Loaded>;
}
