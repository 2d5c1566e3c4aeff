import type { ReactElement } from 'react';
import { callsOf } from '../../../shared/inspect.ts';
import { LATE } from '../../../shared/memorial.ts';
import type { WaitingApproval } from '../../../shared/petitions.ts';
import { revealHidden } from '../../../shared/reveal.ts';
import { requestOf } from '../../../shared/routes/index.ts';
import { oneLine } from '../../../shared/summary.ts';
import { deedOf } from '../../i18n/tools.ts';
import { officialName, translate } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction, useCourt } from '../../store/hooks.ts';
import { isPlainEnter } from '../../ui/Composer.tsx';
import { gistOf } from '../../ui/gist.ts';
import { Badge, Button, Diff, Field, Picture, Plugged, Problem } from '../../ui/index.ts';
import { slot } from '../features.ts';
import { Asker } from './Asker.tsx';
import { DraftFiles } from './DraftFiles.tsx';
import { useDraft } from './desk.ts';
import { type Args, editedArgs, editsOf } from './edits.ts';
import { t } from './words.ts';

function TheCall({ approval: { edictId, tool, args, preview } }: { approval: WaitingApproval }): ReactElement {
  const exact = <pre>{revealHidden(JSON.stringify(args, null, 2))}</pre>;
  if (!preview) return exact;
  const text = revealHidden(preview.text);
  if (preview.files) {
    return (
      <>
        {text && <pre className="petition-call lacquer">{text}</pre>}
        <p className="muted">{t('drafted')}</p>
        <DraftFiles files={preview.files} more={preview.more} />
      </>
    );
  }
  return (
    <>
      {preview.kind === 'diff' ? <Diff text={text} /> : <pre className="petition-call lacquer">{text}</pre>}
      {preview.picture && (
        <Picture
          url={requestOf('downloadPart', { id: edictId, hash: preview.picture.hash }).url}
          name={preview.text}
          mime={preview.picture.mediaType}
        />
      )}
      <details>
        <summary className="muted">{t('exact', { tool })}</summary>
        {exact}
      </details>
    </>
  );
}

function Grounds({ approval, edited }: { approval: WaitingApproval; edited: boolean }): ReactElement {
  const { edictId, chain, brief, said, reason } = approval;
  const edict = useCourt((state) => state.memorials[edictId]?.edict);
  const grounds = {
    task: brief !== edict?.text && `${chain.map(officialName).join(' → ')}: ${gistOf(brief, 300)}`,
    said: oneLine(said, 600),
    // It may name a file or a command that the edit has replaced.
    [edited ? 'whyBefore' : 'why']: translate(reason),
    workspace: edict?.workspace,
  };
  return (
    <dl className="facts">
      {Object.entries(grounds).map(
        ([key, text]) =>
          text && (
            <div key={key}>
              <dt>{t(key as Parameters<typeof t>[0])}</dt>
              <dd>{text}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export default function ApprovalForm({ approval, armed }: { approval: WaitingApproval; armed: boolean }): ReactElement {
  const [{ text: reason, edits }, change] = useDraft(approval.id);
  const { run, busy, error } = useAction();
  const { id, official, tool, risk, preview } = approval;
  const args = approval.args as Args;
  const ready = armed && !busy;
  const assignment = useCourt(({ memorials }) => memorials[approval.edictId]?.assignments[approval.assignment]);
  const ordered = Object.values(assignment?.orders ?? {}).includes(approval.call);
  const hasRun = assignment && callsOf(assignment).some((call) => call.id === approval.call && call.drafted);
  const title = t(assignment?.purpose === LATE ? 'left' : ordered ? 'checks' : 'asksTo', {
    name: officialName(official),
    deed: preview?.files ? t('seal') : deedOf(tool),
  });
  // An outside agent runs the call itself, and takes only a yes or a no. A drafted command, or a click, has run already.
  const editable = !tool.startsWith('agent_') && !hasRun && Object.keys(args).length > 0;

  const reject = (): Promise<boolean> => run(() => api('decideApproval', { id, body: { decision: 'reject', reason } }));
  const approve = (): Promise<boolean> =>
    run(() => api('decideApproval', { id, body: { decision: 'approve', args: edits && editedArgs(args, edits) } }));
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long diff must scroll by keyboard */}
      <div className="dialog-body stack" tabIndex={0}>
        <Asker petition={approval} title={title}>
          <Badge tone={risk === 'high' ? 'bad' : 'warn'}>{t(risk)}</Badge>
        </Asker>
        {preview?.warning && <p className="note tone-warn">{translate(preview.warning)}</p>}
        {edits ? (
          Object.entries(edits).map(([name, text]) => (
            <Field key={name} label={name}>
              <textarea
                className="petition-edit"
                spellCheck={false}
                value={text}
                onChange={(event) => change({ edits: { ...edits, [name]: event.target.value } })}
              />
            </Field>
          ))
        ) : (
          <TheCall approval={approval} />
        )}
        <Grounds approval={approval} edited={edits !== undefined} />
      </div>
      <footer className="petition-foot">
        <Problem error={error} />
        <fieldset className="row" disabled={!ready}>
          {editable && (
            <Button small icon="edit" onClick={() => change({ edits: edits ? undefined : editsOf(args) })}>
              {t(edits ? 'keep' : 'edit')}
            </Button>
          )}
          {!edits && <Plugged views={slot('approvalActions')} props={{ approval }} />}
        </fieldset>
        <div className="row">
          <input
            className="petition-reason"
            aria-label={t('reason')}
            placeholder={t('reason')}
            maxLength={10_000}
            value={reason}
            onChange={(event) => change({ text: event.target.value })}
            onKeyDown={(event) => isPlainEnter(event) && ready && reject()}
          />
          <Button disabled={!ready} title="Alt+N" aria-keyshortcuts="Alt+N" onClick={reject}>
            {t('reject')}
          </Button>
          <Button kind="seal" icon="check" disabled={!ready} title="Alt+Y" aria-keyshortcuts="Alt+Y" onClick={approve}>
            {t(edits ? 'approveEdited' : 'approve')}
          </Button>
        </div>
      </footer>
    </>
  );
}
