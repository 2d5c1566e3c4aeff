import type { AnswerOf, ArgsThen, RouteId } from '../../../shared/routes/index.ts';
import { ENTRIES_NOTICE } from '../../../shared/setup.ts';
import { type Resource, useApi, useNotice, useVersioned } from '../../store/hooks.ts';

/** GETs a route, and again whenever the server says that its settings or links have changed. */
export function useEntries<Id extends RouteId>(id: Id, ...args: ArgsThen<Id>): Resource<AnswerOf<Id>> {
  return useVersioned(useApi(id, ...args), useNotice<number>(ENTRIES_NOTICE));
}

/** Undefined for an empty field, which then stays out of court.yaml. */
export function textOf(values: FormData, name: string): string | undefined {
  return (values.get(name) as string | null)?.trim() || undefined;
}

export function linesOf(values: FormData, name: string): string[] {
  return (textOf(values, name) ?? '').split('\n').flatMap((line) => line.trim() || []);
}
