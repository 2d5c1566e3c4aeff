import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import type { Checked, Finding, ProtocolText } from '../../../shared/protocol/wire.ts';
import { shipped } from '../../i18n/shipped.ts';
import { common, translate } from '../../i18n/words.ts';
import { api, type RequestError } from '../../store/api.ts';
import { useAction, useApi, useSettled } from '../../store/hooks.ts';
import { href, navigate, redirect } from '../../store/route.ts';
import { Badge, Button, DeleteDialog, Field, FormDialog, Loaded, Panel, Problem } from '../../ui/index.ts';
import { type Draft, draftAt, keepDraft, NEW } from './drafts.ts';
import { IssueDialog } from './IssueDialog.tsx';
import { ProtocolGraph } from './ProtocolGraph.tsx';
import { starter } from './starter.ts';
import { t } from './words.ts';
import { YamlBox, type YamlHandle } from './YamlBox.tsx';

/** `protocol` stays that of the last sound text, so that the graph does not blink while a line is half typed. */
function useCheck(id: string, text: string): Partial<Checked> {
  const body = { id: useSettled(id, 300) || undefined, text: useSettled(text, 300) };
  const { data, error } = useApi('checkProtocol', { body });
  const [protocol, setProtocol] = useState(data?.protocol);
  if (data?.protocol && data.protocol !== protocol) setProtocol(data.protocol);
  const findings = useMemo(
    (): Finding[] | undefined => (error ? [{ severity: 'error', file: '', cause: error }] : data?.findings),
    [data, error],
  );
  return { protocol, findings };
}

function isOwn({ file }: Finding, id: string): boolean {
  return (
    file
      .split(/[/\\]/)
      .at(-1)
      ?.replace(/\.ya?ml$/i, '') === (id || 'protocol')
  );
}

