import { type ReactElement, type ReactNode, useState } from 'react';
import { common } from '../../i18n/words.ts';
import { api } from '../../store/api.ts';
import { Form } from '../../ui/Form.tsx';
import { Button } from '../../ui/index.ts';
import { t } from './words.ts';

/** Saves the inputs that the user changed. Each is named by its path in court.yaml, and an empty one removes the entry. */
export function saveChanges(form: HTMLFormElement): Promise<unknown> {
  const edits = [...form.querySelectorAll('input')]
    .filter((input) => input.value !== input.defaultValue)
    .map((input) => ({
      path: input.name.split('.'),
      value: input.value.trim() === '' ? null : input.type === 'number' ? input.valueAsNumber : input.value.trim(),
    }));
  return api('changeSettings', { body: { edits } });
}

interface SaveFormProps {
  save(form: HTMLFormElement): Promise<unknown>;
  /** More buttons beside Save. */
  actions?: ReactNode;
  children: ReactNode;
}

export function SaveForm({ save, actions, children }: SaveFormProps): ReactElement {
  const [saved, setSaved] = useState(false);
  return (
    <Form onInput={() => setSaved(false)} submit={(_, form) => save(form).then(() => setSaved(true))}>
      {({ busy }) => (
        <>
          {children}
          <div className="row">
            <Button kind="primary" type="submit" disabled={busy}>
              {common('save')}
            </Button>
            {actions}
            <span className="muted" role="status">
              {saved && t('inForce')}
            </span>
          </div>
        </>
      )}
    </Form>
  );
}
