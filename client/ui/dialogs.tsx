import { type ReactElement, type ReactNode, useEffect, useId, useState } from 'react';
import { messages } from '../i18n/index.ts';
import { common } from '../i18n/words.ts';
import { useAction } from '../store/hooks.ts';
import { askBeforeLeaving } from '../store/leaving.ts';
import { Button } from './controls.tsx';
import { Dialog } from './frames.tsx';
import { Problem } from './states.tsx';

const t = messages({
  unsaved: ['Discard what you have typed?', '放弃已填写的内容？', '放棄已填寫的內容？'],
  stay: ['Keep editing', '继续编辑', '繼續編輯'],
  discard: ['Discard', '放弃', '放棄'],
});

interface FormDialogProps {
  title: string;
  /** The submit button's words. */
  verb?: string;
  wide?: boolean;
  /** Submitting destroys something. */
  danger?: boolean;
  /** Something must still be filled in. */
  incomplete?: boolean;
  /** The form keeps its own draft, so closing it loses nothing. */
  drafted?: boolean;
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
  drafted,
  submit,
  onClose,
  children,
}: FormDialogProps): ReactElement {
  const { run, busy, error } = useAction();
  const form = useId();
  const [typed, setTyped] = useState(false);
  const [leaving, setLeaving] = useState(false);
  useEffect(() => askBeforeLeaving(() => typed), [typed]);
  const actions = leaving ? (
    <>
      <strong className="grow" role="alert">
        {t('unsaved')}
      </strong>
      <Button key="discard" kind="danger" onClick={onClose}>
        {t('discard')}
      </Button>
      <Button key="stay" kind="primary" autoFocus onClick={() => setLeaving(false)}>
        {t('stay')}
      </Button>
    </>
  ) : (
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
    <Dialog
      title={title}
      wide={wide}
      onClose={onClose}
      onLeave={typed ? () => setLeaving(!leaving) : undefined}
      actions={actions}
    >
      <form
        id={form}
        className="stack"
        onInput={() => {
          // What is ticked before a deletion is a choice, not work.
          setTyped(!drafted && !danger);
          setLeaving(false);
        }}
        onSubmit={async (event) => {
          event.preventDefault();
          if (busy) return;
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
