import {
  type ComponentProps,
  type ReactElement,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useState,
} from 'react';
import { isComposing } from './Composer.tsx';
import './listbox.css';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

export interface Choices<Item> {
  id: string;
  items: Item[];
  index: number;
  /** The id of the marked option. */
  active: string | undefined;
  mark(index: number): void;
  choose(item: Item): void;
  /** Chooses the marked item, once the items are the right ones. */
  confirm(): void;
  /** True if the key was the list's. */
  onKey(event: KeyboardEvent): boolean;
}

interface ChoicesOptions<Item> {
  /** What the items answer. The mark goes back to `start` when it changes. */
  asked: string;
  /** The items answer an earlier question, so Enter waits for the right ones. */
  stale?: boolean;
  start?: number;
  choose(item: Item): void;
}

/** A list that is steered from a text box, which keeps the focus. */
export function useChoices<Item>(
  items: Item[],
  { asked, stale, start = 0, choose }: ChoicesOptions<Item>,
): Choices<Item> {
  const id = useId();
  const [state, setState] = useState<{ asked: string; marked?: number; entered?: boolean }>({ asked });
  if (state.asked !== asked) setState({ asked });
  const index = Math.min(state.marked ?? start, items.length - 1);
  const active = index < 0 ? undefined : `${id}-${index}`;
  const take = (): void => {
    if (index >= 0) choose(items[index] as Item);
  };
  const takeLate = useEffectEvent(() => {
    setState({ asked });
    take();
  });
  useEffect(() => {
    if (!state.entered || stale) return;
    // A choice may have to draw at once, which it cannot from within an effect.
    const timer = setTimeout(() => takeLate());
    return () => clearTimeout(timer);
  }, [state.entered, stale]);

  const mark = (marked: number): void => setState({ asked, marked });
  const confirm = (): void => (stale ? setState({ asked, entered: true }) : take());
  function onKey(event: KeyboardEvent): boolean {
    const step = STEPS[event.key];
    if (isComposing(event) || event.shiftKey || (index < 0 && !stale)) return false;
    if (step) {
      const next = Math.max(0, Math.min(index + step, items.length - 1));
      mark(next);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (event.key !== 'Enter') return false;
    else if (!event.repeat) confirm();
    event.preventDefault();
    return true;
  }
  return { id, items, index, active, mark, choose, confirm, onKey };
}

interface SteeringProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  choices: Pick<Choices<unknown>, 'id' | 'active' | 'onKey'>;
  label: string;
  value: string;
  onChange(value: string): void;
  /** Backspace in the empty box. */
  onBack?(): void;
}

export function SteeringBox({ choices, label, onChange, onBack, ...input }: SteeringProps): ReactElement {
  return (
    <input
      role="combobox"
      aria-label={label}
      aria-expanded
      aria-controls={choices.id}
      aria-activedescendant={choices.active}
      placeholder={label}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      maxLength={300}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={({ nativeEvent: event }) => {
        if (event.key === 'Backspace' && !input.value && !event.repeat && !isComposing(event)) onBack?.();
        else choices.onKey(event);
      }}
      {...input}
    />
  );
}

interface OptionProps<Item> {
  choices: Choices<Item>;
  position: number;
  current?: boolean;
  children: ReactNode;
}

export function Option<Item>({ choices, position, current, children }: OptionProps<Item>): ReactElement {
  const { id, items, index, mark, choose } = choices;
  return (
    <button
      id={`${id}-${position}`}
      type="button"
      role="option"
      tabIndex={-1}
      aria-selected={position === index}
      aria-current={current || undefined}
      onMouseDown={(event) => event.preventDefault()}
      onPointerMove={() => position === index || mark(position)}
      onClick={() => choose(items[position] as Item)}
    >
      {children}
    </button>
  );
}

interface ListboxProps<Item> extends Omit<ComponentProps<'div'>, 'children'> {
  choices: Choices<Item>;
  label: string;
  keyOf(item: Item): string;
  /** The key of the item that is open. */
  current?: string;
  children(item: Item): ReactNode;
}

export function Listbox<Item>({ choices, label, keyOf, current, children, ...rest }: ListboxProps<Item>): ReactElement {
  return (
    <div id={choices.id} role="listbox" aria-label={label} className="listbox" tabIndex={-1} {...rest}>
      {choices.items.map((item, position) => (
        <Option key={keyOf(item)} choices={choices} position={position} current={keyOf(item) === current}>
          {children(item)}
        </Option>
      ))}
    </div>
  );
}
