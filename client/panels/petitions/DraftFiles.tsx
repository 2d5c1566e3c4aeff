import { type ReactElement, useState } from 'react';
import type { Preview, ShownFile } from '../../../shared/events/core.ts';
import { formatBytes } from '../../i18n/format.ts';
import { Diff } from '../../ui/index.ts';
import { revealHidden } from '../../ui/reveal.ts';
import { LISTED, nameOf } from '../files/changes.ts';
import { ChangeBadge, moreFiles } from '../files/FileLinks.tsx';
import { t } from './words.ts';

const CONCERNS = ['unkept', 'deletes', 'keys', 'programs', 'history'] as const;
/** With more files than this in a group, each diff waits for a click. */
const OPENED = 2;

function FileRow({ file, opened }: { file: ShownFile; opened: boolean }): ReactElement {
  const [open, setOpen] = useState(opened);
  const line = (
    <>
      <span className="grow verbatim">{revealHidden(nameOf(file))}</span>
      {file.bytes !== undefined && <small className="muted">{formatBytes(file.bytes)}</small>}
      <ChangeBadge kind={file.kind} />
    </>
  );
  return (
    <li>
      {file.diff ? (
        <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary className="draft-line">{line}</summary>
          {open && <Diff text={revealHidden(file.diff)} />}
        </details>
      ) : (
        <div className="draft-line">{line}</div>
      )}
      {file.meanwhile && <p className="note tone-warn">{t(file.meanwhile)}</p>}
    </li>
  );
}

function Group({
  title,
  files,
  more = 0,
  opens,
}: {
  title: string;
  files: ShownFile[];
  more?: number;
  opens(file: ShownFile): boolean;
}): ReactElement | null {
  const [shown, setShown] = useState(LISTED);
  if (files.length === 0) return null;
  return (
    <section aria-label={title}>
      <h4>{title}</h4>
      <ul className="draft-files plain-list">
        {files.slice(0, shown).map((file) => (
          <FileRow key={`${file.kind} ${file.path}`} file={file} opened={opens(file)} />
        ))}
        {files.length > shown && (
          <li>
            <button type="button" className="link" onClick={() => setShown(files.length)}>
              {moreFiles(files.length - shown)}
            </button>
          </li>
        )}
        {more > 0 && <li className="muted">{moreFiles(more)}</li>}
      </ul>
    </section>
  );
}

/** What a command changed on its draft: first the files that wait, by why they do, and then the rest. */
export function DraftFiles({ files = [], more }: Pick<Preview, 'files' | 'more'>): ReactElement {
  return (
    <>
      {CONCERNS.map((concern) => {
        const own = files.filter((file) => file.concern === concern);
        // Git's log is the one of its files that says in words what was done.
        const opens = ({ path }: ShownFile): boolean =>
          concern === 'history' ? path.endsWith('/logs/HEAD') : own.length <= OPENED;
        return <Group key={concern} title={t(concern, { n: own.length })} files={own} opens={opens} />;
      })}
      <Group title={t('others')} files={files.filter(({ concern }) => !concern)} more={more} opens={() => false} />
    </>
  );
}
