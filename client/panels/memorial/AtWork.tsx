import { type ReactElement, use, useDeferredValue } from 'react';
import { FIRST_SESSION } from '../../../shared/fold/session.ts';
import { assignmentOf, latestTurn, type Memorial, openCallsOf } from '../../../shared/memorial.ts';
import { type Duty, figureId, figuresOf } from '../../../shared/presence.ts';
import { streamKey } from '../../../shared/wire.ts';
import { common, holderName, translate } from '../../i18n/words.ts';
import { useCourt } from '../../store/hooks.ts';
import { useNow } from '../../ui/hooks.ts';
import { Button, Portrait } from '../../ui/index.ts';
import { Markdown } from '../../ui/Markdown.tsx';
import { STATE_TONES } from '../../ui/progress.tsx';
import { showPetition } from '../petitions/desk.ts';
import { activityOf, clockOf } from '../roster/activity.ts';
import { subjectOf } from './calls.ts';
import { PlaceContext } from './place.ts';

const TAIL_LENGTH = 1200;

/** The reply streams whole. Of anyone else's words, and of thinking, the last few lines are enough. */
function Streamed({ stream, whole }: { stream: string; whole: boolean }): ReactElement | null {
  const draft = useDeferredValue(useCourt((state) => state.drafts[stream]));
  if (!draft?.text && !draft?.thinking) return null;
  return (
    <div className="remark-words">
      {whole && draft.text ? (
        <Markdown text={draft.text} />
      ) : (
        <p className="tail muted">{(draft.text || draft.thinking).slice(-TAIL_LENGTH)}</p>
      )}
    </div>
  );
}

function Output({ stream }: { stream: string }): ReactElement | null {
  const text = useCourt((state) => state.drafts[stream]?.text);
  return text ? <pre className="tail output lacquer">{text.slice(-TAIL_LENGTH).trimEnd()}</pre> : null;
}

function Clock({ duty }: { duty: Duty }): ReactElement {
  return <time>{clockOf(duty, useNow())}</time>;
}

function AtWorkLine({ memorial, duty }: { memorial: Memorial; duty: Duty }): ReactElement {
  const { replaying } = use(PlaceContext);
  const assignment = assignmentOf(memorial, duty.assignment);
  const turn = latestTurn(assignment);
  const running = openCallsOf(memorial, assignment).filter(({ status }) => status === 'running');
  return (
    <div className={`remark at-work tone-${STATE_TONES[duty.state]}`}>
      <header>
        <Portrait official={assignment.official} figure={figureId(memorial, assignment)} />
        <strong className="clip">{holderName(assignment)}</strong>
        <span className="activity">{activityOf(duty)}</span>
        <Clock duty={duty} />
        {duty.state === 'WAITING_FOR_HUMAN' && !replaying && (
          <Button small kind="seal" onClick={() => showPetition(duty)}>
            {common('review')}
          </Button>
        )}
      </header>
      {duty.retryAt && <small className="muted">{translate(turn?.error?.message ?? '')}</small>}
      {duty.stream && <Streamed stream={duty.stream} whole={assignment.id === memorial.root && !turn?.compacting} />}
      {running.map((call) => (
        <div key={call.id}>
          <code className="clip">{subjectOf(call)}</code>
          <Output stream={streamKey(memorial.id, call.id)} />
        </div>
      ))}
    </div>
  );
}

/** Who is on this edict now, in the order in which they began. */
export function AtWork({ memorial }: { memorial: Memorial }): ReactElement[] {
  const order = (duty: Duty): number => memorial.open.indexOf(duty.assignment);
  return figuresOf([], [memorial], FIRST_SESSION, Number.POSITIVE_INFINITY)
    .flatMap(({ duties }) => duties)
    .sort((a, b) => order(a) - order(b))
    .map((duty) => <AtWorkLine key={duty.assignment} memorial={memorial} duty={duty} />);
}
