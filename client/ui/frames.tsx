import { type ReactElement, type ReactNode, useEffect, useId, useRef } from 'react';
import { common } from '../i18n/words.ts';
import { Button } from './controls.tsx';
import { Boundary } from './states.tsx';

interface PanelProps {
  title: string;
  /** The plain meaning of a court word, or one line on what the panel is for. */
  hint?: string;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A titled section. */
export function Panel({ title, hint, actions, children }: PanelProps): ReactElement {
  const id = useId();
  return (
    <section className="panel" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {hint && <p className="muted">{hint}</p>}
        {actions && (
          <div className="row push" data-commands={title}>
            {actions}
          </div>
        )}
      </header>
      {children}
    </section>
  );
}

interface DialogProps {
  title: string;
  onClose(): void;
  /** Takes Esc and the cross in place of `onClose`, where closing needs a question first. */
  onLeave?(): void;
  /** Buttons for the foot. */
  actions?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

/** A modal, open for as long as it is rendered. */
export function Dialog({ title, onClose, onLeave, actions, wide, children }: DialogProps): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input, select, textarea')?.focus();
    return () => opener?.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={`dialog paper ${wide ? 'wide' : ''}`}
      aria-labelledby={id}
      onClose={onClose}
      // The browser lets a page refuse only one `cancel` in a row, and any number of keys.
      onKeyDown={(event) => {
        if (!onLeave || event.key !== 'Escape' || event.nativeEvent.isComposing) return;
        event.preventDefault();
        onLeave();
      }}
      onCancel={(event) => {
        if (!onLeave || event.target !== event.currentTarget) return;
        event.preventDefault();
        onLeave();
      }}
    >
      <header className="lacquer">
        <h2 id={id}>{title}</h2>
        <Button kind="quiet" icon="close" label={common('close')} onClick={onLeave ?? onClose} />
      </header>
      <div className="dialog-body stack">{children}</div>
      {actions && <footer className="row">{actions}</footer>}
    </dialog>
  );
}

interface TabsProps {
  label: string;
  current: string;
  tabs: { id: string; label: string; href: string }[];
}

/** Tabs are links, so that reload and Back work. */
export function Tabs({ label, current, tabs }: TabsProps): ReactElement {
  return (
    <nav className="tabs" aria-label={label} data-commands={label}>
      {tabs.map((tab) => (
        <a key={tab.id} href={tab.href} aria-current={tab.id === current ? 'page' : undefined}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}

/** A framed sheet of paper that scrolls. */
export function Sheet({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="sheet frame paper">
      <div className="sheet-scroll">
        <div className="sheet-page stack">
          <Boundary>{children}</Boundary>
        </div>
      </div>
    </div>
  );
}

/** The children are its rows. It scrolls sideways where it is too wide. */
export function Table({ headings, children }: { headings: string[]; children: ReactNode }): ReactElement {
  return (
    <div className="scroll-x">
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