function Findings({ findings, id, goTo }: { findings: Finding[]; id: string; goTo(line: number): void }): ReactElement {
  return (
    <ul className="plain-list protocol-findings" aria-live="polite">
      {findings.length === 0 && <li className="note tone-good">{t('sound')}</li>}
      {findings.map((finding) => {
        const { severity, file, line } = finding;
        const cause = translate(finding.cause);
        return (
          <li key={file + line + cause} className={`note tone-${severity === 'error' ? 'bad' : 'warn'}`}>
            <span className="grow">
              <strong>{t(severity)}</strong> {!isOwn(finding, id) && file && `${file}:${line ?? 1} `}
              {cause}
            </span>
            {line !== undefined && isOwn(finding, id) && (
              <Button small onClick={() => goTo(line)}>
                {t('line', { line })}
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function draftOf(saved: ProtocolText | undefined): Draft {
  return {
    id: saved?.id ?? '',
    text: saved?.text ?? starter(),
    base: saved?.origin === 'own' ? saved.text : undefined,
  };
}

function Desk({ address, stored }: { address: string; stored?: ProtocolText }): ReactElement {
  const [saved, setSaved] = useState(stored);
  const clean = draftOf(saved);
  const [draft, setDraft] = useState(() => draftAt(address) ?? clean);
  const [dialog, setDialog] = useState<'issue' | 'delete' | 'replace'>();
  const box = useRef<YamlHandle>(null);
  const { run, busy, error } = useAction();
  const { id, text } = draft;
  const { protocol, findings } = useCheck(id, text);
  const marked = useMemo(() => findings?.filter((finding) => isOwn(finding, id)) ?? [], [findings, id]);
  const edited = id !== clean.id || text !== clean.text;
  const unsaved = edited || !saved;
  const faulty = findings?.some(({ severity }) => severity === 'error');
  useEffect(() => keepDraft(address, edited ? draft : undefined), [address, edited, draft]);

  async function save(): Promise<void> {
    await api('saveProtocol', { id, body: { text, was: (id === saved?.id && draft.base) || null } });
    keepDraft(address, undefined);
    if (id !== address) return redirect('protocols', id);
    setSaved({ id, origin: 'own', text });
    setDraft((latest) => ({ ...latest, base: text }));
  }

  async function saveOrAsk(): Promise<void> {
    const others = id === saved?.id ? [] : await api('listProtocols');
    if (others.some((other) => other.id === id && other.origin === 'shipped')) setDialog('replace');
    else await save();
  }

  /** Goes back to the file as it is now, which someone else may have changed or deleted. */
  async function discard(): Promise<void> {
    const present =
      saved &&
      (await api('getProtocol', { id: saved.id }).catch((failure: RequestError) =>
        failure.code === 'not_found' ? undefined : Promise.reject(failure),
      ));
    const fresh = draftOf(present);
    box.current?.replace(fresh.text);
    setSaved(present);
    setDraft(fresh);
  }

  const actions = (
    <>
      <a href={href('protocols')}>{t('all')}</a>
      {saved?.origin === 'own' && (
        <Button kind="danger" icon="trash" label={common('delete')} onClick={() => setDialog('delete')} />
      )}
      <Button icon="play" disabled={unsaved || faulty} onClick={() => setDialog('issue')}>
        {t('issue')}
      </Button>
    </>
  );
  return (
    <Panel
      title={protocol ? shipped(protocol.name) : id || t('create')}
      hint={protocol && shipped(protocol.description)}
      actions={actions}
    >
      <div className="protocol-split">
        <div className="stack">
          <form
            className="protocol-fields"
            onSubmit={(event) => {
              event.preventDefault();
              run(saveOrAsk);
            }}
          >
            <Field label={t('name')}>
              <input
                required
                value={id}
                onChange={({ target: { value } }) => setDraft((last) => ({ ...last, id: value.trim() }))}
              />
            </Field>
            <Badge tone={unsaved ? 'warn' : 'good'}>
              {t(unsaved ? 'unsaved' : saved.origin === 'own' ? 'saved' : 'shipped')}
            </Badge>
            {edited && <Button icon="undo" label={t('discard')} onClick={() => run(discard)} />}
            <Button kind="primary" type="submit" disabled={busy || !unsaved || faulty}>
              {common('save')}
            </Button>
          </form>
          {edited && saved?.origin === 'shipped' && id === saved.id && (
            <small className="muted">{t('shippedHint')}</small>
          )}
          <Problem error={error} />
          <YamlBox
            ref={box}
            label={t('source')}
            initial={text}
            findings={marked}
            onChange={(next) => setDraft((last) => ({ ...last, text: next }))}
          />
        </div>
        <div className="stack">
          {findings && <Findings findings={findings} id={id} goTo={(line) => box.current?.goTo(line)} />}
          {protocol && faulty && <small className="muted">{t('outdated')}</small>}
          {protocol && <ProtocolGraph protocol={protocol} />}
        </div>
      </div>
      {dialog === 'issue' && <IssueDialog protocol={address} onClose={() => setDialog(undefined)} />}
      {dialog === 'replace' && (
        <FormDialog
          title={`${t('protocol')}: ${id}`}
          verb={t('replace')}
          submit={save}
          onClose={() => setDialog(undefined)}
        >
          <p>{t('replaceShipped', { id })}</p>
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <DeleteDialog
          title={`${t('protocol')}: ${address}`}
          submit={() => api('deleteProtocol', { id: address }).then(() => navigate('protocols'))}
          onClose={() => setDialog(undefined)}
        >
          <p>{t('confirmDelete', { id: address })}</p>
        </DeleteDialog>
      )}
    </Panel>
  );
}

export default function Editor({ address }: { address: string }): ReactElement {
  const stored = useApi('getProtocol', address === NEW ? null : { id: address });
  if (address === NEW) return <Desk address={address} />;
  return <Loaded from={stored}>{(found) => <Desk address={address} stored={found} />}</Loaded>;
}
