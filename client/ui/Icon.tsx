import type { ReactElement } from 'react';

const PATHS = {
  back: 'M10 3 5 8l5 5',
  next: 'm6 3 5 5-5 5',
  down: 'm4 6 4 4 4-4',
  close: 'm4 4 8 8M12 4l-8 8',
  check: 'm3 8 4 4 6-8',
  plus: 'M8 3v10M3 8h10',
  play: 'M5 3v10l8-5z',
  pause: 'M5 3v10M11 3v10',
  stop: 'M4 4h8v8H4z',
  retry: 'M13 8a5 5 0 1 1-2-4l2 2M13 2v4H9',
  undo: 'M6 3 3 6l3 3M3 6h7a3 3 0 0 1 0 7H7',
  trash: 'M3 4h10M6 4V2h4v2M4 4l1 10h6l1-10',
  search: 'M11 7a4 4 0 1 1-8 0 4 4 0 0 1 8 0M10 10l4 4',
  attach: 'M12 5v5a4 4 0 0 1-8 0V4.5a2.5 2.5 0 0 1 5 0V10a1 1 0 0 1-2 0V5',
  options: 'M2 5h12M2 11h12M6 3v4M10 9v4',

  file: 'M4 2h5l3 3v9H4zM9 2v3h3',
  folder: 'M2 3.5h4l1.5 2H14V13H2z',
  home: 'm2 8 6-5.5L14 8M4 7v6.5h8V7',
  at: 'M10.5 8a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0v.8a1.8 1.8 0 0 0 3.6 0V8a6.1 6.1 0 1 0-2.6 5',
  download: 'M8 2v8M5 7l3 3 3-3M3 13h10',
  copy: 'M6 6h7v7H6zM3 10V3h7',
  edit: 'm3 13 1-3 7-7 2 2-7 7z',
  widen: 'M5 5 2 8l3 3M11 5l3 3-3 3M2 8h12',
  sun: 'M10.5 8a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0M8 1v1M8 14v1M1 8h1M14 8h1M3 3l.7.7M13 3l-.7.7M3 13l.7-.7M13 13l-.7-.7',
  moon: 'M13 10A5.5 5.5 0 1 1 6 3a6 6 0 0 0 7 7',
  bell: 'M3 12h10l-1-2V7a4 4 0 0 0-8 0v3zM7 14.5h2',
  fork: 'M4 2v12M4 10c6 0 8-1 8-7M10 5l2-2 2 2',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactElement {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
