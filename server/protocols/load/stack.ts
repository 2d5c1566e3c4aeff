import { fact } from '../../../shared/facts/index.ts';
import { type Path, type Spot, unreadable } from './findings.ts';
import { type Layer, parseImport, parseLayer, valueAt } from './layer.ts';
import type { HatFile, ProtocolFile } from './schema.ts';
import { locate, type Reach, readProtocolFile } from './shelf.ts';
import { MAX_FILE_BYTES } from './yaml.ts';

const MAX_FILES = 128;
const MAX_STACK_CHARS = 2 * MAX_FILE_BYTES;

/** A file of the stack; with `text`, one that is being edited. */
export interface Source {
  file: string;
  text?: string;
}

/** The layers of the sources, lowest first. A file that two others extend is laid down once. */
export function layersOf(reach: Reach, sources: Source[]): Layer[] {
  const layers: Layer[] = [];
  let filesRead = 0;
  let charsRead = 0;

  function read(file: string): string {
    const text = readProtocolFile(file);
    charsRead += text.length;
    if (++filesRead <= MAX_FILES && charsRead <= MAX_STACK_CHARS) return text;
    throw unreadable({ file }, fact('stackTooLarge', { n: MAX_FILES }));
  }

  function lay({ file, text }: Source, above: string[]): void {
    const layer = parseLayer(file, text ?? read(file));
    for (const [index, mention] of [layer.content.extends ?? []].flat().entries()) {
      const spot = layer.spot(['extends', index]);
      const base = locate(reach, mention, spot, file);
      if (base === file || above.includes(base)) throw unreadable(spot, fact('extendsInCircle', { name: mention }));
      if (!layers.some((laid) => laid.file === base)) lay({ file: base }, [...above, file]);
    }
    for (const [id, hat] of Object.entries(layer.content.hats ?? {})) {
      if (hat === null && !layers.some(({ content }) => content.hats?.[id])) {
        const cause = fact('hatEmpty', { id });
        layer.warnings.push({ severity: 'warning', ...layer.spot(['hats', id]), cause, ignored: true });
      }
      if (!hat?.import) continue;
      const base = locate(reach, hat.import, layer.spot(['hats', id, 'import']), file);
      layers.push(parseImport(base, read(base), id));
    }
    layers.push(layer);
  }

  for (const source of sources) lay(source, []);
  return layers;
}

function mergeEntries<Entry extends object>(records: (Record<string, Entry | null> | undefined)[]): Map<string, Entry> {
  const merged = new Map<string, Entry>();
  for (const [id, entry] of records.flatMap((record) => Object.entries(record ?? {}))) {
    if (entry === null) merged.delete(id);
    else merged.set(id, { ...merged.get(id), ...entry });
  }
  return merged;
}

type Section = 'event_loop' | 'core' | 'cli' | 'memories' | 'tasks' | 'RObot';

export interface Stack {
  section<Key extends Section>(key: Key): NonNullable<ProtocolFile[Key]>;
  hats: Map<string, HatFile>;
  events: Map<string, NonNullable<ProtocolFile['events']>[string]>;
  /** Where the entry was last given or, failing that, the nearest entry around it. */
  spot(path: Path): Spot;
}

/** Sections, hats and events merge key by key. A later value replaces an earlier one whole, lists included. */
export function stack(layers: Layer[]): Stack {
  const contents = layers.map(({ content }) => content);
  function spot(path: Path): Spot {
    for (let depth = path.length; depth > 0; depth--) {
      const layer = layers.findLast(({ content }) => valueAt(content, path.slice(0, depth)) !== undefined);
      if (layer) return layer.spot(path);
    }
    return (layers.at(-1) as Layer).spot(path);
  }
  return {
    section: (key) => Object.assign({}, ...contents.map((content) => content[key])),
    hats: mergeEntries(contents.map(({ hats }) => hats)),
    events: mergeEntries(contents.map(({ events }) => events)),
    spot,
  };
}
