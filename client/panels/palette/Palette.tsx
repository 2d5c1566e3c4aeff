import { type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { common } from '../../i18n/words.ts';
import { messageOf } from '../../store/api.ts';
import { useCourt } from '../../store/hooks.ts';
import { spendPress } from '../../store/presses.ts';
import { Button, Icon, Problem } from '../../ui/index.ts';
import { Option, SteeringBox, useChoices } from '../../ui/Listbox.tsx';
import type { Command } from '../features.ts';
import { useGroups } from './groups.ts';
import { showPalette, usePalette } from './state.ts';
import { t } from './words.ts';
import './palette.css';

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
  const { groups, searching } = useGroups(query.trim());
  const commands = groups.flatMap((group) => group.commands);
  // With nothing but the offer to write an edict, Enter waits for the memorials that may yet be found.
  const stale = online && searching && commands.length === 1;
  const choices = useChoices(commands, { asked: query, stale, choose: perform });

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  const option = (command: Command): ReactElement => (
    <Option key={commands.indexOf(command)} choices={choices} position={commands.indexOf(command)}>
      <span className="clip">{command.label}</span>
      {command.hint && <small className="clip">{command.hint}</small>}
    </Option>
  );
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Esc closes it, through onCancel
    <dialog
      ref={dialog}
      className="palette dialog paper"
      aria-label={t('title')}
      // A click beside it closes it, but not the second of a double click on its button.
      onClick={({ target, detail }) => target === dialog.current && detail < 2 && showPalette(false)}
      onCancel={() => showPalette(false)}
    >
      <div className="palette-search">
        <Icon name="search" />
        <SteeringBox
          choices={choices}
          label={t('title')}
          placeholder={t('hint')}
          maxLength={1000}
          value={query}
          onChange={setQuery}
        />
        <Button kind="quiet" small icon="close" label={common('close')} onClick={() => showPalette(false)} />
      </div>
      <Problem error={error} />
      <div key={query} id={choices.id} role="listbox" className="listbox" aria-label={t('title')} aria-busy={searching}>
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
