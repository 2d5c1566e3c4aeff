import { type ComponentProps, type ReactElement, useRef } from 'react';
import { common, officialName } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { useAction, useCourt } from '../../store/hooks.ts';
import { Button, Dialog, Problem } from '../../ui/index.ts';
import { t } from './words.ts';

interface OfficialSelectProps extends ComponentProps<'select'> {
  /** The label of the empty value. */
  nobody: string;
}

export function OfficialSelect({ nobody, ...select }: OfficialSelectProps): ReactElement {
  const roster = useCourt((state) => state.roster);
  return (
    <select {...select}>
      <option value="">{nobody}</option>
      {roster.map(({ id }) => (
        <option key={id} value={id}>
          {officialName(id)}
        </option>
      ))}
    </select>
  );
}

interface FileButtonProps extends ComponentProps<typeof Button> {
  accept: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}

export function FileButton({ accept, multiple, onFiles, ...button }: FileButtonProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Otherwise choosing the same file again would be no change.
          target.value = '';
        }}
      />
    </>
  );
}

interface DeleteDialogProps {
  title: string;
  /** What is about to go. */
  subject: string;
  path: string;
  onClose(): void;
}

export function DeleteDialog({ title, subject, path, onClose }: DeleteDialogProps): ReactElement {
  const { run, busy, error } = useAction();
  const actions = (
    <>
      <Button onClick={onClose}>{common('cancel')}</Button>
      <Button kind="danger" icon="trash" disabled={busy} onClick={() => run(() => api('DELETE', path).then(onClose))}>
        {common('delete')}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} actions={actions}>
      <p className="card verbatim">{subject}</p>
      <p className="muted">{t('deleteHint')}</p>
      <Problem error={error} />
    </Dialog>
  );
}
