import { type ReactElement, useState } from 'react';
import { runOf } from '../../../shared/fold/protocol.ts';
import type { Run } from '../../../shared/protocol/run.ts';
import { HUMAN, isPattern } from '../../../shared/protocol/topics.ts';
import { oneLine } from '../../../shared/summary.ts';
import { shipped } from '../../i18n/shipped.ts';
import { api } from '../../store/api.ts';
import { Form } from '../../ui/Form.tsx';
import { Badge, Button, Field, Panel, SuggestingInput } from '../../ui/index.ts';
import type { MemorialProps } from '../features.ts';
import { nameOf, progressOf } from './lights.ts';
import { ProtocolGraph } from './ProtocolGraph.tsx';
import { t } from './words.ts';

const TOPICS_SHOWN = 50;
const TASK_TONES = { open: 'plain', in_progress: 'info', closed: 'good', failed: 'bad' } as const;

function Topics({ run: { protocol, publications } }: { run: Run }): ReactElement {
  const [all, setAll] = useState(false);
  const hidden = all ? 0 : Math.max(0, publications.length - TOPICS_SHOWN);
  return (
    <section className="stack">
      <h3>{t('topics')}</h3>
      {hidden > 0 && (
        <Button small onClick={() => setAll(true)}>
          {t('earlier', { n: hidden })}
        </Button>
      )}
      <ol className="plain-list protocol-log">
        {publications.slice(hidden).map(({ event, topic, payload, from, takers }) => (
          <li key={event}>
            <details>
              <summary>
                <code>{topic}</code>{' '}
                <small className="muted">
                  {[nameOf(protocol, from), takers.map((id) => nameOf(protocol, id)).join(', ')]
                    .filter(Boolean)
                    .join(' → ')}
                </small>
                <span className="clip protocol-gist">{oneLine(payload)}</span>
              </summary>
              <p className="verbatim">{payload}</p>
            </details>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Publisher({ edict, run }: { edict: string; run: Run }): ReactElement {
  const [topic, setTopic] = useState('');
  const [payload, setPayload] = useState('');

  const triggers = run.protocol.hats
    .flatMap((hat) => [...hat.triggers, ...hat.triggersAll])
    .filter((each) => !isPattern(each));

  const known = [HUMAN.guidance, ...triggers, run.protocol.promise];

  const publish = (): Promise<void> =>
    api('publishTopic', { body: { edict, topic, payload } }).then(() => setPayload(''));

  return (
    <Form submit={publish}>
      {({ busy }) => (
        <div className="protocol-fields">
          <Field label={t('topic')}>
            <SuggestingInput required values={known} value={topic} onChange={(event) => setTopic(event.target.value)} />
          </Field>
          <Field label={t('payload')}>
            <input value={payload} onChange={(event) => setPayload(event.target.value)} />
          </Field>
          <Button type="submit" disabled={busy}>
            {t('publish')}
          </Button>
        </div>
      )}
    </Form>
  );
}

export default function RunPage({ memorial }: MemorialProps): ReactElement {
  const run = runOf(memorial);
  const { protocol, tasks } = run;
  return (
    <Panel title={shipped(protocol.name)} hint={progressOf(run)}>
      <div className="protocol-split">
        <ProtocolGraph protocol={protocol} memorial={memorial} />
        <div className="stack">
          {tasks.length > 0 && (
            <section className="stack">
              <h3>{t('tasks')}</h3>
              <ul className="plain-list">
                {tasks.map(({ id, status, title, description }) => (
                  <li key={id} title={description}>
                    <Badge tone={TASK_TONES[status]}>{t(status)}</Badge> {title}
                  </li>
                ))}
              </ul>
            </section>
          )}
          <Topics run={run} />
          {!run.ending && <Publisher edict={memorial.id} run={run} />}
        </div>
      </div>
    </Panel>
  );
}
