import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseAllDocuments,
  type YAMLError,
} from 'yaml';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { messageOf } from '../../errors.ts';
import { type Path, type Spot, unreadable } from './findings.ts';

export const MAX_FILE_BYTES = 512 * 1024;
const MAX_EXPANDED_CHARS = 4 * MAX_FILE_BYTES;
const MAX_ALIASES = 1000;
const MAX_DEPTH = 32;
/** What a node costs beside its text, so that many small ones count too. */
const NODE_WEIGHT = 8;

export interface YamlFile {
  value: unknown;
  /** Where the entry at `path` begins or, if it is missing, the nearest entry around it. */
  spot(path: Path): Spot;
  holdsAnchor(path: Path): boolean;
}

/** `default-publishes`, `defaultPublishes` and `Default_Publishes` are one key. */
export function keyShape(key: PropertyKey): string {
  return String(key).toLowerCase().replace(/[-_ ]/g, '');
}

/** Refuses repeated keys, deep nesting and aliases that multiply, in one pass and before anything is expanded. */
function vet(root: unknown, fault: (node: Node, cause: Sentence) => Error): void {
  const anchors = new Map<string, number>();
  let aliases = 0;

  function weigh(node: unknown, depth: number): number {
    if (!isNode(node)) return 0;
    if (depth > MAX_DEPTH) throw fault(node, fact('yamlTooDeep', { n: MAX_DEPTH }));
    if (isAlias(node)) {
      if (++aliases > MAX_ALIASES) throw fault(node, fact('tooManyAliases', { n: MAX_ALIASES }));
      const weight = anchors.get(node.source);
      if (weight !== undefined) return weight;
      throw fault(node, fact('aliasUnanchored', { name: node.source }));
    }
    if (node.anchor) anchors.delete(node.anchor);
    let weight = NODE_WEIGHT;
    if (isScalar(node)) weight += String(node.value).length;
    else if (isSeq(node)) for (const item of node.items) weight += weigh(item, depth + 1);
    else if (isMap(node)) {
      const keys = new Set<unknown>();
      for (const { key, value } of node.items) {
        if (!isScalar(key)) throw fault(isNode(key) ? key : node, fact('keyNotPlain'));
        if (keys.has(key.value)) throw fault(key, fact('keyTwice', { name: String(key.value) }));
        keys.add(key.value);
        weight += weigh(key, depth + 1) + weigh(value, depth + 1);
      }
    }
    if (weight > MAX_EXPANDED_CHARS) throw fault(node, fact('aliasesTooLarge'));
    if (node.anchor) anchors.set(node.anchor, weight);
    return weight;
  }
  weigh(root, 0);
}

function hasAnchor(node: unknown): boolean {
  if (isPair(node)) return hasAnchor(node.value);
  return isNode(node) && (node.anchor !== undefined || (isCollection(node) && node.items.some(hasAnchor)));
}

function offsetWithin(root: unknown, path: Path): number {
  let node = root;
  let offset = isNode(root) ? (root.range?.[0] ?? 0) : 0;
  for (const step of path) {
    const entries = isMap(node) ? node.items : [];
    const entry =
      entries.find(({ key }) => String(key) === step) ??
      entries.find(({ key }) => keyShape(String(key)) === keyShape(step));
    const head = isSeq(node) ? node.items[Number(step)] : entry?.key;
    if (!isNode(head)) break;
    offset = head.range?.[0] ?? offset;
    node = entry ? entry.value : head;
  }
  return offset;
}

/** The parser's words, unless the line shows a cause that is easier to act on. */
function causeOf({ code, message }: YAMLError, line: string): Sentence {
  if (code === 'RESOURCE_EXHAUSTION') return fact('yamlTooDeep', { n: MAX_DEPTH });
  if (line.startsWith('```')) return fact('codeFence');
  if (/[\u00a0\u3000\uff1a]/.test(line)) return fact('wideCharacter', { text: message });
  return fact(code === 'BAD_ALIAS' ? 'wildcardUnquoted' : 'badYaml', { text: message });
}

export function tooLarge(file: string): Error {
  return unreadable({ file }, fact('yamlTooLarge', { n: MAX_FILE_BYTES / 1024 }));
}

/** Throws `Unreadable`. */
export function parseYaml(file: string, text: string): YamlFile {
  if (Buffer.byteLength(text) > MAX_FILE_BYTES) throw tooLarge(file);
  if (text.includes('\0')) throw unreadable({ file }, fact('yamlNotUtf8'));
  const lineCounter = new LineCounter();
  const at = (offset = 0): Spot => ({ file, line: lineCounter.linePos(offset).line });
  // The library's own test for repeated keys takes quadratic time.
  const options = { lineCounter, prettyErrors: false, merge: true, uniqueKeys: false, logLevel: 'silent' } as const;
  const plain = text.replace(/\r\n?/g, '\n');
  const documents = parseAllDocuments(plain, options);
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) {
    const spot = at(error.pos[0]);
    throw unreadable(spot, causeOf(error, plain.split('\n', spot.line).at(-1) ?? ''));
  }
  const [document, second] = documents.filter(({ contents }) => !isScalar(contents) || contents.value !== null);
  if (!document) throw unreadable({ file }, fact('expectedSomething'));
  if (second) throw unreadable(at(second.range[0]), fact('secondDocument'));
  vet(document.contents, (node, cause) => unreadable(at(node.range?.[0]), cause));
  try {
    return {
      value: document.toJS({ maxAliasCount: -1 }),
      spot: (path) => at(offsetWithin(document.contents, path)),
      holdsAnchor: (path) => hasAnchor(document.getIn(path, true)),
    };
  } catch (cause) {
    throw unreadable({ file }, fact('badYaml', { text: messageOf(cause) }));
  }
}
