import './entries.css';
import { type ReactElement, type ReactNode, useState } from 'react';
import { Button, DeleteDialog } from '../../ui/index.ts';
import { word } from './words.ts';

export function RemoveButton({ name, remove }: { name: string; remove(): Promise<unknown> }): ReactElement {
  const [asking, setAsking] = useState(false);
  const title = word('removeNamed', { name });
  return (
    <>
      <Button small kind="quiet" icon="trash" label={title} onClick={() => setAsking(true)} />
      {asking && (
        <DeleteDialog title={title} verb={word('remove')} submit={remove} onClose={() => setAsking(false)}>
          <p>{word('final')}</p>
        </DeleteDialog>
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
    <article className="card entry-card" aria-label={name}>
      <header className="row">
        {picture}
        <div className={about && 'grow'}>
          <h3>{name}</h3>
          {about && <p className="muted">{about}</p>}
        </div>
        {badges}
        <div className="row push" data-commands={name}>
          {actions}
        </div>
      </header>
      {children}
    </article>
  );
}

export function Group({ legend, children }: { legend: string; children: ReactNode }): ReactElement {
  return (
    <fieldset className="entry-group">
      <legend>{legend}</legend>
      {children}
    </fieldset>
  );
}

/** A PUT would replace the entry without a word. */
export function refuseTaken(name: string, taken: readonly string[]): void {
  if (taken.includes(name)) throw new Error(word('taken', { name }));
}
