import { type ComponentType, type ReactNode, use, useLayoutEffect, useState } from 'react';
import { messages } from '../i18n/index.ts';
import { useCourt } from '../store/hooks.ts';
import { Loading, Problem, QuietContext } from './states.tsx';

const t = messages({
  failed: [
    'This part of the page could not be loaded. Vermilion may have been stopped or upgraded.',
    '这部分页面载入失败，Vermilion 可能已停止或升级。',
    '這部分頁面載入失敗，Vermilion 可能已停止或升級。',
  ],
});

/**
 * A view that is fetched on first use. React's own `lazy` would hold it back until its fallback had shown for 300 ms.
 * One that nearly every visit needs is fetched `ahead`, as soon as the entry script has run.
 */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  when: 'ahead' | 'on use' = 'on use',
): (props: Props) => ReactNode {
  let loaded: ComponentType<Props> | undefined;
  const fetchView = async (): Promise<void> => {
    loaded = (await load()).default;
  };
  // A failure is told on first use, which tries again.
  if (when === 'ahead') setTimeout(() => fetchView().catch(() => {}));
  return function Lazy(props: Props): ReactNode {
    const [{ View, failed }, setState] = useState({ View: loaded, failed: false });
    const quiet = use(QuietContext);
    // An import that has failed can stay broken until the next reload, so none is tried while the server is away.
    const wanted = useCourt((state) => !View && state.connection !== 'offline');
    useLayoutEffect(() => {
      if (!wanted) return;
      fetchView().then(
        () => setState({ View: loaded, failed: false }),
        () => setState({ View: undefined, failed: true }),
      );
    }, [wanted]);
    if (View) return <View {...props} />;
    if (failed) return <Problem error={t('failed')} onRetry={() => location.reload()} />;
    return quiet ? null : <Loading />;
  };
}
