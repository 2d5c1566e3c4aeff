export interface SheetPreview {
  name: string;
  columns: string[];
  /** The first rows, as they are written in the file. */
  rows: string[][];
  rowCount: number;
}

export type FileView =
  | { kind: 'markdown' | 'html' | 'text'; text: string; truncated: boolean }
  | { kind: 'table'; sheets: SheetPreview[] }
  | { kind: 'image'; mime: string }
  | { kind: 'binary' };

/** `GET /api/edicts/:id/files/preview` */
export type FilePreview = FileView & { path: string; bytes: number };

/** `GET /api/edicts/:id/files/diff` */
export interface FileDiff {
  path: string;
  /** In unified form. Null where a side is not text, or was too large to keep. */
  diff: string | null;
  added: number;
  removed: number;
}

/** `POST /api/edicts/:id/undo` */
export interface Undone {
  restored: string[];
  skipped: { path: string; reason: string }[];
}
