import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useStore } from 'zustand';
import type { CourtEvent } from '../../shared/events/index.ts';
import { type AnswerOf, type ArgsThen, type RouteId, requestOf } from '../../shared/routes/index.ts';
import { messageOf, RequestError, request } from './api.ts';
import { type CourtState, courtStore } from './court.ts';
import { onCourtEvent } from './feed.ts';
import { spendPress } from './presses.ts';

const STALE_MS = 100;

/** The selector must return something already in the store, or a primitive. */
export function useCourt<Slice>(selector: (state: CourtState) => Slice): Slice {
  return useStore(courtStore, selector);
}

export function useNotice<Value>(topic: string): Value | undefined {
  return useCourt((state) => state.notices[topic] as Value | undefined);
}

export function useCourtEvents(listener: (event: CourtEvent) => void): void {
  const hear = useEffectEvent(listener);
  useEffect(() => onCourtEvent((event) => hear(event)), []);
}

export interface Resource<Data> {
  /** The latest answer. It stays while the next one loads. */
  data: Data | undefined;
  error: string | undefined;
  /** The error is that there is no such thing. */
  missing: boolean;
  loading: boolean;
  reload(): void;
}

/** Asks a route that changes nothing, and again when its arguments change, after a reconnection, or on an event that `isStale` picks. Null waits. */
export function useApi<Id extends RouteId>(
  id: Id,
  ...[args, isStale, staleMs = STALE_MS]: ArgsThen<Id, [(event: CourtEvent) => boolean, number], null>
): Resource<AnswerOf<Id>> {
  const asked = args === null ? null : JSON.stringify(requestOf(id, args));
  const [answer, setAnswer] = useState<{ key?: string; data?: AnswerOf<Id>; failure?: RequestError }>({});
  const [round, setRound] = useState(0);
  const online = useCourt((state) => state.connection === 'online');
  const key = `${round} ${asked}`;
  const reload = useCallback(() => setRound((count) => count + 1), []);
  const [stale, setStale] = useState(false);
  const loading = asked !== null && answer.key !== key;
  useCourtEvents((event) => isStale?.(event) && setStale(true));
  // A run of events waits for the request under way. Cutting each one off would never show an answer.
  useEffect(() => {
    if (!stale || loading) return;
    const timer = setTimeout(() => {
      setStale(false);
      reload();
    }, staleMs);
    return () => clearTimeout(timer);
  }, [stale, loading, reload, staleMs]);
  useEffect(() => {
    if (asked === null || !online) return;
    const abort = new AbortController();
    request(JSON.parse(asked), abort.signal)
      .then((response) => response.json())
      .then(
        (data) => abort.signal.aborted || setAnswer({ key, data }),
        (failure) => abort.signal.aborted || setAnswer({ key, failure }),
      );
    return () => abort.abort();
  }, [asked, key, online]);
  const { data, failure } = answer;
  return { data, error: failure?.message, missing: failure?.code === 'not_found', loading, reload };
}

/** Asks for `resource` again whenever `version` changes. */
export function useVersioned<Data>(resource: Resource<Data>, version: unknown): Resource<Data> {
  const loaded = useRef(version);
  const { reload, loading } = resource;
  // Waiting for the answer under way keeps a long import from cancelling every request.
  useEffect(() => {
    if (loading || loaded.current === version) return;
    loaded.current = version;
    reload();
  }, [version, loading, reload]);
  return resource;
}

export interface Action {
  /** Never throws: resolves to whether `work` succeeded, and keeps its failure in `error`. */
  run(work: () => Promise<unknown>): Promise<boolean>;
  busy: boolean;
  error: string | undefined;
}

export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error?: string; unreachable?: boolean }>({ busy: false });
  const online = useCourt((court) => court.connection === 'online');
  useEffect(() => {
    if (online) setState((last) => (last.unreachable ? { busy: false } : last));
  }, [online]);
  const run = useCallback(async (work: () => Promise<unknown>) => {
    spendPress();
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
      return true;
    } catch (error) {
      setState({
        busy: false,
        error: messageOf(error),
        unreachable: error instanceof RequestError && error.code === 'unreachable',
      });
      return false;
    }
  }, []);
  return { run, busy: state.busy, error: state.error };
}

/** `value`, once it has stopped changing. */
export function useSettled<Value>(value: Value, ms = 200): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}
