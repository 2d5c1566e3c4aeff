import './reach.css';
import { type ReactElement, type ReactNode, useId, useState } from 'react';
import { common } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction } from '../../store/hooks.ts';
import { Button, Dialog, Problem } from '../../ui/index.ts';
import { word } from './words.ts';

interface FormDialogProps {
  title: string;
  /** The submit button's words. */
  verb?: string;
  wide?: boolean;
  submit(values: FormData): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** Closes once `submit` has succeeded. Until then it keeps what was typed, and says what went wrong. */
export function FormDialog({ title, verb, wide, submit, onClose, children }: FormDialogProps): ReactElement {
  const { run, busy, error } = useAction();
  const form = useId();
  const actions = (
    <>
      <div className="grow">
        <Problem error={error} />
      </div>
      <Button onClick={onClose}>{common('cancel')}</Button>
      <Button kind="primary" type="submit" form={form} disabled={busy}>
        {verb ?? common('save')}
      </Button>
    </>
  );
  return (
    <Dialog title={title} wide={wide} onClose={onClose} actions={actions}>
      <form
        id={form}
        className="stack"
        onSubmit={async (event) => {
          event.preventDefault();
          event.stopPropagation();
          const values = new FormData(event.currentTarget);
          if (await run(() => submit(values))) onClose();
        }}
      >
        {children}
      </form>
    </Dialog>
  );
}

export function RemoveButton({ name, path }: { name: string; path: string }): ReactElement {
  const [asking, setAsking] = useState(false);
  const title = word('removeNamed', { name });
  return (
    <>
      <Button small kind="quiet" icon="trash" label={title} onClick={() => setAsking(true)} />
      {asking && (
        <FormDialog
          title={title}
          verb={word('remove')}
          submit={() => api('DELETE', path)}
          onClose={() => setAsking(false)}
        >
          <p>{word('final')}</p>
        </FormDialog>
      )}
    </>
  );
}

export function EditButton({ name, onClick }: { name: string; onClick(): void }): ReactElement {
  return <Button small kind="quiet" icon="edit" label={word('editNamed', { name })} onClick={onClick} />;
}

interface EntryProps {
  name: string;
  /** A line under the name. */
  about?: string;
  picture?: ReactNode;
  badges?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** One card of a list. */
export function Entry({ name, about, picture, badges, actions, children }: EntryProps): ReactElement {
  return (
    <article className="card reach-entry" aria-label={name}>
      <header className="row">
        {picture}
        <div className={about && 'grow'}>
          <h3>{name}</h3>
          {about && <p className="muted">{about}</p>}
        </div>
        {badges}
        <div className="row push">{actions}</div>
      </header>
      {children}
    </article>
  );
}

export function Group({ legend, children }: { legend: string; children: ReactNode }): ReactElement {
  return (
    <fieldset className="reach-group">
      <legend>{legend}</legend>
      {children}
    </fieldset>
  );
}

/** A PUT would replace the entry without a word. */
export function refuseTaken(name: string, taken: readonly string[]): void {
  if (taken.includes(name)) throw new Error(word('taken', { name }));
}
