import { type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import { messages } from '../i18n/index.ts';
import { messageOf } from '../store/api.ts';
import { Problem } from '../ui/index.ts';

const t = messages({ opening: ['Opening the gates…', '宫门开启中…', '宮門開啟中…'] });

/** `children` lie over the palace. */
export function Scene({ children }: { children?: ReactNode }): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const [error, setError] = useState<string>();
  useEffect(() => {
    const mounted = Promise.all([import('../scene/index.ts'), import('./ways.ts')])
      .then(([{ mountScene }, { waysHere }]) => container.current && mountScene(container.current, waysHere()))
      .catch((failure) => setError(messageOf(failure)));
    return () => void mounted.then((unmount) => unmount?.());
  }, []);
  return (
    <>
      <div className="scene-wait">
        {error ? (
          <Problem error={error} onRetry={() => location.reload()} />
        ) : (
          <span aria-hidden="true">{t('opening')}</span>
        )}
      </div>
      {!error && (
        <div ref={container} className="scene">
          {children}
        </div>
      )}
    </>
  );
}
