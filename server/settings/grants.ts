import { fact } from '../../shared/facts/index.ts';
import { isOffice } from '../../shared/officials.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import type { Edit } from './edit.ts';

const ROUTE_IDS = {
  skills: { put: 'grantSkill', delete: 'revokeSkill' },
  mcpServers: { put: 'grantMcpServer', delete: 'revokeMcpServer' },
} as const;
type Kind = keyof typeof ROUTE_IDS;

function editOf(id: string, kind: Kind, names: string[]): Edit {
  return { path: ['officials', id, kind], value: names.length > 0 ? names : undefined };
}

/** Takes a grant from everyone, so that something added later under the same name does not inherit it, or moves it to `renamed`. */
export function revocations({ settings }: Court, kind: Kind, name: string, renamed?: string): Edit[] {
  return Object.entries(settings.current.officials).flatMap(([id, { [kind]: names = [] }]) =>
    names.includes(name)
      ? [
          editOf(
            id,
            kind,
            names.flatMap((other) => (other === name ? (renamed ?? []) : other)),
          ),
        ]
      : [],
  );
}

/** `known` gives the names that can be granted. */
export function routeGrants({ api, settings }: Court, kind: Kind, noun: string, known: () => string[]): void {
  for (const method of ['put', 'delete'] as const) {
    api.handle(ROUTE_IDS[kind][method], ({ params: { id, name } }) => {
      const { officials } = settings.current;
      if (!isOffice(id) && !Object.hasOwn(officials, id)) throw new CourtError('not_found', fact('noOfficial', { id }));
      if (method === 'put' && !known().includes(name))
        throw new CourtError('not_found', fact('noEntry', { noun, name }));
      const granted = officials[id]?.[kind] ?? [];
      if (method === 'put' && granted.includes('*')) return { [kind]: granted };
      const others = (granted.includes('*') ? known() : granted).filter((other) => other !== name);
      const names = method === 'put' ? [...others, name] : others;
      settings.edit([editOf(id, kind, names)]);
      return { [kind]: names };
    });
  }
}
