import { type ReactElement, type ReactNode, use } from 'react';
import type { Part as Enclosure } from '../../../shared/events/core.ts';
import { type Assignment, argsOf, type Call, type Memorial, type TurnStep } from '../../../shared/memorial.ts';
import { requestOf } from '../../../shared/routes/index.ts';
import { streamKey } from '../../../shared/wire.ts';
import { formatBytes } from '../../i18n/format.ts';
import { common } from '../../i18n/words.ts';
import { download } from '../../store/api.ts';
import { useAction, useCourt } from '../../store/hooks.ts';
import { Button, Picture, Problem } from '../../ui/index.ts';
import { Markdown } from '../../ui/Markdown.tsx';
import { PlaceContext } from '../memorial/place.ts';
import { textOf } from './describe.ts';
import type { TreeNode } from './layout.ts';
import { t, topicName } from './words.ts';

function Part({ title, children }: { title: string; children: ReactNode }): ReactElement | null {
  if (!children) return null;
  return (
    <div className="step-part">
      <h4>{title}</h4>
      {typeof children === 'string' ? <pre>{children}</pre> : children}
    </div>
  );
}

function Enclosures({ id, parts = [] }: { id: string; parts?: Call['parts'] }): ReactNode {
  const { recorded } = use(PlaceContext);
  const { run, error } = useAction();
  const pictured = useCourt(({ recording }) => recording?.included.includes('pictures'));
  const pictureOf = ({ hash, name, mediaType, width }: Enclosure): ReactNode =>
    width && <Picture key={hash} url={requestOf('downloadPart', { id, hash }).url} name={name} mime={mediaType} />;
  if (recorded) return pictured && parts.map(pictureOf);
  return (
    <>
      {parts.map((part) => (
        <div key={part.hash + part.name} className="stack">
          {pictureOf(part)}
          <div className="row">
            <Button
              small
              icon="download"
              onClick={() => run(() => download('downloadPart', { id, hash: part.hash }, part.name))}
            >
              {common('download')}
            </Button>
            <small className="muted clip">{`${part.name} · ${formatBytes(part.bytes)}`}</small>
          </div>
        </div>
      ))}
      <Problem error={error} />
    </>
  );
}

const prose = (text: string | undefined): ReactNode => text && <Markdown text={text} />;

/** Strings as they are, since a file's content is unreadable as JSON. */
function argsText(args: unknown): string {
  if (typeof args !== 'object' || args === null) return String(args);
  const lines = Object.entries(args).map(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return `${name}:${text.includes('\n') ? '\n' : ' '}${text}`;
  });
  return lines.join('\n') || '{}';
}

/** What the model had not yet seen when this turn began. */
function newsFor({ steps }: Assignment, turn: TurnStep): string {
  const before = steps.slice(0, steps.indexOf(turn));
  const since = before.findLastIndex((step) => step.kind === 'turn' && step.status === 'done' && !step.compacting);
  return before
    .slice(Math.max(0, since))
    .flatMap((step) => {
      if (step.kind === 'turn') return step.calls.map(({ name, output }) => `[${name}] ${output ?? ''}`);
      return step.kind === 'input' ? step.text : [];
    })
    .join('\n\n');
}

function CallParts({ id, call, stream }: { id: string; call: Call; stream: string }): ReactElement {
  const live = useCourt((state) => state.drafts[stream]?.text);
  return (
    <>
      <Part title={t('input')}>{argsText(argsOf(call))}</Part>
      {call.editedArgs !== undefined && <Part title={t('proposed')}>{argsText(call.args)}</Part>}
      <Part title={t(call.outcome === 'error' ? 'error' : 'output')}>{call.output ?? live}</Part>
      <Enclosures id={id} parts={call.parts} />
    </>
  );
}

function TurnParts({
  assignment,
  turn,
  stream,
}: {
  assignment: Assignment;
  turn: TurnStep;
  stream: string;
}): ReactElement {
  const { text, thinking } = useCourt((state) => state.drafts[stream]) ?? turn;
  const calls = turn.calls.map(({ name, args }) => `[${name}]\n${argsText(args)}`).join('\n\n');
  return (
    <>
      <Problem error={turn.error?.message} />
      <Part title={t('thinking')}>{thinking}</Part>
      <Part title={t('output')}>
        {(text || calls) && (
          <div className="stack">
            {prose(text)}
            {calls && <pre>{calls}</pre>}
          </div>
        )}
      </Part>
      <Part title={t('input')}>{newsFor(assignment, turn)}</Part>
    </>
  );
}

/** What went into a step and what came out. */
export function StepParts({
  memorial,
  node: { id, assignment, step, call },
}: {
  memorial: Memorial;
  node: TreeNode;
}): ReactNode {
  const { recorded } = use(PlaceContext);
  const stream = streamKey(memorial.id, id);
  if (call) return <CallParts id={memorial.id} call={call} stream={stream} />;
  if (assignment && !step) return <Problem error={assignment.error} />;
  if (assignment && step?.kind === 'turn') return <TurnParts assignment={assignment} turn={step} stream={stream} />;
  if (step?.kind === 'note' || (step?.kind === 'input' && step.from !== 'brief')) {
    const links =
      step.kind === 'note' && !recorded ? (step.links ?? []).filter((link) => link.href.startsWith('#/')) : [];
    return (
      <>
        <p className="verbatim">{textOf(step)}</p>
        {step.kind === 'input' && <Enclosures id={memorial.id} parts={step.parts} />}
        <p className="row">
          {links.map((link) => (
            <a key={link.href} href={link.href}>
              {topicName(link.label)}
            </a>
          ))}
        </p>
      </>
    );
  }
  return (
    <>
      <Part title={t('input')}>{assignment?.brief ?? memorial.edict.text}</Part>
      <Part title={t('criteria')}>{assignment?.criteria}</Part>
      <Part title={t('check')}>{assignment?.check}</Part>
      <Problem error={assignment?.error} />
      <Part title={t('output')}>{prose(assignment ? assignment.answer : (memorial.reply ?? ''))}</Part>
    </>
  );
}
