import type { z } from 'zod';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import type { Finding } from '../../../shared/protocol/wire.ts';
import { isRecord } from '../../../shared/values.ts';
import { faultOf } from '../../errors.ts';
import { type Path, type Spot, Unreadable, unreadable } from './findings.ts';
import { fileSchema, hatFileSchema, MAX_HATS, type ProtocolFile } from './schema.ts';
import { tidy } from './tidy.ts';
import { keyShape, parseYaml, type YamlFile } from './yaml.ts';

/** Finding a line takes time, so only this many are reported. */
const MAX_UNKNOWN_KEYS = 50;

/** One file of a stack. */
export interface Layer {
  file: string;
  content: ProtocolFile;
  warnings: Finding[];
  spot(path: Path): Spot;
}

const HAT_KEYS = new Set(['triggers', 'triggersall', 'publishes', 'instructions']);

function looksLikeHat(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).some((key) => HAT_KEYS.has(keyShape(key)));
}

function validate<Content>(schema: z.ZodType<Content>, yaml: YamlFile): [Content, Finding[]] {
  if (!isRecord(yaml.value)) throw unreadable(yaml.spot([]), fact('expectedProtocol'));
  const findings: Finding[] = [];
  const report = (severity: Finding['severity'], path: Path, cause: Sentence, ignored?: true): void => {
    if (findings.length < 2 * MAX_UNKNOWN_KEYS)
      findings.push({ severity, ...yaml.spot(path), cause: fact('inFile', { path: path.join('.'), cause }), ignored });
  };
  const unknown: Path[] = [];
  const tidied = tidy(schema, yaml.value, [], {
    repeatedKey: (path) => report('error', path, fact('keySpeltTwice')),
    unknownKey: (path) => unknown.push(path),
  });
  for (const path of unknown.slice(0, MAX_UNKNOWN_KEYS)) {
    // A key that holds anchors for later use is meant to be unknown.
    if (/^(x-|[._])/.test(String(path.at(-1))) || yaml.holdsAnchor(path)) continue;
    const value = valueAt(yaml.value, path);
    if (looksLikeHat(value) || (isRecord(value) && Object.values(value).some(looksLikeHat))) {
      report('error', path, fact('hatMisplaced'));
    } else report('warning', path, fact('keyIgnored'), true);
  }
  const parsed = schema.safeParse(tidied);
  for (const issue of parsed.error?.issues ?? []) report('error', issue.path, faultOf(issue));
  if (!parsed.success || findings.some(({ severity }) => severity === 'error')) throw new Unreadable(findings);
  if (Object.keys(parsed.data as object).length === 0) {
    throw unreadable(yaml.spot([]), fact('notAProtocol'));
  }
  return [parsed.data, findings];
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (isRecord(value) ? value[String(key)] : undefined), root);
}

/** The flat keys of Ralph's first format win over the nested ones of their own file, not over those of a later file. */
function nestFlatKeys(content: ProtocolFile): ProtocolFile {
  const { agent, prompt_file, completion_promise, max_iterations, max_runtime, max_cost, ...rest } = content;
  const flat = {
    prompt_file,
    completion_promise,
    max_iterations,
    max_runtime_seconds: max_runtime,
    max_cost_usd: max_cost,
  };
  const given = Object.fromEntries(Object.entries(flat).filter(([, value]) => value !== undefined));
  return { ...rest, event_loop: { ...rest.event_loop, ...given }, ...(agent && { cli: { backend: agent } }) };
}

export function parseLayer(file: string, text: string): Layer {
  const yaml = parseYaml(file, text);
  const [content, warnings] = validate(fileSchema, yaml);
  const ids = Object.keys(content.hats ?? {});
  if (ids.length > MAX_HATS) throw unreadable(yaml.spot(['hats']), fact('tooManyHats', { n: MAX_HATS }));
  return { file, content: nestFlatKeys(content), warnings, spot: yaml.spot };
}

/** A file that holds one hat, as the layer that it amounts to. */
export function parseImport(file: string, text: string, id: string): Layer {
  const yaml = parseYaml(file, text);
  const [hat, warnings] = validate(hatFileSchema, yaml);
  if (hat.import) throw unreadable(yaml.spot(['import']), fact('importNested'));
  return { file, content: { hats: { [id]: hat } }, warnings, spot: (path) => yaml.spot(path.slice(2)) };
}
