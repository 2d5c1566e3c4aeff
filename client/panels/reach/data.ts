import { useEffect, useRef } from 'react';
import { REACH_NOTICE } from '../../../shared/reach.ts';
import { type Resource, useApi, useNotice } from '../../store/hooks.ts';

/** GETs `path`, and again whenever the server says that its settings or links have changed. */
export function useReach<Data>(path: string): Resource<Data> {
  const resource = useApi<Data>(path);
  const revision = useNotice<number>(REACH_NOTICE);
  const seen = useRef(revision);
  const { reload } = resource;
  useEffect(() => {
    if (seen.current !== revision) reload();
    seen.current = revision;
  }, [revision, reload]);
  return resource;
}

export const at = (path: string, name: string, verb = ''): string => `${path}/${encodeURIComponent(name)}${verb}`;

/** Undefined for an empty field, which then stays out of court.yaml. */
export function textOf(values: FormData, name: string): string | undefined {
  return (values.get(name) as string | null)?.trim() || undefined;
}

export function linesOf(values: FormData, name: string): string[] {
  return (textOf(values, name) ?? '').split('\n').flatMap((line) => line.trim() || []);
}
