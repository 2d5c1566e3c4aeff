import {
  type CSSProperties,
  type ReactElement,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useReducer,
  useState,
} from 'react';
import { createPortal } from 'react-dom';
import { MENTION_MARK, mentionOf } from '../../../shared/mentions.ts';
import type { FileEntry } from '../../../shared/projects.ts';
import { messages } from '../../i18n/index.ts';
import { isComposing } from '../../ui/Composer.tsx';
import { Button, Problem } from '../../ui/index.ts';
import { Listbox, useChoices } from '../../ui/Listbox.tsx';
import { FoundFile, useFileSearch } from '../projects/finding.tsx';
import './mentions.css';

const LISTED = 8;
const LONGEST = 200;
const MENU_PX = 300;

const t = messages({
  name: ['Name a file', '指定文件', '指定檔案'],
  files: ['Files of this project', '本项目的文件', '本專案的檔案'],
  none: ['No file has such a name', '没有这样的文件名', '沒有這樣的檔案名稱'],
});

/** Where an `@` stands, and what is typed between it and the cursor. */
interface Mention {
  start: number;
  typed: string;
}

function mentionAt({ value, selectionStart: end }: HTMLTextAreaElement): Mention | undefined {
  const from = Math.max(0, end - LONGEST);
  const mark = [...value.slice(from, end).matchAll(MENTION_MARK)].at(-1);
  if (!mark) return undefined;
  const typed = value.slice(from + mark.index + 1, end);
  return /^\s|\n|."/.test(typed) ? undefined : { start: from + mark.index, typed };
}

/** The only way to type for the user that the browser's undo knows of. */
function type(box: HTMLTextAreaElement, text: string): void {
  box.focus();
  document.execCommand('insertText', false, text);
}

/** Under the box, or above it where there is more room. */
function placeBy(box: HTMLElement): CSSProperties {
  const { left, width, top, bottom } = (box.parentElement as HTMLElement).getBoundingClientRect();
  const room = innerHeight - bottom;
  return room > Math.min(MENU_PX, top)
    ? { left, width, top: bottom + 4, maxHeight: room - 8 }
    : { left, width, bottom: innerHeight - top + 4, maxHeight: top - 8 };
}

interface MenuProps {
  box: HTMLTextAreaElement;
  workspace: string | undefined;
  mention: Mention;
  /** The name is complete, or is none: nothing that begins with `typed` is looked for again. */
  onEnd(typed: string): void;
}

function Menu({ box, workspace, mention: { start, typed }, onEnd }: MenuProps): ReactElement | null {
  const query = typed.replace(/^"/, '');
  const { entries, stale, done, error } = useFileSearch(workspace, query, LISTED);
  function choose({ path, kind }: FileEntry): void {
    const named = kind === 'folder' ? `@${path}/` : `${mentionOf(path)} `;
    box.setSelectionRange(start, start + 1 + typed.length);
    type(box, named);
    if (kind === 'file') onEnd(named.slice(1));
  }
  const choices = useChoices(entries, { asked: query, stale, choose });

  // A name may hold a space, and Chinese puts none after it. Once nothing fits, the sentence has gone on.
  const [whole, setWhole] = useState<string>();
  const name = query.trimEnd();
  if (whole !== name && entries.some(({ path, kind }) => kind === 'file' && path === name)) setWhole(name);
  const isPast = query.includes(' ') || (whole !== undefined && query.startsWith(whole));
  const isClosed = name !== query && (name.endsWith('/') || name === whole);
  const goneOn = done && (entries.length === 0 ? isPast : isClosed);
  useEffect(() => {
    if (goneOn) onEnd(typed);
  }, [goneOn, typed, onEnd]);

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (isComposing(event)) return;
    if (event.key === 'Escape') onEnd(typed);
    else if (event.key === 'Tab' && !event.shiftKey && (entries.length > 0 || stale)) choices.confirm();
    else if (!choices.onKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    box.addEventListener('keydown', listener);
    return () => box.removeEventListener('keydown', listener);
  }, [box]);
  const { id, active } = choices;
  useEffect(() => {
    if (!active) return;
    const marks = Object.entries({ 'aria-controls': id, 'aria-activedescendant': active, 'aria-autocomplete': 'list' });
    for (const [name, value] of marks) box.setAttribute(name, value);
    return () => {
      for (const [name] of marks) box.removeAttribute(name);
    };
  }, [box, id, active]);
  // The box moves when a phone's keyboard opens, which it does on a press of the @ button.
  const [, placeAgain] = useReducer((times: number) => times + 1, 0);
  useEffect(() => {
    addEventListener('resize', placeAgain);
    return () => removeEventListener('resize', placeAgain);
  }, []);

  if (goneOn || (entries.length === 0 && !done && !error)) return null;
  return createPortal(
    <div className="mentions paper" style={placeBy(box)}>
      <Problem error={error} />
      {entries.length > 0 && (
        <Listbox choices={choices} label={t('files')} keyOf={({ path }) => path}>
          {(entry) => <FoundFile entry={entry} />}
        </Listbox>
      )}
      {entries.length === 0 && done && <p role="status">{t('none')}</p>}
    </div>,
    box.closest('main') as HTMLElement,
  );
}

/** The `@` button of a box, and the files that fit what is typed after an `@` in it. */
export default function Mentions({
  box,
  text,
  workspace,
}: Pick<MenuProps, 'box' | 'workspace'> & { text: string }): ReactElement {
  const [mention, setMention] = useState<Mention>();
  const [ended, setEnded] = useState<Mention>();
  // In step with the text, or an Enter straight after it would choose from the list before.
  useLayoutEffect(() => {
    const found = text && document.activeElement === box ? mentionAt(box) : undefined;
    setMention(found);
    setEnded((last) => (found && found.start === last?.start && found.typed.startsWith(last.typed) ? last : undefined));
  }, [box, text]);
  useEffect(() => {
    const left = new AbortController();
    const close = (): void => setMention(undefined);
    const closeIfMoved = (): void => setMention((open) => (open?.typed === mentionAt(box)?.typed ? open : undefined));
    box.addEventListener('blur', close, { signal: left.signal });
    for (const name of ['keyup', 'click']) box.addEventListener(name, closeIfMoved, { signal: left.signal });
    return () => left.abort();
  }, [box]);

  const begin = (): void => type(box, /[\w.+-]$/.test(text.slice(0, box.selectionStart)) ? ' @' : '@');
  return (
    <>
      <Button kind="quiet" small icon="at" label={t('name')} onClick={begin} />
      {mention && !ended && (
        <Menu box={box} workspace={workspace} mention={mention} onEnd={(typed) => setEnded({ ...mention, typed })} />
      )}
    </>
  );
}
