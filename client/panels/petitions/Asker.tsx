import type { ReactElement, ReactNode } from 'react';
import { oneLine } from '../../../shared/summary.ts';
import { useCourt } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { Portrait } from '../../ui/index.ts';
import { type Petition, putOff } from './desk.ts';

/** Who asks, and for which edict. */
export function Asker({
  petition,
  title,
  children,
}: {
  petition: Petition;
  title: string;
  children?: ReactNode;
}): ReactElement {
  const { edictId, assignment, official } = petition;
  const edict = useCourt((state) => state.memorials[edictId]?.edict.text ?? '');
  return (
    <div className="petition-asker">
      <Portrait official={official} figure={`${edictId}/${assignment}`} size={48} />
      <div className="grow">
        <h3 id="petition-request">{title}</h3>
        <a className="clip" href={href('memorials', edictId)} onClick={putOff}>
          {oneLine(edict)}
        </a>
      </div>
      {children}
    </div>
  );
}
