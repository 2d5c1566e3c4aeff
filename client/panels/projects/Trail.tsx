import { type ReactElement, type ReactNode, useLayoutEffect, useRef } from 'react';
import { t } from './words.ts';
import './trail.css';

interface TrailProps {
  /** From the top down. */
  steps: { path: string; name: string }[];
  onChoose(path: string): void;
  children?: ReactNode;
}

/** The folders above the one that is shown. A long trail keeps its end in view. */
export function Trail({ steps, onChoose, children }: TrailProps): ReactElement {
  const list = useRef<HTMLElement>(null);
  const last = steps.at(-1)?.path;
  useLayoutEffect(() => {
    if (last !== undefined) list.current?.scrollTo(list.current.scrollWidth, 0);
  }, [last]);
  return (
    <div className="trail">
      <nav ref={list} aria-label={t('location')}>
        {steps.map(({ path, name }) => (
          <button key={path} type="button" aria-current={path === last || undefined} onClick={() => onChoose(path)}>
            {name}
          </button>
        ))}
      </nav>
      {children}
    </div>
  );
}
