import { type ReactElement, type ReactNode, useState } from 'react';
import { faultOf, type Memorial } from '../../../shared/memorial.ts';
import { Button, Icon, Portrait } from '../../ui/index.ts';
import { Decision, RemarkLine } from './Remarks.tsx';
import { isRemark, type Line } from './rounds.ts';
import { t } from './words.ts';

const SHOWN_AT_FIRST = 60;
const FACES_SHOWN = 5;

interface LinesProps {
  memorial: Memorial;
  lines: Line[];
}

export function Lines({ memorial: { id, assignments }, lines }: LinesProps): ReactElement {
  const [whole, setWhole] = useState(false);
  const hidden = whole ? 0 : Math.max(0, lines.length - SHOWN_AT_FIRST);
  function draw(line: Line): ReactElement {
    if (!isRemark(line)) return <Decision key={line.id} call={line} />;
    const assignment = assignments[line.assignment ?? ''];
    return (
      <RemarkLine
        key={`${line.event} ${line.kind}`}
        edictId={id}
        remark={line}
        title={assignment?.title}
        fault={faultOf({ assignments }, line)}
      />
    );
  }
  return (
    <>
      {hidden > 0 && (
        <Button small onClick={() => setWhole(true)}>
          {t('earlier', { n: hidden })}
        </Button>
      )}
      {lines.slice(hidden).map(draw)}
    </>
  );
}

/** How a result came about. Nothing of it is drawn, or fetched, until it is opened. */
export function Steps({ memorial, lines, children }: LinesProps & { children?: ReactNode }): ReactElement | null {
  const [open, setOpen] = useState(false);
  if (lines.length === 0 && !children) return null;
  const speakers = lines.filter(isRemark).filter(({ from }) => from !== 'emperor');
  return (
    <details className="steps" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary data-command>
        <Icon name="next" />
        {lines.length > 0 ? t('countedSteps', { n: lines.length }) : t('steps')}
        <span className="push">
          {[...new Set(speakers.map(({ from }) => from))].slice(0, FACES_SHOWN).map((official) => (
            <Portrait key={official} official={official} />
          ))}
        </span>
      </summary>
      {open && (
        <div className="lines">
          <Lines memorial={memorial} lines={lines} />
          {children}
        </div>
      )}
    </details>
  );
}
