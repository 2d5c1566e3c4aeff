import type { Shape } from './answers/index.ts';

export type SheetPreview = Shape<'SheetPreview'>;
export type FilePreview = Shape<'FilePreview'>;
export type FileDiff = Shape<'FileDiff'>;
export type Figures = Shape<'Figures'>;
export type ShownFigure = Figures['figures'][number];
export type Undone = Shape<'Undone'>;

type ViewOf<Preview> = Preview extends unknown ? Omit<Preview, 'path' | 'bytes' | 'version'> : never;
/** The part of a preview that depends on the kind of file. */
export type FileView = ViewOf<FilePreview>;
