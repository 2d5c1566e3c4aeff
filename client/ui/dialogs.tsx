import { type ReactElement, type ReactNode, useId } from 'react';
import { common } from '../i18n/words.ts';
import { useAction } from '../store/hooks.ts';
import { Button } from './controls.tsx';
import { Dialog } from './frames.tsx';
import { Problem } from './states.tsx';

interface FormDialogProps {
  title: string;
  /** The submit button's words. */
  verb?: string;
  wide?: boolean;
  /** Submitting destroys something. */
  danger?: boolean;
  /** Something must still be filled in. */
  incomplete?: boolean;
  submit(values: FormData): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** Closes once `submit` has succeeded. Until then it keeps what was typed, and says what went wrong. */
export function FormDialog({
  title,
  verb,
  wide,
  danger,
  incomplete,
  submit,
  onClose,
  children,
}: FormDialogProps): ReactElement {
  const { run, busy, error } = useAction();
  const form = useId();
  const actions = (
    <>
      <div className="grow">
        <Problem error={error} />
      </div>
      <Button onClick={onClose}>{common('cancel')}</Button>
      <Button kind={danger ? 'danger' : 'primary'} type="submit" form={form} disabled={busy || incomplete}>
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

          const values = new FormData(event.currentTarget);
          if (await run(() => submit(values))) onClose();
        }}
      >
        {children}
      </form>
    </Dialog>
  );
}

export function DeleteDialog(dialog: FormDialogProps): ReactElement {
  return <FormDialog danger verb={common('delete')} {...dialog} />;
}
