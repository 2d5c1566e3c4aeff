import { type ReactElement, type ReactNode, useState } from 'react';
import { type Fact, fact, lines, type Sentence } from '../../../shared/facts/index.ts';
import { common, translate } from '../../i18n/words.ts';
import { api, RequestError } from '../../store/api.ts';
import { Form } from '../../ui/Form.tsx';
import { Button } from '../../ui/index.ts';
import { t } from './words.ts';

/** A refusal with each field's label in place of its line and path in court.yaml. */
function labelled(refusal: Sentence, form: HTMLFormElement): Sentence {
  if (typeof refusal === 'string') return refusal;
  const { first, second, cause } = refusal.params as Record<'first' | 'second' | 'cause', Fact>;
  if (refusal.code === 'stacked') return lines(labelled(first, form), labelled(second, form));
  if (refusal.code !== 'onLine' || cause.code !== 'inFile') return refusal;
  const input = [...form.querySelectorAll('input')].find(({ name }) => name === cause.params.path);
  const label = input?.labels?.[0]?.textContent;
  return label ? fact('inFile', { path: label, cause: cause.params.cause }) : refusal;
}

/** Saves the inputs that the user changed. Each is named by its path in court.yaml, and an empty one removes the entry. */
export function saveChanges(form: HTMLFormElement): Promise<unknown> {
  const edits = [...form.querySelectorAll('input')]
    .filter((input) => input.value !== input.defaultValue)
    .map((input) => ({
      path: input.name.split('.'),
      value: input.value.trim() === '' ? null : input.type === 'number' ? input.valueAsNumber : input.value.trim(),
    }));
  return api('changeSettings', { body: { edits } }).catch((error) => {
    throw error instanceof RequestError && error.code === 'bad_input'
      ? new Error(translate(labelled(error.sentence, form)))
      : error;
  });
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
