import { type ReactElement, useState } from 'react';
import { isWithin } from '../../../shared/changes.ts';
import { messages } from '../../i18n/index.ts';
import { memorialAddress } from '../../store/files.ts';
import { redirect } from '../../store/route.ts';
import { Choice, Empty } from '../../ui/index.ts';
import type { MemorialProps, PageProps } from '../features.ts';
import { filesOf, firstViewOf, LISTED, type NetChange, nameOf, type View } from './changes.ts';
import { FileActions } from './FileActions.tsx';
import { ChangeBadge, FileLinks } from './FileLinks.tsx';
import { FileView } from './FileView.tsx';
import Replaced from './Replaced.tsx';

const t = messages({
  none: ['This edict has changed no file', '这道圣旨没有改动文件', '這道聖旨沒有變更檔案'],
  unrecorded: [
    '{path} is not among the files on record for this edict, so it has no preview here.',
    '{path} 不在这道圣旨的文件记录中，无法在此预览。',
    '{path} 不在這道聖旨的檔案紀錄中，無法在此預覽。',
  ],
  view: ['View', '视图', '檢視'],
  preview: ['Preview', '预览', '預覽'],
  changes: ['Changes', '改动', '變更'],
});

function OpenFile({ memorial, change, view }: MemorialProps & { change: NetChange; view: View }): ReactElement {
  return (
    <div className="stack">
      <header className="row file-head">
        <h3 className="verbatim">{nameOf(change)}</h3>
        <span className="grow">
          <ChangeBadge kind={change.kind} unattributed={change.unattributed} />
        </span>
        {change.kind !== 'attached' && (
          <span data-commands={change.path}>
            <Choice
              label={t('view')}
              value={view}
              onChange={(value) => redirect(...memorialAddress(memorial.id), 'files', change.path, value)}
              options={(['preview', 'changes'] as const).map((value) => ({ value, label: t(value) }))}
            />
          </span>
        )}
        <FileActions memorial={memorial} change={change} />
      </header>
      <Replaced memorial={memorial} path={change.path} />
      <FileView memorial={memorial} path={change.path} view={view} />
    </div>
  );
}

export default function FilesTab({ memorial, path: [wanted, view] }: MemorialProps & PageProps): ReactElement {
  const changes = filesOf(memorial);
  // An undo moves a file down the list, and must not put another under the same button.
  const [first] = useState(changes[0]);
  const usual = first ?? changes[0];
  const path = wanted ?? usual?.path;
  const compared = (wanted ? view : usual && firstViewOf(usual)) === 'changes';
  if (path === undefined) return <Empty title={t('none')} official="works" />;
  const change = changes.find((each) => each.path === path) ?? changes.find((each) => isWithin(each.path, path));
  return (
    <div className="files">
      {changes.length > (change ? 1 : 0) && (
        <FileLinks memorial={memorial} changes={changes} linked current={change?.path} limit={LISTED} />
      )}
      {change ? (
        <OpenFile key={change.path} memorial={memorial} change={change} view={compared ? 'changes' : 'preview'} />
      ) : (
        <p className="note grow">{t('unrecorded', { path })}</p>
      )}
    </div>
  );
}
