import { REACH_NOTICE } from '../../../shared/reach.ts';
import { type Resource, useNotice, useVersionedApi } from '../../store/hooks.ts';

/** GETs `path`, and again whenever the server says that its settings or links have changed. */
export function useReach<Data>(path: string): Resource<Data> {
  return useVersionedApi<Data>(path, useNotice<number>(REACH_NOTICE));
}

export const at = (path: string, name: string, verb = ''): string => `${path}/${encodeURIComponent(name)}${verb}`;

/** Undefined for an empty field, which then stays out of court.yaml. */
export function textOf(values: FormData, name: string): string | undefined {
  return (values.get(name) as string | null)?.trim() || undefined;
}

export function linesOf(values: FormData, name: string): string[] {
  return (textOf(values, name) ?? '').split('\n').flatMap((line) => line.trim() || []);
}
