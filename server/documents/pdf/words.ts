import { type Span, spansText } from '../markup.ts';
import type { Piece } from './layout.ts';

/** Ligatures, and the radicals that some fonts give for the characters that look like them. */
const LOOKALIKES = /[\ufb00-\ufb06\u2e80-\u2fd5]/g;
/** Where the fonts Symbol and Wingdings have their bullets. */
const BULLETS = /^[\uf0b7\uf0a7]$/;
/** Raised and lowered type is less than this share of the line's height. */
const SMALL_TYPE = 0.8;

const height = ({ top, bottom }: Piece): number => bottom - top;
const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

function lettersOf(codes: number[]): string {
  const text = String.fromCodePoint(...codes);
  if (codes.every((code) => code < 0x2e80)) return text;
  return text.replace(LOOKALIKES, (letter) => letter.normalize('NFKC')).replace(BULLETS, '•');
}

function crosses(rule: Piece, text: Piece): boolean {
  const depth = ((rule.top + rule.bottom) / 2 - text.top) / height(text);
  return depth > 0.35 && depth < 0.7 && rule.left < text.right && text.left < rule.right;
}

/**
 * A PDF does not say that type is struck out or raised: it only draws it so. Looking at each letter is slow, so it is
 * done for a word that a line crosses, or that has small digits, which would otherwise run together into another number.
 */
export function wordOf(codes: number[], letterAt: (offset: number) => Piece, rules: Piece[]): Piece {
  const first = letterAt(0);
  const last = letterAt(codes.length - 1);
  const { top, bottom } = height(last) > height(first) ? last : first;
  const left = Math.min(first.left, last.left);
  const right = Math.max(first.right, last.right);
  const word = { text: lettersOf(codes), left, right, top, bottom };
  const strokes = rules.filter((rule) => crosses(rule, word));
  const hasSmallDigit = codes.some(
    (code, offset) => isDigit(code) && height(letterAt(offset)) < SMALL_TYPE * height(word),
  );
  if (strokes.length === 0 && !hasSmallDigit) return word;
  const spans = codes.map((code, offset): Span => {
    const letter = letterAt(offset);
    const middle = (letter.left + letter.right) / 2;
    const isSmall = height(letter) < SMALL_TYPE * height(word) && code >= 0x30 && code < 0x7b;
    const rise = (word.bottom - letter.bottom) / height(word);
    const script = isSmall && rise > 0.2 ? '^' : isSmall && rise < 0 ? '_' : undefined;
    return {
      text: lettersOf([code]),
      script,
      struck: strokes.some((rule) => rule.left < middle && middle < rule.right),
    };
  });
  return { ...word, text: spansText(spans) };
}
