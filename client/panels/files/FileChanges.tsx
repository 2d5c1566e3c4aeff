import { createElement, type ReactElement, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import type { FileDiff } from '../../../shared/files.ts';
import { messages } from '../../i18n/index.ts';
import { preferences } from '../../store/preferences.ts';
import { languageOf, useHighlighted } from '../../ui/Code.tsx';
import { Button, Choice } from '../../ui/index.ts';
import { type Block, changedWords, type Hunk, hunksOf, markedPieces } from './hunks.ts';
import './changes.css';

const LINES_AT_A_TIME = 1000;
const GLIMPSED_LINES = 40;

const t = messages({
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
  layout: ['Layout', '排列方式', '排列方式'],
  split: ['Side by side', '左右对照', '左右對照'],
  unified: ['One column', '单栏', '單欄'],
  before: ['Before', '改动前', '變更前'],
  after: ['After', '改动后', '變更後'],
  skipped: ['{n} unchanged {n, plural, one {line} other {lines}}', '{n} 行未改动', '{n} 行未變更'],
  unbroken: ['no line break at the end', '末尾没有换行', '結尾沒有換行'],
  more: ['Show more of the changes', '显示更多改动', '顯示更多變更'],
});

type Side = 'before' | 'after';

function HunkView({ hunk: { skipped, blocks }, language }: { hunk: Hunk; language: string }): ReactElement {
  const linesOf = (side: Side) => blocks.flatMap((block) => block[side]);
  const textOf = (side: Side): string =>
    linesOf(side)
      .map(({ text }) => text)
      .join('\n');
  const coloured = {
    before: useHighlighted(textOf('before'), language),
    after: useHighlighted(textOf('after'), language),
  };
  const first = { before: linesOf('before')[0]?.number ?? 0, after: linesOf('after')[0]?.number ?? 0 };

  function blockOf(block: Block): ReactElement {
    const words = block.changed
      ? block.before
          .slice(0, block.after.length)
          .map(({ text }, row) => changedWords(text, block.after[row]?.text ?? ''))
      : [];
    const sideOf = (side: Side): ReactElement => {
      const lines = block[side].map(({ number, unbroken }, row) => {
        const pieces = markedPieces(coloured[side][number - first[side]] ?? [], words[row]?.[side] ?? []).map(
          // A line may differ by its ending alone.
          ({ text, className, marked }) =>
            createElement(marked ? 'mark' : 'span', { className }, marked ? text.replace('\r', '␍') : text),
        );
        const tag = !block.changed ? 'div' : side === 'before' ? 'del' : 'ins';
        const note = unbroken && block.changed ? t('unbroken') : undefined;
        return createElement(tag, { 'data-line': number, 'data-note': note }, ...pieces);
      });
      return createElement('div', { className: side }, ...lines);
    };
    const rows = Math.max(block.before.length, block.after.length);
    return (
      <div className={block.changed ? 'changed' : 'same'} style={{ gridTemplateRows: `repeat(${rows}, auto)` }}>
        {sideOf('before')}
        {sideOf('after')}
      </div>
    );
  }
  const gap = skipped > 0 && <p>{t('skipped', { n: skipped })}</p>;
  return createElement('div', { className: 'hunk' }, gap, ...blocks.map(blockOf));
}

/** What an edict changed in one file: side by side, where there is room and there are two sides. */
export function FileChanges({ of, glimpse }: { of: FileDiff; glimpse?: boolean }): ReactElement {
  const { path, diff, added, removed } = of;
  const layout = useStore(preferences, (state) => state.diff);
  const [shown, setShown] = useState(glimpse ? GLIMPSED_LINES : LINES_AT_A_TIME);
  const [pressed, setPressed] = useState<Side>();
  const lines = useMemo(() => diff?.split('\n') ?? [], [diff]);
  const hunks = useMemo(
    () => hunksOf(lines.slice(0, shown)).map((hunk) => createElement(HunkView, { hunk, language: languageOf(path) })),
    [lines, shown, path],
  );
  if (diff === null) return <p className="note">{t('noDiff')}</p>;
  const twoSided = !lines.slice(0, 2).some((header) => header.endsWith(' /dev/null'));
  return (
    <div className="changes stack">
      <div className="row">
        <small className="muted grow">{t('lines', { added, removed })}</small>
        {twoSided && !glimpse && (
          <Choice
            label={t('layout')}
            value={layout}
            onChange={(value) => preferences.setState({ diff: value })}
            options={(['split', 'unified'] as const).map((value) => ({ value, label: t(value) }))}
          />
        )}
      </div>
      {hunks.length > 0 && (
        <div
          className="hunks"
          data-split={twoSided && layout === 'split'}
          data-pressed={pressed}
          onPointerDown={({ target }) => setPressed((target as Element).closest('.before') ? 'before' : 'after')}
        >
          <header>
            <span>{t('before')}</span>
            <span>{t('after')}</span>
          </header>
          {createElement('div', null, ...hunks)}
        </div>
      )}
      {!glimpse && lines.length > shown + 1 && (
        <Button onClick={() => setShown(shown + LINES_AT_A_TIME)}>{t('more')}</Button>
      )}
    </div>
  );
}
