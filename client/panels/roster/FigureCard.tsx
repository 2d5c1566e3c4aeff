import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { CLERK } from '../../../shared/officials.ts';
import type { Duty, Figure } from '../../../shared/presence.ts';
import { oneLine } from '../../../shared/summary.ts';
import { messages } from '../../i18n/index.ts';
import { common, figureName, officialMeaning, stateName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { type CourtState, courtStore } from '../../store/court.ts';
import { addressEdict, setReply, unsent } from '../../store/draft.ts';
import { useAction, useCourt } from '../../store/hooks.ts';
import { href, navigate } from '../../store/route.ts';
import { gistOf } from '../../ui/gist.ts';
import { useKeys, useNow } from '../../ui/hooks.ts';
import { Badge, Button, Composer, Portrait, Problem } from '../../ui/index.ts';
import { STATE_TONES } from '../../ui/progress.tsx';
import { showPetition } from '../petitions/desk.ts';
import { activityOf, clockOf } from './activity.ts';
import { stageOrigin } from './origin.ts';

const t = messages({
  speak: ['Speak', '吩咐', '吩咐'],
  guidance: ['Guidance for {name}', '对{name}的吩咐', '對{name}的吩咐'],
  stop: ['Stop', '叫停', '叫停'],
  edict: ['Give an edict to {name}', '给{name}下旨', '給{name}下旨'],
  more: ['and {n} more', '另有 {n} 件', '另有 {n} 件'],
  click: ['Click for more', '点击查看更多', '點擊查看更多'],
});

const GAP = 14;
const EDGE = 4;
const DUTIES_ON_HOVER = 2;

const dismiss = (): void => courtStore.setState({ pointed: null });

function DutyActions({ duty: { edictId, assignment, state }, name }: { duty: Duty; name: string }): ReactElement {
  const key = `${edictId}/${assignment}`;
  const text = useStore(unsent, ({ replies }) => replies[key] ?? '');
  const [speaking, setSpeaking] = useState(text !== '');
  const { run, busy, error } = useAction();
  async function send(): Promise<void> {
    await api('guideEdict', { id: edictId, body: { text, assignment } });
    setReply(key, '');
    setSpeaking(false);
  }
  return (
    <>
      {!speaking ? (
        <div className="row" data-commands>
          {state === 'WAITING_FOR_HUMAN' && (
            <Button small kind="seal" onClick={() => showPetition({ edictId, assignment })}>
              {common('review')}
            </Button>
          )}
          <Button small icon="edit" onClick={() => setSpeaking(true)}>
            {t('speak')}
          </Button>
          <Button
            small
            icon="stop"
            disabled={busy}
            onClick={() => run(() => api('stopAssignment', { id: edictId, body: { assignment } }))}
          >
            {t('stop')}
          </Button>
        </div>
      ) : (
        <Composer
          autoFocus
          label={t('guidance', { name })}
          placeholder={t('guidance', { name })}
          value={text}
          onChange={(typed) => setReply(key, typed)}
          action={common('send')}
          busy={busy}
          onSend={() => run(send)}
        />
      )}
      <Problem error={error} />
    </>
  );
}

function DutyLine({ duty, name, active }: { duty: Duty; name: string; active: boolean }): ReactElement {
  const edict = useCourt((state) => state.stage.memorials[duty.edictId]?.edict.text ?? '');
  const replaying = useCourt((state) => state.replaying);
  const now = useNow();
  return (
    <li className="stack">
      <p className="row">
        <strong className="grow">{activityOf(duty)}</strong>
        <small className="muted">{clockOf(duty, now)}</small>
      </p>
      {duty.brief !== edict && <p>{gistOf(duty.brief, 120)}</p>}
      <a className="clip" href={replaying ? undefined : href('memorials', duty.edictId)} onClick={dismiss}>
        {oneLine(edict)}
      </a>
      {active && duty.state !== 'ERROR' && <DutyActions duty={duty} name={name} />}
    </li>
  );
}

function Card({
  figure,
  pointed: { x, y, pinned },
}: {
  figure: Figure;
  pointed: NonNullable<CourtState['pointed']>;
}): ReactElement {
  const card = useRef<HTMLDivElement>(null);
  const active = useCourt((state) => !state.replaying) && pinned;
  const model = useCourt((state) => state.roster.find(({ id }) => id === figure.official)?.model);
  const { id, official, state, duties } = figure;
  const name = figureName(figure);
  const shown = pinned ? duties : duties.slice(0, DUTIES_ON_HOVER);

  useLayoutEffect(() => {
    const element = card.current;
    if (!element) return;
    const { offsetWidth: width, offsetHeight: height } = element;
    const origin = stageOrigin();
    const [left, top] = [origin.x + x, origin.y + y];
    const beside = left + GAP + width < innerWidth ? left + GAP : left - GAP - width;
    element.style.left = `${Math.max(EDGE, beside)}px`;
    element.style.top = `${Math.max(EDGE, top + height < innerHeight - GAP ? top - GAP : top - height - GAP)}px`;
  });
  useEffect(() => {
    if (!pinned) return;
    const opener = document.activeElement as HTMLElement | null;
    card.current?.focus();
    return () => {
      if (document.activeElement === document.body) opener?.focus();
    };
  }, [pinned]);
  // The focus leaves the card with a button that goes, as Stop does.
  useKeys(({ key, isComposing, target }) => {
    if (pinned && key === 'Escape' && !isComposing && !(target as Element).closest('dialog')) dismiss();
  });

  return (
    <div ref={card} className="figure-card paper" role="dialog" aria-label={name} tabIndex={-1} data-pinned={pinned}>
      <header className="lacquer">
        <Portrait official={official} figure={id} size={48} />
        <div className="grow">
          <h3 className="clip">{name}</h3>
          <p className="clip muted">{[officialMeaning(official), model].filter(Boolean).join(' · ')}</p>
        </div>
        <Badge tone={STATE_TONES[state]}>{stateName(state)}</Badge>
        {pinned && <Button kind="quiet" small icon="close" label={common('close')} onClick={dismiss} />}
      </header>
      <ul className="plain-list">
        {shown.map((duty) => (
          <DutyLine key={`${duty.edictId}/${duty.assignment}`} duty={duty} name={name} active={active} />
        ))}
        {!pinned && (
          <li className="muted">
            {duties.length > shown.length ? t('more', { n: duties.length - shown.length }) : t('click')}
          </li>
        )}
        {active && official !== CLERK && (
          <li className="row">
            <Button
              small
              icon="plus"
              onClick={() => {
                dismiss();
                addressEdict(official);
              }}
            >
              {t('edict', { name })}
            </Button>
            <a className="button quiet small" href={href('settings', 'officials', official)} onClick={dismiss}>
              {common('edit')}
            </a>
          </li>
        )}
      </ul>
    </div>
  );
}

/** A click on an official who has fallen goes straight to the step that failed. */
function openFailure({ pointed, stage, replaying }: CourtState, before: CourtState): void {
  if (pointed === before.pointed || !pointed?.pinned || replaying) return;
  const duty = stage.figures.find(({ id }) => id === pointed.figure)?.duties[0];
  if (duty?.state !== 'ERROR') return;
  dismiss();
  navigate('memorials', duty.edictId, 'tree', `${duty.assignment}.end`);
}

export default function FigureCard(): ReactElement | null {
  const pointed = useCourt((state) => state.pointed);
  const figure = useCourt((state) => state.stage.figures.find(({ id }) => id === state.pointed?.figure));
  useEffect(() => courtStore.subscribe(openFailure), []);
  return pointed && figure ? <Card key={figure.id} figure={figure} pointed={pointed} /> : null;
}
