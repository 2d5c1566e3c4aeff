import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { fact, lines, type Sentence } from '../../shared/facts/index.ts';
import { MAX_SETTINGS_CHARS } from '../../shared/routes/inputs.ts';
import { type Settings, settingsSchema } from '../../shared/settings/index.ts';
import { CourtError, faultOf, messageOf } from '../errors.ts';

export const SETTINGS_FILE = 'court.yaml';
const FAULTS_SHOWN = 5;

interface Fault {
  path: PropertyKey[];
  cause: Sentence;
}

function faultsOf(issue: z.core.$ZodIssue): Fault[] {
  if (issue.code === 'invalid_key') return [{ path: issue.path, cause: faultOf(issue.issues[0] ?? issue) }];
  if (issue.code !== 'unrecognized_keys') return [{ path: issue.path, cause: faultOf(issue) }];
  return issue.keys.map((key) => ({
    path: [...issue.path, key],
    cause: fact(/^api_?key$/i.test(key) ? 'settingIsKey' : 'settingUnknown'),
  }));
}

/** Where the entry at `path` begins or, if it is missing, the nearest entry around it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

/** Where a key occurs for the second time in its map. The parser's own check takes quadratic time. */
function repeatedKey(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) offset ??= key.range?.[0];
        seen.add(key.value);
      }
    },
  });
  return offset;
}

const within = (path: string, cause: Sentence): Sentence => (path ? fact('inFile', { path, cause }) : cause);

function refusal(...faults: Sentence[]): CourtError {
  return new CourtError('bad_input', lines(...faults));
}

/** A heading with nothing under it, such as `officials:` above commented-out lines, counts as absent. */
function dropEmpty(_key: unknown, value: unknown): unknown {
  return value === null ? undefined : value;
}

function validate<Value>(name: string, schema: z.ZodType<Value>, document: Document): z.ZodSafeParseResult<Value> {
  try {
    return schema.safeParse(document.toJS({ reviver: dropEmpty }) ?? {});
  } catch (error) {
    throw refusal(within(name, fact('badYaml', { text: messageOf(error) })));
  }
}

function unquoteNumber(document: Document, issue: z.core.$ZodIssue): void {
  if (issue.code !== 'invalid_type' || issue.expected !== 'number') return;
  const typed = document.getIn(issue.path);
  if (typeof typed === 'string' && /^\d+(\.\d+)?$/.test(typed)) document.setIn(issue.path, Number(typed));
}

/** One kind of line ending, and ordinary spaces where text copied from a web page has no-break ones. */
export function plainSpacing(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/(?<=^|[:-])[ \u00a0]+/gm, (spaces) => ' '.repeat(spaces.length));
}

/** Throws `bad_input` with the line and cause of each fault. Messages never quote the file, which may hold a key. */
export function parseYamlFile<Value>(name: string, schema: z.ZodType<Value>, text: string): Value {
  if (text.length > MAX_SETTINGS_CHARS)
    throw refusal(within(name, fact('yamlTooLarge', { n: MAX_SETTINGS_CHARS / 1024 })));
  if (text.includes('\0')) throw refusal(within(name, fact('yamlNotUtf8')));
  const lineCounter = new LineCounter();
  const document = parseDocument(plainSpacing(text), {
    lineCounter,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
  });
  const at = (offset: number, cause: Sentence): Sentence =>
    fact('onLine', { path: name, line: lineCounter.linePos(offset).line, cause });
  const [syntaxError] = document.errors;
  if (syntaxError) throw refusal(at(syntaxError.pos[0], fact('badYaml', { text: syntaxError.message })));

  const repeated = repeatedKey(document);
  if (repeated !== undefined) throw refusal(at(repeated, fact('yamlKeysUnique')));

  let parsed = validate(name, schema, document);
  if (parsed.error) {
    for (const issue of parsed.error.issues) unquoteNumber(document, issue);
    parsed = validate(name, schema, document);
  }
  if (parsed.success) return parsed.data;
  throw refusal(
    ...parsed.error.issues
      .flatMap(faultsOf)
      .slice(0, FAULTS_SHOWN)
      .map(({ path, cause }) => at(offsetOf(document, path), within(path.join('.'), cause))),
  );
}

export function parseSettings(text: string): Settings {
  return parseYamlFile(SETTINGS_FILE, settingsSchema, text);
}
