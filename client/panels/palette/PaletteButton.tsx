import type { ReactElement } from 'react';
import { createPortal } from 'react-dom';
import { messages } from '../../i18n/index.ts';
import { useKeys } from '../../ui/hooks.ts';
import { Boundary, Button } from '../../ui/index.ts';
import { lazy } from '../../ui/lazy.tsx';
import { showPalette, usePalette } from './state.ts';

// What is typed straight after the key must not be lost to a download.
const Palette = lazy(() => import('./Palette.tsx'), 'ahead');

const t = messages({ open: ['Search and commands', '搜索与命令', '搜尋與指令'] });

/** On a Mac, Ctrl+K edits text. */
const IS_APPLE = /Mac|iP/.test(navigator.platform);

export function PaletteButton(): ReactElement {
  const open = usePalette((state) => state.open);
  useKeys((event) => {
    const held = IS_APPLE ? event.metaKey : event.ctrlKey;
    if (!held || event.key.toLowerCase() !== 'k' || event.shiftKey || event.altKey) return;
    event.preventDefault();
    // Going elsewhere from under a form would drop what was typed into it.
    if (!event.repeat) showPalette(!document.querySelector('dialog:modal'));
  });
  return (
    <>
      <Button
        kind="quiet"
        className="shortcut"
        icon="search"
        label={t('open')}
        aria-haspopup="dialog"
        aria-keyshortcuts={IS_APPLE ? 'Meta+K' : 'Control+K'}
        onClick={() => showPalette(true)}
      >
        <kbd>{IS_APPLE ? '⌘K' : 'Ctrl K'}</kbd>
      </Button>
      {open &&
        createPortal(
          <Boundary quiet>
            <Palette />
          </Boundary>,
          document.body,
        )}
    </>
  );
}
