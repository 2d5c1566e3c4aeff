import { type ComponentProps, cloneElement, type ReactElement, type ReactNode, useId } from 'react';
import { Icon, type IconName } from './Icon.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  /** `seal` is vermilion, and only for a decision that waits for the emperor. */
  kind?: 'plain' | 'primary' | 'quiet' | 'danger' | 'seal';
  icon?: IconName;
  /** Names a button that shows only its icon. */
  label?: string;
  small?: boolean;
}

export function Button({
  kind = 'plain',
  icon,
  label,
  small,
  className = '',
  children,
  ...rest
}: ButtonProps): ReactElement {
  const classes = `button ${kind} ${small ? 'small' : ''} ${children ? '' : 'square'} ${className}`;
  return (
    <button type="button" className={classes} aria-label={label} title={label} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  /** One input, select or textarea. */
  children: ReactElement<{ id?: string; 'aria-describedby'?: string }>;
}

export function Field({ label, hint, children }: FieldProps): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Check({ children, ...input }: ComponentProps<'input'>): ReactElement {
  return (
    <label className="check">
      <input type="checkbox" {...input} />
      <span>{children}</span>
    </label>
  );
}

export type Tone = 'plain' | 'good' | 'warn' | 'bad' | 'info' | 'seal';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactElement {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange(value: Value): void;
}

/** A few options side by side. */
export function Choice<Value extends string | number>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>): ReactElement {
  return (
    <fieldset className="choice" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}

interface OptionsProps<Value> {
  values: readonly Value[];
  nameOf?(value: Value): string;
}

/** For a `select`. */
export function Options<Value extends string | number>({ values, nameOf }: OptionsProps<Value>): ReactElement[] {
  return values.map((value) => (
    <option key={value} value={value}>
      {nameOf?.(value) ?? value}
    </option>
  ));
}

/** An input that offers values, and takes any other too. */
export function SuggestingInput({ values, ...input }: OptionsProps<string> & ComponentProps<'input'>): ReactElement {
  const id = useId();
  return (
    <>
      <input list={id} {...input} />
      <datalist id={id}>
        <Options values={[...new Set(values)]} />
      </datalist>
    </>
  );
}
