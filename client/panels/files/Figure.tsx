import { createElement, type ReactElement, useState } from 'react';
import { createPortal } from 'react-dom';
import type { ShownFigure } from '../../../shared/files.ts';
import { messages } from '../../i18n/index.ts';
import { Dialog } from '../../ui/index.ts';
import { Table } from './Preview.tsx';

const t = messages({
  source: ['Where this comes from', '数据来源', '資料來源'],
  query: ['Query', '查询', '查詢'],
  files: ['Files', '文件', '檔案'],
  result: ['Result', '结果', '結果'],
  rows: ['The rows that it took', '取用的行', '取用的列'],
});

function Source({ figure, onClose }: { figure: ShownFigure; onClose(): void }): ReactElement {
  const { kind, sql, files, notes, drawnFrom } = figure;
  return (
    <Dialog wide title={t('source')} onClose={onClose}>
      <h3>{t('result')}</h3>
      {kind === 'number' ? <p>{figure.rows[0]}</p> : <Table sheet={{ ...figure, name: '' }} named={false} />}
      <h3>{t('query')}</h3>
      <pre className="figure-query">{sql}</pre>
      <h3>{t('files')}</h3>
      <p className="verbatim">{files.join('\n')}</p>
      {notes.length > 0 && <p className="note verbatim">{notes.join('\n')}</p>}
      {drawnFrom && <h3>{t('rows')}</h3>}
      {drawnFrom && <Table sheet={{ ...drawnFrom, name: '' }} named={false} />}
    </Dialog>
  );
}

/** Of spans, since Markdown puts every figure within a paragraph. */
function Grid({ columns, rows, rowCount }: ShownFigure): ReactElement {
  const lines = [columns, ...rows, ...(rowCount > rows.length ? [['…']] : [])];
  const rowOf = (cells: string[]): ReactElement =>
    createElement('span', null, ...cells.map((cell) => createElement('span', null, cell)));
  return createElement('span', { className: 'figure-grid' }, ...lines.map(rowOf));
}

/** A number, table or chart of a document. A click on one that came from a query shows its source. */
export function Figure({ figure }: { figure: ShownFigure }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const { kind, title, svg, sql, rows } = figure;
  const shown = (
    <>
      {title && <strong>{title}</strong>}
      {kind === 'number' && rows[0]}
      {kind === 'table' && <Grid {...figure} />}
      {svg && <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={figure.columns.join(', ')} />}
    </>
  );
  if (!sql) return <span className={`figure figure-${kind}`}>{shown}</span>;
  return (
    <>
      <button type="button" className={`figure figure-${kind}`} title={t('source')} onClick={() => setOpen(true)}>
        {shown}
      </button>
      {isOpen && createPortal(<Source figure={figure} onClose={() => setOpen(false)} />, document.body)}
    </>
  );
}
