import type { Splice } from './matches.ts';
import {
  childOf,
  childrenOf,
  closest,
  copyOf,
  created,
  type Element,
  isNamed,
  keepSpaces,
  putAfter,
  putFirst,
  remove,
  within,
} from './parts.ts';
import type { Tracker } from './tracker.ts';

const LETTERS: Record<string, string> = { tab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' };
/** What would go with its paragraph. */
const ANCHORED =
  'sectPr drawing pict object bookmarkStart bookmarkEnd fldChar fld oMath commentReference commentRangeStart footnoteReference endnoteReference sdt sym'.split(
    ' ',
  );

/** Word's paragraphs and those of slides differ in little. */
const isWord = (element: Element): boolean => /wordprocessingml/.test(element.namespaceURI ?? '');
const textOf = (piece: Element): string =>
  isNamed(piece, 't') ? (piece.textContent ?? '') : (LETTERS[piece.localName ?? ''] ?? '');
/** On a slide, a line break stands outside the runs. */
const runOf = (piece: Element): Element => (isNamed(piece.parentNode, 'p') ? piece : (piece.parentNode as Element));

/** What holds a paragraph's letters, without deleted text and the paragraphs of its text boxes. */
function piecesOf(parent: Element): Element[] {
  return childrenOf(parent).flatMap((node) => {
    if (isNamed(node, 'p', 'pPr', 'rPr', 'del', 'moveFrom', 'oMath', 'oMathPara', 'rt', 'fld')) return [];
    return textOf(node) ? node : piecesOf(node);
  });
}

export const paragraphText = (paragraph: Element): string => piecesOf(paragraph).map(textOf).join('');

function textElement(peer: Element, text: string): Element {
  return isWord(peer) ? keepSpaces(created(peer, 't', text)) : created(peer, 't', text);
}

/** Moves `first` and what follows it into a twin of their parent, which comes next and has the same properties. */
function splitBefore(first: Element): Element {
  const parent = first.parentNode as Element;
  const twin = putAfter(parent, copyOf(parent, false));
  for (const name of ['w14:paraId', 'w14:textId']) twin.removeAttribute(name);
  const siblings = childrenOf(parent);
  for (const properties of childrenOf(parent, 'rPr', 'pPr')) twin.appendChild(copyOf(properties));
  for (const node of siblings.slice(siblings.indexOf(first))) twin.appendChild(node);
  return twin;
}

/** Makes a piece begin at `offset`. */
function cutAt(paragraph: Element, offset: number): void {
  let left = offset;
  for (const piece of piecesOf(paragraph)) {
    const text = textOf(piece);
    if (left > 0 && left < text.length) {
      const rest = putAfter(piece, textElement(piece, text.slice(left)));
      putAfter(piece, textElement(piece, text.slice(0, left)));
      remove(piece);
      splitBefore(rest);
    }
    left -= text.length;
  }
}

/** The piece's run, once nothing else is in it. */
function isolated(piece: Element): Element {
  if (runOf(piece) === piece) return piece;
  const contents = childrenOf(runOf(piece)).filter((node) => !isNamed(node, 'rPr'));
  const next = contents[contents.indexOf(piece) + 1];
  if (next) splitBefore(next);
  return contents[0] === piece ? runOf(piece) : splitBefore(piece);
}

/** With the look of `model`, or else of the paragraph's end. */
function newRun(paragraph: Element, model: Element | undefined, text: string): Element {
  const run = created(paragraph, 'r');
  const look = model
    ? childOf(model, 'rPr')
    : (childOf(childOf(paragraph, 'pPr'), 'rPr') ?? childOf(paragraph, 'endParaRPr'));
  if (look) {
    const properties = run.appendChild(created(paragraph, 'rPr')) as Element;
    for (const { namespaceURI, name, value } of look.attributes) properties.setAttributeNS(namespaceURI, name, value);
    const kept = childrenOf(look).filter(
      (node) =>
        !isNamed(node, 'ins', 'del', 'moveFrom', 'moveTo', 'rPrChange') &&
        node.getAttribute('w:val') !== 'PlaceholderText',
    );
    for (const node of kept) properties.appendChild(copyOf(node));
  }
  for (const part of isWord(paragraph) ? text.split(/([\t\n])/).filter(Boolean) : [text]) {
    const mark = isWord(paragraph) && { '\t': 'tab', '\n': 'br' }[part as '\t'];
    run.appendChild(typeof mark === 'string' ? created(paragraph, mark) : textElement(paragraph, part));
  }
  return run;
}

/** An empty run that stands where new text goes: after `before`, or else ahead of `after`. */
function cursorAt(paragraph: Element, before: Element | undefined, after: Element | undefined): Element {
  const cursor = created(paragraph, 'r');
  if (before) putAfter(before, cursor);
  else (after?.parentNode ?? paragraph).insertBefore(cursor, after ?? childOf(paragraph, 'endParaRPr') ?? null);
  // What is put into another's tracked insertion would count as theirs.
  while (isNamed(cursor.parentNode, 'ins', 'moveTo')) {
    const theirs = cursor.parentNode as Element;
    const next = childrenOf(theirs)[childrenOf(theirs).indexOf(cursor) + 1];
    if (next) splitBefore(next);
    putAfter(theirs, cursor);
    if (childrenOf(theirs).length === 0) remove(theirs);
  }
  return cursor;
}

/** Word would put a bound field's old value back on opening, or treat the new one as a prompt. */
function releaseField(paragraph: Element, run: Element | undefined): void {
  for (const node of childrenOf(childOf(closest(run ?? paragraph, 'sdt'), 'sdtPr'), 'dataBinding', 'showingPlcHdr'))
    remove(node);
}

/** A line break in the new text begins a new paragraph like this one. */
export function splice(paragraph: Element, { start, end, text }: Splice, tracker?: Tracker): void {
  for (const offset of [end, start]) cutAt(paragraph, offset);
  let at = 0;
  const pieces = piecesOf(paragraph).map((piece) => {
    at += textOf(piece).length;
    return { piece, end: at };
  });
  const gone = pieces.filter((one) => one.end > start && one.end <= end).map(({ piece }) => isolated(piece));
  const [previous, next] = [pieces.findLast((one) => one.end <= start), pieces.find((one) => one.end > end)];
  const before = gone.at(-1) ?? (previous && isolated(previous.piece));
  const after = before ? undefined : next && isolated(next.piece);
  const model = gone[0] ?? before ?? after;
  releaseField(paragraph, model);
  const cursor = cursorAt(paragraph, before, after);
  const lines = cursor.parentNode === paragraph ? text.split('\n') : [text];
  for (const [index, line] of lines.entries()) {
    const current = cursor.parentNode as Element;
    if (index > 0) {
      splitBefore(cursor);
      // The section, and any change to the paragraph's own end, stay with that end.
      const properties = childOf(current, 'pPr');
      for (const node of [childOf(properties, 'sectPr'), ...childrenOf(childOf(properties, 'rPr'), 'ins', 'del')])
        remove(node);
      tracker?.markEnd(current, 'ins');
    }
    const run = line && (cursor.parentNode?.insertBefore(newRun(paragraph, model, line), cursor) as Element);
    if (run) tracker?.wrap(run, 'ins');
  }
  remove(cursor);
  for (const run of gone) tracker ? tracker.wrap(run, 'del') : remove(run);
}

/** Takes away a paragraph that has lost its text, unless it holds more or its place needs one. */
export function dropIfEmpty(paragraph: Element, tracker?: Tracker): void {
  const holdsMore = [...ANCHORED, ...(tracker ? [] : ['del', 'moveFrom'])];
  if (paragraphText(paragraph) || holdsMore.some((name) => within(paragraph, name).length > 0)) return;
  const siblings = childrenOf(paragraph.parentNode as Element);
  const at = siblings.indexOf(paragraph);
  if (isNamed(siblings[at + 1], 'p') && tracker) tracker.markEnd(paragraph, 'del');
  else if (!tracker && (isNamed(siblings[at + 1], 'p') || isNamed(siblings[at - 1], 'p'))) remove(paragraph);
}

/** A paragraph that looks like `model`, with other text. */
export function paragraphLike(model: Element, text: string, tracker?: Tracker): Element {
  const paragraph = created(model, 'p');
  for (const properties of childrenOf(model, 'pPr', 'endParaRPr')) paragraph.appendChild(copyOf(properties));
  for (const name of ['ins', 'del', 'pPrChange', 'rPrChange', 'sectPr']) within(paragraph, name).forEach(remove);
  const [first] = piecesOf(model);
  if (text) {
    const run = newRun(paragraph, first && runOf(first), text);
    const properties = childOf(paragraph, 'pPr');
    if (properties) putAfter(properties, run);
    else putFirst(paragraph, run);
    tracker?.wrap(run, 'ins');
  }
  tracker?.markEnd(paragraph, 'ins');
  return paragraph;
}
