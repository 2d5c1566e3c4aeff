import { type ReactElement, use, useLayoutEffect, useState } from 'react';
import { isLive, type Memorial } from '../../../shared/memorial.ts';
import { translate } from '../../i18n/words.ts';
import { useCourt } from '../../store/hooks.ts';
import { href } from '../../store/route.ts';
import { useFollowEnd } from '../../ui/hooks.ts';
import { Button, Icon } from '../../ui/index.ts';
import { FileLinks } from '../files/FileLinks.tsx';
import { AtWork } from './AtWork.tsx';
import { Cards, cardsOf } from './Cards.tsx';
import { Lines, Steps } from './Lines.tsx';
import { Outcome } from './Outcome.tsx';
import { Plans } from './Progress.tsx';
import { PlaceContext } from './place.ts';
import { partsOf, type Round, roundsOf } from './rounds.ts';
import { t } from './words.ts';
import './conversation.css';

const ROUNDS_SHOWN_AT_FIRST = 20;

interface RoundProps {
  memorial: Memorial;
  round: Round;
}

function EarlierRound({ memorial, round }: RoundProps): ReactElement {
  const { result, notices, steps } = partsOf(round);
  return (
    <div className="round lines">
      <Lines memorial={memorial} lines={[round.request, ...(result ? [result] : []), ...notices]} />
      <Steps memorial={memorial} lines={steps} />
    </div>
  );
}

function RunningRound({ memorial, round }: RoundProps): ReactElement {
  const { recorded, filed } = use(PlaceContext);
  const open = useCourt((state) => state.session.open);
  const { status, pause } = memorial;
  return (
    <div className="round lines">
      <Lines memorial={memorial} lines={[round.request]} />
      {!recorded && <Cards memorial={memorial} cards={cardsOf(memorial)} />}
      <Lines memorial={memorial} lines={round.lines} />
      <Plans memorial={memorial} />
      <FileLinks memorial={memorial} linked={filed} />
      <AtWork memorial={memorial} />
      {status === 'pending' && <p className="note">{t(open ? 'queued' : 'adjourned')}</p>}
      {pause && <p className="note tone-warn">{pause.reason ? translate(pause.reason) : t('paused')}</p>}
    </div>
  );
}

interface ConversationProps {
  memorial: Memorial;
  /** The delivered files are fetched and shown. */
  previews?: boolean;
}

export function Conversation({ memorial, previews = false }: ConversationProps): ReactElement {
  const { recorded } = use(PlaceContext);
  const { edict } = memorial;
  const running = isLive(memorial.status);
  const [whole, setWhole] = useState(false);
  const box = useFollowEnd<HTMLElement>(true, running);
  useLayoutEffect(() => {
    const outcome = box.current?.querySelector<HTMLElement>('.outcome');
    if (running || !box.current || !outcome) return;
    // A long request gives way to its answer.
    const answerAt = outcome.querySelector<HTMLElement>('.remark:not(.edict)')?.offsetTop ?? 0;
    box.current.scrollTo(0, Math.max(outcome.offsetTop - 24, answerAt - box.current.clientHeight / 3));
    // The link that led here is gone, and the keyboard goes on from the memorial.
    if (document.activeElement === document.body) box.current.focus({ preventScroll: true, focusVisible: false });
  }, [box, running]);

  const earlier = roundsOf(memorial);
  const last = earlier.pop() as Round;
  const hidden = whole ? 0 : Math.max(0, earlier.length - ROUNDS_SHOWN_AT_FIRST);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard
    <section ref={box} className="conversation paper" aria-label={t('talk')} tabIndex={0}>
      <div className="conversation-lines lines">
        {edict.origin && !recorded && (
          <a className="row" href={href('memorials', edict.origin.edictId)}>
            <Icon name="fork" />
            {t('origin')}
          </a>
        )}
        {hidden > 0 && (
          <Button small onClick={() => setWhole(true)}>
            {t('earlier', { n: hidden })}
          </Button>
        )}
        {earlier.slice(hidden).map((round) => (
          <EarlierRound key={round.request.event} memorial={memorial} round={round} />
        ))}
        {running ? (
          <RunningRound memorial={memorial} round={last} />
        ) : (
          <Outcome memorial={memorial} round={last} previews={previews} />
        )}
      </div>
    </section>
  );
}
