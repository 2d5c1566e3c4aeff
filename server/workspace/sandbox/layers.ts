import { isInside } from '../paths.ts';

/** The upper folder of an overlay, and the folder that the kernel works in. */
export interface Upper {
  upper: string;
  work: string;
}

/** What a confined program finds at one real path and below it. */
export type Layer = { path: string } & (
  | { access: 'none' }
  | { access: 'read' | 'write'; source?: string }
  /** `lower` is from the bottom up. */
  | ({ access: 'draft'; lower: string[] } & Upper)
  | { access: 'link'; target: string }
);

export interface Layout {
  /** Outer paths first. Of two layers for one path, the later counts. */
  layers: Layer[];
  cwd: string;
  network: boolean;
  /** On macOS: the program may use ports of this computer, and its keychain. */
  loopback: boolean;
  keychain: boolean;
  /** On Linux: bubblewrap is too old to mount the drafts itself. */
  oldBubblewrap?: boolean;
}

/** Puts layers in order, and drops the links that are there already and the reads that add nothing. */
export function arrange(given: Layer[]): Layer[] {
  const layers: Layer[] = [];
  for (const layer of given.toSorted((a, b) => a.path.length - b.path.length)) {
    const around = layers.findLast(({ path }) => layer.path === path || layer.path.startsWith(`${path}/`));
    const plain = layer.access === 'link' || (layer.access === 'read' && !layer.source);
    const replaced = around && 'source' in around && around.path !== layer.path;
    if (!plain || !around || around.access === 'none' || replaced) layers.push(layer);
  }
  return layers;
}

export function liesIn(folders: readonly string[], path: string): boolean {
  return folders.some((folder) => isInside(folder, path));
}
