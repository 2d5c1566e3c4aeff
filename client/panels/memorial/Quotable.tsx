import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { createPortal, flushSync } from 'react-dom';
import { excerpt } from '../../../shared/summary.ts';
import { setReply, unsent } from '../../store/draft.ts';
import { navigate } from '../../store/route.ts';
import { Button } from '../../ui/index.ts';
import { isTyping } from '../../ui/typing.ts';
import { t } from './words.ts';
import './quotable.css';

/** The official can read the rest in the file, and each character quoted is paid for. */
const QUOTED_LENGTH = 2000;

interface QuotableProps {
  memorial: string;
  /** Of the file that is shown. Absent for an answer. */
  path?: string;
  children: ReactNode;
}

/** Puts the passage under what is already typed, with the cursor below it. */
function quoteInReply({ memorial, path }: Omit<QuotableProps, 'children'>, passage: string): void {
  const quote = excerpt(passage.replace(/^\n+/, '').trimEnd(), QUOTED_LENGTH).replace(/^/gm, '> ');
  const typed = unsent.getState().replies[memorial]?.trimEnd();
  const box = document.querySelector<HTMLTextAreaElement>('.memorial-foot textarea');
  flushSync(() => {
    setReply(memorial, `${typed ? `${typed}\n\n` : ''}${path ? `${t('quotedFrom', { path })}\n` : ''}${quote}\n\n`);
    // A phone shows the box under the conversation only.
    if (!box?.offsetParent) navigate('memorials', memorial);
  });
  getSelection()?.removeAllRanges();
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
  box?.scrollTo(0, box.scrollHeight);
}

/** Text that is selected within it can start a follow-up, by a button beside it or by the R key. */
export function Quotable({ children, ...source }: QuotableProps): ReactElement {
  const area = useRef<HTMLDivElement>(null);
  const [place, setPlace] = useState<{ x: number; y: number }>();
  const ask = (): void => quoteInReply(source, String(getSelection()));
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (!place || event.code !== 'KeyR' || event.ctrlKey || event.metaKey || event.altKey || isTyping()) return;
    event.preventDefault();
    ask();
  });
  useEffect(() => {
    const left = new AbortController();
    const listening = { signal: left.signal, capture: true };
    let dragging = false;
    function follow(): void {
      const selection = getSelection();
      const range = !dragging && selection?.rangeCount ? selection.getRangeAt(0) : undefined;
      if (!range || !area.current?.contains(range.startContainer) || !String(selection).trim()) {
        setPlace(undefined);
        return;
      }
      const { left, width, top } = range.getClientRects()[0] ?? range.getBoundingClientRect();
      // A touch screen has its own menu above the selection.
      const y = matchMedia('(pointer: coarse)').matches ? range.getBoundingClientRect().bottom + 16 : top - 34;
      setPlace({ x: left + width / 2, y });
    }
    const drag = ({ type, target }: Event): void => {
      // The button must not appear under a pointer that is still selecting.
      dragging = type === 'pointerdown' && Boolean(area.current?.contains(target as Node));
      follow();
    };
    for (const type of ['pointerdown', 'pointerup', 'pointercancel']) document.addEventListener(type, drag, listening);
    for (const type of ['selectionchange', 'scroll']) document.addEventListener(type, follow, listening);
    addEventListener('resize', follow, listening);
    document.addEventListener('keydown', (event) => onKey(event), listening);
    return () => left.abort();
  }, []);
  const button = place && (
    <Button
      small
      kind="primary"
      icon="edit"
      className="ask-about"
      style={{ left: `clamp(90px, ${place.x}px, 100vw - 90px)`, top: `clamp(8px, ${place.y}px, 100dvh - 48px)` }}
      aria-keyshortcuts="R"
      onMouseDown={(event) => event.preventDefault()}
      onClick={ask}
    >
      {t('askAbout')} <kbd>R</kbd>
    </Button>
  );
  return (
    <div ref={area} className="stack">
      {children}
      {button && createPortal(button, document.querySelector('main') as HTMLElement)}
    </div>
  );
}
