import { type ReactElement, useState } from 'react';
import { blanksOf, calendarValues, fillBlanks } from '../../../shared/blanks.ts';
import type { TemplateView } from '../../../shared/routines.ts';
import { Field, FormDialog } from '../../ui/index.ts';

interface BlanksFormProps {
  template: TemplateView;
  verb: string;
  submit(values: Record<string, string>, text: string): Promise<unknown>;
  onClose(): void;
}

/** Asks for a template's blanks, and shows the edict as it will read. */
export function BlanksForm({ template: { name, settings }, verb, submit, onClose }: BlanksFormProps): ReactElement {
  const [values, setValues] = useState(() => new Map(Object.entries(calendarValues(settings.text, Date.now()))));
  const given = Object.fromEntries(values);
  const { text } = fillBlanks(settings.text, given);
  return (
    <FormDialog title={name} verb={verb} submit={() => submit(given, text)} onClose={onClose}>
      {blanksOf(settings.text).map((blank) => (
        <Field key={blank.name} label={blank.name}>
          <textarea
            rows={1}
            className="entry-blank"
            required={blank.fallback === undefined}
            placeholder={blank.fallback}
            value={values.get(blank.name) ?? ''}
            onChange={({ target }) => setValues(new Map(values).set(blank.name, target.value))}
          />
        </Field>
      ))}
      <p className="card verbatim">{text}</p>
    </FormDialog>
  );
}
