import { parse } from 'node:path';
import type { Checked } from '../../../shared/protocol/wire.ts';
import { checkProtocol } from './check.ts';
import { Unreadable } from './findings.ts';
import { resolveProtocol } from './resolve.ts';
import { locate, type Reach } from './shelf.ts';
import { layersOf, type Source, stack } from './stack.ts';

export interface Setting extends Reach {
  /** The ids that a hat's `official` may name. */
  officials: readonly string[];
}

/** Reads, stacks and checks protocols, given by name, by path or as text. Later ones lie on top. */
export function loadProtocol(setting: Setting, wanted: readonly (string | Source)[]): Checked {
  try {
    const sources = wanted.map((each) =>
      typeof each === 'string' ? { file: locate(setting, each, { file: each }) } : each,
    );
    const layers = layersOf(setting, sources);
    const names = sources.map(
      ({ file }) => layers.findLast((layer) => layer.file === file)?.content.name ?? parse(file).name,
    );
    const description = layers.findLast(({ content }) => content.description)?.content.description ?? '';
    const stacked = stack(layers);
    const protocol = resolveProtocol(stacked, names.join(' + '), description.trim());
    const findings = [
      ...layers.flatMap(({ warnings }) => warnings),
      ...checkProtocol(protocol, stacked, setting.officials),
    ];
    return findings.some(({ severity }) => severity === 'error') ? { findings } : { protocol, findings };
  } catch (error) {
    if (error instanceof Unreadable) return { findings: error.findings };
    throw error;
  }
}
