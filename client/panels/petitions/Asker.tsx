import type { ReactElement, ReactNode } from 'react';
import { projectName } from '../../../shared/projects.ts';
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
  const edict = useCourt((state) => state.memorials[edictId]?.edict);
  return (
    <div className="petition-asker">
      <Portrait official={official} figure={`${edictId}/${assignment}`} size={48} />
      <div className="grow">
        <h3 id={`request-${petition.id}`}>{title}</h3>
        <a className="clip" href={href('memorials', edictId)} onClick={putOff}>
          {edict && `${projectName(edict.workspace)} · ${oneLine(edict.text)}`}
        </a>
      </div>
      {children}
    </div>
  );
}
