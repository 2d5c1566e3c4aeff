import type { ReactElement } from 'react';
import type { WaitingQuestion } from '../../../shared/petitions.ts';
import { officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Button, Composer, Problem } from '../../ui/index.ts';
import { Markdown } from '../../ui/Markdown.tsx';
import { Asker } from './Asker.tsx';
import { useDraft } from './desk.ts';
import { t } from './words.ts';

export default function QuestionForm({ question, armed }: { question: WaitingQuestion; armed: boolean }): ReactElement {
  const [{ text }, change] = useDraft(question.id);
  const { run, busy, error } = useAction();
  const send = (answer: string): Promise<boolean> =>
    run(() => api('answerQuestion', { id: question.id, body: { answer } }));
  return (
    <div className="dialog-body stack">
      <Asker petition={question} title={t('asks', { name: officialName(question.official) })} />
      <Markdown text={question.question} />
      {question.options && (
        <div className="row">
          {[...new Set(question.options)].map((option) => (
            <Button key={option} className="petition-option" disabled={busy || !armed} onClick={() => send(option)}>
              {option}
            </Button>
          ))}
        </div>
      )}
      <Composer
        label={t('answer')}
        placeholder={t('answer')}
        value={text}
        onChange={(typed) => change({ text: typed })}
        action={t('send')}
        busy={busy}
        onSend={() => send(text)}
      />
      <Problem error={error} />
    </div>
  );
}
