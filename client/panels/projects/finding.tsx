import { type ReactElement, useEffect } from 'react';
import type { FileEntry } from '../../../shared/projects.ts';
import { useApi } from '../../store/hooks.ts';
import { Icon } from '../../ui/index.ts';
import './finding.css';

const ASK_AGAIN_MS = 100;

interface Found {
  entries: FileEntry[];
  /** The entries answer an earlier query, or none are found yet. */
  stale: boolean;
  /** The whole project has been looked through for this query. */
  done: boolean;
  partial: boolean;
  error: string | undefined;
}

/** Null looks for nothing. */
export function useFileSearch(workspace: string | undefined, q: string | null, limit: number): Found {
  const { data, loading, error, reload } = useApi(
    'findProjectFiles',
    q === null ? null : { query: { workspace, q, limit } },
  );
  const { entries = [], pending = false, partial = false } = (q !== null && data) || {};
  useEffect(() => {
    if (!pending || loading) return;
    const timer = setTimeout(reload, ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [pending, loading, reload]);
  const stale = loading || (pending && entries.length === 0);
  return { entries, stale, done: !loading && !pending && !error, partial, error };
}

/** The folder that holds a path, and its name there. */
export function splitPath(path: string): [folder: string, name: string] {
  const cut = path.lastIndexOf('/');
  return [path.slice(0, Math.max(0, cut)), path.slice(cut + 1)];
}

export function FoundFile({ entry: { path, kind } }: { entry: FileEntry }): ReactElement {
  const [folder, name] = splitPath(path);
  return (
    <>
      <Icon name={kind} />
      <span className="clip">{name}</span> {folder && <small className="clip found-folder">{folder}</small>}
    </>
  );
}
