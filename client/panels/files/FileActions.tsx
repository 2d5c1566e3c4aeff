import { type ReactElement, use } from 'react';
import { isLive, type Memorial } from '../../../shared/memorial.ts';
import { messages } from '../../i18n/index.ts';
import { common, translate } from '../../i18n/words.ts';
import { api, download } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Button, Problem } from '../../ui/index.ts';
import { PlaceContext } from '../memorial/place.ts';
import type { NetChange } from './changes.ts';

const t = messages({
  undo: ['Undo this file', '撤销此文件', '復原此檔案'],
  redo: ['Redo this file', '重做此文件', '重做此檔案'],
  left: ['Left alone. {reason}', '未作改动。{reason}', '未作變更。{reason}'],
});

interface FileActionsProps {
  memorial: Memorial;
  change: NetChange;
  /** Icons without their words. */
  bare?: boolean;
}

/** The end of a file's heading row. An undo asks nothing, since what it displaces is kept and Redo takes its place. */
export function FileActions({ memorial, change: { path, kind }, bare }: FileActionsProps): ReactElement | null {
  const { recorded } = use(PlaceContext);
  const { id, status, lapsed } = memorial;
  const { run, busy, error } = useAction();
  if (recorded) return null;
  const way = kind === 'undone' ? 'redo' : 'undo';
  async function reverse(): Promise<void> {
    const [skipped] = (await api(`${way}Edict`, { id, body: { paths: [path] } })).skipped;
    if (skipped) throw new Error(t('left', { reason: translate(skipped.reason) }));
  }
  const save = (): Promise<void> => download('downloadFile', { id, query: { path } }, path.split('/').at(-1) ?? path);
  const saying = (words: string) => (bare ? { kind: 'quiet' as const, label: words } : { children: words });
  return (
    <>
      <span className="row file-actions" data-commands={path}>
        {kind !== 'attached' && !isLive(status) && !lapsed && (
          <Button
            small
            icon={way === 'undo' ? 'undo' : 'retry'}
            onClick={() => busy || run(reverse)}
            {...saying(t(way))}
          />
        )}
        <Button small icon="download" onClick={() => run(save)} {...saying(common('download'))} />
      </span>
      <Problem error={error} />
    </>
  );
}
