import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { MAX_SETTINGS_CHARS } from '../../shared/routes/inputs.ts';
import { type Settings, settingsSchema } from '../../shared/settings/index.ts';
import { CourtError, messageOf } from '../errors.ts';

export const SETTINGS_FILE = 'court.yaml';
const FAULTS_SHOWN = 5;

interface Fault {
  path: PropertyKey[];
  cause: string;
}

function faultsOf(issue: z.core.$ZodIssue): Fault[] {
  if (issue.code === 'invalid_key') return [{ path: issue.path, cause: issue.issues[0]?.message ?? issue.message }];
  if (issue.code !== 'unrecognized_keys') return [{ path: issue.path, cause: issue.message }];
  return issue.keys.map((key) => ({
    path: [...issue.path, key],
    cause: /^api_?key$/i.test(key)
      ? 'keys do not belong in this file; name a variable with apiKeyEnv, or type the key on the settings page'
      : 'there is no such setting; check its spelling, letter case and indentation',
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

function refusal(faults: string[]): CourtError {
  return new CourtError('bad_input', faults.join('\n'));
}

/** A heading with nothing under it, such as `officials:` above commented-out lines, counts as absent. */
function dropEmpty(_key: unknown, value: unknown): unknown {
  return value === null ? undefined : value;
}

function validate<Value>(name: string, schema: z.ZodType<Value>, document: Document): z.ZodSafeParseResult<Value> {
  try {
    return schema.safeParse(document.toJS({ reviver: dropEmpty }) ?? {});
  } catch (error) {
    throw refusal([`${name}: ${messageOf(error)}`]);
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
  if (text.length > MAX_SETTINGS_CHARS) throw refusal([`${name} is larger than 256 KB.`]);
  if (text.includes('\0')) throw refusal([`${name} is not UTF-8 text. Save it as UTF-8.`]);
  const lineCounter = new LineCounter();
  const document = parseDocument(plainSpacing(text), {
    lineCounter,
    prettyErrors: false,
    merge: true,
    uniqueKeys: false,
  });
  const at = (offset: number): string => `${name}, line ${lineCounter.linePos(offset).line}`;
  const [syntaxError] = document.errors;
  if (syntaxError) throw refusal([`${at(syntaxError.pos[0])}: ${syntaxError.message}`]);

  const repeated = repeatedKey(document);
  if (repeated !== undefined) throw refusal([`${at(repeated)}: Map keys must be unique`]);

  let parsed = validate(name, schema, document);
  if (parsed.error) {
    for (const issue of parsed.error.issues) unquoteNumber(document, issue);
    parsed = validate(name, schema, document);
  }
  if (parsed.success) return parsed.data;
  throw refusal(
    parsed.error.issues
      .flatMap(faultsOf)
      .slice(0, FAULTS_SHOWN)
      .map(({ path, cause }) => [at(offsetOf(document, path)), path.join('.'), cause].filter(Boolean).join(': ')),
  );
}

export function parseSettings(text: string): Settings {
  return parseYamlFile(SETTINGS_FILE, settingsSchema, text);
}
