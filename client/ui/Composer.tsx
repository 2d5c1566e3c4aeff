import type { ComponentProps, KeyboardEvent, ReactElement, ReactNode } from 'react';
import { Button } from './controls.tsx';

/** Safari ends the composition before the Enter that confirms it, and marks that key only by this code. */
const IME_KEY_CODE = 229;

/** The key belongs to an input method. */
export const isComposing = (event: globalThis.KeyboardEvent): boolean =>
  event.isComposing || event.keyCode === IME_KEY_CODE;

export const isPlainEnter = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' && !event.shiftKey && !isComposing(event.nativeEvent);

interface ComposerProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  label: string;
  value: string;
  onChange(value: string): void;
  /** The words on the button. */
  action: string;
  onSend(): void;
  busy: boolean;
  /** Controls beside the button. */
  children?: ReactNode;
}

/** A box that grows with its text. Enter sends; Shift+Enter, or Enter on a touch screen, starts a line. */
export function Composer({
  label,
  value,
  onChange,
  action,
  onSend,
  busy,
  children,
  ...rest
}: ComposerProps): ReactElement {
  const ready = !busy && value.trim() !== '';
  return (
    <div className="composer paper">
      <textarea
        aria-label={label}
        rows={2}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          if (!isPlainEnter(event) || matchMedia('(pointer: coarse)').matches) return;
          event.preventDefault();
          if (ready) onSend();
        }}
        {...rest}
      />
      <div className="composer-foot">
        {children}
        <Button kind="primary" className="push" disabled={!ready} onClick={onSend}>
          {action}
        </Button>
      </div>
    </div>
  );
}
