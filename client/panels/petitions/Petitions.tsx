import { type KeyboardEvent, type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useCourt } from '../../store/hooks.ts';
import { useKeys } from '../../ui/hooks.ts';
import { Button } from '../../ui/index.ts';
import { lazy } from '../../ui/lazy.tsx';
import { isTyping } from '../../ui/typing.ts';
import { type Petition, putOff, showPetition, useDesk, waitingPetitions } from './desk.ts';
import { onPetitionKey } from './keys.ts';
import { t } from './words.ts';
import './petitions.css';

const ApprovalForm = lazy(() => import('./ApprovalForm.tsx'), 'ahead');
const QuestionForm = lazy(() => import('./QuestionForm.tsx'), 'ahead');

/** A double click on one petition must not decide the one that takes its place. */
const ARMING_MS = 500;

export function usePetitions(): Petition[] {
  useCourt((state) => state.approvals);
  useCourt((state) => state.questions);
  return waitingPetitions();
}

export function PetitionButton(): ReactElement | null {
  const n = usePetitions().length;
  if (n === 0) return null;
  return (
    <Button kind="seal" label={t('open', { n })} aria-keyshortcuts="Alt+A" onClick={() => showPetition()}>
      {n} <span className="petition-words">{t('waiting', { n })}</span>
    </Button>
  );
}

function onDialogKey(event: KeyboardEvent): void {
  if (event.key === 'Escape' && !event.nativeEvent.isComposing) putOff();
  onPetitionKey(event);
}

/** False for a moment whenever `shown` changes. */
export function useArmed(shown: string): boolean {
  const [armed, setArmed] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setArmed(shown), ARMING_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return armed === shown;
}

export function PetitionForm({ petition, armed }: { petition: Petition; armed: boolean }): ReactElement {
  return 'tool' in petition ? (
    <ApprovalForm approval={petition} armed={armed} />
  ) : (
    <QuestionForm question={petition} armed={armed} />
  );
}

function PetitionDialog({
  waiting,
  petition,
  summoned,
}: {
  waiting: Petition[];
  petition: Petition;
  summoned: boolean;
}): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const [interrupts] = useState(isTyping);
  const armed = useArmed(petition.id);
  const modal = summoned || !interrupts;
  const { id } = petition;
  const index = waiting.indexOf(petition);

  useLayoutEffect(() => {
    const element = dialog.current as HTMLDialogElement;
    if (modal) {
      element.showModal();
      element.focus();
    } else {
      // Unlike `show()`, this leaves the focus, and so every keystroke, with the box being typed in.
      element.open = true;
    }
    return () => element.close();
  }, [modal]);
  useEffect(() => {
    useDesk.setState({ shown: id });
    if (document.activeElement === document.body) dialog.current?.focus();
  }, [id]);

  const turnTo = (step: number): void =>
    void useDesk.setState({ shown: waiting.at((index + step) % waiting.length)?.id });
  return (
    <dialog
      ref={dialog}
      className="petition dialog paper"
      aria-labelledby="petition-title"
      aria-describedby={`request-${id}`}
      tabIndex={-1}
      onCancel={putOff}
      onKeyDown={onDialogKey}
    >
      <header>
        <h2 id="petition-title">{t('tool' in petition ? 'approval' : 'question')}</h2>
        {waiting.length > 1 && (
          <>
            <Button kind="quiet" small icon="back" label={t('previous')} onClick={() => turnTo(-1)} />
            <span>{t('position', { n: index + 1, total: waiting.length })}</span>
            <Button kind="quiet" small icon="next" label={t('next')} onClick={() => turnTo(1)} />
          </>
        )}
        <Button kind="quiet" small onClick={putOff}>
          {t('later')}
        </Button>
      </header>
      <PetitionForm key={id} petition={petition} armed={armed} />
      {!modal && <small className="petition-reach">{t('reach')}</small>}
    </dialog>
  );
}

/** Everything that waits for the emperor, one at a time. Where the page has them `listed`, it opens only on request. */
export function Petitions({ listed }: { listed: boolean }): ReactElement {
  const waiting = usePetitions();
  const desk = useDesk();
  const next = waiting.find(({ id }) => id === desk.shown) ?? waiting.find(({ id }) => !desk.putOff.includes(id));
  const petition = listed && !desk.summoned ? undefined : next;
  const closed = !petition;
  const empty = useCourt((state) => state.connection === 'online') && waiting.length === 0;
  useEffect(() => {
    if (closed) useDesk.setState({ summoned: false });
  }, [closed]);
  useEffect(() => {
    if (empty) useDesk.setState({ drafts: {} });
  }, [empty]);
  useKeys((event) => {
    if (!event.altKey || event.ctrlKey || event.code !== 'KeyA' || waitingPetitions().length === 0) return;
    event.preventDefault();
    showPetition();
  });
  return (
    <>
      <p className="sr-only" role="status">
        {waiting.length > 0 && t('open', { n: waiting.length })}
      </p>
      {petition && <PetitionDialog waiting={waiting} petition={petition} summoned={desk.summoned} />}
    </>
  );
}
