import { type ReactElement, useDeferredValue, useMemo } from 'react';
import type { Memorial } from '../../../shared/memorial.ts';
import { Empty } from '../../ui/index.ts';
import { FlowChart } from './FlowChart.tsx';
import { layOut } from './layout.ts';
import { StepDetails } from './StepDetails.tsx';
import { t } from './words.ts';
import './tree.css';

export default function TreeView({ memorial: present, chosen }: { memorial: Memorial; chosen?: string }): ReactElement {
  const memorial = useDeferredValue(present);
  const tree = useMemo(() => layOut(memorial), [memorial]);
  const node = tree.nodes.find(({ id }) => id === chosen);
  return (
    <>
      <FlowChart memorial={memorial} tree={tree} chosen={node} />
      <section className="step-details frame paper" aria-label={t('details')}>
        {node ? (
          <StepDetails key={node.id} memorial={memorial} node={node} />
        ) : (
          <Empty title={t('choose')} official="censor">
            {t('chooseHint')}
          </Empty>
        )}
      </section>
    </>
  );
}
