import { type ReactElement, use, useLayoutEffect, useState } from 'react';
import { isLive, latestTurn, type Memorial } from '../../../shared/memorial.ts';
import { translate } from '../../i18n/words.ts';
import { useCourt } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { useFollowEnd } from '../../ui/hooks.ts';
import { Button, Icon, Plugged } from '../../ui/index.ts';
import { slot } from '../features.ts';
import { FileLinks } from '../files/FileLinks.tsx';
import { AtWork } from './AtWork.tsx';
import { callsOf } from './calls.ts';
import { Outcome, Plans } from './Progress.tsx';
import { PlaceContext } from './place.ts';
import { Decision, RemarkLine } from './Remarks.tsx';
import { t } from './words.ts';
import './conversation.css';

const SHOWN_AT_FIRST = 60;

function Standing({ memorial: { status, pause, issues, conversation } }: { memorial: Memorial }): ReactElement {
  const open = useCourt((state) => state.session.open);
  // The failure that ended the edict stands just above.
  const unsaid = [...new Set(issues.map(translate))].filter(
    (issue) => issue !== translate(conversation.at(-1)?.text ?? ''),
  );
  return (
    <>
      {status === 'pending' && <p className="note">{t(open ? 'queued' : 'adjourned')}</p>}
      {pause && <p className="note tone-warn">{pause.reason ? translate(pause.reason) : t('paused')}</p>}
      {status === 'cancelled' && <p className="note">{t('cancelled')}</p>}
      {unsaid.length > 0 && (
        <div className="note tone-warn">
          <strong>{t('unfinished')}</strong>
          <ul>
            {unsaid.map((issue) => (
              <li key={issue}>{issue}</li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

/** The remarks and the emperor's decisions in order of time, the edict first. */
function linesOf(memorial: Memorial): ReactElement[] {
  const { id, conversation, assignments } = memorial;
  const remarks = conversation.map((remark, index) => {
    const assignment = assignments[remark.assignment ?? ''];
    const line = (
      <RemarkLine
        key={`${remark.event} ${remark.kind}`}
        edictId={id}
        remark={remark}
        title={assignment?.title}
        fault={remark.kind === 'failure' && assignment ? latestTurn(assignment)?.error?.kind : undefined}
      />
    );
    // A history taken over from another memorial is older than the edict that leads it.
    return { at: index === 0 ? 0 : remark.at, line };
  });
  const decisions = callsOf(memorial).flatMap((call) =>
    call.approval?.decision ? { at: call.approval.at, line: <Decision key={call.id} call={call} /> } : [],
  );
  return [...remarks, ...decisions].sort((a, b) => a.at - b.at).map(({ line }) => line);
}

export function Conversation({ memorial }: { memorial: Memorial }): ReactElement {
  const { recorded, replaying } = use(PlaceContext);
  const { edict } = memorial;
  const [running] = useState(isLive(memorial.status));
  const [whole, setWhole] = useState(false);
  const box = useFollowEnd<HTMLElement>(running);
  // A finished memorial opens at the start of its last reply.
  useLayoutEffect(() => {
    const reply = [...(box.current?.querySelectorAll<HTMLElement>('.remark.reply') ?? [])].at(-1);
    if (running) return;
    box.current?.scrollTo(0, reply ? reply.offsetTop - 60 : box.current.scrollHeight);
    // The link that led here is gone, and the keyboard goes on from the memorial.
    if (document.activeElement === document.body) box.current?.focus({ preventScroll: true });
  }, [box, running]);

  const [first, ...lines] = linesOf(memorial);
  const hidden = whole ? 0 : Math.max(0, lines.length - SHOWN_AT_FIRST);
  const cards = slot('memorialCards').flatMap(({ when, view }) => (!recorded && when(memorial) ? view : []));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
    <section ref={box} className="conversation paper" aria-label={t('talk')} tabIndex={0}>
      <div className="conversation-lines">
        {edict.origin && (
          <a className="row" href={href('memorials', edict.origin.edictId)}>
            <Icon name="fork" />
            {t('origin')}
          </a>
        )}
        {first}
        <Plugged views={cards} props={{ memorial }} />
        {hidden > 0 && (
          <Button small onClick={() => setWhole(true)}>
            {t('earlier', { n: hidden })}
          </Button>
        )}
        {lines.slice(hidden)}
        <Outcome memorial={memorial} linked={!replaying} />
        <Plans memorial={memorial} />
        <FileLinks memorial={memorial} linked={!replaying} />
        <AtWork memorial={memorial} />
        <Standing memorial={memorial} />
      </div>
    </section>
  );
}
