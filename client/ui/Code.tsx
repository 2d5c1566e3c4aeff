import { createElement, type ReactElement, useEffect, useMemo, useState } from 'react';
import type { highlight, Piece } from './highlight.ts';
import './code.css';

/** Past this, an element for each line would make the page slow. */
const MAX_NUMBERED_LINES = 5000;

let loaded: typeof highlight | undefined;

export const languageOf = (path: string): string => path.slice(path.search(/[^./]*$/)).toLowerCase();

/** The pieces of each line: plain at first, and coloured once the grammars have loaded. */
export function useHighlighted(text: string, language: string | undefined): Piece[][] {
  const [colour, setColour] = useState(() => loaded);
  useEffect(() => {
    if (!language || colour) return;
    import('./highlight.ts').then(
      (module) => {
        loaded = module.highlight;
        setColour(() => loaded);
      },
      // Plain code is still whole.
      () => {},
    );
  }, [language, colour]);
  return useMemo(
    () => (language && colour?.(text, language)) || text.split('\n').map((line) => [{ text: line }]),
    [text, language, colour],
  );
}

interface CodeProps {
  text: string;
  language?: string;
  numbered?: boolean;
}

export function Code({ text, language, numbered }: CodeProps): ReactElement {
  const lines = useHighlighted(text, language);
  if (lines.length > MAX_NUMBERED_LINES) return <pre className="code">{text}</pre>;
  const shown = text.endsWith('\n') ? lines.slice(0, -1) : lines;
  const lineOf = (pieces: Piece[], index: number): ReactElement =>
    createElement(
      'span',
      null,
      ...pieces.map(({ text, className }) => (className ? createElement('span', { className }, text) : text)),
      index < lines.length - 1 && '\n',
    );
  return createElement('pre', { className: numbered ? 'code numbered' : 'code' }, ...shown.map(lineOf));
}
