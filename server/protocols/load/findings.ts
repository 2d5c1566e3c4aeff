import { fact, inEnglish, lines, type Sentence } from '../../../shared/facts/index.ts';
import type { Finding } from '../../../shared/protocol/wire.ts';

export type Path = readonly PropertyKey[];
export type Spot = Pick<Finding, 'file' | 'line'>;

/** Stops the loading of a protocol. */
export class Unreadable extends Error {
  constructor(readonly findings: Finding[]) {
    super(inEnglish(lines(...findings.map(describeFinding))));
  }
}

export function unreadable(spot: Spot, cause: Sentence): Unreadable {
  return new Unreadable([{ severity: 'error', ...spot, cause }]);
}

/** In the form that editors and terminals turn into a link. */
export function describeFinding({ file, line, severity, cause }: Finding): Sentence {
  return fact('finding', { place: line === undefined ? file : `${file}:${line}`, severity, cause });
}

/** These causes name what was asked for, which is no file to point at. */
const NOT_FOUND = ['protocolUnknown', 'protocolOutside'];

/** As part of a sentence. */
export function tellFinding({ file, line, cause }: Finding): Sentence {
  if (line !== undefined) return fact('onLine', { path: file, line, cause });
  return typeof cause === 'object' && NOT_FOUND.includes(cause.code) ? cause : fact('inFile', { path: file, cause });
}
