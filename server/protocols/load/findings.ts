import type { Finding } from '../../../shared/protocol/wire.ts';

export type Path = readonly PropertyKey[];
export type Spot = Pick<Finding, 'file' | 'line'>;

/** Stops the loading of a protocol. */
export class Unreadable extends Error {
  readonly findings: Finding[];

  constructor(findings: Finding[]) {
    super(findings.map(describeFinding).join('\n'));
    this.findings = findings;
  }
}

export function unreadable(spot: Spot, cause: string): Unreadable {
  return new Unreadable([{ severity: 'error', ...spot, cause }]);
}

/** In the form that editors and terminals turn into a link. */
export function describeFinding({ file, line, severity, cause }: Finding): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${severity}: ${cause}`;
}
