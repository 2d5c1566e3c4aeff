import { type ReactElement, useState } from 'react';
import { useStore } from 'zustand';
import { assignmentOf, isLive, type Memorial } from '../../../shared/memorial.ts';
import { common, officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { sendAttached } from '../../store/attachments.ts';
import { beginEdict, setReply, typedSince, unsent } from '../../store/draft.ts';
import { useAction, useCourt } from '../../store/hooks.ts';
import { Button, Options, Problem } from '../../ui/index.ts';
import { AttachButton, Attachments, takesFiles } from '../edict/Attachments.tsx';
import { FileComposer } from '../edict/FileComposer.tsx';
import { t } from './words.ts';

/** Guidance while the edict runs, and a follow-up once it has ended. */
export function ReplyBox({ memorial }: { memorial: Memorial }): ReactElement {
  const { id } = memorial;
  const { workspace } = memorial.edict;
  const text = useStore(unsent, (state) => state.replies[id] ?? '');
  const [chosen, setChosen] = useState('');
  const { run, busy, error } = useAction();
  const live = isLive(memorial.status);
  const atWork = [...new Set(memorial.open.map((each) => assignmentOf(memorial, each).official))];
  // One who has finished stays chosen, so that words meant for them are refused and reach nobody else.
  const official = (live && chosen) || undefined;
  const choices = [...new Set([...atWork, ...(official ? [official] : [])])];
  const answers = (asker: string): boolean => (official ? asker === official : memorial.open.length === 1);
  const asked = useCourt((state) =>
    state.questions.some((question) => question.edictId === id && answers(question.official)),
  );

  const followUp = (): Promise<unknown> =>
    sendAttached(id, { text, workspace }, (attachments) => api('followUpEdict', { id, body: { text, attachments } }));
  async function send(): Promise<void> {
    await (live ? api('guideEdict', { id, body: { text, official } }) : followUp());
    setReply(id, typedSince(text, unsent.getState().replies[id] ?? ''));
  }
  return (
    <>
      <Problem error={error} />
      {!live && <Attachments box={id} />}
      <FileComposer
        workspace={workspace}
        {...(!live && takesFiles(id))}
        label={t(live ? 'guide' : 'followUp')}
        placeholder={t(asked ? 'answerHint' : live ? 'guideHint' : 'followUpHint')}
        rows={1}
        autoFocus={live && matchMedia('(pointer: fine)').matches}
        value={text}
        onChange={(value) => setReply(id, value)}
        action={common('send')}
        busy={busy}
        onSend={() => run(send)}
      >
        {!live && <AttachButton box={id} />}
        <Button kind="quiet" small icon="plus" onClick={() => beginEdict()}>
          {t('newEdict')}
        </Button>
        {choices.length > 1 && (
          <select aria-label={t('to')} value={official ?? ''} onChange={(event) => setChosen(event.target.value)}>
            <option value="">{t('everyone')}</option>
            <Options values={choices} nameOf={officialName} />
          </select>
        )}
      </FileComposer>
    </>
  );
}
