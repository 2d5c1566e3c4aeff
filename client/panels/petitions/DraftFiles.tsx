import { type ReactElement, useState } from 'react';
import type { Preview, ShownFile } from '../../../shared/events/core.ts';
import { revealHidden } from '../../../shared/reveal.ts';
import { formatBytes } from '../../i18n/format.ts';
import { Diff } from '../../ui/index.ts';
import { LISTED, nameOf } from '../files/changes.ts';
import { ChangeBadge, moreFiles } from '../files/FileLinks.tsx';
import { t } from './words.ts';

const CONCERNS = ['unkept', 'deletes', 'keys', 'programs', 'history'] as const;
/** With more files than this in a group, each diff waits for a click. */
const OPENED = 2;
/** The row above a diff names its file already. */
const NAME_LINES = /^--- .*\n\+\+\+ .*\n/;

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
          {open && <Diff text={revealHidden(file.diff.replace(NAME_LINES, ''))} />}
        </details>
      ) : (
        <div className="draft-line">{line}</div>
      )}
      {file.meanwhile && <p className="note tone-warn">{t(file.meanwhile)}</p>}
    </li>
  );
}

function FileList({
  files,
  more = 0,
  opened = false,
}: {
  files: ShownFile[];
  more?: number;
  opened?: boolean;
}): ReactElement {
  const [shown, setShown] = useState(LISTED);
  return (
    <ul className="draft-files plain-list">
      {files.slice(0, shown).map((file) => (
        <FileRow key={`${file.kind} ${file.path}`} file={file} opened={opened} />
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
  );
}

/** Git's log says in words what was done, after a tab in each new line. Its own files are then for those who ask. */
function History({ files }: { files: ShownFile[] }): ReactElement {
  const logs = files.filter(({ path }) => path.endsWith('/logs/HEAD'));
  const deeds = logs.flatMap(({ diff = '' }) => [...diff.matchAll(/^\+[^\t\n]*\t(.+)/gm)].map(([, deed]) => deed));
  if (deeds.length === 0) return <FileList files={files} />;
  return (
    <>
      <p className="draft-files draft-deeds verbatim">{revealHidden(deeds.join('\n'))}</p>
      <details open={files.some(({ kind, meanwhile }) => kind === 'deleted' || meanwhile)}>
        <summary className="muted">{t('gitFiles', { n: files.length })}</summary>
        <FileList files={files} />
      </details>
    </>
  );
}

function Group({ title, children }: { title: string; children: ReactElement }): ReactElement {
  return (
    <section aria-label={title}>
      <h4>{title}</h4>
      {children}
    </section>
  );
}

/** What a command changed on its draft: first the files that wait, by why they do, and then the rest. */
export function DraftFiles({ files = [], more }: Pick<Preview, 'files' | 'more'>): ReactElement {
  const others = files.filter(({ concern }) => !concern);
  return (
    <>
      {CONCERNS.map((concern) => {
        const own = files.filter((file) => file.concern === concern);
        return (
          own.length > 0 && (
            <Group key={concern} title={t(concern, { n: own.length })}>
              {concern === 'history' ? <History files={own} /> : <FileList files={own} opened={own.length <= OPENED} />}
            </Group>
          )
        );
      })}
      {others.length > 0 && (
        <Group title={t('others')}>
          <FileList files={others} more={more} />
        </Group>
      )}
    </>
  );
}
