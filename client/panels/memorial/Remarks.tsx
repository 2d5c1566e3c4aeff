import { memo, type ReactElement, type ReactNode, use, useState } from 'react';
import type { ModelErrorKind } from '../../../shared/events/core.ts';
import type { Call, Remark } from '../../../shared/memorial.ts';
import { CLERK } from '../../../shared/officials.ts';
import { formatTime } from '../../i18n/format.ts';
import { common, holderName, translate } from '../../i18n/words.ts';
import { href } from '../../store/route.ts';
import { gistOf } from '../../ui/gist.ts';
import { Button, Icon, Portrait } from '../../ui/index.ts';
import { Markdown } from '../../ui/Markdown.tsx';
import { subjectOf } from './calls.ts';
import { PlaceContext } from './place.ts';
import { SettingsLink } from './SettingsLink.tsx';
import { t } from './words.ts';

/** Longer words of the emperor are folded, like the officials' words to each other. */
const LONG_EDICT = 900;
const SHORT_REMARK = 110;

function Folded({ text, children }: { text: string; children: ReactNode }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <details className="folded" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span>{gistOf(text)}</span>
      </summary>
      {open && children}
    </details>
  );
}

function CopyButton({ text }: { text: string }): ReactElement | null {
  const [copied, setCopied] = useState(false);
  // Browsers offer the clipboard only on localhost and over HTTPS.
  if (!isSecureContext) return null;
  return (
    <Button
      kind="quiet"
      small
      icon={copied ? 'check' : 'copy'}
      label={common(copied ? 'copied' : 'copy')}
      onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
      onBlur={() => setCopied(false)}
    />
  );
}

interface RemarkProps {
  edictId: string;
  remark: Remark;
  /** Of the assignment that the remark belongs to. */
  title?: string;
  /** How its last model call failed. */
  fault?: ModelErrorKind;
}

function Words({ remark: { kind, from, assignment, ...remark }, fault }: RemarkProps): ReactElement {
  const { base, recorded } = use(PlaceContext);
  const text = translate(remark.text);
  if (from === 'emperor') {
    const plain = <p className="verbatim">{text}</p>;
    return text.length > LONG_EDICT ? <Folded text={text}>{plain}</Folded> : plain;
  }
  if (kind === 'failure') {
    return (
      <>
        <p className="verbatim">{text}</p>
        <p className="row">
          {!recorded && <SettingsLink fault={fault} />}
          <a href={href(...base, 'tree', `${assignment}.end`)}>{t('failedStep')}</a>
        </p>
      </>
    );
  }
  const full = <Markdown text={text} />;
  const forEmperor = kind === 'reply' || kind === 'question' || kind === 'notice';
  return forEmperor || (text.length < SHORT_REMARK && !text.includes('\n')) ? (
    full
  ) : (
    <Folded text={text}>{full}</Folded>
  );
}

export const RemarkLine = memo(function RemarkLine(props: RemarkProps): ReactElement {
  const { edictId, remark, title } = props;
  const { kind, from, to, at, text, assignment, attachments } = remark;
  const { replaying } = use(PlaceContext);
  const nameOf = (official: string): string => holderName({ official, title: official === CLERK ? title : undefined });
  const verb = kind === 'edict' || kind === 'reply' || kind === 'notice' ? '' : t(kind, { to: nameOf(to ?? '') });
  return (
    <div className={`remark ${kind} ${from === 'emperor' ? 'from-emperor' : ''}`}>
      <header>
        <Portrait official={from} figure={`${edictId}/${assignment}`} />
        <strong className="clip">
          {nameOf(from)} {from === 'emperor' && to && `→ ${nameOf(to)}`}
        </strong>
        <span className="clip">{verb}</span>
        <time>{formatTime(at)}</time>
        {kind === 'reply' && <CopyButton text={translate(text)} />}
      </header>
      {kind !== 'handover' && kind !== 'stop' && (
        <div className="remark-words">
          <Words {...props} />
        </div>
      )}
      {attachments?.map((path) => (
        <a
          key={path}
          className="remark-attachment"
          href={replaying ? undefined : href('memorials', edictId, 'files', path)}
        >
          <Icon name="attach" /> {path}
        </a>
      ))}
    </div>
  );
});

export const Decision = memo(function Decision({ call }: { call: Call }): ReactElement {
  const { base } = use(PlaceContext);
  const approved = call.approval?.decision === 'approve';
  return (
    <a className="decision" href={href(...base, 'tree', call.id)}>
      <span>
        {t(approved ? 'approved' : 'rejected')} {call.name}
        <code className="clip">{subjectOf(call)}</code>
        {call.approval?.comment && <q className="verbatim">{call.approval.comment}</q>}
      </span>
      <span className="stamp" aria-hidden="true">
        {approved ? '准' : '否'}
      </span>
    </a>
  );
});
