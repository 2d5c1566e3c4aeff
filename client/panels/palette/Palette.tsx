import { type KeyboardEvent, type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { common } from '../../i18n/words.ts';
import { messageOf } from '../../store/api.ts';
import { useCourt } from '../../store/hooks.ts';
import { spendPress } from '../../store/presses.ts';
import { isPlainEnter } from '../../ui/Composer.tsx';
import { Button, Icon, Problem } from '../../ui/index.ts';
import type { Command } from '../features.ts';
import { useGroups } from './groups.ts';
import { showPalette, usePalette } from './state.ts';
import { t } from './words.ts';
import './palette.css';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** The palette goes first and gives the focus back, so that the command can take it. A failure brings it back. */
async function perform(command: Command): Promise<void> {
  flushSync(() => showPalette(false));
  try {
    await command.run();
  } catch (error) {
    showPalette(true, messageOf(error));
  }
  spendPress();
}

export default function Palette(): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const error = usePalette((state) => state.error);
  const online = useCourt((state) => state.connection === 'online');
  const [query, setQuery] = useState('');
  const [wanted, setWanted] = useState(0);
  const [entered, setEntered] = useState(false);
  const { groups, searching } = useGroups(query.trim());
  const commands = groups.flatMap((group) => group.commands);
  const index = Math.min(wanted, commands.length - 1);
  const chosen = commands[index] as Command;
  // With nothing but the offer to write an edict, Enter waits for the memorials that may yet be found.
  const undecided = online && searching && commands.length === 1;

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  useEffect(() => {
    document.getElementById(`command-${index}`)?.scrollIntoView({ block: 'nearest' });
  }, [index]);
  useEffect(() => {
    if (!entered || undecided) return;
    const timer = setTimeout(perform, 0, chosen);
    return () => clearTimeout(timer);
  }, [entered, undecided, chosen]);

  function onKey(event: KeyboardEvent): void {
    const step = event.nativeEvent.isComposing ? undefined : STEPS[event.key];
    if (step) setWanted((index + step + commands.length) % commands.length);
    else if (!isPlainEnter(event)) return;
    else if (undecided) setEntered(true);
    else if (!event.repeat) perform(chosen);
    event.preventDefault();
  }
  function option(command: Command): ReactElement {
    const position = commands.indexOf(command);
    return (
      <button
        key={position}
        id={`command-${position}`}
        type="button"
        role="option"
        tabIndex={-1}
        aria-selected={position === index}
        onPointerMove={() => setWanted(position)}
        onClick={() => perform(command)}
      >
        <span className="clip">{command.label}</span> {command.hint && <small className="clip">{command.hint}</small>}
      </button>
    );
  }
  return (
    <dialog
      ref={dialog}
      className="palette dialog paper"
      aria-label={t('title')}
      closedby="any"
      onCancel={() => showPalette(false)}
    >
      <div className="palette-search">
        <Icon name="search" />
        <input
          role="combobox"
          aria-label={t('title')}
          aria-expanded
          aria-controls="commands"
          aria-activedescendant={`command-${index}`}
          placeholder={t('hint')}
          autoComplete="off"
          spellCheck={false}
          maxLength={1000}
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setWanted(0);
            setEntered(false);
          }}
          onKeyDown={onKey}
        />
        <Button kind="quiet" small icon="close" label={common('close')} onClick={() => showPalette(false)} />
      </div>
      <Problem error={error} />
      <div key={query} id="commands" role="listbox" aria-label={t('title')} aria-busy={searching}>
        {groups.map(({ title, commands }) => (
          <fieldset key={title} aria-label={title || undefined}>
            {title && <p aria-hidden="true">{title}</p>}
            {commands.map(option)}
          </fieldset>
        ))}
      </div>
      <small className="palette-keys" aria-hidden="true">
        <kbd>↑ ↓</kbd> {t('choose')} <kbd>Enter</kbd> {t('run')} <kbd>Esc</kbd> {t('close')}
      </small>
    </dialog>
  );
}
