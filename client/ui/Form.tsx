import { type ReactElement, type ReactNode, useLayoutEffect, useRef } from 'react';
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
  const element = useRef<HTMLFormElement>(null);
  // The button that was pressed may be the last thing on the screen.
  useLayoutEffect(() => {
    if (action.error) element.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }, [action.error]);
  return (
    <form
      ref={element}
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
