import { Component, createContext, type ReactElement, type ReactNode } from 'react';
import type { Sentence } from '../../shared/facts/index.ts';
import { common, translate } from '../i18n/words.ts';
import { messageOf } from '../store/api.ts';
import type { Resource } from '../store/hooks.ts';
import { Button } from './controls.tsx';
import { Portrait } from './Portrait.tsx';

interface EmptyProps {
  title: string;
  /** Whose portrait stands above the words. */
  official?: string;
  children?: ReactNode;
}

export function Empty({ title, official = 'historian', children }: EmptyProps): ReactElement {
  return (
    <div className="empty">
      <Portrait official={official} size={72} />
      <strong>{title}</strong>
      {children && <div className="muted stack">{children}</div>}
    </div>
  );
}

export function Loading(): ReactElement {
  return (
    <div className="loading" role="status">
      <span className="dots" />
      {common('loading')}
    </div>
  );
}

/** Shows nothing without an error. */
export function Problem({ error, onRetry }: { error?: Sentence | null; onRetry?(): void }): ReactElement | null {
  if (!error) return null;
  return (
    <div className="note tone-bad" role="alert">
      <span>{translate(error)}</span>
      {onRetry && (
        <Button small icon="retry" onClick={onRetry}>
          {common('retry')}
        </Button>
      )}
    </div>
  );
}

/** The error, the wait or the data of a `useApi`. */
export function Loaded<Data>({ from, children }: { from: Resource<Data>; children(data: Data): ReactNode }): ReactNode {
  if (from.error) return <Problem error={from.error} onRetry={from.reload} />;
  return from.data === undefined ? <Loading /> : children(from.data);
}

/** True where a lazy view shows nothing while it loads. */
export const QuietContext = createContext(false);

/** Keeps the failure of one part from the rest of the page. */
export class Boundary extends Component<{ children?: ReactNode; quiet?: boolean }, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError(error: unknown): { error: string } {
    return { error: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.error) return <Problem error={this.state.error} onRetry={() => location.reload()} />;
    return <QuietContext value={this.props.quiet ?? false}>{this.props.children}</QuietContext>;
  }
}
