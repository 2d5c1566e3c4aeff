import type { ReactElement, ReactNode } from 'react';
import { type Action, useAction } from '../store/hooks.ts';
import { Problem } from './states.tsx';

interface FormProps {
  submit(values: FormData, form: HTMLFormElement): Promise<unknown>;
  onInput?(): void;
  children(action: Action): ReactNode;
}

/** A form that shows why its last submission failed. */
export function Form({ submit, onInput, children }: FormProps): ReactElement {
  const action = useAction();
  return (
    <form
      className="stack"
      onInput={onInput}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        void action.run(() => submit(new FormData(form), form));
      }}
    >
      {children(action)}
      <Problem error={action.error} />
    </form>
  );
}
