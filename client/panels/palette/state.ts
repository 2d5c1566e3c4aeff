import { create } from 'zustand';

/** `error` is the failure of the command that was last chosen. */
export const usePalette = create<{ open: boolean; error?: string }>(() => ({ open: false }));

export const showPalette = (open: boolean, error?: string): void => usePalette.setState({ open, error });
