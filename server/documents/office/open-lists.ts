import { elements, type XmlElement } from '../xml.ts';
import { counted } from './counting.ts';

const FORMATS = new Map([
  ['a', 'lowerLetter'],
  ['A', 'upperLetter'],
  ['i', 'lowerRoman'],
  ['I', 'upperRoman'],
  ['一', 'chineseCounting'],
  ['壹', 'chineseLegalSimplified'],
  ['甲', 'ideographTraditional'],
  ['①', 'decimalEnclosedCircle'],
  ['', 'none'],
]);

/** Counts the items of one OpenDocument list, or the headings of a document. */
export class OpenList {
  private readonly counts: number[] = [];

  constructor(private readonly style: XmlElement | undefined) {}

  nextLabel(depth: number, start?: string): string {
    const levelAt = (at: number): XmlElement['attributes'] =>
      elements(this.style).find(({ attributes }) => Number(attributes.level) === at + 1)?.attributes ?? {};
    const first = (at: number): number => Number(levelAt(at)['start-value'] ?? 1);
    this.counts.length = depth + 1;
    // A level that was skipped counts as begun.
    for (let at = 0; at < depth; at += 1) this.counts[at] ??= first(at);
    this.counts[depth] = start ? Number(start) : (this.counts[depth] ?? first(depth) - 1) + 1;
    const {
      'num-format': format,
      'num-prefix': prefix = '',
      'num-suffix': suffix = '',
      'display-levels': shown = 1,
    } = levelAt(depth);
    if (format === undefined) return '-';
    const numbers = Array.from(this.counts, (count, at) =>
      counted(count, FORMATS.get(levelAt(at)['num-format']?.slice(0, 1) ?? '1')),
    );
    return prefix + numbers.slice(-Number(shown)).filter(Boolean).join('.') + suffix;
  }
}
