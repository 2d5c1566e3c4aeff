import { all, child, elements, val, type XmlElement } from '../xml.ts';
import { counted } from './counting.ts';
import { flag } from './drawings.ts';

type Maybe = XmlElement | undefined;
const MAX_INHERITANCE = 20;

const byAttribute = (list: XmlElement[], name: string): Map<string | undefined, XmlElement> =>
  new Map(list.map((element) => [element.attributes[name], element]));

/** What a Word file's styles make of its paragraphs. Word stores no numbers: it counts them, as this does. */
export class WordStyles {
  private readonly styles: Map<string | undefined, XmlElement>;
  private readonly lists: Map<string | undefined, XmlElement>;
  private readonly patterns: Map<string | undefined, XmlElement>;
  /** Lists of one pattern count on from each other, unless one says where it starts. */
  private readonly counts = new Map<Maybe, number[]>();
  private readonly begun = new Set<string>();

  constructor(styles: Maybe, numbering: Maybe) {
    this.styles = byAttribute(elements(styles, 'style'), 'styleId');
    this.lists = byAttribute(elements(numbering, 'num'), 'numId');
    this.patterns = byAttribute(elements(numbering, 'abstractNum'), 'abstractNumId');
  }

  /** The style and those that it is based on, nearest first. */
  private lineage(id: string | undefined): XmlElement[] {
    const styles: XmlElement[] = [];
    for (let style = this.styles.get(id ?? ''); style && styles.length < MAX_INHERITANCE; ) {
      styles.push(style);
      style = this.styles.get(val(style, 'basedOn') ?? '');
    }
    return styles;
  }

  /** The properties that hold for a run, nearest first. */
  ofRun(run: XmlElement, paragraph: Maybe): XmlElement[] {
    const styles = [...this.lineage(val(run, 'rPr', 'rStyle')), ...this.lineage(val(paragraph, 'pPr', 'pStyle'))];
    return [run, ...styles].flatMap((owner) => child(owner, 'rPr') ?? []);
  }

  private setting(paragraph: XmlElement, ...path: string[]): string | undefined {
    const owners = [paragraph, ...this.lineage(val(paragraph, 'pPr', 'pStyle'))];
    return owners.map((owner) => val(owner, 'pPr', ...path)).find((value) => value !== undefined);
  }

  headingLevel(paragraph: XmlElement): number | undefined {
    const outline = Number(this.setting(paragraph, 'outlineLvl'));
    if (outline >= 0) return outline < 9 ? outline + 1 : undefined;
    const id = val(paragraph, 'pPr', 'pStyle');
    const builtIn = /^(?:heading ?([1-9])|title)$/i.exec(val(this.styles.get(id ?? ''), 'name') ?? id ?? '');
    return builtIn ? Number(builtIn[1] ?? 1) : undefined;
  }

  private patternOf(list: Maybe): Maybe {
    const pattern = this.patterns.get(val(list, 'abstractNumId'));
    const link = val(pattern, 'numStyleLink');
    return (link && [...this.patterns.values()].find((other) => val(other, 'styleLink') === link)) || pattern;
  }

  /** Counts the paragraph, so each is asked for once and in order. */
  nextLabel(paragraph: XmlElement): { level: number; label: string } | undefined {
    const id = this.setting(paragraph, 'numPr', 'numId');
    const list = this.lists.get(id ?? '');
    if (!list) return undefined;
    const pattern = this.patternOf(list);
    const levels = byAttribute([...elements(pattern, 'lvl'), ...all(list, 'lvl')], 'ilvl');
    const style = val(paragraph, 'pPr', 'pStyle');
    const ofStyle = [...levels.values()].find((one) => style && val(one, 'pStyle') === style)?.attributes.ilvl;
    const level = Math.min(Number(this.setting(paragraph, 'numPr', 'ilvl') ?? ofStyle) || 0, 8);
    const own = levels.get(String(level));
    const startOf = (at: number): number => Number(val(levels.get(String(at)), 'start') ?? 0);
    const restart = val(byAttribute(elements(list, 'lvlOverride'), 'ilvl').get(String(level)), 'startOverride');
    const before = this.counts.get(pattern) ?? [];
    const counts = Array.from({ length: level + 1 }, (_, at) => before[at] ?? startOf(at));
    if (restart && !this.begun.has(`${id} ${level}`)) counts[level] = Number(restart);
    else if (before[level] !== undefined) counts[level] = before[level] + 1;
    this.begun.add(`${id} ${level}`);
    this.counts.set(pattern, counts);
    const formatOf = (at: number): string | undefined => all(levels.get(String(at)), 'numFmt')[0]?.attributes.val;
    if (formatOf(level) === 'bullet') return { level, label: '-' };
    const label = (val(own, 'lvlText') ?? '').replace(/%([1-9])/g, (_, place) =>
      counted(counts[place - 1] ?? 1, flag(own, 'isLgl') ? 'decimal' : formatOf(place - 1)),
    );
    return label ? { level, label } : undefined;
  }
}
